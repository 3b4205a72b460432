package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/engine/internal/source"
	"github.com/douane-gateway/douane/internal/estate"
)

// Input is something to be stored: an asset's source or, if Computed, what is made
// for it from all the rows of its sources.
type Input struct {
	Estate   *estate.Estate
	Asset    *estate.Asset
	Computed bool
	// Source gives the version of another asset with `from`, which the caller holds.
	Source func(*estate.Asset) (*Version, error)
}

// definition identifies all in the config that shapes the stored data.
func (in Input) definition() string {
	parts := []string{fmt.Sprint(storageFormat, in.Computed, in.Asset.Columns), in.Asset.Name(), in.Asset.Shape}
	if from := in.Asset.Config.From; from != nil {
		parts = append(parts, from.Path, from.Table)
	}
	return digest(parts...)
}

// recipe is the SQL for one version. It names the files of the versions that it
// reads, so it changes whenever they do.
type recipe struct {
	files   *source.Files // for a source
	masters []string      // by rule
	rows    string        // for a view
	test    *test
}

func (in Input) recipe() (r recipe, id string, err error) {
	var fingerprint string
	var sourceErr error
	stored := func(asset *estate.Asset) string {
		version, err := in.Source(asset)
		if sourceErr = cmp.Or(sourceErr, err); err != nil {
			return ""
		}
		return version.stored()
	}
	switch from := in.Asset.Config.From; {
	case !in.Computed:
		if r.files, err = source.Find(in.Estate.Folder.Dir, from.Path); err == nil {
			fingerprint = r.files.Fingerprint
		}
	case from == nil:
		r.rows, err = in.Estate.RowsSQL(in.Asset, stored)
	}
	if err == nil && in.Computed && in.Asset.Test != nil {
		r.test, err = newTest(in.Estate, in.Asset, stored)
	}
	if r.files != nil || r.rows != "" {
		r.masters = masters(in.Asset, stored)
	}
	return r, digest(in.definition(), fingerprint, r.rows, fmt.Sprint(r.masters), r.test.key()), cmp.Or(sourceErr, err)
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:16])
}

// mistake blames an asset's line of config for a fault in its data.
func mistake(asset *config.Asset, err error) error {
	if _, ok := errors.AsType[config.Mistakes](err); ok || errors.Is(err, ErrColumnsChanged) {
		return err
	}
	at := asset.SQLAt
	if asset.From != nil {
		at = asset.From.At
	}
	return config.Mistakes{{At: at, Message: "the data of " + asset.Name + ": " + forOperator(err)}}
}

// forOperator gives DuckDB's own account of a source that cannot be read.
func forOperator(err error) string {
	if strings.Contains(err.Error(), "CSV Parser state machine") {
		return "a CSV file has mixed line endings or a stray quote; save it again as CSV UTF-8"
	}
	text, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "Invalid Input Error: "), "\n\n")
	lines := strings.Split(text, "\n")
	return strings.Join(lines[:min(len(lines), 3)], "; ")
}
