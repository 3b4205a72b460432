package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

const maxManifestBytes = 512 << 20

// manifest is the part of dbt's manifest.json that lineage needs. Written out, it
// is a manifest again.
type manifest struct {
	Metadata struct {
		SchemaVersion string `json:"dbt_schema_version,omitempty"`
		Adapter       string `json:"adapter_type,omitempty"`
	} `json:"metadata"`
	Nodes map[string]*dbtNode `json:"nodes"` // with the sources, and all else that a model can depend on
}

type dbtNode struct {
	Type         string `json:"resource_type"`
	Database     string `json:"database,omitempty"`
	Schema       string `json:"schema,omitempty"`
	Name         string `json:"name,omitempty"`
	Alias        string `json:"alias,omitempty"`
	Identifier   string `json:"identifier,omitempty"`
	RelationName string `json:"relation_name,omitempty"`
	Language     string `json:"language,omitempty"`
	CompiledCode string `json:"compiled_code,omitempty"`
	CompiledSQL  string `json:"compiled_sql,omitempty"` // before dbt 1.3
	Config       struct {
		Enabled      *bool  `json:"enabled,omitempty"`
		Materialized string `json:"materialized,omitempty"`
	} `json:"config,omitzero"`
	DependsOn struct {
		Nodes []string `json:"nodes,omitempty"`
	} `json:"depends_on,omitzero"`
	// Line is ours, so that the kept copy still points into the original.
	Line int `json:"douane_line"`
}

// manifestReader goes through the file a node at a time, to know each one's line.
type manifestReader struct {
	*json.Decoder
	text    string
	at      Position
	counted int // the bytes that at accounts for
}

var errNotAnObject = errors.New("a JSON object is expected here")

// parseManifest gives nil for a file that it reports.
func (r *reader) parseManifest(file, text string) *manifest {
	const advice = "name the target/manifest.json that `dbt compile` writes"
	top := Position{file, 1}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		r.addf(top, "this file is saved as UTF-16; %s", advice)
		return nil
	}
	text = strings.TrimPrefix(text, "\ufeff")
	in := &manifestReader{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, at: top}
	m, err := in.manifest()
	switch version := m.Metadata.SchemaVersion; {
	case version != "" && !strings.Contains(version, "/manifest/"):
		r.addf(top, "this is not a dbt manifest, but follows %s; %s", version, advice)
	case err != nil:
		if at, syntax := syntaxError(file, text); syntax != nil {
			r.addf(at, "not valid JSON: %v; %s", syntax, advice)
		} else {
			r.addf(in.at, "this is not a dbt manifest: %v; %s", err, advice)
		}
	default:
		return m
	}
	return nil
}

// syntaxError reads the text afresh, since a Decoder's offsets skip its tokens.
func syntaxError(file, text string) (Position, error) {
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{}))
	if !ok {
		return Position{}, nil
	}
	return Position{file, 1 + strings.Count(text[:max(syntax.Offset-1, 0)], "\n")}, syntax
}

func (in *manifestReader) manifest() (*manifest, error) {
	m, hasNodes := &manifest{Nodes: map[string]*dbtNode{}}, false
	err := in.eachKey(func(section string) error {
		switch section {
		case "metadata":
			return in.decode(section, &m.Metadata)
		case "nodes", "sources", "metrics", "semantic_models", "functions":
			hasNodes = hasNodes || section == "nodes"
			return in.eachKey(func(id string) error { return in.node(id, m) })
		}
		return in.Decode(&json.RawMessage{})
	})
	if err != nil {
		return m, err
	}
	if _, err := in.Token(); !errors.Is(err, io.EOF) {
		return m, errors.New("more follows its end")
	}
	if !hasNodes {
		in.at.Line = 1
		return m, errors.New("it has no `nodes`")
	}
	return m, nil
}

func (in *manifestReader) node(id string, m *manifest) error {
	n := &dbtNode{Line: in.at.Line}
	switch err := in.decode(id, n); {
	case err != nil:
		return err
	case m.Nodes[id] != nil:
		return fmt.Errorf("it has %s twice", id)
	case n.Type == "":
		return fmt.Errorf("%s has no `resource_type`", id)
	}
	m.Nodes[id] = n
	return nil
}

// decode words a value of the wrong kind without Go's type names.
func (in *manifestReader) decode(key string, into any) error {
	err := in.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a JSON %s", strings.TrimSuffix(key+"."+wrong.Field, "."), wrong.Value)
	}
	return err
}

// eachKey has read take the value of each key of an object. Null has no keys.
func (in *manifestReader) eachKey(read func(key string) error) error {
	open, err := in.Token()
	if err != nil || open == nil {
		return err
	}
	if open != json.Delim('{') {
		return errNotAnObject
	}
	for in.More() {
		key, err := in.Token()
		if err != nil {
			return err
		}
		offset := int(in.InputOffset())
		in.at.Line += strings.Count(in.text[in.counted:offset], "\n")
		in.counted = offset
		if err := read(fmt.Sprint(key)); err != nil {
			return err
		}
	}
	_, err = in.Token()
	return err
}
