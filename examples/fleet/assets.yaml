version: 1
assets:
  fleet.telemetry:
    from: data/telemetry.csv   # invented; written when the demo starts
    schema:
      machine_id: text
      day: date
      site_country: text
      customer: text
      model: text
      uptime_minutes: integer
      scheduled_minutes: integer
      overlay_nm: double precision
    controls: [eu-dual-use]
    columns:
      overlay_nm: [us-ear]
    rows:
      site_country: {NL: [], US: [], JP: [], KR: [], TW: [], CN: [cn-important]}
      customer:
        Basalt: [customer-basalt]
        Cobalt: [customer-cobalt]
        Flint: [customer-flint]
        Onyx: [customer-onyx]
    aggregate:
      entity: machine_id
      dimensions: [site_country, {column: day, grain: month}, model]
      measures: [uptime_minutes, scheduled_minutes]

  ref.sites:
    from: data/sites.csv
    schema: {site_country: text, region: text}
    controls: []
