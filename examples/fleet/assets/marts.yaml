# Views for engineers and analysts. Each runs on what its reader may read.
version: 1
assets:
  # All regions as one table. Those who may not see its rows can get its cells.
  fleet.telemetry:
    sql: |
      SELECT * FROM raw.telemetry_nl
      UNION ALL SELECT * FROM raw.telemetry_us
      UNION ALL SELECT * FROM raw.telemetry_jp
      UNION ALL SELECT * FROM raw.telemetry_kr
      UNION ALL SELECT * FROM raw.telemetry_tw
      UNION ALL SELECT * FROM raw.telemetry_cn
    controls: [eu-dual-use]
    aggregate:
      entity: machine_id
      dimensions: [site_country, {column: day, grain: month}, model]
      measures: [uptime_minutes, scheduled_minutes]

  # Parameter drift of the Dutch LX-300s, over the quarter's last 30 days.
  marts.overlay_drift:
    sql: |
      SELECT machine_id, day, site_country, overlay_nm,
             overlay_nm - first_value(overlay_nm) OVER (PARTITION BY site_country, machine_id ORDER BY day) AS drift_nm
      FROM raw.telemetry_nl WHERE model = 'LX-300' AND day >= '2026-03-02'
    controls: [eu-dual-use]

  # Days on which a machine lost more than six hours.
  marts.long_stops:
    sql: |
      SELECT machine_id, day, site_country, scheduled_minutes - uptime_minutes AS lost_minutes
      FROM fleet.telemetry WHERE scheduled_minutes - uptime_minutes > 360
    controls: [eu-dual-use]

  # Public by name only: nobody classified it, and it averages a controlled parameter.
  marts.public_fleet_summary:
    sql: SELECT model, count(DISTINCT machine_id) AS machines, avg(overlay_nm) AS overlay_nm FROM fleet.telemetry GROUP BY model

  marts.installed_base:
    sql: SELECT customer, site_country, model, count(*) AS machines FROM fleet.machines GROUP BY 1, 2, 3

  # Machines whose two years of warranty end in 2026.
  marts.warranty_ending:
    sql: SELECT machine_id, customer, model, installed_on FROM fleet.machines WHERE extract(year FROM installed_on) = 2024

  # Each machine's age and repairs. It leaves the notes' text behind.
  service.history:
    sql: |
      SELECT m.machine_id, m.customer, m.installed_on, count(n.ticket) AS visits, sum(n.repair_minutes) AS repair_minutes
      FROM fleet.machines m LEFT JOIN service.notes n ON n.machine_id = m.machine_id GROUP BY 1, 2, 3

  service.parts_used:
    sql: SELECT ticket, machine_id, day, part, lead_time_days FROM service.notes JOIN ref.parts USING (part_id)

  # What the warehouse should keep in stock.
  service.long_lead_parts:
    sql: SELECT part_id, part, lead_time_days FROM ref.parts WHERE lead_time_days > 30

  reports.service_review:
    kind: report
    parents: [service.history, marts.installed_base]
