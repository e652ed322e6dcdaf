package compiler

import (
	"fmt"
	"strings"
	"testing"

	"cel.dev/cel-go/cel"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

func TestAQueryHasVariablesOfItsOwn(t *testing.T) {
	rules, err := ForQueries([]Variable{{Name: "stars", Type: cel.IntType}}, Layer{"own.yaml", []byte(`define: {stars: '"hidden"'}`)})
	if err != nil {
		t.Fatal(err)
	}
	for expr, want := range map[string]string{"stars + 1": "int <nil>", "strs": `unknown name "strs"; did you mean "stars"?`} {
		if got := fmt.Sprintln(rules.TypeOf(yamlfile.Literal("query", expr))); !strings.Contains(got, want) {
			t.Errorf("%s: got %swant %s", expr, got, want)
		}
	}
	evaluator := rules.In(files{}, ".")
	if got, err := evaluator.Value(yamlfile.Literal("query", "stars")); !strings.Contains(fmt.Sprint(err), "no such attribute") {
		t.Errorf("with nothing given, got %v (%v)", got, err)
	}
	evaluator.Given = func(name string) (any, bool) { return 41, name == "stars" }
	if got, err := evaluator.Value(yamlfile.Literal("query", "stars + 1")); got != int64(42) {
		t.Errorf("got %v (%v)", got, err)
	}
}

func TestRulesForQueriesCanFailToLoad(t *testing.T) {
	_, taken := ForQueries([]Variable{{Name: "a", Type: cel.IntType}, {Name: "a", Type: cel.BoolType}})
	_, broken := ForQueries(nil, Layer{"own.yaml", []byte("[")})
	if taken == nil || broken == nil {
		t.Errorf("a name with two types gives %v, and a broken file %v", taken, broken)
	}
}
