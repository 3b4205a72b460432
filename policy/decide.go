package policy

import (
	"cmp"
	"slices"

	"github.com/douane-gateway/douane/internal/estate"
	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/internal/relation"
)

const queryExit = "query"

// Decide gives the verdict on a statement's reads: the worst of those on its assets.
func Decide(e *estate.Estate, request Request) Decision {
	j := newJudge(e, request)
	decision := Decision{Verdict: Allow, Reasons: []Reason{}}
	if refusal := j.admit(&decision); refusal != nil {
		decision.Verdict, decision.Reasons = Deny, []Reason{*refusal}
		decision.Refusal = "permission denied: " + refusal.Why
		decision.Sentence = j.sentence(Deny, []string{refusal.Why + " (" + refusal.At + ")"})
		return decision
	}
	rulings := j.ruleOnAll()
	for _, r := range rulings {
		decision.Verdict = worst(decision.Verdict, r.Verdict)
	}
	var clauses []string
	for _, r := range rulings {
		decision.Reasons = append(decision.Reasons, r.reasons()...)
		decision.Register = append(decision.Register, slices.Concat(r.releases, r.removals())...)
		if decision.Verdict != Deny || r.Verdict == Deny {
			clauses = append(clauses, r.clause())
		}
		if decision.Verdict != Deny {
			decision.Grants, decision.Omitted = append(decision.Grants, r.Grant), append(decision.Omitted, r.omitted()...)
		} else if r.Verdict == Deny && decision.Hint == "" {
			decision.Refusal, decision.Hint = r.refusal(), r.hint()
		}
	}
	decision.Grants = j.withViewsSources(decision.Grants)
	decision.Sentence = j.sentence(decision.Verdict, clauses)
	return decision
}

// admit finds the request's exit. It gives the reason, if any, why nothing at all may be read.
func (j *judge) admit(decision *Decision) *Reason {
	policy, name := j.estate.Folder.Policy, queryExit
	for _, exit := range policy.Exits {
		if slices.Contains(exit.Clients, j.Requester.Client) {
			name = exit.Name
		}
	}
	if j.Exit != queryExit {
		name = cmp.Or(j.Exit, name)
	}
	decision.Exit, j.exit = name, policy.Exits[name]
	closed := func(why, hint string) *Reason {
		reason := &Reason{Control: "exit", Why: "the exit " + name + " " + why, At: policy.ExitsAt.String()}
		if decision.Hint = hint; j.exit != nil {
			reason.At = j.exit.At.String()
		}
		return reason
	}
	const useQuery = "Read the data with a plain SELECT, from a client that uses the exit query."
	switch exit := j.exit; {
	case !slices.Contains(policy.AccessFrom, j.Requester.Place):
		decision.Hint = "Sign in from a place that the policy lists under access_from."
		return &Reason{Control: "access_from", Why: "nobody may sign in from " + j.Requester.Place, At: policy.AccessFromAt.String()}
	case exit == nil && name == queryExit:
		return closed("is not listed in the policy, and so is closed", "Ask the export-control office to list it under `exits`.")
	case exit == nil:
		return closed("is not listed in the policy, and so is closed", useQuery)
	case name != queryExit:
		return closed("is closed, as douane opens only the exit query", useQuery)
	case exit.Redact || exit.ProductsOnly || exit.ProcessedIn != nil:
		return closed("is closed, as douane cannot enforce its redact, products_only or processed_in", "Ask the export-control office to review the exit.")
	case exit.Clients != nil && !slices.Contains(exit.Clients, j.Requester.Client):
		return closed("is open only to "+listed("client", exit.Clients), "Sign in through one of those clients.")
	}
	return nil
}

// ruleOnAll rules on the statement's reads.
func (j *judge) ruleOnAll() []*ruling {
	rulings := make([]*ruling, len(j.Reads))
	for i, read := range j.Reads {
		read.CellsFit = false
		rulings[i] = j.rule(read)
	}
	// A block reads the cells of one asset at most. Those with no allowed rows choose first.
	var fromCells []string
	for _, denied := range []bool{true, false} {
		for i, read := range j.Reads {
			if !read.CellsFit || rulings[i].Verdict == AggregateOnly || (rulings[i].Verdict == Deny) != denied {
				continue
			}
			if slices.ContainsFunc(read.Rivals, func(rival string) bool { return slices.Contains(fromCells, rival) }) {
				read.CellsFit, read.Misfit = false, "it is joined to another table that is read as cells"
			}
			if rulings[i] = j.rule(read); rulings[i].Verdict == AggregateOnly {
				fromCells = append(fromCells, read.Asset)
			}
		}
	}
	return rulings
}

// withViewsSources adds what the views among the grants run on: of each of their
// sources, whatever the requester may read. So a mistake in lineage cannot leak.
func (j *judge) withViewsSources(grants []Grant) []Grant {
	expanded, position := map[*estate.Asset]bool{}, map[string]int{}
	for i := 0; i < len(grants); i++ {
		view := j.estate.Assets[grants[i].Asset]
		if !view.IsView() || view.IsStored() || grants[i].CellTable || expanded[view] {
			continue
		}
		expanded[view] = true
		for _, read := range view.Reads {
			if _, known := position[read.Asset]; !known {
				below := j.rule(relation.Read{Asset: read.Asset, Filters: [][]relation.Filter{nil}}).Grant
				below.Verdict, below.Through = Allow, view.Name()
				position[read.Asset], grants = len(grants), append(grants, below)
			}
			grant, columns := &grants[position[read.Asset]], j.estate.Assets[read.Asset].Columns
			for _, name := range read.Columns {
				if grant.Cleared[pg.IndexOf(columns, name)] && !slices.Contains(grant.Columns, name) {
					grant.Columns = append(grant.Columns, name)
				}
			}
		}
	}
	return grants
}

// DecideAsset gives the best that the requester can get of an asset: its rows
// with every readable column, or else its cells.
func DecideAsset(e *estate.Estate, request Request, asset *estate.Asset) Decision {
	read := relation.Read{Asset: asset.Name(), Star: true, Filters: [][]relation.Filter{nil}}
	for i, hidden := range Table(e, request, asset, relation.Rows).Hidden {
		if !hidden {
			read.Columns = append(read.Columns, asset.Columns[i].Name)
		}
	}
	request.Reads = []relation.Read{read}
	decision := Decide(e, request)
	if decision.Verdict == Deny && asset.Layout != nil {
		request.Reads[0].Columns, request.Reads[0].CellsFit = nil, true
		return Decide(e, request)
	}
	return decision
}
