SET TimeZone = 'Europe/Amsterdam'
\in SELECT id, ? FROM t
{{tz ; tz::text ; tz::date ; tz::time ; tz::timestamp ; ts::timestamptz ; d::timestamptz ; ts::text::timestamptz ; ts = tz ; ts < tz ; tz - ts ; ARRAY[tz] ; coalesce(ts, tz) ; tz AT TIME ZONE 'US/Eastern' ; to_timestamp(l)}}
tz {{+ ; -}} {{iv ; interval '1 day' ; interval '24 hours' ; interval '1 month 1 day 1 hour' ; interval '7 months -1 day'}}
date_trunc('{{second ; minute ; hour ; day ; week ; month ; year}}', {{tz ; d}})
extract({{hour ; day ; dow ; epoch ; year}} FROM tz)
tz {{>= '2024-10-27 02:30' ; > date '2024-03-31' ; IN ('2024-03-31 03:00', '2000-01-01')}}
\in ?
SELECT timestamptz '{{2024-03-31 02:30 ; 2024-10-27 02:30 ; 1975-01-01 ; 2024-06-01 12:00 Asia/Tokyo}}'{{ ; ::text ; ::timestamp}}
SELECT timestamptz '2024-01-31 02:30' + interval '2 months 1 day', timestamptz '2024-03-30 02:30' + interval '1 day'
SELECT $1::timestamptz, id FROM t WHERE tz < $2 \bind 2024-10-27 02:30 | timestamp:2024-03-31 03:00
SET TimeZone = 'America/St_Johns'
SELECT id, tz::text, date_trunc('hour', tz), date_trunc('day', tz), ts::timestamptz FROM t
SET TimeZone = 'America/Havana'
SELECT date_trunc('day', x), x::date::timestamptz FROM (VALUES (timestamptz '2024-03-10 12:00'), ('2024-11-03 12:00')) v(x)
