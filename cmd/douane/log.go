package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/douane-gateway/douane/internal/audit"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/explain"
)

// stateDir reads douane.yaml alone, so the log can be read while the policy is being edited.
func (o *options) stateDir() (string, error) {
	folder, err := o.load(config.LoadServer)
	if err != nil {
		return "", err
	}
	return folder.Path(folder.Server.State), nil
}

func explainCommand(o *options) *cobra.Command {
	var last bool
	cmd := &cobra.Command{
		Use:   "explain (ID | --last)",
		Short: "Tell a logged decision in one sentence, then its reasons",
		Args:  atMost(1, "give one id"),
		RunE: func(_ *cobra.Command, args []string) error {
			if last == (len(args) == 1) {
				return errors.New("give either a decision's id or --last")
			}
			state, err := o.stateDir()
			if err != nil {
				return err
			}
			var account *explain.Account
			if last {
				account, err = explain.Last(state)
			} else {
				account, err = explain.ByID(state, args[0])
			}
			if err != nil {
				return err
			}
			return o.print(account, account.Lines(), false)
		},
	}
	cmd.Flags().BoolVar(&last, "last", false, "the newest decision")
	return cmd
}

func auditCommand(o *options) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Work with the audit log",
		Args:  atMost(0, "did you mean douane audit verify?"),
		RunE:  func(*cobra.Command, []string) error { return errors.New("say what to do: douane audit verify") },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "verify",
		Short: "Check the log's hash chain, checkpoints and snapshots",
		Args:  atMost(0, useConfigFlag),
		RunE: func(*cobra.Command, []string) error {
			state, err := o.stateDir()
			if err != nil {
				return err
			}
			result, err := audit.Verify(state)
			if err != nil {
				return fmt.Errorf("%w; check that -c names the folder that the gateway serves", err)
			}
			line := fmt.Sprintf("The log is whole: %s and %s, with %s after the last one.",
				counted(result.Records, "record"), counted(result.Checkpoints, "checkpoint"), counted(result.Unsigned, "record"))
			if bad := result.FirstBad; bad != nil {
				line = fmt.Sprintf("The log is broken at %s: %s.", strings.TrimSuffix(fmt.Sprintf("%s:%d", bad.File, bad.Line), ":0"), bad.Why)
				if bad.Seq > 0 {
					line += fmt.Sprintf(" The first bad record is number %d.", bad.Seq)
				}
			}
			return o.print(result, []string{line}, !result.OK)
		},
	})
	return cmd
}
