package server

import (
	"encoding/json"
	"fmt"
	"net/http"
)

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	switch {
	case s.stopping.Load():
		problem(w, http.StatusServiceUnavailable, "the gateway is shutting down")
	case s.gate.Healthy() != nil:
		problem(w, http.StatusServiceUnavailable, "the audit log cannot be written")
	default:
		fmt.Fprintln(w, "ok")
	}
}

// problem answers in the form of RFC 9457.
func problem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct { // the client may have gone
		Title  string `json:"title"`
		Status int    `json:"status"`
		Detail string `json:"detail"`
	}{http.StatusText(status), status, detail})
}
