package yamlfile

import (
	"reflect"
	"strings"
	"testing"
)

type sample struct {
	Version int               `yaml:"version"`
	Env     map[string]string `yaml:"env"`
	Rules   []sampleRule      `yaml:"rules"`
}

type sampleRule struct {
	At      Position
	ID      string `yaml:"id,required"`
	Query   String `yaml:"query"`
	Enabled *bool  `yaml:"enabled"`
}

const clean = `version: 1
env: {PORT: 80}
rules:
  - &first
    id: a
    enabled: false
    query: |
      one
      two
  - {<<: *first, id: b, query: "three"}
`

func TestDecodeKeepsPositions(t *testing.T) {
	var got sample
	if err := Decode("f.yaml", []byte(clean), &got); err != nil {
		t.Fatal(err)
	}
	block, merged := got.Rules[0], got.Rules[1]
	if got.Env["PORT"] != "80" || merged.ID != "b" || merged.Enabled == nil || *merged.Enabled {
		t.Errorf("decoded %+v", got)
	}
	for want, at := range map[string]Position{
		"f.yaml:9:8":   block.Query.Within(2, 2),
		"f.yaml:10:5":  merged.At,
		"f.yaml:10:33": merged.Query.Within(1, 1),
	} {
		if at.String() != want {
			t.Errorf("got %s, want %s", at, want)
		}
	}
}

func TestDecodeAsPeopleSave(t *testing.T) {
	var want, got sample
	saved := "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n") + "---\r\n"
	if err := Decode("f", []byte(clean), &want); err != nil {
		t.Fatal(err)
	}
	if err := Decode("f", []byte(saved), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if err := Decode("f", []byte("# nothing yet\n"), &got); err != nil {
		t.Error(err)
	}
}

func TestDecodeErrorsLeadToTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"vesrion: 1":                  `f:1:1: unknown key "vesrion"; did you mean "version"?`,
		"colour: red":                 `f:1:1: unknown key "colour"; use one of: env, rules, version`,
		"version: one":                `f:1:10: version must be a whole number`,
		"rules: a":                    `f:1:8: rules must be a list`,
		"rules:\n  - query: x":        `f:2:5: the key "id" is missing`,
		"rules:\n  - id: [a]":         `f:2:9: id must be text`,
		"version: 1\nversion: 2":      `f:2:1: the key "version" is already on line 1`,
		"env:\n\ta: b":                `f:2:1: not valid YAML`,
		"version: 1\n---\nversion: 2": `f:2:1: a second YAML document`,
	} {
		if err := Decode("f", []byte(text), &sample{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
