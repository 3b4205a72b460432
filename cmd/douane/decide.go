package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/douane-gateway/douane/internal/check"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/gate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/policy"
	"github.com/douane-gateway/douane/rewrite"
)

func decideCommand(o *options) *cobra.Command {
	request := policy.Request{WhatIf: true}
	var asset string
	cmd := &cobra.Command{
		Use:   "decide --groups A,B --place XX (SQL | --asset NAME)",
		Short: "Decide a statement or an asset, without running or logging anything",
		Args:  atMost(1, "put the SQL in quotes"),
		RunE: func(cmd *cobra.Command, args []string) error {
			who := &request.Requester
			if who.Place == "" {
				return errors.New("say where the requester is with --place, such as --place NL")
			}
			if who.Place = strings.ToUpper(who.Place); !config.IsPlace(who.Place) {
				return fmt.Errorf("--place %q is not a country; give its ISO 3166 code, such as NL", who.Place)
			}
			if (asset == "") == (len(args) == 0) {
				return errors.New("give either one SQL statement, in quotes, or --asset NAME")
			}
			for i, group := range who.Groups {
				who.Groups[i] = strings.TrimSpace(group)
			}
			who.Subject, who.Groups, request.Time = "someone", slices.Sorted(slices.Values(who.Groups)), time.Now()
			folder, err := o.load(config.Load)
			if err != nil {
				return err
			}
			resolved, err := check.Estate(cmd.Context(), folder, request.Time)
			if err != nil {
				return err
			}
			decision, err := decide(resolved, request, asset, args)
			if err != nil {
				return err
			}
			return o.print(decision, append([]string{string(decision.Verdict)}, decision.Lines()...), decision.Verdict == policy.Deny)
		},
	}
	cmd.Flags().StringSliceVar(&request.Requester.Groups, "groups", nil, "the requester's `groups`")
	cmd.Flags().StringVar(&request.Requester.Place, "place", "", "the requester's country `code`")
	cmd.Flags().StringVar(&request.Exit, "exit", "", "the `name` of the exit, if not query")
	cmd.Flags().StringVar(&request.Requester.Client, "client", "", "the requester's OAuth `client`")
	cmd.Flags().StringVar(&asset, "asset", "", "decide on the asset of this `name`")
	return cmd
}

func decide(e *estate.Estate, request policy.Request, asset string, sql []string) (policy.Decision, error) {
	if asset != "" {
		found, err := findAsset(e, asset)
		if err != nil {
			return policy.Decision{}, err
		}
		return policy.DecideAsset(e, request, found), nil
	}
	statements, err := rewrite.Parse(sql[0])
	if err == nil && len(statements) != 1 {
		err = fmt.Errorf("give one statement, not %d", len(statements))
	}
	if err != nil {
		return policy.Decision{}, err
	}
	decision, err := gate.WhatIf(e, request, statements[0])
	if err != nil && pg.AsError(err).Code == pg.UndefinedTable { // its own hint is for a session
		err = errors.New(err.Error() + "; " + assetsHint(e))
	}
	return decision, err
}

func assetsHint(e *estate.Estate) string {
	const longest = 10
	names := slices.Sorted(maps.Keys(e.Assets))
	if len(names) == 0 {
		return "assets.yaml lists none"
	} else if len(names) > longest {
		names = append(names[:longest], fmt.Sprintf("and %d more", len(names)-longest))
	}
	return "the assets are " + strings.Join(names, ", ")
}
