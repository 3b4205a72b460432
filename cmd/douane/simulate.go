package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/simulate"
)

func simulateCommand(o *options) *cobra.Command {
	var place string
	cmd := &cobra.Command{
		Use:   "simulate --to PLACE",
		Short: "Count what would cross to a place, by replicating tables and by sharing products",
		Args:  atMost(0, "name the place with --to PLACE, and the config folder with -c DIR"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if place == "" {
				return errors.New("say where the data would go with --to, such as --to NL")
			}
			folder, err := o.load(config.Load)
			if err != nil {
				return err
			}
			result, err := simulate.Run(cmd.Context(), folder, place, time.Now())
			if err != nil {
				return err
			}
			return o.print(result, result.Lines(), result.IsFinding())
		},
	}
	cmd.Flags().StringVar(&place, "to", "", "the `place`: a country code, or a set under places in policy.yaml")
	return cmd
}
