# An invented policy. It is no reading of any law.
version: 1
places:
  EU: [AT, BE, DE, FR, IE, IT, NL]
access_from: [EU, US, JP, KR, TW, CN, SG]
aggregation:
  min_entities: 25

controls:
  eu-dual-use:
    regime: EU dual-use
    tier: export-controlled
    group: xc-eu
    within: [EU]
    licences:
      - {id: DEMO-CN-01, group: licence-cn, places: [CN], from: 2026-01-01, expires: 2099-12-31}
    otherwise: aggregate
  us-ear:
    regime: US EAR
    tier: export-controlled
    group: xc-us
  cn-important:
    regime: China important data
    tier: sovereign
    group: xc-cn
    within: [CN]
    rests_in: [CN]
  service-records: {regime: GDPR, tier: confidential, group: field-service, rests_in: [EU]}
  customer-basalt: {regime: contract, tier: confidential, group: cust-basalt, otherwise: aggregate}
  customer-cobalt: {regime: contract, tier: confidential, group: cust-cobalt, otherwise: aggregate}
  customer-flint: {regime: contract, tier: confidential, group: cust-flint, otherwise: aggregate}
  customer-onyx: {regime: contract, tier: confidential, group: cust-onyx, otherwise: aggregate}

exits:
  query:
    up_to: sovereign
    accepted_risk: {by: export-control-office, why: What a client is shown can be saved.}
