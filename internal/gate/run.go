package gate

import (
	"cmp"
	"context"
	"errors"

	"github.com/douane-gateway/douane/internal/audit"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/pg/command"
	"github.com/douane-gateway/douane/policy"
	"github.com/douane-gateway/douane/rewrite"
)

var errColumnsChanged = errors.New("its columns have changed, and no longer fit the config; run douane check")

// bound is a statement bound to one config and one version of its data.
type bound struct {
	*question
	state *state
	pins  *pins
	query *rewrite.Query
}

func (s *Session) bind(ctx context.Context, request Request, describe bool) (*bound, error) {
	for attempt := 0; ; attempt++ {
		st, err := s.current(ctx)
		if err != nil {
			return nil, err
		}
		b := &bound{question: newQuestion(st.Estate, s.Requester, request), state: st, pins: s.gate.newPins(ctx, st.Estate)}
		b.describe, b.touch = describe, b.pins.touch
		b.query, err = b.bind()
		const mostAttempts = 3
		if len(b.pins.changed) > 0 && attempt < mostAttempts && s.gate.adopt(ctx, st, b.pins.changed) == nil {
			b.pins.release()
			continue
		}
		if err = cmp.Or(context.Cause(ctx), err); err != nil {
			b.pins.release()
			return nil, s.Reject(request.Statement.Text, err)
		}
		return b, nil
	}
}

var explainColumns = []pg.Column{{Name: "QUERY PLAN", Type: pg.Text.Type()}}

// Describe gives the types of a statement's parameters and results. It decides
// nothing: names and types are no secret from someone who has signed in.
func (s *Session) Describe(ctx context.Context, request Request) (params []pg.Type, columns []pg.Column, err error) {
	b, err := s.bind(ctx, request, true)
	if err != nil {
		return nil, nil, err
	}
	b.pins.release()
	switch request.Statement.Kind {
	case command.Explain:
		return b.query.Params, explainColumns, nil
	case command.Copy:
		return b.query.Params, nil, nil
	}
	return b.query.Params, b.query.Columns, nil
}

// Run decides a statement and starts it. It returns only once the decision is
// on disk, and the answer must be closed.
func (s *Session) Run(ctx context.Context, request Request) (*Answer, error) {
	b, err := s.bind(ctx, request, false)
	if err != nil {
		return nil, err
	}
	a := &Answer{Columns: b.query.Columns, session: s, bound: b, decision: b.decide(b.query)}
	receipt := s.record(b, a.decision)
	a.ID = receipt.ID
	switch {
	case request.Statement.Kind == command.Explain:
		a.Columns, a.text = explainColumns, pg.TextBatch(a.decision.Lines())
	case a.decision.Verdict == policy.Deny:
		b.pins.release()
		return nil, s.denial(ctx, receipt, a.decision)
	default:
		err = a.start(ctx) // while the record is being written
	}
	if logErr := s.gate.durable(ctx, receipt); logErr != nil {
		err = logErr
	} else {
		s.LastDecision = a.ID
	}
	if err != nil {
		a.Close(0, err)
		return nil, err
	}
	return a, nil
}

func (s *Session) record(b *bound, decision policy.Decision) *audit.Receipt {
	record := DecisionRecord{
		Requester: s.Requester, DecidedAt: b.asked.Time, SQL: withoutTokens(b.Statement.Text),
		Settings: b.Settings, Decision: decision, Versions: map[string]string{},
	}
	for _, param := range b.Params {
		param.Text = withoutTokens(param.Text)
		record.Params = append(record.Params, param)
	}
	for asset, version := range b.pins.versions {
		record.Versions[asset.Name()] = version.ID
	}
	return s.gate.log.Append(audit.Decision, b.state.snapshot, encode(record))
}

func (s *Session) denial(ctx context.Context, receipt *audit.Receipt, decision policy.Decision) error {
	if err := s.gate.durable(ctx, receipt); err != nil {
		return err
	}
	s.LastDecision = receipt.ID
	return &pg.Error{
		Code: pg.InsufficientPrivilege, Message: decision.Refusal,
		Detail: decision.Sentence + " Decision " + receipt.ID + ".", Hint: decision.Hint,
	}
}
