package config

import "strings"

func (f field) aggregate() *Aggregate {
	o := f.object("entity", "dimensions", "measures")
	if !o.valid() {
		return nil
	}
	if f.r.lacksMinEntities {
		f.r.lacksMinEntities = false // one report will do for all assets
		f.addf("cells need a threshold; set `aggregation: {min_entities: N}` in policy.yaml")
	}
	a := &Aggregate{Entity: o.need("entity").ref(), Measures: o.get("measures").refs(), At: f.at}
	for _, item := range o.get("dimensions").items() {
		if dimension := item.dimension(); dimension.Column.Name != "" {
			a.Dimensions = append(a.Dimensions, dimension)
		}
	}
	f.r.checkCellColumns(a)
	return a
}

func (f field) dimension() Dimension {
	if !f.is(mapping) {
		return Dimension{Column: f.ref()}
	}
	o := f.called("this dimension").object("column", "grain")
	return Dimension{
		Column: o.need("column").ref(),
		Grain:  o.get("grain").oneOf("hour", "day", "week", "month", "quarter", "year"),
	}
}

// checkCellColumns gives each column one role, and each column of the cells a
// name of its own.
func (r *reader) checkCellColumns(a *Aggregate) {
	roles := map[string]string{a.Entity.Name: "the entity"}
	taken := map[string]bool{"row_count": true, "entity_count": true}
	use := func(column Ref, role string, cellNames ...string) {
		switch earlier := roles[column.Name]; earlier {
		case "":
			roles[column.Name] = role
		case role:
			r.addf(column.At, "%q is %s twice; list it once", column.Name, role)
			return
		default:
			r.addf(column.At, "%q is %s, so it cannot also be %s", column.Name, earlier, role)
			return
		}
		for _, name := range cellNames {
			if taken[name] {
				r.addf(column.At, "the cells would have two columns named %q; rename %q or leave it out", name, column.Name)
			}
			taken[name] = true
		}
	}
	for _, dimension := range a.Dimensions {
		name := dimension.Column.Name
		if dimension.Grain != "" {
			name += "_" + dimension.Grain
		}
		use(dimension.Column, "a dimension", name)
	}
	for _, measure := range a.Measures {
		use(measure, "a measure", measure.Name+"_sum", measure.Name+"_count")
	}
}

// checkAggregatedColumns keeps guarded columns out of cells, which are the same
// for everyone. It ignores letter case, as the engine does.
func (r *reader) checkAggregatedColumns(assets []*Asset, redaction *Redaction) {
	replaced := map[string][]string{}
	if redaction != nil {
		for _, column := range redaction.Replaced {
			replaced[column.Asset] = append(replaced[column.Asset], column.Column)
		}
	}
	for _, asset := range assets {
		if asset.Aggregate == nil {
			continue
		}
		guarded := map[string]string{}
		for _, column := range replaced[asset.Name] {
			guarded[strings.ToLower(column)] = "replaced by redaction.yaml"
		}
		for _, column := range asset.FreeText {
			guarded[strings.ToLower(column.Name)] = "free text"
		}
		for _, controlled := range asset.Controlled {
			guarded[strings.ToLower(controlled.Column.Name)] = "a controlled column"
		}
		check := func(column Ref) {
			if why := guarded[strings.ToLower(column.Name)]; why != "" {
				r.addf(column.At, "%q is %s, so cells cannot use it; take it out of `aggregate`", column.Name, why)
			}
		}
		check(asset.Aggregate.Entity)
		for _, dimension := range asset.Aggregate.Dimensions {
			check(dimension.Column)
		}
		for _, measure := range asset.Aggregate.Measures {
			check(measure)
		}
	}
}
