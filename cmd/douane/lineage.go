package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/douane-gateway/douane/internal/check"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/explain"
)

func lineageCommand(o *options) *cobra.Command {
	return &cobra.Command{
		Use:   "lineage [ASSET]",
		Short: "Show what an asset is built from, and where each of its controls comes from",
		Args:  atMost(1, "name one asset, or none to list them all"),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, err := o.load(config.Load)
			if err != nil {
				return err
			}
			resolved, err := check.Estate(cmd.Context(), folder, time.Now())
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return o.printEstate(resolved)
			}
			asset, err := findAsset(resolved, args[0])
			if err != nil {
				return err
			}
			lineage := explain.LineageOf(resolved, asset)
			return o.print(lineage, lineage.Lines(), false)
		},
	}
}

func (o *options) printEstate(e *estate.Estate) error {
	all, lines := []explain.Lineage{}, []string(nil)
	for _, asset := range e.InOrder() {
		lineage := explain.LineageOf(e, asset)
		if lines = append(lines, lineage.Summary()); o.json {
			all = append(all, lineage)
		}
	}
	return o.print(all, lines, false)
}

func findAsset(e *estate.Estate, name string) (*estate.Asset, error) {
	if e.Assets[name] == nil {
		return nil, fmt.Errorf("there is no asset %q; %s", name, assetsHint(e))
	}
	return e.Assets[name], nil
}
