\in SELECT id, ? FROM t
{{b ; h ; i ; l ; n ; w ; r ; f ; d ; ts ; tz ; tm ; y ; u}}::{{int4 ; numeric(20,1) ; float8 ; bool ; text ; varchar(3) ; date ; timestamp ; timestamptz ; time}}
{{h ; i ; l ; n ; w ; r ; f ; (n/4)}}::{{int2 ; int8 ; numeric ; numeric(3,1) ; float4}}
{{h::text::int2 ; i::text::int4 ; l::text::int8 ; n::text::numeric ; w::text::numeric(30,10) ; n::text::numeric(8,1) ; r::text::float4 ; f::text::float8 ; b::text::bool}}
{{d::text::date ; ts::text::date ; ts::text::timestamp ; tz::text::timestamptz ; ts::text::timestamptz ; tm::text::time ; u::text::uuid ; tm::interval ; j::text ; j ; a ; sa ; iv}}
s::{{int ; numeric ; float8 ; bool ; date ; uuid ; varchar(2) ; varchar ; timestamp}}
{{a::int8[] ; a::text[] ; a::numeric[] ; a::float8[] ; sa::varchar[] ; ARRAY[f]::int[] ; date(ts) ; text(i) ; int8(n) ; CAST(n AS integer)}}
\in SELECT x::? FROM (VALUES ('12'), (' -3 '), ('+4'), (NULL)) v(x)
{{int2 ; int8 ; numeric ; numeric(4,1) ; float4 ; float8}}
\in SELECT ?
x::{{int ; numeric(5,1) ; float8 ; bool}} FROM (VALUES ({{'1.5' ; '1e2' ; '' ; '1_0' ; '99999999999' ; 'on' ; 'tr' ; '.25' ; '5.'}})) v(x)
x::{{date ; timestamp ; timestamptz}} FROM (VALUES ({{'2024-02-30' ; '2024-1-2' ; ' 2024-01-02 3:04 ' ; '2024-01-02T03:04:05Z' ; '2024-01-02 24:00:00' ; '2024-01-02 03:04:05+05:30' ; 'infinity'}})) v(x)
x::time FROM (VALUES ({{'24:00' ; '1:02:03.5'}})) v(x)
x::uuid FROM (VALUES ({{'a0eebc999c0b4ef8bb6d6bb9bd380a11' ; 'a-0eebc999c0b4ef8bb6d6bb9bd380a11' ; 'abc'}})) v(x)
{{1e-5 ; 0.0001 ; 1e14 ; 1e20 ; 1e100 ; '-0' ; 123456.7}}::float8::text
{{2.5 ; -2.5 ; 3.5 ; 2.5::float8 ; 3.5::float4 ; (5/2.0) ; 2147483647.5 ; 0.5::float8}}::{{int ; numeric(10,0)}}
{{'abcdef'::varchar(3) ; 'yes'::bool ; 'on'::bool ; 'tr'::bool ; '\x4142'::bytea ; E'\x41\u0042' ; '{1,NULL}'::int[] ; '{1.5,2}'::numeric[] ; ARRAY[]::text[] ; NULL::numeric ; NULL ; 'a' ; 0.5::text ; (-0.5)::text ; 1.10::text}}
{{interval '1 year 2 months' ; interval '3' month ; '1.5 days'::interval ; date 'infinity' ; 'infinity'::date::timestamp ; 'infinity'::timestamptz::text ; 1::bool ; 999.96::numeric(4,1) ; '{"a":  1}'::json ; 1e300::float8::float4}}
{{(date '0001-01-01' - 1)::text ; (timestamp '0001-01-01' - interval '1 day')::text ; date '9999-12-31' + 1 ; 0.1::float4::float8 ; 0.1::float4::numeric}}
