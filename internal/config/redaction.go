package config

import (
	"regexp"
	"strings"
)

func (r *reader) redaction(stage string) *Redaction {
	top := r.root(redactionFile).document(
		"enabled", "email", "phone", "names", "keep", "replace_columns", "residual_risks", "examples")
	if !top.valid() {
		return nil
	}
	if enabled, ok := top.get("enabled").flag(); ok && !enabled && stage == "prod" {
		top.get("enabled").addf("redaction cannot be turned off in stage prod; enable it, or set `stage: dev` in douane.yaml")
	}
	checkDetectors(top)
	checkKept(top.get("keep").object("columns", "patterns"))
	top.get("residual_risks").texts()
	for _, item := range top.get("examples").items() {
		example := item.called("this example").object("text", "becomes")
		example.need("text").text()
		example.need("becomes").text()
	}
	contract := &Redaction{}
	for _, e := range top.get("replace_columns").entries() {
		e.expect(scalar, `a token in quotes, such as "{{NAME}}"`)
		if column, ok := r.replacedColumn(e.keyRef()); ok {
			contract.Replaced = append(contract.Replaced, column)
		}
	}
	return contract
}

func checkDetectors(top object) {
	top.get("email").object("token").get("token").text()

	phone := top.get("phone").object("token", "regions")
	phone.get("token").text()
	phone.get("regions").places()

	names := top.get("names").object("token", "list", "owner", "review_by")
	names.get("token").text()
	names.get("list").text()
	names.get("owner").text()
	names.get("review_by").date()
}

func checkKept(keep object) {
	for _, column := range keep.get("columns").refs() {
		keep.r.splitColumn(column)
	}
	for _, pattern := range keep.get("patterns").refs() {
		if _, err := regexp.Compile(pattern.Name); err != nil {
			keep.r.addf(pattern.At, "%v; write the pattern in RE2 syntax", err)
		}
	}
}

// splitColumn cuts `asset.column` at its last dot. Both are empty if it has none.
func (r *reader) splitColumn(ref Ref) (asset, column string) {
	dot := strings.LastIndex(ref.Name, ".")
	if dot <= 0 || dot == len(ref.Name)-1 {
		r.addf(ref.At, "%q does not name a column; write the asset's name, a dot and the column", ref.Name)
		return "", ""
	}
	return ref.Name[:dot], ref.Name[dot+1:]
}

func (r *reader) replacedColumn(ref Ref) (ReplacedColumn, bool) {
	assetName, column := r.splitColumn(ref)
	asset := r.findAsset(Ref{assetName, ref.At})
	if asset == nil {
		return ReplacedColumn{}, false
	}
	return ReplacedColumn{Asset: asset.Name, Column: column, At: ref.At}, true
}
