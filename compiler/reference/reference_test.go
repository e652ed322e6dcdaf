package reference

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/assay-gate/assay/compiler"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

func TestGeneratedPagesAreCurrent(t *testing.T) {
	rules, err := compiler.Load()
	if err != nil {
		t.Fatal(err)
	}
	page, err := Page(rules)
	if err != nil {
		t.Fatal(err)
	}
	schema, err := json.MarshalIndent(Schema(), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"../../docs/rules-reference.md": page, "../../docs/detectors.schema.json": string(schema) + "\n"} {
		if *update {
			if err := os.WriteFile(name, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(name); err != nil || string(got) != want {
			t.Errorf("%s is out of date (%v); run: go test ./compiler/reference -update", name, err)
		}
	}
}

func TestASummaryHasADetectorsCommandsAndReads(t *testing.T) {
	rules, err := compiler.Load(compiler.Layer{Name: "own.yaml", Data: []byte(`detectors:
- id: mine
  tier: runner
  files: [x]
  when: text("z") == "" && has(json("z").a) && has(toml("a").b)
  build: [{run: gen}]
  test: [{run: "x {task}", tasks: [a, b], reader: script}, {run: y}, {run: y}]`)})
	if err != nil {
		t.Fatal(err)
	}
	summaries, err := Summaries(rules)
	if want := "{mine runner  [x] [gen] [x a|b y] [a z] own.yaml:2:7}"; err != nil || fmt.Sprint(summaries[0]) != want {
		t.Errorf("got %v (%v), want %s", summaries[:1], err, want)
	}
}
