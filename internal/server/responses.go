package server

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/douane-gateway/douane/internal/pg"
)

const problemType = "application/problem+json"

// details is an error in the form of RFC 9457.
type details struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
}

func newDetails(status int, detail string) details {
	return details{http.StatusText(status), status, detail}
}

func respond[T any](w http.ResponseWriter, status int, contentType string, body T) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}

func problem(w http.ResponseWriter, status int, detail string) {
	respond(w, status, problemType, newDetails(status, detail))
}

var statuses = map[pg.Code]int{
	pg.InvalidPassword:      http.StatusUnauthorized,
	pg.InvalidAuthorization: http.StatusForbidden,
	pg.UndefinedTable:       http.StatusBadRequest,
	pg.ConnectionFailure:    http.StatusServiceUnavailable,
	pg.IOError:              http.StatusServiceUnavailable,
}

// refuse gives the gate's error as a problem.
func refuse(w http.ResponseWriter, err error) {
	reason := pg.AsError(err)
	if reason.Code == pg.InvalidPassword {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	problem(w, cmp.Or(statuses[reason.Code], http.StatusInternalServerError), strings.TrimSpace(reason.Message+". "+reason.Hint))
}
