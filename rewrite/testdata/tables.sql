-- Both PostgreSQL and DuckDB run this file.
CREATE TABLE t (id int4, b bool, h int2, i int4, l int8, n numeric(10,2), w numeric(30,10), r float4, f float8, s text, v varchar,
  d date, ts timestamp, tz timestamptz, tm time, iv interval, y bytea, u uuid, j json, a int4[], sa text[]);
INSERT INTO t VALUES
  (1, true, 1, 7, 10000000000, 2.50, 0.0000000001, 1.5, 2.5, 'hello', 'l', '2024-02-29', '2024-03-31 02:30:00', '2024-03-30 01:30:00+00', '12:34:56.789', '1 year 2 months 3 days 04:05:06.5', '\x41', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": 1}', ARRAY[1,2,3], ARRAY['a','b c']),
  (2, false, -3, -7, -9, -2.50, -12345678901234.5678901234, -0.1, -3.5, '', '', '2000-12-31', '2024-10-27 02:30:00', '2024-10-27 00:30:00+00', '00:00:00', '1 day', '', '00000000-0000-0000-0000-000000000000', '[]', ARRAY[]::int4[], ARRAY[]::text[]),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (4, true, 0, 0, 0, 0, 0, 0, 0, ' Éa_ß%, ', ',', '1969-12-31', '1969-12-31 23:59:59.5', '2024-10-27 01:30:00.25+00', '23:59:59.999999', '23 hours', '\xff', 'ffffffff-9c0b-4ef8-bb6d-6bb9bd380a11', 'null', ARRAY[NULL,7], ARRAY[NULL,'']),
  (5, false, 2, 7, 3, 1234.57, 99.995, 100, 0.1, 'a,b,,C', 'a%', '2021-01-03', '2001-01-31 00:00:00', '1999-12-31 23:00:00+00', '06:00:00', '1 month', '\x00', NULL, '"x"', ARRAY[7], ARRAY['hello']),
  (6, NULL, 2, 2, NULL, 0.05, 1, NULL, 12345.678, 'hello', NULL, '2024-02-29', NULL, '2024-03-31 01:00:00+00', NULL, '0 days', NULL, NULL, NULL, ARRAY[1,2,3], NULL);
CREATE TABLE emp (id int4, boss int4, dept text, name text, pay numeric(8,2), age int4, hired date);
INSERT INTO emp VALUES (1, NULL, 'ops', 'Ann', 100, 50, '2020-01-01'), (2, 1, 'ops', 'bob', 80.5, 30, '2020-01-31'), (3, 1, 'dev', 'Cy', 80.5, 30, '2020-02-01'),
  (4, 3, 'dev', 'Di', NULL, NULL, NULL), (5, 3, 'dev', '', -10, 31, '2020-02-01'), (6, 2, NULL, NULL, 0, 41, '2021-06-15'), (7, 2, NULL, 'Ann', 57, 30, '2021-06-16');
CREATE TABLE dept (dept text, floor int8, "Name" text);
INSERT INTO dept VALUES ('ops', 1, 'Operations'), ('dev', 2, 'Development'), ('dev', 2, 'Development'), ('law', NULL, 'Legal'), (NULL, 3, NULL);
