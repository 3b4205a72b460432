package identity

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/go-jose/go-jose/v4"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/pg"
)

func signIn(t *testing.T, v *Verifier, token string) error {
	_, err := v.Verify(t.Context(), token, loopback)
	return err
}

func advance(v *Verifier, by time.Duration) {
	now := v.keys.now
	v.keys.now = func() time.Time { return now().Add(by) }
}

func TestRotatedKeyWorksAtOnce(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	v, old := eagerVerifier(settings), sign(t, idp, nil)
	must(t, signIn(t, v, old))
	must(t, idp.Rotate())
	must(t, signIn(t, v, sign(t, idp, nil)))
	wantRefusal(t, signIn(t, v, old), pg.InvalidPassword, "signature")
}

func TestWithdrawnKeyStopsWorking(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	v, old := eagerVerifier(settings), sign(t, idp, nil)
	must(t, signIn(t, v, old))
	must(t, idp.Rotate())
	advance(v, maxKeyAge)
	wantRefusal(t, signIn(t, v, old), pg.InvalidPassword, "signature")
}

func TestOutage(t *testing.T) {
	idp, settings := startIssuer(t, "http://127.0.0.1:0")
	v, known := eagerVerifier(settings), sign(t, idp, nil)
	must(t, signIn(t, v, known))
	must(t, idp.Close())
	advance(v, 2*maxKeyAge)

	must(t, signIn(t, v, known))
	must(t, signIn(t, v.With(settings, accessFrom), known))
	wantRefusal(t, signIn(t, v.With(settings, nil), known), pg.InvalidAuthorization, "access from NL")
	wantRefusal(t, signIn(t, v, known[:strings.LastIndex(known, ".")+1]), pg.InvalidPassword, "signature")
	must(t, idp.Rotate())
	wantRefusal(t, signIn(t, v, sign(t, idp, nil)), pg.ConnectionFailure, "unreachable")
	cold := eagerVerifier(settings)
	wantRefusal(t, signIn(t, cold, known), pg.ConnectionFailure, "unreachable")

	back, _ := startIssuer(t, settings.Issuer)
	must(t, signIn(t, cold, sign(t, back, nil)))
	advance(v, outagePause)
	wantRefusal(t, signIn(t, v, known), pg.InvalidPassword, "signature")
}

func TestAnotherIssuerSharesNoKeys(t *testing.T) {
	first, settings := startIssuer(t, "http://127.0.0.1:0")
	second, changed := startIssuer(t, "http://127.0.0.1:0")
	v := eagerVerifier(settings)
	must(t, signIn(t, v, sign(t, first, nil)))
	err := signIn(t, v.With(changed, accessFrom), sign(t, first, claims{"iss": second.URL()}))
	wantRefusal(t, err, pg.InvalidPassword, "signature")
}

// memoryIssuer answers without a network, so that tests can run on a fake clock.
type memoryIssuer struct {
	keysURL, keys string
	hangs         bool
	fetches       atomic.Int32
}

const memoryURL = "https://issuer.invalid"

func (m *memoryIssuer) RoundTrip(r *http.Request) (*http.Response, error) {
	if m.hangs {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	w := httptest.NewRecorder()
	if r.URL.String() == m.keysURL {
		m.fetches.Add(1)
		fmt.Fprint(w, m.keys)
	} else {
		fmt.Fprintf(w, `{"issuer":%q,"jwks_uri":%q}`, memoryURL, m.keysURL)
	}
	return w.Result(), nil
}

func (m *memoryIssuer) verifier() *Verifier {
	v := NewVerifier(config.Identity{Issuer: memoryURL, Audience: "douane"}, accessFrom)
	transport := v.keys.source.client.Transport.(guardedTransport)
	transport.next = m
	v.keys.source.client.Transport = transport
	return v
}

// rsaToken returns a good token, and its key as an issuer would publish it.
func rsaToken(t *testing.T) (token, key string) {
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	published, err := json.Marshal(jose.JSONWebKey{Key: private.Public(), KeyID: "k"})
	must(t, err)
	payload := fmt.Sprintf(`{"iss":%q,"aud":"douane","exp":9999999999,"sub":"engineer-nl","location":"NL"}`, memoryURL)
	return oidctest.SignIDToken(private, "k", "RS256", payload), string(published)
}

func TestForgedTokensDoNotMultiplyFetches(t *testing.T) {
	token, _ := rsaToken(t)
	synctest.Test(t, func(t *testing.T) {
		idp := &memoryIssuer{keysURL: memoryURL + "/keys", keys: `{"keys":[]}`}
		v, results := idp.verifier(), make(chan error, 300)
		for range cap(results) {
			go func() { results <- signIn(t, v, token) }()
			time.Sleep(fetchSpacing / 100)
		}
		for range cap(results) {
			wantRefusal(t, <-results, pg.InvalidPassword, "signature")
		}
		if got := idp.fetches.Load(); got != 4 {
			t.Errorf("got %d fetches, want the first and one per spacing", got)
		}
	})
}

func TestKeySets(t *testing.T) {
	token, key := rsaToken(t)
	set := func(extra string) string { return `{"keys":[{"kty":"future"},{` + extra + key[1:] + `]}` }
	for name, c := range map[string]struct {
		idp  *memoryIssuer
		want pg.Code
	}{
		"beside an unknown type": {&memoryIssuer{keysURL: memoryURL + "/keys", keys: set("")}, pg.Success},
		"for encryption":         {&memoryIssuer{keysURL: memoryURL + "/keys", keys: set(`"use":"enc",`)}, pg.InvalidPassword},
		"for another algorithm":  {&memoryIssuer{keysURL: memoryURL + "/keys", keys: set(`"alg":"PS256",`)}, pg.InvalidPassword},
		"over plain http":        {&memoryIssuer{keysURL: "http://issuer.invalid/keys", keys: set("")}, pg.ConnectionFailure},
		"not a key set":          {&memoryIssuer{keysURL: memoryURL + "/keys", keys: `{}`}, pg.ConnectionFailure},
		"never answering":        {&memoryIssuer{hangs: true}, pg.ConnectionFailure},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if err := signIn(t, c.idp.verifier(), token); c.want == pg.Success {
					must(t, err)
				} else {
					wantRefusal(t, err, c.want, "")
				}
			})
		})
	}
}

func TestGivingUpDoesNotSkipTheRefresh(t *testing.T) {
	token, key := rsaToken(t)
	synctest.Test(t, func(t *testing.T) {
		idp := &memoryIssuer{keysURL: memoryURL + "/keys", keys: `{"keys":[` + key + `]}`}
		v := idp.verifier()
		must(t, signIn(t, v, token))
		idp.hangs = true
		time.Sleep(maxKeyAge)
		ctx, cancel := context.WithTimeout(t.Context(), fetchTimeout/2)
		defer cancel()
		_, err := v.Verify(ctx, token, loopback)
		wantRefusal(t, err, pg.ConnectionFailure, "unreachable")
		must(t, signIn(t, v, token))
	})
}
