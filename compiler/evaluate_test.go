package compiler

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

func TestAnExpressionThatTripsDoesNotHold(t *testing.T) {
	rules, _ := load()
	evaluator := rules.In(files{}, ".")
	endless := "lists.range(1000).all(a, lists.range(1000).all(b, lists.range(1000).all(c, true)))"
	if evaluator.Holds(yamlfile.Literal("a", `json("none").key == 1`)) || evaluator.Holds(yamlfile.Literal("b", endless)) {
		t.Error("it holds")
	}
	if len(evaluator.OverLimit) != 1 || evaluator.Err != nil {
		t.Errorf("over the limit: %v; error: %v", evaluator.OverLimit, evaluator.Err)
	}
}

func TestWordsFromARepositoryStayText(t *testing.T) {
	rules := unchecked(t, `define: {names: 'glob("*")', none: '[]'}`)
	got := rules.In(files{"$(reboot) {task}": ""}, ".").Fill(yamlfile.Literal("", "{task} {none} {names} ${home} {task}\n"), map[string]string{"task": "t"})
	if want := "t '$(reboot) {task}' ${home} t"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestValuesEncodeAsJSON(t *testing.T) {
	rules, _ := load()
	expectValues(t, rules.In(files{}, "."), map[string]string{
		`null`:                    "null",
		`{1: [dir], 2: [null]}`:   `{"1":["."],"2":[null]}`,
		`[{dir: 1}] + [{dir: 2}]`: `[{".":1},{".":2}]`,
		`ci`:                      "[]",
	})
}

func TestAnExpressionCanNameADefinition(t *testing.T) {
	rules := unchecked(t, "define: {here: dir, twice: here + here}")
	expectValues(t, rules.In(files{}, "a"), map[string]string{"[here, twice]": `["a","aa"]`})
}

func TestValueSaysWhatAnExpressionTripsOn(t *testing.T) {
	rules, _ := load()
	for expr, want := range map[string]string{
		`json("a").key`:        "expr:1:1: no such key: key",
		`grep("a", dir + "(")`: "expr:1:1: error parsing regexp",
		`candidate.kind`:       "expr:1:1: no such attribute",
		`1 + nonsense`:         `expr:1:5: unknown name "nonsense"`,
	} {
		if got, err := rules.In(files{}, ".").Value(yamlfile.Literal("expr", expr)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s = %v (%v), want %s", expr, got, err, want)
		}
	}
}

func TestConditions(t *testing.T) {
	rules, _ := load()
	evaluator := rules.In(files{}, ".")
	evaluator.CI = func() []*model.Invocation { return []*model.Invocation{{Tool: "go"}} }
	ofLine, ofCandidate := yamlfile.Literal("", "line.tool == ci[0].tool"), yamlfile.Literal("", "candidate.in_ci")
	got := fmt.Sprint(
		evaluator.Holds(Expr{}),
		evaluator.HoldsFor(ofLine, &model.Invocation{Tool: "go"}), evaluator.HoldsFor(ofLine, &model.Invocation{Tool: "npm"}),
		evaluator.HoldsFor(ofCandidate, &model.Candidate{InCI: true}), evaluator.Holds(ofCandidate),
	)
	if want := "true true false true false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWordsAreTextOrAListOfIt(t *testing.T) {
	rules, _ := load()
	for expr, want := range map[string][]string{"": nil, `"a b"`: {"a b"}, `["a", dir]`: {"a", "."}, "[1]": nil} {
		evaluator := rules.In(files{}, ".")
		if got := evaluator.Words(yamlfile.Literal("", expr)); !slices.Equal(got, want) || evaluator.Err != nil {
			t.Errorf("%s gives %q (%v), want %q", expr, got, evaluator.Err, want)
		}
	}
}
