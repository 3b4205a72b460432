// Package check holds a config against its data, and writes nothing.
package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

// Report is what a check found. Notes do not fail it.
type Report struct {
	Findings []Item `json:"findings"`
	Notes    []Item `json:"notes"`
}

// Item is a finding or a note.
type Item struct {
	Kind    string `json:"kind"`
	Asset   string `json:"asset"`
	Message string `json:"message"`
	At      string `json:"at"`
}

func item(kind, asset string, at config.Position, format string, args ...any) Item {
	return Item{kind, asset, fmt.Sprintf(format, args...), at.String()}
}

// Estate resolves a config, and looks only at the sources that have no `schema`.
func Estate(ctx context.Context, folder *config.Folder) (*estate.Estate, error) {
	survey, err := engine.NewSurvey(folder)
	if err != nil {
		return nil, err
	}
	defer survey.Close()
	return resolve(folder, func(asset *config.Asset) (columns []pg.Column, err error) {
		for _, column := range asset.Columns {
			columns = append(columns, pg.Column{Name: column.Name, Type: column.Type})
		}
		if columns == nil {
			columns, _, err = survey.Columns(ctx, asset)
		}
		return columns, err
	})
}

func resolve(folder *config.Folder, columnsOf func(*config.Asset) ([]pg.Column, error)) (*estate.Estate, error) {
	schemas := estate.Schemas{}
	var errs []error
	for _, asset := range folder.Assets {
		if asset.From != nil {
			columns, err := columnsOf(asset)
			schemas[asset.Name], errs = columns, append(errs, err)
		}
	}
	resolved, err := estate.Resolve(folder, schemas)
	return resolved, config.Join(append(errs, err)...)
}

// Run checks a config. Its error is for one that `serve` would refuse.
func Run(ctx context.Context, folder *config.Folder, now time.Time) (*Report, error) {
	survey, err := engine.NewSurvey(folder)
	if err != nil {
		return nil, err
	}
	defer survey.Close()
	report := &Report{Findings: []Item{}, Notes: []Item{}}
	resolved, err := resolve(folder, func(asset *config.Asset) ([]pg.Column, error) {
		columns, others, err := survey.Columns(ctx, asset)
		if others != nil {
			report.Notes = append(report.Notes, item("unlisted-column", asset.Name, asset.At,
				"hidden from everyone, as `schema` does not list them: %s", strings.Join(others, ", ")))
		}
		return columns, err
	})
	if err != nil {
		return nil, err
	}
	errs := []error{engine.CheckSharedFiles(resolved)}
	report.register(folder.Register, now)
	for _, written := range folder.Assets {
		asset := resolved.Assets[written.Name]
		if report.freeText(asset); asset.IsStored() {
			errs = append(errs, report.rows(ctx, survey, resolved, asset))
		}
	}
	report.exits(folder.Policy)
	return report, config.Join(errs...)
}

func (r *Report) rows(ctx context.Context, survey *engine.Survey, e *estate.Estate, asset *estate.Asset) error {
	if err := define(survey, e, asset); err != nil {
		return err
	}
	unlisted, err := survey.Scan(ctx, asset)
	if err == nil && unlisted.Rows > 0 {
		rows := map[bool]string{true: "1 row has", false: fmt.Sprintf("%d rows have", unlisted.Rows)}[unlisted.Rows == 1]
		r.Findings = append(r.Findings, item("unlisted-value", asset.Name(), asset.Config.Rows[0].Column.At,
			"%s values that `rows` does not list, and nobody sees such a row: %s; list the values, or correct the data",
			rows, strings.Join(unlisted.Examples, "; ")))
	}
	return err
}

// define gives the survey the SQL of a stored view, over all listed rows.
func define(survey *engine.Survey, e *estate.Estate, asset *estate.Asset) error {
	if asset.View == nil {
		return nil
	}
	plan, err := e.Print(asset.View, nil, func(_ string, table *relation.Table, view string) string {
		if parent := e.Assets[table.Asset]; view == "" && define(survey, e, parent) == nil {
			return survey.Rows(parent)
		}
		return view
	})
	survey.Define(asset, plan.SQL)
	return err
}

func (r *Report) register(entries []config.Entry, now time.Time) {
	for _, entry := range entries {
		switch asset := entry.Asset.Name; {
		case entry.Period.Over(now):
			r.Findings = append(r.Findings, item("register-expired", asset, entry.At,
				"%s expired on %s and does nothing; renew or remove it", entry.ID, entry.Period.Through.Format(time.DateOnly)))
		case !entry.ReleasesCells:
			r.Notes = append(r.Notes, item("register-not-applied", asset, entry.At,
				"%s removes nothing: douane does not apply `removes`, so the asset keeps every control", entry.ID))
		case entry.Ground != "rule":
			r.Findings = append(r.Findings, item("register-refused", asset, entry.At,
				"%s releases nothing: douane cannot pin the ground `%s` to a definition; release cells on the ground `rule`", entry.ID, entry.Ground))
		}
	}
}

func (r *Report) freeText(asset *estate.Asset) {
	if text := asset.FromFreeText; text != nil {
		r.Notes = append(r.Notes, item("free-text-hidden", asset.Name(), text.At,
			"closed to everyone, as it is built from the free text in column %s of %s", text.Name, text.Source))
	}
	for _, text := range asset.FreeText {
		if text != nil {
			r.Notes = append(r.Notes, item("free-text-hidden", asset.Name(), text.At, "column %s is hidden from everyone, as douane does not redact", text.Name))
		}
	}
}

func (r *Report) exits(policy config.Policy) {
	closed := slices.DeleteFunc(slices.Sorted(maps.Keys(policy.Exits)), func(name string) bool { return name == "query" })
	if len(closed) > 0 {
		r.Notes = append(r.Notes, item("exit-closed", "", policy.ExitsAt, "douane opens only the exit query, so these are closed: %s", strings.Join(closed, ", ")))
	}
	if policy.Exits["query"] == nil {
		r.Notes = append(r.Notes, item("exit-closed", "", policy.ExitsAt, "the exit query is not listed, so every statement is denied"))
	}
}
