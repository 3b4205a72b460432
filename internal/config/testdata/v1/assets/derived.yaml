version: 1
assets:
  marts.fuel:
    sql: |
      SELECT port, sum(fuel) AS fuel
      FROM sea.voyages GROUP BY port
  ml.routing:
    kind: model
    parents: [marts.fuel, public.ports]
