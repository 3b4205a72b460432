version: 1
assets:
  sea.voyages:
    kind: table
    from: data/voyages/*.parquet
    schema: {hull: text, sailed: date, fuel: "numeric(12,2)"}
    stored_in: NO
    controls: sonar
    columns: {depth: seabed}
    rows:
      owner: {007: owner-a, 1.0: [owner-a, owner-b], true: [], NO: [], "null": [], "": []}
    free_text: remarks
    aggregate:
      entity: hull
      dimensions: [{column: sailed, grain: quarter}, port]
      measures: fuel
  ports:
    from: {duckdb: data/yard.duckdb, table: main.ports}
    controls: []
