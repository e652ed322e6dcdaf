package policy

import (
	"fmt"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

func TestCheckVerdicts(t *testing.T) {
	finding := func(kind string) func(*model.Check) {
		return func(c *model.Check) {
			c.Findings = append(c.Findings, &model.Finding{ID: kind, Kind: kind, File: "a.go", Line: 4})
		}
	}
	untried := func(required bool) func(*model.Check) {
		return func(c *model.Check) {
			c.Mutants = append(c.Mutants, &model.Mutant{Required: required, Proof: model.Proof{Outcome: model.Untried}})
		}
	}
	problem := func(c *model.Check) {
		c.Problems = append(c.Problems, model.Problem{Cause: "no Go", Remedy: "Install Go."})
	}
	type edits = []func(*model.Check)
	blockMisses := Settings{Block: []string{model.ProvenMiss}}
	for name, c := range map[string]struct {
		edits    edits
		settings Settings
		want     string
	}{
		"all caught":    {nil, Settings{}, "pass SHIP 0 true: Ship it."},
		"uncommitted":   {edits{func(c *model.Check) { c.Extent.Dirty = true }}, Settings{}, "pass SHIP 0 false: Commit your work, and run a full `assay check` before you push."},
		"a miss":        {edits{finding(model.Unchecked), finding(model.ProvenMiss)}, Settings{}, "pass REVIEW 0 true: Add the test that a.go:4 asks for, commit it, and run `assay check` again."},
		"unchecked":     {edits{finding(model.Unchecked)}, Settings{}, "pass REVIEW 0 true: Review a.go:4 by eye."},
		"accepted":      {edits{finding(model.ProvenMiss), func(c *model.Check) { c.Findings[0].Accepted = true }}, blockMisses, "pass SHIP 0 true: Ship it."},
		"misses block":  {edits{finding(model.ProvenMiss)}, blockMisses, "blocked NO_SHIP 1 false: Add the test that a.go:4 asks for, commit it, and run `assay check` again."},
		"failing test":  {edits{problem, finding(model.FailingTest)}, Settings{}, "blocked NO_SHIP 1 false: Fix the failure in a.go:4, commit, and run `assay check` again."},
		"broken build":  {edits{finding(model.BrokenBuild)}, Settings{}, "blocked NO_SHIP 1 false: Fix the build, commit, and run `assay check` again."},
		"missing tool":  {edits{problem, finding(model.ProvenMiss)}, Settings{}, "incomplete NOT_RUN 2 false: Install Go."},
		"nothing":       {edits{func(c *model.Check) { c.Files[0].Testable, c.Suites = false, c.Suites[:0] }}, Settings{}, "nothing_to_run NOT_RUN 0 true: Nothing is needed."},
		"no change":     {edits{func(c *model.Check) { c.Files = c.Files[:0] }}, Settings{}, "incomplete NOT_RUN 2 false: Name an earlier commit with --target, or check uncommitted work with --dirty."},
		"no suite":      {edits{func(c *model.Check) { c.Suites = c.Suites[:0] }}, Settings{}, "incomplete NOT_RUN 2 false: Add a test, or name the test command in .assay/tests.yaml on the target branch."},
		"no test ran":   {edits{func(c *model.Check) { c.Suites[0].Passed = 0 }}, Settings{}, "incomplete NOT_RUN 2 false: Add a test, or name the right command in .assay/tests.yaml on the target branch."},
		"untried":       {edits{untried(false)}, Settings{}, "pass REVIEW 0 true: Run `assay check` again to go on from here, or raise --budget."},
		"required":      {edits{untried(true)}, Settings{}, "incomplete NOT_RUN 2 false: Run `assay check` again to go on from here, or raise --budget."},
		"untried block": {edits{untried(false)}, blockMisses, "incomplete NOT_RUN 2 false: Run `assay check` again to go on from here, or raise --budget."},
	} {
		check := model.NewCheck()
		check.Files = append(check.Files, model.CheckedFile{Path: "a.go", Testable: true})
		check.Suites = append(check.Suites, model.SuiteRun{Command: "go test", Passed: 1})
		for _, edit := range c.edits {
			edit(check)
		}
		policy, err := Compile(t.Context(), c.settings)
		if err == nil {
			err = policy.JudgeCheck(t.Context(), check)
		}
		v := check.Verdict
		if got := fmt.Sprint(check.Gate, " ", v.Decision, " ", v.ExitCode, " ", v.AuthorizesPush, ": ", v.NextAction); err != nil || got != c.want {
			t.Errorf("%s: %v\ngot  %s\nwant %s", name, err, got, c.want)
		}
		for _, f := range check.Findings {
			if f.Blocking != (check.Gate == "blocked") {
				t.Errorf("%s: %s has blocking %v", name, f.Kind, f.Blocking)
			}
		}
	}
}
