package identity

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/douane-gateway/douane/internal/pg"
)

const (
	// fetchSpacing bounds the load that forged tokens can put on the issuer.
	fetchSpacing = time.Second
	// maxKeyAge bounds how long a withdrawn key works.
	maxKeyAge = 5 * time.Minute
	// outagePause keeps most sign-ins from waiting on an issuer that is down.
	outagePause = 30 * time.Second
)

// issuerKeys caches an issuer's public keys.
type issuerKeys struct {
	source *keySource
	now    func() time.Time
	sleep  func(time.Duration)

	mu                             sync.Mutex
	keys                           []jose.JSONWebKey
	startedAt, fetchedAt, failedAt time.Time
	running, queued                *fetch
}

// fetch is one request for keys, shared by every sign-in that waits for it.
type fetch struct {
	done chan struct{}
	err  error // set before done is closed
}

func newIssuerKeys(issuer string) *issuerKeys {
	return &issuerKeys{source: newKeySource(issuer), now: time.Now, sleep: time.Sleep}
}

// verify returns nil if one of the issuer's keys made the signature.
func (k *issuerKeys) verify(ctx context.Context, signed *jose.JSONWebSignature) error {
	var fetchErr error
	due, isNew := k.fetchIfOld()
	if due != nil {
		// Old keys stand in for an issuer that failed, not for one that was not heard out.
		if fetchErr = due.wait(ctx); fetchErr != nil && ctx.Err() != nil {
			return k.unreachable(fetchErr)
		}
	}
	genuine, keyKnown := k.tryCached(signed)
	if !genuine && !isNew && fetchErr == nil {
		// Only a fetch that starts from now on is sure to see a key rotated just now.
		fetchErr = k.nextFetch().wait(ctx)
		genuine, keyKnown = k.tryCached(signed)
	}
	switch {
	case genuine:
		return nil
	case fetchErr != nil && !keyKnown:
		return k.unreachable(fetchErr)
	}
	return badToken("the token's signature does not match any key of the issuer")
}

func (k *issuerKeys) unreachable(cause error) *pg.Error {
	return pg.Errorf(pg.ConnectionFailure, "the token cannot be checked: the issuer %s is unreachable or gives no keys", k.source.issuer).
		WithHint("Try again shortly. If it lasts, ask the operator to look at the gateway's log.").WithCause(cause)
}

func (k *issuerKeys) tryCached(signed *jose.JSONWebSignature) (genuine, keyKnown bool) {
	k.mu.Lock()
	keys := k.keys
	k.mu.Unlock()
	header := signed.Signatures[0].Header
	for _, key := range keys {
		if header.KeyID != "" && header.KeyID != key.KeyID || key.Algorithm != "" && key.Algorithm != header.Algorithm {
			continue
		}
		if _, err := signed.Verify(key); err == nil {
			return true, true
		}
	}
	return false, slices.ContainsFunc(keys, func(key jose.JSONWebKey) bool { return key.KeyID == header.KeyID })
}

// fetchIfOld returns the fetch to wait for before the cache may be used, if
// any, and whether it has yet to start.
func (k *issuerKeys) fetchIfOld() (due *fetch, isNew bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch now := k.now(); {
	case now.Sub(k.fetchedAt) < maxKeyAge, now.Sub(k.failedAt) < outagePause:
		return nil, false
	case k.running != nil:
		return k.running, false
	}
	return k.queueFetch(), true
}

func (k *issuerKeys) nextFetch() *fetch {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.queueFetch()
}

// queueFetch returns a fetch that has not started. The caller holds mu.
func (k *issuerKeys) queueFetch() *fetch {
	if k.queued == nil {
		k.queued = &fetch{done: make(chan struct{})}
		go k.run(k.queued, k.running, k.startedAt.Add(fetchSpacing))
	}
	return k.queued
}

// run belongs to no sign-in, so one that gives up does not fail the others.
func (k *issuerKeys) run(f, previous *fetch, earliest time.Time) {
	if previous != nil {
		<-previous.done
	}
	k.sleep(earliest.Sub(k.now()))

	k.mu.Lock()
	k.running, k.queued, k.startedAt = f, nil, k.now()
	rediscover := k.startedAt.Sub(k.fetchedAt) >= maxKeyAge || !k.failedAt.IsZero()
	k.mu.Unlock()

	keys, err := k.source.fetch(rediscover)

	k.mu.Lock()
	defer k.mu.Unlock()
	if err == nil {
		k.keys, k.fetchedAt, k.failedAt = keys, k.startedAt, time.Time{}
	} else {
		k.failedAt = k.now()
	}
	k.running, f.err = nil, err
	close(f.done)
}

func (f *fetch) wait(ctx context.Context) error {
	select {
	case <-f.done:
		return f.err
	case <-ctx.Done():
		return ctx.Err()
	}
}
