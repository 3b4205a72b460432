# Invented decisions.
version: 1
declassifications:
  - id: DC-001
    asset: fleet.telemetry
    releases: cells
    audience: [fleet-analytics]
    <<: &by-rule
      ground: rule
      decided_by: export-control-office
      decided_on: 2026-01-01
      expires: 2099-12-31

  # The regional products.
  - id: DC-002
    asset: products.availability_nl
    removes: [eu-dual-use, customer-*]
    <<: *by-rule
  - id: DC-003
    asset: products.availability_us
    removes: [eu-dual-use, customer-*]
    <<: *by-rule
  - id: DC-004
    asset: products.availability_jp
    removes: [eu-dual-use, customer-*]
    <<: *by-rule
  - id: DC-005
    asset: products.availability_kr
    removes: [eu-dual-use, customer-*]
    <<: *by-rule
  - id: DC-006
    asset: products.availability_tw
    removes: [eu-dual-use, customer-*]
    accepts: [small-share]   # whoever knows Cobalt's total can work out Flint's
    <<: *by-rule
  - id: DC-007
    asset: products.availability_cn
    removes: [eu-dual-use, cn-important, customer-*]
    <<: *by-rule

  # Refused: one group has 5 machines, and the view keeps a controlled parameter.
  - id: DC-008
    asset: marts.public_fleet_summary
    removes: [eu-dual-use, us-ear, cn-important, customer-*]
    accepts: [small-share]
    <<: *by-rule
