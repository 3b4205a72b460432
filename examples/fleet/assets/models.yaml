# Assets that douane does not run. Their servers ask it before they answer.
version: 1
assets:
  ml.failure_features:
    kind: features
    parents: [fleet.telemetry, service.history]

  # Its owners declared the one control that they knew of.
  ml.failure_model:
    kind: model
    parents: [ml.failure_features]
    controls: [eu-dual-use]

  ml.failure_endpoint:
    kind: endpoint
    parents: [ml.failure_model]

  # Predicts which spare parts to stock. It never saw telemetry.
  ml.parts_forecast:
    kind: model
    parents: [service.parts_used]

  # Answers field engineers' questions in a chat.
  agents.fleet_helper:
    kind: agent
    parents: [marts.long_stops, ml.failure_endpoint]
