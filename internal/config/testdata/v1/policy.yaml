version: 1
places:
  Nordics: [NO, se, DK]
access_from: [Nordics, jp, NO]
aggregation: {min_entities: 5}
controls:
  sonar:
    regime: dual-use
    basis: Category 6
    checked_on: 2025-03-01
    tier: export-controlled
    group: sonar-cleared
    within: Nordics
    rests_in: [NO, SE]
    licences:
      - {id: L-1, group: licensed, places: JP, from: 2025-01-01, expires: 2027-12-31}
    otherwise: aggregate
  seabed: {tier: sovereign, within: NO, otherwise: deny}
  owner-a: &owner {tier: confidential, group: owner-a}
  owner-b: {<<: *owner, group: owner-b}
exits:
  query:
    up_to: sovereign
    unredacted_for: harbour-desk
    accepted_risk: {by: compliance, why: Screens can be copied.}
  xlsx: {up_to: export-controlled, protect_from: confidential}
  chat: {clients: chat-app, processed_in: Nordics, redact: true, products_only: true}
