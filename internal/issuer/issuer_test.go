package issuer

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/douane-gateway/douane/identity"
	"github.com/douane-gateway/douane/internal/config"
)

var people = []config.Person{
	{ID: "engineer-nl", Name: "Engineer", Place: "NL", Groups: []string{"cust-aster", "xc-eu-3e"}},
	{ID: "analyst-us", Place: "US"},
}

func start(t *testing.T, url string, settings config.Identity) *Issuer {
	t.Helper()
	i, err := Start(url, settings, people)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { i.Close() })
	return i
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestFetchedTokensVerify(t *testing.T) {
	for url, names := range map[string]config.Claims{
		"http://127.0.0.1:0":               {},
		"http://127.0.0.1:0/":              {Subject: "oid", Name: "upn", Groups: "realm_access.roles", Location: "ctry", Client: "app"},
		"http://localhost:0/realms/fleet/": {},
	} {
		settings := config.Identity{Audience: "douane", Claims: names}
		settings.Issuer = start(t, url, settings).URL()
		verifier := identity.NewVerifier(settings, []string{"NL", "US", "CN"})
		for req, want := range map[Request]identity.Requester{
			{Person: "analyst-us"}: {Subject: "analyst-us", Place: "US", Groups: []string{}},
			{Person: "engineer-nl", Place: "cn", Client: "bi"}: {
				Subject: "engineer-nl", Name: "Engineer", Place: "CN", Client: "bi", Groups: people[0].Groups,
			},
		} {
			token, err := Fetch(t.Context(), settings.Issuer, req)
			if err != nil || len(token) > 512 {
				t.Fatalf("%s: got a token of %d bytes, %v", url, len(token), err)
			}
			got, err := verifier.Verify(t.Context(), token, netip.Addr{})
			want.PlaceFrom, want.Expires = "claim", got.Expires
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, %v", url, got, err)
			}
		}
	}
}

func TestFetchSaysWhatIsWrong(t *testing.T) {
	i := start(t, "http://127.0.0.1:0", config.Identity{})
	fetch := func(url string, req Request) error {
		_, err := Fetch(t.Context(), url, req)
		return err
	}
	wantError(t, fetch(i.URL(), Request{Person: "nobody"}), "lists engineer-nl, analyst-us")
	wantError(t, fetch(i.URL(), Request{Person: "analyst-us", Place: "Mars"}), "country code")
	wantError(t, fetch(strings.Replace(i.URL(), "http", "https", 1), Request{}), "plain http address on loopback")

	other := httptest.NewServer(http.RedirectHandler(i.URL()+tokenPath, http.StatusTemporaryRedirect))
	defer other.Close()
	wantError(t, fetch(other.URL, Request{Person: "analyst-us"}), "is not the issuer")

	_, err := Start(i.URL(), config.Identity{}, nil)
	wantError(t, err, "another demo")
	i.Close()
	wantError(t, fetch(i.URL(), Request{}), "no demo answers")
}

func TestOnlyLoopbackURLs(t *testing.T) {
	for _, url := range []string{
		"", "127.0.0.1:0", "http://:0", "http://0.0.0.0:0", "http://[::]:0", "http://192.0.2.1:0",
		"http://localhost.invalid:0", "http://127.0.0.1@issuer.invalid", "http://127.0.0.1:0/?x",
	} {
		_, _, err := parseLoopbackURL(url)
		wantError(t, err, "on loopback")
	}
	_, err := Start("https://127.0.0.1:0", config.Identity{}, nil)
	wantError(t, err, "on loopback")
}

func TestOnlyLoopbackHosts(t *testing.T) {
	i := start(t, "http://127.0.0.1:0", config.Identity{})
	for host, want := range map[string]int{
		"localhost": http.StatusOK, "[::1]:5556": http.StatusOK,
		"rebound.invalid:5556": http.StatusForbidden, "127.0.0.1.invalid": http.StatusForbidden,
	} {
		request, response := httptest.NewRequest(http.MethodPost, tokenPath, strings.NewReader(`{"person":"analyst-us"}`)), httptest.NewRecorder()
		request.Host = host
		if i.server.Handler.ServeHTTP(response, request); response.Code != want {
			t.Errorf("Host %s: got %d, want %d", host, response.Code, want)
		}
	}
}
