package session

import (
	"maps"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/pg/command"
	"github.com/douane-gateway/douane/proxy/internal/settings"
	"github.com/douane-gateway/douane/rewrite"
)

// transaction is read-only, so all that it holds is portals, settings and now().
type transaction struct {
	explicit, failed bool
	began            time.Time
}

func (t *transaction) now() time.Time {
	if t.began.IsZero() {
		t.began = time.Now().UTC().Truncate(time.Microsecond)
	}
	return t.began
}

func (t *transaction) status() byte {
	switch {
	case t.failed:
		return 'E'
	case t.explicit:
		return 'T'
	}
	return 'I'
}

func (s *Session) endTransaction(commit bool) {
	s.closePortals(nil)
	s.settings.EndTransaction(commit)
	s.transaction = transaction{}
}

// fail reports an error, which aborts the transaction.
func (s *Session) fail(err error) {
	s.out.send(response("ERROR", pg.AsError(err)))
	explicit := s.transaction.explicit
	s.endTransaction(false)
	s.transaction = transaction{explicit: explicit, failed: explicit}
}

// admit refuses a statement that cannot run at all, or not now.
func (s *Session) admit(statement *rewrite.Statement) error {
	if s.transaction.failed && statement.Kind != command.Commit && statement.Kind != command.Rollback {
		return pg.Errorf(pg.InFailedSQLTransaction, "current transaction is aborted, commands ignored until end of transaction block")
	}
	if statement.Refusal != nil {
		return s.user.Reject(statement.Text, statement.Refusal)
	}
	return nil
}

// runCommand runs a statement that reads no data.
func (s *Session) runCommand(p *portal) (err error) {
	var tag string
	switch c := p.statement.Command; c.Kind {
	case command.Begin:
		if tag = "BEGIN"; s.transaction.explicit {
			s.out.notice("WARNING", pg.Errorf(pg.ActiveSQLTransaction, "there is already a transaction in progress"))
		}
		s.transaction.explicit = true
		s.transaction.now()
	case command.Commit, command.Rollback:
		if !s.transaction.explicit {
			s.out.notice("WARNING", pg.Errorf(pg.NoActiveSQLTransaction, "there is no transaction in progress"))
		}
		commit := c.Kind == command.Commit && !s.transaction.failed
		tag = map[bool]string{true: "COMMIT", false: "ROLLBACK"}[commit]
		s.endTransaction(commit)
	case command.SetTransaction:
		tag = "SET"
	case command.Set:
		if c.Local && !s.transaction.explicit && !p.inBatch {
			s.out.notice("WARNING", pg.Errorf(pg.NoActiveSQLTransaction, "SET LOCAL can only be used in transaction blocks"))
		}
		tag, err = "SET", s.settings.Set(c.Name, c.Values, c.Local)
	case command.Reset:
		if tag = "RESET"; c.Name == "" {
			s.settings.ResetAll()
		} else {
			err = s.settings.Set(c.Name, nil, false)
		}
	case command.Show:
		tag, err = "SHOW", s.sendSetting(p, c.Name)
	case command.Deallocate:
		tag, err = s.deallocate(c.Name)
	case command.DiscardAll:
		tag, err = "DISCARD ALL", s.discardAll()
	default:
		err = pg.Errorf(pg.FeatureNotSupported, "this statement is not supported")
	}
	if err == nil {
		s.out.send(&pgproto3.CommandComplete{CommandTag: []byte(tag)})
	}
	return err
}

func (s *Session) show(name string) ([]pg.Column, string, error) {
	proper, value, err := s.settings.Show(name)
	if proper == settings.LastDecision {
		value = s.user.LastDecision
	}
	return []pg.Column{{Name: proper, Type: pg.Text.Type()}}, value, err
}

func (s *Session) sendSetting(p *portal, name string) error {
	columns, value, err := s.show(name)
	if err == nil && !p.finished {
		s.beginRows(p, columns)
		s.out.buffer, p.finished = appendRow(s.out.buffer, p.encoders, pg.TextBatch([]string{value}), 0), true
	}
	return err
}

func (s *Session) deallocate(name string) (tag string, err error) {
	if name == "" {
		maps.DeleteFunc(s.statements, func(name string, _ *prepared) bool { return name != "" })
		return "DEALLOCATE ALL", nil
	}
	_, err = s.statement(name)
	delete(s.statements, name)
	return "DEALLOCATE", err
}

func (s *Session) discardAll() error {
	if s.transaction.explicit {
		return pg.Errorf(pg.ActiveSQLTransaction, "DISCARD ALL cannot run inside a transaction block")
	}
	clear(s.statements)
	s.settings.ResetAll()
	s.endTransaction(true)
	return nil
}
