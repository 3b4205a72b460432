package identity

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"

	"github.com/douane-gateway/douane/internal/pg"
)

// maxTokenBytes is PostgreSQL's own limit, six times a token with 200 groups.
const maxTokenBytes = 65535

const hintNewToken = "Get a new token with `douane token`, and use all of it as the password."

// With a shared secret, whoever can check a token could also make one.
var asymmetricAlgorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512,
	jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}

func badToken(format string, args ...any) *pg.Error {
	return pg.Errorf(pg.InvalidPassword, format, args...).WithHint(hintNewToken)
}

func malformed() *pg.Error {
	return badToken("the password is not a well-formed OIDC token").
		WithHint("%s Some clients cut long passwords short.", hintNewToken)
}

// authenticate returns the claims of a genuine, current token for this gateway.
// The libraries' errors quote the token, so none of them is kept as a cause.
func (v *Verifier) authenticate(ctx context.Context, token string) (claims, time.Time, error) {
	signed, err := parse(token)
	if err != nil {
		return nil, time.Time{}, err
	}
	var content claims
	if json.Unmarshal(signed.UnsafePayloadWithoutVerification(), &content) != nil || content == nil {
		return nil, time.Time{}, malformed()
	}
	// Another issuer's token would fail on its signature, which says less.
	// Google alone may leave out the scheme, and go-oidc knows that.
	if named, _ := content["iss"].(string); named != v.settings.Issuer && "https://"+named != v.settings.Issuer {
		return nil, time.Time{}, v.wrongIssuer()
	}
	if err := v.keys.verify(ctx, signed); err != nil {
		return nil, time.Time{}, err
	}
	expires, err := v.checkStandardClaims(ctx, token, signed.Signatures[0].Header.Algorithm, content)
	return content, expires, err
}

func parse(token string) (*jose.JSONWebSignature, error) {
	if token == "" {
		return nil, badToken("no token was given as the password")
	}
	if len(token) > maxTokenBytes {
		return nil, badToken("the token is longer than %d bytes", maxTokenBytes)
	}
	signed, err := jose.ParseSignedCompact(token, asymmetricAlgorithms)
	if _, ok := errors.AsType[*jose.ErrUnexpectedSignatureAlgorithm](err); ok {
		return nil, badToken("the token is unsigned, or not signed with an asymmetric algorithm").
			WithHint("The issuer must sign tokens with RSA, ECDSA or EdDSA.")
	}
	if err != nil {
		return nil, malformed()
	}
	return signed, nil
}

// verifiedPayload is an oidc.KeySet for one token whose signature was checked.
// The library's own key set fetches once per forged token and never forgets a
// withdrawn key, and its verifier hides why a key set failed.
type verifiedPayload []byte

func (p verifiedPayload) VerifySignature(context.Context, string) ([]byte, error) { return p, nil }

// checkStandardClaims leaves the verdict to go-oidc, and finds words for it.
func (v *Verifier) checkStandardClaims(ctx context.Context, token, algorithm string, content claims) (time.Time, error) {
	// The library would call an overage marker without a source malformed.
	standard := maps.Clone(content)
	delete(standard, "_claim_names")
	payload, err := json.Marshal(standard)
	if err != nil {
		return time.Time{}, malformed()
	}
	checked, err := oidc.NewVerifier(v.settings.Issuer, verifiedPayload(payload), &oidc.Config{
		ClientID: v.settings.Audience, SupportedSigningAlgs: []string{algorithm},
	}).Verify(ctx, token)
	if err == nil {
		return checked.Expiry, nil
	}
	expired, isExpired := errors.AsType[*oidc.TokenExpiredError](err)
	audiences, _ := stringOrList(content["aud"])
	notBefore, _ := content["nbf"].(float64)
	switch {
	case isExpired && expired.Expiry.IsZero():
		return time.Time{}, badToken("the token has no expiry time")
	case isExpired:
		return time.Time{}, badToken("the token expired at %s", expired.Expiry.UTC().Format(time.RFC3339))
	case content["iss"] != v.settings.Issuer:
		return time.Time{}, v.wrongIssuer()
	case !slices.Contains(audiences, v.settings.Audience):
		return time.Time{}, badToken("the token is for another audience").
			WithHint("Ask the issuer for a token whose audience is %q.", v.settings.Audience)
	case notBefore > float64(time.Now().Unix()):
		return time.Time{}, badToken("the token is not valid yet").
			WithHint("Ask the operator to compare the clocks of the gateway and the issuer.")
	}
	return time.Time{}, badToken("the token's standard claims are malformed")
}

func (v *Verifier) wrongIssuer() *pg.Error {
	return badToken("the token is from another issuer").WithHint("Sign in at %s.", v.settings.Issuer)
}
