package server

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"strings"

	"github.com/douane-gateway/douane/internal/gate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/policy"
)

const longestBody = 16 << 10

// decided is the answer to POST /v1/decide.
type decided struct {
	ID string `json:"id"`
	policy.Decision
}

// decide answers a denial with 403, so that a caller who reads only the status fails closed.
func (s *Server) decide(w http.ResponseWriter, r *http.Request) {
	session, err := s.signIn(r)
	if err != nil {
		refuse(w, err)
		return
	}
	var question struct {
		Asset string `json:"asset"`
		Exit  string `json:"exit"`
	}
	body := json.NewDecoder(http.MaxBytesReader(w, r.Body, longestBody))
	body.DisallowUnknownFields()
	if err = body.Decode(&question); err == nil && question.Asset == "" {
		err = errors.New("it names no asset")
	} else if err == nil && !errors.Is(body.Decode(&struct{}{}), io.EOF) {
		err = errors.New("more follows its first value")
	}
	if err != nil {
		problem(w, http.StatusBadRequest, `the body cannot be read: `+err.Error()+`; send {"asset": "NAME"}, with "exit" if that is not query`)
		return
	}
	id, decision, err := session.Ask(r.Context(), question.Asset, question.Exit)
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Douane-Decision", id)
	if decision.Verdict == policy.Deny {
		respond(w, http.StatusForbidden, problemType, struct {
			details
			decided
		}{newDetails(http.StatusForbidden, decision.Sentence), decided{id, decision}})
		return
	}
	respond(w, http.StatusOK, "application/json", decided{id, decision})
}

func (s *Server) signIn(r *http.Request) (*gate.Session, error) {
	remote, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return nil, err
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		missing := pg.Errorf(pg.InvalidPassword, "the request has no token").WithHint("Send it as Authorization: Bearer TOKEN.")
		return nil, s.gate.RefuseSignIn(r.Context(), remote.Addr().Unmap(), missing)
	}
	return s.gate.SignIn(r.Context(), token, remote.Addr().Unmap())
}
