// Package gate is the one path to data: it binds a statement, decides it, logs
// the decision and runs it on what was cleared.
package gate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/douane-gateway/douane/identity"
	"github.com/douane-gateway/douane/internal/audit"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
)

// Gate serves one config folder.
type Gate struct {
	log    *audit.Log
	engine *engine.Engine
	logger *slog.Logger

	state    atomic.Pointer[state]
	swapping sync.Mutex
}

// state is one config in force. It does not change; a reload makes another.
type state struct {
	*estate.Estate
	verifier *identity.Verifier
	snapshot string
}

// Open reads and splits the sources, so that it returns ready to answer.
func Open(ctx context.Context, folder *config.Folder, logger *slog.Logger) (*Gate, error) {
	stateDir := folder.Path(folder.Server.State)
	log, err := audit.Open(stateDir)
	if err != nil {
		return nil, err
	}
	g := &Gate{log: log, logger: logger}
	if g.engine, err = engine.Open(stateDir); err != nil {
		return nil, errors.Join(err, log.Close())
	}
	if err := g.Reload(ctx, folder); err != nil {
		_ = g.Close() // the config's mistakes are the news
		return nil, err
	}
	return g, nil
}

// Close flushes the log. No statement may be running.
func (g *Gate) Close() error {
	g.engine.Close()
	return g.log.Close()
}

// Healthy tells why the gate cannot answer, if so.
func (g *Gate) Healthy() error { return g.log.Healthy() }

// Reload puts a config in force, or leaves the old one if it does not fit the data.
func (g *Gate) Reload(ctx context.Context, folder *config.Folder) error {
	g.swapping.Lock()
	defer g.swapping.Unlock()
	defer g.dropUnusedData()

	schemas, sourceErr := g.readSources(ctx, folder)
	resolved, err := estate.Resolve(folder, schemas)
	if err = config.Join(sourceErr, err); err == nil {
		err = engine.CheckSharedFiles(resolved)
	}
	if err != nil {
		return err
	}
	held := g.newPins(ctx, resolved)
	defer held.release()
	for _, written := range folder.Assets {
		if asset := resolved.Assets[written.Name]; asset.View != nil && asset.IsStored() {
			if _, err := held.version(asset); err != nil {
				return err
			}
		}
	}
	return g.swap(ctx, resolved)
}

func (g *Gate) readSources(ctx context.Context, folder *config.Folder) (estate.Schemas, error) {
	columns, errs := make([][]pg.Column, len(folder.Assets)), make([]error, len(folder.Assets))
	var group errgroup.Group
	group.SetLimit(16)
	for i, asset := range folder.Assets {
		if asset.From == nil {
			continue
		}
		group.Go(func() error {
			version, err := g.engine.Acquire(ctx, engine.Input{Folder: folder, Asset: asset})
			if errs[i] = err; err == nil {
				columns[i] = version.Columns
				version.Release()
			}
			return nil
		})
	}
	_ = group.Wait() // every source's error is kept, not just the first
	schemas := estate.Schemas{}
	for i, asset := range folder.Assets {
		if columns[i] != nil {
			schemas[asset.Name] = columns[i]
		}
	}
	return schemas, config.Join(errs...)
}

// swap needs g.swapping. The snapshot is on disk before any decision points to it.
func (g *Gate) swap(ctx context.Context, resolved *estate.Estate) (err error) {
	next := &state{Estate: resolved}
	settings, accessFrom := resolved.Folder.Server.Identity, resolved.Folder.Policy.AccessFrom
	switch old := g.state.Load(); {
	case old == nil:
		next.verifier = identity.NewVerifier(settings, accessFrom)
	case reflect.DeepEqual(old.Folder.Server.Identity, settings) && slices.Equal(old.Folder.Policy.AccessFrom, accessFrom):
		next.verifier = old.verifier
	default:
		next.verifier = old.verifier.With(settings, accessFrom)
	}
	if next.snapshot, err = g.log.SaveSnapshot(encode(snapshot{snapshotVersion, resolved.Folder.Files, resolved.Schemas})); err == nil {
		err = wait(ctx, g.log.Append(audit.Policy, next.snapshot, []byte("{}")))
	}
	if err != nil {
		return fmt.Errorf("writing the audit log: %w", err)
	}
	g.state.Store(next)
	return nil
}

// adopt follows sources whose columns have changed under a config that does not pin them.
func (g *Gate) adopt(ctx context.Context, seen *state, changed estate.Schemas) error {
	g.swapping.Lock()
	defer g.swapping.Unlock()
	if g.state.Load() != seen {
		return nil
	}
	schemas := maps.Clone(seen.Schemas)
	maps.Copy(schemas, changed)
	resolved, err := estate.Resolve(seen.Folder, schemas)
	if err != nil {
		return err
	}
	return g.swap(ctx, resolved)
}

func (g *Gate) dropUnusedData() {
	current := g.state.Load()
	if current == nil {
		return // a start that fails keeps what the last run left
	}
	var inputs []engine.Input
	for _, asset := range current.Assets {
		if asset.IsStored() {
			inputs = append(inputs, engine.Input{Folder: current.Folder, Asset: asset.Config})
		}
	}
	g.engine.Keep(inputs)
}
