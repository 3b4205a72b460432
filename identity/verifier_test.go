package identity

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc/oidctest"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/issuer"
	"github.com/douane-gateway/douane/internal/pg"
)

// secret marks values that no error may repeat.
const secret = "Ruritanian"

var (
	accessFrom = []string{"NL", "US", "SE"}
	loopback   = netip.MustParseAddr("127.0.0.1")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startIssuer(t *testing.T, url string) (*issuer.Issuer, config.Identity) {
	t.Helper()
	settings := config.Identity{Audience: "douane"}
	idp, err := issuer.Start(url, settings, nil)
	must(t, err)
	t.Cleanup(func() { idp.Close() })
	settings.Issuer = idp.URL()
	return idp, settings
}

// eagerVerifier does not pause between fetches.
func eagerVerifier(settings config.Identity) *Verifier {
	v := NewVerifier(settings, accessFrom)
	v.keys.sleep = func(time.Duration) {}
	return v
}

// sign gives a good token, with some claims changed.
func sign(t *testing.T, idp *issuer.Issuer, changes claims) string {
	t.Helper()
	all := claims{"sub": "engineer-nl", "location": "NL"}
	maps.Copy(all, changes)
	token, err := idp.Sign(all)
	must(t, err)
	return token
}

func wantRefusal(t *testing.T, err error, code pg.Code, reason string) {
	t.Helper()
	refusal, ok := errors.AsType[*pg.Error](err)
	if !ok || refusal.Code != code || !strings.Contains(refusal.Message, reason) || refusal.Hint == "" {
		t.Fatalf("got %#v, want %s with %q and a hint", err, code, reason)
	}
	if all := fmt.Sprint(refusal.Message, refusal.Detail, refusal.Hint, refusal.Unwrap()); strings.Contains(all, secret) || strings.Contains(all, "eyJ") {
		t.Fatalf("the error repeats the token or a claim: %s", all)
	}
}

func TestGoodToken(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0/realms/fleet")
	settings.GroupNames = map[string]string{"6f1c": "xc-eu-3e"}
	expires := time.Now().Add(time.Hour).Truncate(time.Second).UTC()
	token := sign(t, idp, claims{
		"name": "Engineer", "location": "nl", "groups": []string{"xc-eu-3e", "cust-aster", "6f1c"},
		"azp": "bi", "client_id": "bi", "exp": expires.Unix(), "aud": []string{"other", "douane"},
	})
	got, err := NewVerifier(settings, accessFrom).Verify(t.Context(), " \t"+token+"\r\n", netip.MustParseAddr("::ffff:127.0.0.1"))
	must(t, err)
	want := Requester{
		Subject: "engineer-nl", Name: "Engineer", Groups: []string{"cust-aster", "xc-eu-3e"}, Client: "bi",
		Place: "NL", PlaceFrom: "claim", Address: "127.0.0.1", Expires: expires,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBadTokensFailForTheirReason(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	other, _ := startIssuer(t, "http://127.0.0.1:0")
	v := eagerVerifier(settings)
	good := strings.Split(sign(t, idp, nil), ".")
	changed := strings.Split(sign(t, idp, claims{"sub": secret}), ".")
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	for name, c := range map[string]struct{ token, reason string }{
		"empty":           {" \n", "no token"},
		"a password":      {secret, "not a well-formed"},
		"cut short":       {good[0] + "." + good[1][:20], "not a well-formed"},
		"no claims":       {good[0] + "." + encode(secret) + "." + good[2], "not a well-formed"},
		"null claims":     {good[0] + "." + encode("null") + "." + good[2], "not a well-formed"},
		"huge":            {strings.Repeat("a", 1<<20), "longer than"},
		"alg none":        {encode(`{"alg":"none"}`) + "." + good[1] + ".", "unsigned"},
		"unknown alg":     {encode(`{"alg":"`+secret+`"}`) + "." + good[1] + "." + good[2], "asymmetric"},
		"shared secret":   {oidctest.SignIDToken(make([]byte, 32), "k", "HS256", `{}`), "asymmetric"},
		"no signature":    {good[0] + "." + good[1] + ".", "signature"},
		"changed claims":  {good[0] + "." + changed[1] + "." + good[2], "signature"},
		"another key":     {sign(t, other, claims{"iss": idp.URL(), "nationality": secret}), "signature"},
		"another issuer":  {sign(t, other, nil), "another issuer"},
		"misnamed issuer": {sign(t, idp, claims{"iss": secret}), "another issuer"},
		"audience":        {sign(t, idp, claims{"aud": secret}), "another audience"},
		"no audience":     {sign(t, idp, claims{"aud": nil}), "another audience"},
		"expired":         {sign(t, idp, claims{"exp": 86400}), "expired at 1970-01-02T00:00:00Z"},
		"no expiry":       {sign(t, idp, claims{"exp": nil}), "no expiry"},
		"odd expiry":      {sign(t, idp, claims{"exp": secret}), "malformed"},
		"early":           {sign(t, idp, claims{"nbf": time.Now().Add(time.Hour).Unix()}), "not valid yet"},
	} {
		t.Run(name, func(t *testing.T) {
			who, err := v.Verify(t.Context(), c.token, loopback)
			wantRefusal(t, err, pg.InvalidPassword, c.reason)
			if !reflect.DeepEqual(who, Requester{}) {
				t.Errorf("got %+v from a bad token", who)
			}
		})
	}
}

func TestGenuineTokensThatAreRefused(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	v := eagerVerifier(settings)
	elsewhere := claims{"groups": "src1"}
	for name, c := range map[string]struct {
		changes claims
		reason  string
	}{
		"no place":           {claims{"location": nil}, `no claim "location"`},
		"not a code":         {claims{"location": secret}, "country code"},
		"unassigned code":    {claims{"location": "EU"}, "country code"},
		"folds to a code":    {claims{"location": "ſe"}, "country code"},
		"several places":     {claims{"location": []string{"NL", "CN"}}, "country code"},
		"closed place":       {claims{"location": "cn"}, "access from CN"},
		"no subject":         {claims{"sub": nil}, "no subject"},
		"overage":            {claims{"_claim_names": elsewhere, "_claim_sources": claims{"src1": claims{}}}, "overage"},
		"overage, no source": {claims{"_claim_names": elsewhere}, "overage"},
		"hasgroups":          {claims{"hasgroups": true}, "overage"},
		"groups object":      {claims{"groups": claims{"a": secret}}, "list of groups"},
		"groups mixed":       {claims{"groups": []any{"a", 1}}, "list of groups"},
		"two clients":        {claims{"azp": "bi", "appid": "agent"}, "different clients"},
		"odd client":         {claims{"cid": 7}, "not text"},
		"nationality":        {claims{"nationality": secret, "location": nil}, `"nationality"`},
		"nested":             {claims{"hr": []any{claims{"citizenship": claims{secret: true}}}}, `"hr.citizenship"`},
		"split over a path":  {claims{"birth": claims{"country": secret}}, `"birth`},
	} {
		t.Run(name, func(t *testing.T) {
			who, err := v.Verify(t.Context(), sign(t, idp, c.changes), loopback)
			wantRefusal(t, err, pg.InvalidAuthorization, c.reason)
			if (who.Subject == "") != (name == "no subject") || who.Address == "" || strings.Contains(fmt.Sprint(who), secret) {
				t.Errorf("got %+v for the log", who)
			}
		})
	}
}

func TestNoSettingReadsNationality(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	settings.Claims = config.Claims{Subject: "passport", Name: "passport", Groups: "passport", Client: "passport", Location: "nationality"}
	who, err := eagerVerifier(settings).Verify(t.Context(), sign(t, idp, claims{"passport": secret, "nationality": "SE"}), loopback)
	wantRefusal(t, err, pg.InvalidAuthorization, "nationality")
	if strings.Contains(fmt.Sprint(who), secret) || who.Place != "" {
		t.Errorf("got %+v", who)
	}
}

func TestGroupClaims(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	for _, c := range []struct {
		claim   string
		changes claims
		want    []string
	}{
		{"groups", nil, []string{}},
		{"groups", claims{"groups": "a, b"}, []string{"a, b"}},
		{"realm_access.roles", claims{"realm_access": claims{"roles": []string{"a"}}}, []string{"a"}},
		{"x.y", claims{"x.y": "literal", "x": claims{"y": "path"}}, []string{"literal"}},
		{"https://fleet.example/app.roles", claims{"https://fleet.example/app": claims{"roles": "a"}}, []string{"a"}},
		{"roles", claims{"roles": "a", "hasgroups": true}, []string{"a"}},
	} {
		settings.Claims.Groups = c.claim
		who, err := eagerVerifier(settings).Verify(t.Context(), sign(t, idp, c.changes), loopback)
		if err != nil || !reflect.DeepEqual(who.Groups, c.want) {
			t.Errorf("%s in %v: got %q, %v", c.claim, c.changes, who.Groups, err)
		}
	}
}

func TestPlaceSources(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	for prefix, place := range map[string]string{
		"10.0.0.0/8": "NL", "10.2.0.0/16": "US", "10.99.0.0/16": "", "10.3.0.0/16": "CN",
		"::ffff:10.4.0.0/112": "SE", "fe80::/10": "US",
	} {
		settings.Networks = append(settings.Networks, config.Network{Prefix: netip.MustParsePrefix(prefix), Place: place})
	}
	for _, c := range []struct{ sources, claim, address, want, refusal string }{
		{"claim", "NL", "10.3.0.1", "NL claim", ""},
		{"networks", "junk", "10.1.0.1", "NL networks", ""},
		{"networks", "NL", "::ffff:10.2.0.1", "US networks", ""},
		{"networks", "", "10.4.0.1", "SE networks", ""},
		{"networks", "", "fe80::1%eth0", "US networks", ""},
		{"networks", "NL", "10.99.0.1", " ", "place is unknown"},
		{"networks", "NL", "", " ", "place is unknown"},
		{"networks", "NL", "10.3.0.1", "CN networks", "access from CN"},
		{"claim networks", "NL", "10.1.0.1", "NL claim+networks", ""},
		{"claim networks", "US", "10.99.0.1", "US claim", ""},
		{"claim networks", "US", "192.0.2.1", "US claim", ""},
		{"claim networks", "", "10.2.0.1", "US networks", ""},
		{"claim networks", "NL", "10.2.0.1", " ", "in doubt"},
		{"claim networks", "junk", "10.2.0.1", " ", "country code"},
		{"claim networks", "", "10.99.0.1", " ", "place is unknown"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			settings.PlaceFrom = strings.Fields(c.sources)
			changes := claims{"location": nil}
			if c.claim != "" {
				changes["location"] = c.claim
			}
			address, _ := netip.ParseAddr(c.address)
			who, err := eagerVerifier(settings).Verify(t.Context(), sign(t, idp, changes), address)
			if got := who.Place + " " + who.PlaceFrom; got != c.want {
				t.Errorf("got %q", got)
			}
			if c.refusal == "" {
				must(t, err)
			} else {
				wantRefusal(t, err, pg.InvalidAuthorization, c.refusal)
			}
		})
	}
}
