package identity

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
)

// The sources of a place, as place_from spells them.
const (
	fromClaim    = "claim"
	fromNetworks = "networks"
)

// locate needs one source to name a place, and no source to name another. A
// place that is known but not admitted is returned with its refusal.
func (v *Verifier) locate(c claims, address netip.Addr) (place, source string, err error) {
	var claimed, networked string
	var told, silent []string
	if slices.Contains(v.settings.PlaceFrom, fromClaim) {
		if claimed, err = c.place(v.settings.Claims.Location); err != nil {
			return "", "", err
		}
		if claimed != "" {
			told = append(told, fromClaim)
		}
		silent = append(silent, fmt.Sprintf("the token has no claim %q", v.settings.Claims.Location))
	}
	if slices.Contains(v.settings.PlaceFrom, fromNetworks) {
		if networked = networkPlace(v.settings.Networks, address); networked != "" {
			told = append(told, fromNetworks)
		}
		silent = append(silent, "your address is in no network with a known place")
	}
	place, source = cmp.Or(claimed, networked), strings.Join(told, "+")
	switch {
	case place == "":
		return "", "", refused("your place is unknown: %s", strings.Join(silent, ", and ")).
			WithHint("Access depends on where you are. Ask the operator how this gateway learns that (identity.place_from in douane.yaml).")
	case networked != "" && networked != place:
		return "", "", refused("your place is in doubt: the token says %s, and your network is in %s", claimed, networked).
			WithHint("Get a new token where you are now, and connect without a VPN or proxy in another country.")
	case !slices.Contains(v.accessFrom, place):
		return place, source, refused("access from %s is not allowed", place).
			WithHint("The export-control office lists the allowed places under access_from in policy.yaml.")
	}
	return place, source, nil
}

// place is empty if the claim is absent. A value that is no country code could
// be anything, so it is not repeated.
func (c claims) place(name string) (string, error) {
	value := c.lookUp(name)
	if value == nil {
		return "", nil
	}
	// The length is checked first because some other letters have ASCII capitals.
	if text, _ := value.(string); len(text) == 2 && config.IsPlace(strings.ToUpper(text)) {
		return strings.ToUpper(text), nil
	}
	return "", refused("the token's claim %q is not an ISO 3166 country code such as NL", name)
}

// networkPlace goes by the longest prefix, so an `unknown` range hides the
// place of a wider one.
func networkPlace(networks []config.Network, address netip.Addr) string {
	place, longest := "", -1
	for _, network := range networks {
		prefix := network.Prefix
		if prefix.Addr().Is4In6() && prefix.Bits() >= 96 {
			prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
		}
		switch {
		case !prefix.Contains(address):
		case prefix.Bits() > longest:
			place, longest = network.Place, prefix.Bits()
		case prefix.Bits() == longest && network.Place != place:
			place = "" // one range, spelled twice
		}
	}
	return place
}
