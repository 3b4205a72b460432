package server

import (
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
