version: 1
declassifications:
  - id: DC-001
    asset: fleet.telemetry
    releases: cells
    audience: [fleet-analytics]
    ground: rule
    decided_by: export-control-office
    decided_on: 2026-01-01
    expires: 2099-12-31
