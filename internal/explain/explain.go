// Package explain tells a logged decision in words.
package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/douane-gateway/douane/internal/audit"
	"github.com/douane-gateway/douane/internal/gate"
	"github.com/douane-gateway/douane/policy"
)

// Account is a decision, with who asked for what, and how it ended.
type Account struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Subject string    `json:"subject"`
	Place   string    `json:"place"`
	Groups  []string  `json:"groups"`
	policy.Decision
	SQL      string              `json:"sql,omitempty"`
	Params   []gate.Param        `json:"params,omitempty"`
	Snapshot string              `json:"snapshot"`
	Outcome  *gate.OutcomeRecord `json:"outcome,omitempty"`
}

// Last gives the account of the newest decision.
func Last(stateDir string) (*Account, error) {
	record, err := audit.Last(stateDir, audit.Decision)
	if errors.Is(err, audit.ErrNotFound) {
		return nil, errors.New("the audit log holds no decision yet")
	} else if err != nil {
		return nil, err
	}
	return account(stateDir, record)
}

// ByID gives the account of a decision, or of a refusal.
func ByID(stateDir, id string) (*Account, error) {
	record, err := audit.Find(stateDir, id)
	if err != nil {
		return nil, fmt.Errorf("%w; take the id from an error's detail, or from SHOW douane.last_decision", err)
	}
	return account(stateDir, record)
}

func account(stateDir string, record audit.Record) (*Account, error) {
	var body gate.DecisionRecord
	err := json.Unmarshal(record.Body, &body)
	switch {
	case err != nil:
	case record.Kind == audit.SignInRefused || record.Kind == audit.Rejected:
		body.Decision, err = refusal(record)
	case record.Kind != audit.Decision:
		err = fmt.Errorf("it is a record of kind %s, not a decision", record.Kind)
	}
	if err != nil {
		return nil, fmt.Errorf("record %s: %w", record.ID, err)
	}
	a := &Account{
		ID: record.ID, Time: record.Time, Subject: body.Requester.Subject, Place: body.Requester.Place,
		Groups: append([]string{}, body.Requester.Groups...), Decision: body.Decision, SQL: body.SQL, Params: body.Params, Snapshot: record.Snapshot,
	}
	if a.Verdict != policy.Deny {
		err = a.findOutcome(stateDir)
	}
	return a, err
}

func refusal(record audit.Record) (policy.Decision, error) {
	var body gate.RefusalRecord
	err := json.Unmarshal(record.Body, &body)
	who, what := body.Requester.Subject, "a statement"
	if who == "" {
		who = "someone at " + body.Requester.Address
	}
	if record.Kind == audit.SignInRefused {
		what = "sign-in"
	}
	sentence := fmt.Sprintf("On %s, %s was refused %s: %s.", record.Time.UTC().Format(time.DateOnly), who, what, body.Message)
	return policy.Decision{Verdict: policy.Deny, Sentence: sentence, Reasons: []policy.Reason{}}, err
}

func (a *Account) findOutcome(stateDir string) error {
	var outcome gate.OutcomeRecord
	_, err := audit.Following(stateDir, a.ID, func(record audit.Record) bool {
		outcome = gate.OutcomeRecord{}
		return record.Kind == audit.Outcome && json.Unmarshal(record.Body, &outcome) == nil && outcome.Decision == a.ID
	})
	if errors.Is(err, audit.ErrNotFound) {
		return nil
	}
	a.Outcome = &outcome
	return err
}

// Lines is the sentence, the reasons, and then the particulars.
func (a *Account) Lines() []string {
	lines := append(a.Decision.Lines(), "", "Decision:  "+a.ID+", at "+a.Time.UTC().Format(time.RFC3339))
	if a.Subject != "" {
		lines = append(lines, "Groups:    "+map[bool]string{true: "none", false: strings.Join(a.Groups, ", ")}[len(a.Groups) == 0])
	}
	if a.SQL != "" {
		lines = append(lines, "Statement: "+a.SQL)
	}
	for i, param := range a.Params {
		value, _ := json.Marshal(param) // it was read from JSON
		lines = append(lines, fmt.Sprintf("$%d:        %s", i+1, value))
	}
	if a.Verdict != policy.Deny {
		lines = append(lines, "Outcome:   "+a.outcome())
	}
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

func (a *Account) outcome() string {
	if a.Outcome == nil {
		return "none recorded; the statement is still open, or the gateway stopped. Rows may have been sent"
	}
	text := fmt.Sprintf("%d rows sent", a.Outcome.Rows)
	if a.Outcome.Rows == 1 {
		text = "1 row sent"
	}
	if a.Outcome.Error != "" {
		text += ", then error " + string(a.Outcome.Error)
	}
	if a.Outcome.Notice != "" {
		text += "; " + a.Outcome.Notice
	}
	return text
}

// Printable keeps text that users chose on one line, and from steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		} else if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
