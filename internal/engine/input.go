package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/pg"
)

// Input is an asset to be stored: a source, or a view computed from all rows.
type Input struct {
	Folder *config.Folder
	Asset  *config.Asset
	// For a view: its SQL, over versions that the caller holds, and its columns.
	SQL     string
	Columns []pg.Column
}

// definition identifies all in the config that shapes the stored data.
func (in Input) definition() string {
	asset := in.Asset
	parts := []string{fmt.Sprint(storageFormat), asset.Name}
	if asset.From != nil {
		parts = append(parts, asset.From.Path, asset.From.Table)
	}
	for _, column := range asset.Columns {
		parts = append(parts, column.Name, column.Type.String())
	}
	for _, rule := range asset.Rows {
		parts = append(parts, "", "rows", rule.Column.Name)
		for _, value := range rule.Values {
			parts = append(parts, value.Value.Name, fmt.Sprint(len(value.Controls)))
			for _, control := range value.Controls {
				parts = append(parts, control.Name)
			}
		}
	}
	if cells := asset.Aggregate; cells != nil {
		parts = append(parts, "", "cells", fmt.Sprint(in.Folder.Policy.MinEntities, len(cells.Dimensions)), cells.Entity.Name)
		for _, dimension := range cells.Dimensions {
			parts = append(parts, dimension.Column.Name, dimension.Grain)
		}
		for _, measure := range cells.Measures {
			parts = append(parts, measure.Name)
		}
	}
	return digest(parts...)
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:16])
}

func (in Input) mistake(err error) error {
	if _, ok := errors.AsType[config.Mistakes](err); ok {
		return err
	}
	at := in.Asset.SQLAt
	if in.Asset.From != nil {
		at = in.Asset.From.At
	}
	return config.Mistakes{{At: at, Message: "the data of " + in.Asset.Name + ": " + forOperator(err)}}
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
