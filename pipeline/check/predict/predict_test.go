package predict

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/rules"
)

func shipped(t *testing.T) *Predictor {
	t.Helper()
	p, err := Load(rules.Files)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTraitsComeFromTheLineAndTheTests(t *testing.T) {
	const source = "def fee(n):\n    if n >= 10:\n        return 0\n"
	at := strings.Index(source, "10")
	tests := Vocabulary{}
	tests.Learn([]byte("assert fee(3) == 1"))
	got := shipped(t).Describe(&model.Mutant{Function: "fee", Span: model.Span{Start: at, End: at + 2}, Original: "10", Replacement: "11"}, []byte(source), tests).Traits
	want := []string{
		"after:plain_result", "after:result", "before:header", "line:branch", "line:comparison",
		"depth:1", "original:mentioned:0", "line:mentioned:0", "function:mentioned:1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSignsShowWhichTestsGoOn(t *testing.T) {
	at := func(line, tests int) Case {
		return Case{Operator: "never", Line: line, Reach: &model.Reach{Tests: tests, Of: 9}}
	}
	signs := Signs([]Case{at(1, 9), at(2, 3), at(2, 3), at(3, 0), at(4, 3)})[1]
	for _, want := range []string{"previous1:more", "next1:unreached", "next2:same", "never next1:unreached"} {
		if !slices.Contains(signs, want) {
			t.Errorf("%q is not among %q", want, signs)
		}
	}
}

func TestOnlyMissedNeighboursRaiseASuspicion(t *testing.T) {
	chanceBeside := func(outcome model.Outcome) float64 {
		cases := slices.Repeat([]Case{{Operator: "constant", Line: 1, Reach: &model.Reach{Tests: 2, Of: 9}, Outcome: outcome}}, 8)
		cases[0].Outcome = model.Untried
		return shipped(t).Chances(cases)[0]
	}
	caught, invalid, untried, missed := chanceBeside(model.Caught), chanceBeside(model.Invalid), chanceBeside(model.Untried), chanceBeside(model.Missed)
	if caught >= untried || invalid != untried || untried >= Suspect || missed < Suspect {
		t.Errorf("beside caught %.2f, invalid %.2f, untried %.2f, missed %.2f", caught, invalid, untried, missed)
	}
}

func TestAnUnchangedValueIsSuspectedAndSaysNothingOfItsNeighbours(t *testing.T) {
	at := func(changed int, outcome model.Outcome) Case {
		return Case{Operator: "boundary", Line: 1, Reach: &model.Reach{Tests: 2, Of: 9, Changed: &changed}, Outcome: outcome}
	}
	chances := shipped(t).Chances([]Case{at(0, model.Untried), at(2, model.Untried), at(0, model.Missed), at(0, model.Missed)})
	alone := shipped(t).Chances([]Case{at(2, model.Untried)})[0]
	if chances[0] < Suspect || chances[0] == 1 || chances[1] != alone || alone >= Suspect {
		t.Errorf("unchanged %.3f; changed %.3f, and %.3f alone", chances[0], chances[1], alone)
	}
}
