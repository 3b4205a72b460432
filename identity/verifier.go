// Package identity turns an OIDC token and a client address into a Requester,
// or into a refusal that says why.
package identity

import (
	"cmp"
	"context"
	"net/netip"
	"strings"
	"time"

	"github.com/douane-gateway/douane/internal/config"
)

// Requester is all that the gateway knows of whoever signed in.
type Requester struct {
	Subject   string    `json:"subject"`
	Name      string    `json:"name,omitempty"`
	Groups    []string  `json:"groups"` // sorted, unique, after group_names
	Client    string    `json:"client,omitempty"`
	Place     string    `json:"place"`
	PlaceFrom string    `json:"place_from,omitempty"` // claim, networks or claim+networks
	Address   string    `json:"address,omitempty"`
	Expires   time.Time `json:"expires,omitzero"`
}

// Verifier checks tokens against one issuer. It is safe for concurrent use.
type Verifier struct {
	settings   config.Identity
	accessFrom []string
	keys       *issuerKeys
}

// NewVerifier returns a Verifier that admits the places in accessFrom and no
// others. It does not contact the issuer until first use.
func NewVerifier(settings config.Identity, accessFrom []string) *Verifier {
	names := &settings.Claims
	names.Subject, names.Name = cmp.Or(names.Subject, "sub"), cmp.Or(names.Name, "name")
	names.Groups, names.Location = cmp.Or(names.Groups, "groups"), cmp.Or(names.Location, "location")
	if len(settings.PlaceFrom) == 0 {
		settings.PlaceFrom = []string{fromClaim}
	}
	return &Verifier{settings: settings, accessFrom: accessFrom, keys: newIssuerKeys(settings.Issuer)}
}

// With returns a Verifier for new settings. If the issuer is the same it shares
// v's keys, so that a reload during an outage locks nobody out.
func (v *Verifier) With(settings config.Identity, accessFrom []string) *Verifier {
	next := NewVerifier(settings, accessFrom)
	if settings.Issuer == v.settings.Issuer {
		next.keys = v.keys
	}
	return next
}

// Verify returns who holds the token, and where they are. Its errors carry a
// SQLSTATE: 28P01 for a bad token, 08006 for an unreachable issuer, and 28000
// for a genuine token that is refused. With 28000 it also returns the Requester
// as far as it is known, which is for the log alone. No error holds any part of
// the token, or a claim that was not verified.
func (v *Verifier) Verify(ctx context.Context, token string, from netip.Addr) (Requester, error) {
	claims, expires, err := v.authenticate(ctx, strings.TrimSpace(token))
	if err != nil {
		return Requester{}, err
	}
	// First, so that no setting can read such a claim into the Requester.
	nationalityErr := claims.dropNationality()

	who := Requester{Expires: expires.UTC()}
	if from = from.Unmap().WithZone(""); from.IsValid() {
		who.Address = from.String()
	}
	var subjectErr, groupsErr, clientErr, placeErr error
	who.Subject, subjectErr = claims.subject(v.settings.Claims.Subject)
	who.Name, _ = claims.lookUp(v.settings.Claims.Name).(string)
	who.Groups, groupsErr = claims.groups(v.settings.Claims.Groups, v.settings.GroupNames)
	who.Client, clientErr = claims.client(v.settings.Claims.Client)
	who.Place, who.PlaceFrom, placeErr = v.locate(claims, from)
	return who, cmp.Or(nationalityErr, subjectErr, groupsErr, clientErr, placeErr)
}
