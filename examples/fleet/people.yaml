# Roles, not persons.
version: 1
people:
  - {id: engineer-nl, place: NL, groups: [xc-eu, xc-us, cust-basalt]}
  - {id: colleague-nl, place: NL, groups: [xc-eu, cust-basalt]}
  - {id: analyst-us, place: US, groups: [fleet-analytics]}
  - {id: engineer-cn, place: CN, groups: [xc-eu, licence-cn, xc-cn, cust-onyx]}
