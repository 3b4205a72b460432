package issuer

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// loopbackAddress asks no resolver, which could send localhost anywhere.
func loopbackAddress(host string) (netip.Addr, bool) {
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	address, err := netip.ParseAddr(host)
	return address, err == nil && address.IsLoopback()
}

// parseLoopbackURL also returns the address to listen on or to dial.
func parseLoopbackURL(issuerURL string) (*url.URL, string, error) {
	parsed, err := url.Parse(issuerURL)
	if err == nil && parsed.Scheme == "http" && parsed.User == nil && !strings.ContainsAny(issuerURL, "?#") {
		if address, ok := loopbackAddress(parsed.Hostname()); ok {
			return parsed, net.JoinHostPort(address.String(), cmp.Or(parsed.Port(), "80")), nil
		}
	}
	return nil, "", fmt.Errorf("the demo's issuer must be a plain http address on loopback, such as http://127.0.0.1:5556, and %q is not", issuerURL)
}

// loopbackOnly keeps a web page from getting tokens by pointing its own name at loopback.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, ok := loopbackAddress((&url.URL{Host: r.Host}).Hostname()); !ok {
			http.Error(w, "the demo's issuer answers only under a loopback name", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
