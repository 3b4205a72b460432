\in SELECT ?
{{7/2 ; -7/2 ; 1/0 ; 1.0/0.0 ; 1%0 ; 1.5%0 ; 1::float8/0 ; 0::float8/0 ; 1.23456::numeric ; 0.0004::numeric ; 16777217::float ; 1.0/3 ; 1e3 ; 1e-3 ; 0.3/0.1}}
{{round(2.5::float8) ; '1.5'::int ; '1.1'=1 ; true=1 ; 2147483647+1 ; -2147483648 ; (-2147483648)/-1 ; (-2147483648)%-1 ; abs(-2147483648) ; 9223372036854775807+1 ; 9223372036854775808}}
{{32767::int2+1::int2 ; 'NaN'::float8>1 ; 'inf'::float8+1 ; 'inf'::float8-'inf'}}
{{sqrt(-1) ; ln(0) ; ln(-1) ; log(1,2) ; exp(1000::float8) ; power(0,-1) ; power(-8,0.5) ; power(10,400) ; asin(2) ; 2^10 ; 2.0^10 ; pi() ; random()<1 ; log(2,8) ; log(1000.0)}}
{{round ; trunc ; ceil ; floor ; sign}}({{57/100.0*100 ; -0.5 ; 9.99 ; 5 ; 1/3.0*3.3}})
{{round ; trunc}}({{1234.567 ; -999.995 ; 1235 ; 2/3.0 ; 1.005/1}}, {{-5 ; -1 ; 0 ; 2 ; 6}})
{{57/100.0*100=57 ; 1e30+1 ; 99999999999999999999*10 ; 123456789012345678.12*1000.5 ; 0.1+0.2=0.3 ; 0.1::float4=0.1 ; 1e-20/3}}
{{'NaN'::float8 ; 'inf'::float8 ; '-inf'::float8}}{{::int ; ::text ; ::float4 ; *0 ; /2}}
{{round ; sign ; sqrt ; ln ; exp ; ceil ; abs ; sin ; cbrt ; atan}}({{'NaN' ; 'inf'}}::float8)
\in SELECT id, ? FROM t
{{h ; i ; l ; n ; r ; f}} {{+ ; - ; *}} {{h ; l ; n ; r ; f ; 3 ; '2'}}
{{h ; i ; l ; n ; w ; r ; f}} / {{nullif(h,0::int2) ; nullif(n,0) ; nullif(r,0) ; 3 ; 0.7::float8 ; i}}
{{h ; i ; l ; n ; w ; f}} % {{2::int2 ; -3 ; 0.3 ; i}}
{{- ; + ; @ ; ~}} {{h ; i ; l ; n ; r ; f ; (n/4)}}
{{h ; i ; l}} {{& ; | ; #}} {{h ; i ; l}}
{{abs ; ceil ; ceiling ; floor ; trunc ; round ; sign}}({{i ; n ; w ; f ; n/4}})
{{round ; trunc}}({{n ; w ; l ; n/3 ; f}}, {{1 ; -1}})
{{sqrt ; ln ; log ; log10 ; exp}}({{id ; id*1.5 ; nullif(abs(r),0)}})
{{cbrt ; sin ; cos ; tan ; atan ; degrees ; radians}}(f)
{{asin(i/7.0) ; acos(i/7.0) ; atan2(f,i) ; power(f,2) ; pow(n,2) ; i^2 ; log(2,id+1) ; mod(i,3) ; mod(n,2) ; w+n ; w*n ; w-1 ; n/4+1 ; n/4*2 ; n/4-n ; n/4/2}}
{{i ; n ; r ; f ; n/5}} {{= ; <}} {{-0.1 ; 0.5 ; '0' ; l ; w ; r}}
{{i ; n ; r ; f ; l}} {{IN ; NOT IN}} {{(7, 2.5, -0.1) ; (0, NULL) ; (h, '7') ; (0.1)}}
{{coalesce ; greatest ; least ; nullif}}({{h, l ; i, n ; n, f ; r, i ; i, r ; s, v ; d, ts ; i, NULL ; n, 0 ; i, s ; n/4, 1 ; a, a ; b, true}})
