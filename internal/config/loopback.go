package config

import (
	"net"
	"net/netip"
	"strings"
)

// IsLoopback tells whether a host, with or without a port, can only be this
// machine. Names other than localhost are not looked up, and so are not loopback.
func IsLoopback(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = hostPort
		if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
			host = host[1 : len(host)-1]
		}
	}
	address, err := netip.ParseAddr(host)
	if err != nil {
		return strings.ToLower(host) == "localhost"
	}
	return address.IsLoopback()
}
