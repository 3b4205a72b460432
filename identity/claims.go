package identity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/pg"
)

// claims is a token's payload, as encoding/json decodes it.
type claims map[string]any

// standardClientClaims are where OIDC, RFC 9068, Okta and Entra ID put the client.
var standardClientClaims = []string{"azp", "client_id", "cid", "appid"}

const hintClaimSettings = "Ask the operator to compare the issuer's claims with identity.claims in douane.yaml."

func refused(format string, args ...any) *pg.Error {
	return pg.Errorf(pg.InvalidAuthorization, format, args...).WithHint(hintClaimSettings)
}

// lookUp tries a name as it stands, since URLs are common as names, and then as
// a dotted path. It returns nil for a claim that is absent.
func (c claims) lookUp(name string) any {
	if value, found := c[name]; found {
		return value
	}
	for i, char := range name {
		if char != '.' {
			continue
		}
		if inner, isObject := c[name[:i]].(map[string]any); isObject {
			if value := claims(inner).lookUp(name[i+1:]); value != nil {
				return value
			}
		}
	}
	return nil
}

func (c claims) subject(name string) (string, error) {
	subject, _ := c.lookUp(name).(string)
	if strings.TrimSpace(subject) == "" {
		return "", refused("the token names no subject: its claim %q is missing, empty or not text", name)
	}
	return subject, nil
}

func (c claims) groups(name string, groupNames map[string]string) ([]string, error) {
	groups := []string{}
	if c.leavesOut(name) {
		return groups, refused("the token leaves out your groups, because there are too many (group overage)").
			WithHint("Ask the issuer's administrator to send only the groups assigned to this application, or to use app roles.")
	}
	listed, ok := stringOrList(c.lookUp(name))
	if !ok {
		return groups, refused("the token's claim %q is neither a group nor a list of groups", name)
	}
	for _, group := range listed {
		if group != "" {
			groups = append(groups, cmp.Or(groupNames[group], group))
		}
	}
	slices.Sort(groups)
	return slices.Compact(groups), nil
}

// leavesOut recognises Entra ID's markers for groups that did not fit.
func (c claims) leavesOut(groupsClaim string) bool {
	elsewhere, _ := c["_claim_names"].(map[string]any)
	_, isElsewhere := elsewhere[groupsClaim]
	return isElsewhere || groupsClaim == "groups" && c["hasgroups"] != nil && c["hasgroups"] != false
}

// client refuses doubt, because the client chooses the exit.
func (c claims) client(configured string) (string, error) {
	names := standardClientClaims
	if configured != "" {
		names = []string{configured}
	}
	var client, namedBy string
	for _, name := range names {
		value := c.lookUp(name)
		text, isText := value.(string)
		switch {
		case value != nil && !isText:
			return "", refused("the token's claim %q does not name a client: it is not text", name)
		case text == "":
		case client != "" && text != client:
			return "", refused("the token's claims %q and %q name different clients", namedBy, name).
				WithHint("Ask the operator to choose one with identity.claims.client in douane.yaml.")
		default:
			client, namedBy = text, name
		}
	}
	return client, nil
}

func stringOrList(value any) (list []string, ok bool) {
	switch value := value.(type) {
	case nil:
		return nil, true
	case string:
		return []string{value}, true
	case []any:
		for _, item := range value {
			text, isText := item.(string)
			if !isText {
				return nil, false
			}
			list = append(list, text)
		}
		return list, true
	}
	return nil, false
}

// dropNationality deletes every claim whose name suggests nationality, at any
// depth, and returns the refusal if there was one.
func (c claims) dropNationality() error {
	dropped := dropNationalityIn(map[string]any(c), "")
	if len(dropped) == 0 {
		return nil
	}
	return refused("the token has a claim whose name suggests nationality: %q", slices.Min(dropped)).
		WithHint("douane decides on groups and place alone. Ask the issuer's administrator to take that claim out of tokens for this application.")
}

func dropNationalityIn(value any, prefix string) (dropped []string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropped = append(dropped, dropNationalityIn(item, prefix)...)
		}
	case map[string]any:
		for name, inner := range value {
			// The path counts too: birth.country says what neither word does.
			if path := prefix + name; config.SuggestsNationality(name) || config.SuggestsNationality(path) {
				delete(value, name)
				dropped = append(dropped, path)
			} else {
				dropped = append(dropped, dropNationalityIn(inner, path+".")...)
			}
		}
	}
	return dropped
}
