# This folder uses every key of version 1. It must keep loading as it is.
version: 1
stage: dev
listen: {sql: "0.0.0.0:6432", http: "[::1]:0"}
tls: {cert: pki/gateway.crt, key: pki/gateway.key}
identity:
  issuer: https://login.example.com/yard
  audience: gateway
  claims: {subject: oid, name: upn, groups: roles, location: ctry, client: appid}
  place_from: [claim, networks]
  networks:
    192.0.2.0/24: no
    2001:db8::/32: unknown
  group_names: {0042: sonar-cleared}
  auditors: compliance
state: var/private
limits: {sign_in: 5s, drain: 2m}
