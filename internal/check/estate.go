package check

import (
	"context"
	"time"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
)

// Estate resolves a config as the gateway would at an instant. It reads only the
// sources that have no `schema`, and those that the register must be tested on.
func Estate(ctx context.Context, folder *config.Folder, now time.Time) (*estate.Estate, error) {
	survey, err := engine.NewSurvey(folder)
	if err != nil {
		return nil, err
	}
	defer survey.Close()
	return Surveyed(ctx, survey, folder, now)
}

// Surveyed is Estate, for a caller who goes on to use the survey.
func Surveyed(ctx context.Context, survey *engine.Survey, folder *config.Folder, now time.Time) (*estate.Estate, error) {
	facts := estate.Facts{Schemas: map[string][]pg.Column{}}
	var errs []error
	for _, asset := range folder.Assets {
		columns, err := engine.Pinned(asset), error(nil)
		if asset.From != nil && columns == nil {
			columns, _, err = survey.Columns(ctx, asset)
		}
		if errs = append(errs, err); columns != nil {
			facts.Schemas[asset.Name] = columns
		}
	}
	resolved, err := estate.Resolve(folder, facts, now)
	if err = config.Join(append(errs, err)...); err != nil {
		return nil, err
	}
	tests := map[string][]estate.Failure{}
	for _, asset := range resolved.InOrder() {
		if asset.Test != nil {
			tests[asset.Name()], err = survey.Test(ctx, resolved, asset)
			errs = append(errs, err)
		}
	}
	if err = config.Join(errs...); err != nil || len(tests) == 0 {
		return resolved, err
	}
	facts.Tests = tests
	return estate.Resolve(folder, facts, now)
}
