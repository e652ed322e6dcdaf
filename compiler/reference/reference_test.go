package reference

import (
	"encoding/json"
	"flag"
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
