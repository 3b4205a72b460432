version: 1
declassifications:
  - id: R-1
    asset: sea.voyages
    releases: cells
    audience: planners
    ground: rule
    accepts: small-share
    decided_by: compliance
    decided_on: 2025-04-01
    expires: 2025-04-01
  - id: R-2
    asset: marts.fuel
    removes: [owner-b, owner-*, sonar]
    ground: regulator
    reference: Letter 17
    definition: 00e1
    decided_by: compliance
    decided_on: 2025-05-01
    expires: 2027-05-01
