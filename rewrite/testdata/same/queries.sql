SELECT * FROM {{public.emp ; douane.public.dept ; EMP ; "EMP" ; emp e(a, b) ; dept d(a, b, c, d) ; emp, emp ; nosuch ; ONLY emp}}
SELECT {{"Name" ; name ; dept.* ; public.dept.floor ; d.floor ; dept.nosuch ; 1 AS a, a+1 ; FLOOR AS "A", floor AS a}} FROM dept
SELECT {{"A" ; a ; b ; *}} FROM (SELECT 1 AS a, 2 AS "A", 3 AS b, 4 AS b) x
SELECT 1, id+1, -id, id::text, 1::int, 'a'::varchar, (SELECT 1), (SELECT max(id) FROM t)::text, EXISTS (SELECT 1), CASE WHEN b THEN 1 END, CASE WHEN b THEN 1 ELSE id END, a[1], ARRAY[1], true, date '2020-01-01', interval '1' day, trim(s), s IS NULL, 1::double precision FROM t
SELECT * FROM emp {{JOIN ; LEFT JOIN ; RIGHT JOIN ; FULL JOIN}} dept {{USING (dept) ; ON emp.dept = dept.dept AND floor > 1 ; ON true ; USING (id)}}
SELECT * FROM emp {{JOIN ; LEFT JOIN}} dept ON {{floor < boss ; emp.dept IS NOT DISTINCT FROM dept.dept ; floor IN (SELECT id FROM t WHERE t.id <= emp.boss) ; EXISTS (SELECT FROM t WHERE h = floor AND t.id > emp.id) ; floor = (SELECT min(id) FROM t) ; floor}}
SELECT {{* ; dept ; e.dept, d.dept ; e.*}} FROM emp e NATURAL {{ ; FULL}} JOIN dept d
SELECT {{j.* ; j.dept ; emp.id}} FROM {{(emp JOIN dept USING (dept)) j ; emp JOIN dept USING (dept) AS j ; emp CROSS JOIN dept j}}
SELECT * FROM (SELECT id::int2 AS floor FROM emp) e FULL JOIN dept USING (floor) FULL JOIN (VALUES (2.0), (9.5)) v(floor) USING (floor)
SELECT * FROM dept a LEFT JOIN (dept b JOIN emp ON b.dept = emp.dept) ON a.floor = emp.id, (SELECT 1) x
SELECT e.id, x.* FROM emp e{{, ; , LATERAL ;  CROSS JOIN LATERAL}} (SELECT {{e.age + 1 ; id FROM emp WHERE boss = e.id ORDER BY id DESC LIMIT 1 ; count(*) FROM emp WHERE boss = e.id ; e.id UNION SELECT e.boss ; rank() OVER (ORDER BY id) FROM emp WHERE boss = e.id ; DISTINCT dept FROM emp WHERE id > e.id}}) x
SELECT e.id, x.* FROM emp e {{LEFT ; RIGHT ; INNER}} JOIN LATERAL (SELECT id, 1 AS one FROM emp WHERE boss = e.id) x ON {{true ; x.id > 3 ; x.id > e.id + 1 ; x.id = e.id + 1}}
SELECT id, x.* FROM t{{, ;  CROSS JOIN}} {{unnest(a) ; unnest(sa) WITH ORDINALITY ; generate_series(1, h) ; generate_series(1, h) WITH ORDINALITY ; LATERAL (VALUES (i), (h))}} x
SELECT id, x FROM t LEFT JOIN unnest(a) x ON {{true ; x > 1}}
SELECT * FROM {{generate_series(1, 3) ; generate_series(3, 1) ; generate_series(5, 1, -2) g(n) ; generate_series(1, 2, 0) ; generate_series(1, NULL) ; generate_series(1::int8, 2) ; generate_series(1::int8, 9, 4) ; unnest(ARRAY[1.5, 2]) ; unnest(NULL::int[]) ; (VALUES (1, 'a'), (2.5, NULL)) v ; (VALUES (1), ('a')) v}}
SELECT id, {{age ; NULL::int ; boss + 0.0}} {{IN ; NOT IN ; > ALL ; <= ANY ; = ALL ; <> ANY}} (SELECT {{age FROM emp ; floor FROM dept WHERE false ; boss FROM emp x WHERE x.dept = e.dept}}) FROM emp e
SELECT id, (boss, dept) {{IN ; NOT IN}} (SELECT floor, dept FROM dept {{ ; WHERE floor < 3 ; WHERE floor <> e.id}}) FROM emp e
SELECT id FROM emp e WHERE {{(boss, dept) IN ; (boss, dept) NOT IN}} (SELECT floor, dept FROM dept {{ ; WHERE floor < 3}})
SELECT id, {{ ; EXISTS ; ARRAY}}(SELECT {{id FROM emp WHERE boss = e.id ORDER BY id DESC ; count(*) FROM emp WHERE boss = e.id ; count(*) + e.id FROM emp WHERE boss = e.id HAVING count(*) < 2 ; name FROM emp WHERE id > e.id ORDER BY id LIMIT 1 OFFSET 1 ; (SELECT max(id) FROM emp WHERE id < e.id AND id <> x.id) FROM emp x WHERE x.id = e.boss ; sum(age + e.age) FROM emp ; count(*) FROM emp WHERE boss = e.id GROUP BY ROLLUP (dept) ORDER BY 1 DESC LIMIT 1 ; 'a' ; NULL}}) FROM emp e
SELECT {{(SELECT 1, 2) ; 1 IN (SELECT 1, 2) ; (1, 2) = (SELECT 1, 2) ; sum((SELECT boss)) FROM emp ; id FROM emp ORDER BY (SELECT -id) LIMIT (SELECT 2) ; (SELECT dept) AS k, count(*) FROM emp GROUP BY 1 ; ARRAY(SELECT DISTINCT age FROM emp ORDER BY 1 DESC) ; ARRAY(SELECT id FROM emp UNION SELECT 9 ORDER BY 1 DESC) ; (1, 2) < (SELECT 1, 3) ; (1, 2) = (SELECT 1, 2 WHERE false) ; (id, 30) = (SELECT boss, age FROM emp x WHERE x.id = e.id + 1) FROM emp e}}
SELECT {{age ; pay ; NULL ; '30'}} FROM emp {{UNION ; UNION ALL ; INTERSECT ; INTERSECT ALL ; EXCEPT ; EXCEPT ALL}} SELECT {{age FROM emp WHERE id > 2 ; 30.0}}
{{SELECT 1 AS a UNION SELECT 2 INTERSECT SELECT 3 ; (SELECT id FROM emp ORDER BY id DESC LIMIT 2) UNION ALL (SELECT 1) ORDER BY id ; SELECT 1 UNION SELECT 1, 2 ; SELECT 1 UNION SELECT 'a'::text ; SELECT 1 UNION ALL SELECT 1 UNION SELECT 1 UNION ALL SELECT 1 ; SELECT 1 EXCEPT (SELECT 1 EXCEPT SELECT 1) ; SELECT j FROM t UNION SELECT j FROM t ; VALUES (2), (1) ORDER BY column1 ; TABLE dept ; SELECT NULL UNION SELECT NULL}}
SELECT id, age AS pay FROM emp ORDER BY {{pay ; pay DESC ; emp.pay DESC NULLS LAST ; 2 NULLS FIRST ; pay + 0 ; name ; 3 ; 1+1 ; NULL::int}}, id
SELECT id FROM emp ORDER BY id {{LIMIT 2 ; LIMIT NULL ; LIMIT ALL OFFSET 5 ; LIMIT 0 ; LIMIT -1 ; OFFSET -1 ; OFFSET NULL ; LIMIT 1.5 ; LIMIT '2' ; LIMIT 1-2 ; LIMIT id ; LIMIT 9223372036854775807 ; FETCH FIRST ROW ONLY ; LIMIT (SELECT NULL::int)}}
SELECT age FROM emp ORDER BY age {{ ; OFFSET 1 ; OFFSET 3}} FETCH FIRST {{0 ; 2}} ROWS WITH TIES
SELECT DISTINCT {{ON (dept) dept, id ; ON (dept) id ; ON (age) id ; dept ; dept, id ; ON (1) dept, pay}} FROM emp ORDER BY dept, id DESC
SELECT id FROM t ORDER BY {{a ; sa DESC ; u ; y ; b ; s ; iv ; j}}, id
SELECT * FROM (SELECT id FROM emp ORDER BY id DESC) x LIMIT 2
SELECT array_agg(id), string_agg(name, ',') FROM (SELECT * FROM emp ORDER BY id DESC) x
WITH {{emp AS (SELECT id FROM emp WHERE id < 3) ; "EMP" AS (SELECT 1) ; a AS (SELECT * FROM b), b AS (SELECT 1) ; emp(x) AS MATERIALIZED (SELECT 1, 2) ; emp AS (SELECT 1), emp AS (SELECT 2) ; emp AS (WITH emp AS (SELECT 5) TABLE emp) ; unused AS (SELECT 1/0)}} SELECT * FROM emp, (SELECT count(*) FROM public.emp) n
WITH r AS (SELECT random() AS x) SELECT a.x = b.x FROM r a, r b
SELECT id, (WITH mine AS (SELECT * FROM emp WHERE boss = e.id) SELECT count(*) FROM mine a, mine b) FROM emp e
WITH RECURSIVE r(n) AS (SELECT {{1 ; 1.0}} {{UNION ; UNION ALL}} SELECT {{n + 1 ; n * 1.5 ; n + 1::int8}} FROM r WHERE n < 5) SELECT * FROM r
WITH RECURSIVE r AS (SELECT id, ARRAY[id] AS path, name FROM emp WHERE boss IS NULL UNION ALL SELECT e.id, path || e.id, r.name || '/' || e.name FROM emp e JOIN r ON e.boss = r.id WHERE e.id <> ALL (path)) SELECT * FROM r ORDER BY path
WITH RECURSIVE {{r(n) AS (SELECT 1 UNION SELECT n % 3 + 1 FROM r) ; r AS (TABLE b), b AS (SELECT 1) ; r AS (TABLE r) ; r(n) AS (SELECT 1 UNION SELECT a.n FROM r a, r b) ; r(n) AS (SELECT 1 UNION SELECT max(n) FROM r) ; r(n) AS (SELECT 1 UNION SELECT 2) ; r(n) AS (SELECT 1 UNION SELECT n FROM r GROUP BY n) ; r(n) AS (WITH k AS (SELECT 3 AS m) SELECT 1 UNION SELECT n + 1 FROM r, k WHERE n < m)}} TABLE r
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT * FROM r LIMIT 3
SELECT id, (WITH RECURSIVE up(n) AS (SELECT e.id UNION SELECT boss FROM emp JOIN up ON id = n) SELECT count(n) FROM up) FROM emp e
SELECT id, (i, s) {{IN ; NOT IN}} ((1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(1,'a'),(7,'hello'),{{(0,'') ; (0,NULL) ; (NULL,'')}}) FROM t
SELECT count(*) FROM emp WHERE random() BETWEEN 0 AND 1
SELECT id, b, h, i, l, n, w, r, f, s, d, ts, tz, tm, iv, y, u, j, a, sa FROM t
