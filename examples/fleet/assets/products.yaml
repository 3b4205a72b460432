# Aggregate inside; only products cross. Each is computed where its telemetry is,
# and holds a numerator and a denominator, so that the regions add up exactly.
version: 1
assets:
  products.availability_nl:
    sql: |
      SELECT site_country, date_trunc('month', day)::date AS month,
             sum(uptime_minutes) AS uptime_minutes, sum(scheduled_minutes) AS scheduled_minutes
      FROM raw.telemetry_nl GROUP BY 1, 2
  products.availability_us:
    sql: |
      SELECT site_country, date_trunc('month', day)::date AS month,
             sum(uptime_minutes) AS uptime_minutes, sum(scheduled_minutes) AS scheduled_minutes
      FROM raw.telemetry_us GROUP BY 1, 2
  products.availability_jp:
    sql: |
      SELECT site_country, date_trunc('month', day)::date AS month,
             sum(uptime_minutes) AS uptime_minutes, sum(scheduled_minutes) AS scheduled_minutes
      FROM raw.telemetry_jp GROUP BY 1, 2
  products.availability_kr:
    sql: |
      SELECT site_country, date_trunc('month', day)::date AS month,
             sum(uptime_minutes) AS uptime_minutes, sum(scheduled_minutes) AS scheduled_minutes
      FROM raw.telemetry_kr GROUP BY 1, 2
  products.availability_tw:
    sql: |
      SELECT site_country, date_trunc('month', day)::date AS month,
             sum(uptime_minutes) AS uptime_minutes, sum(scheduled_minutes) AS scheduled_minutes
      FROM raw.telemetry_tw GROUP BY 1, 2
  products.availability_cn:
    sql: |
      SELECT site_country, date_trunc('month', day)::date AS month,
             sum(uptime_minutes) AS uptime_minutes, sum(scheduled_minutes) AS scheduled_minutes
      FROM raw.telemetry_cn GROUP BY 1, 2

  # The global figure. It is built from products alone, so it is open.
  products.availability:
    sql: |
      SELECT * FROM products.availability_nl
      UNION ALL SELECT * FROM products.availability_us
      UNION ALL SELECT * FROM products.availability_jp
      UNION ALL SELECT * FROM products.availability_kr
      UNION ALL SELECT * FROM products.availability_tw
      UNION ALL SELECT * FROM products.availability_cn

  reports.availability_by_region:
    sql: |
      SELECT region, month, round(100.0 * sum(uptime_minutes) / sum(scheduled_minutes), 1) AS availability
      FROM products.availability JOIN ref.sites USING (site_country) GROUP BY 1, 2

  reports.quarterly_review:
    kind: report
    parents: [reports.availability_by_region]
