package policy

import (
	"fmt"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

// layer makes a policy of some settings, if any, and Rego files.
func layer(settings string, rego ...string) (l Layer) {
	if settings != "" {
		l.Settings = &File{"policy.yaml", []byte("version: 1\n" + settings)}
	}
	for i, text := range rego {
		l.Rego = append(l.Rego, File{fmt.Sprint(i, ".rego"), []byte(text)})
	}
	return l
}

func TestCheckVerdicts(t *testing.T) {
	finding := func(kind string) func(*model.Check) {
		return func(c *model.Check) {
			c.Findings = append(c.Findings, &model.Finding{ID: kind, Kind: kind, Mutants: []string{}, File: "a.go", Line: 4})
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
	const blockMisses = "block: [proven_miss]"
	accepted := func(c *model.Check) {
		c.Acceptances = append(c.Acceptances, model.FoundAcceptance{Acceptance: model.Acceptance{Finding: model.ProvenMiss, By: model.Agent}})
	}
	for name, c := range map[string]struct {
		edits    edits
		settings string
		want     string
	}{
		"all caught":    {nil, "", "pass SHIP 0 true: Ship it."},
		"uncommitted":   {edits{func(c *model.Check) { c.Extent.Dirty = true }}, "", "pass SHIP 0 false: Commit any changes, and run a full `assay check` before you push."},
		"a miss":        {edits{finding(model.Unchecked), finding(model.ProvenMiss)}, "", "pass REVIEW 0 true: Add the test that a.go:4 asks for, commit it, and run `assay check` again."},
		"unchecked":     {edits{finding(model.Unchecked)}, "", "pass REVIEW 0 true: Review a.go:4 by eye, then run `assay accept unchecked --reason WHY`."},
		"accepted":      {edits{finding(model.ProvenMiss), accepted}, blockMisses, "pass SHIP 0 true: Ship it."},
		"misses block":  {edits{finding(model.ProvenMiss)}, blockMisses, "blocked NO_SHIP 1 false: Add the test that a.go:4 asks for, commit it, and run `assay check` again."},
		"failing test":  {edits{problem, finding(model.FailingTest)}, "", "blocked NO_SHIP 1 false: Fix the failure in a.go:4, commit, and run `assay check` again."},
		"broken build":  {edits{finding(model.BrokenBuild)}, "", "blocked NO_SHIP 1 false: Fix the build, commit, and run `assay check` again."},
		"missing tool":  {edits{problem, finding(model.ProvenMiss)}, "", "incomplete NOT_RUN 2 false: Install Go."},
		"nothing":       {edits{func(c *model.Check) { c.Files[0].Testable, c.Suites = false, c.Suites[:0] }}, "", "nothing_to_run NOT_RUN 0 true: Nothing is needed."},
		"no change":     {edits{func(c *model.Check) { c.Files = c.Files[:0] }}, "", "incomplete NOT_RUN 2 false: Name an earlier commit with --target, or check uncommitted work with --dirty."},
		"no suite":      {edits{func(c *model.Check) { c.Suites = c.Suites[:0] }}, "", "incomplete NOT_RUN 2 false: Add a test, or name the test command in .assay/tests.yaml on the target branch."},
		"no test ran":   {edits{func(c *model.Check) { c.Suites[0].Passed = 0 }}, "", "incomplete NOT_RUN 2 false: Add a test, or name the right command in .assay/tests.yaml on the target branch."},
		"untried":       {edits{untried(false)}, "", "pass REVIEW 0 true: Run `assay check` again to go on from here, or raise --budget."},
		"required":      {edits{untried(true)}, "", "incomplete NOT_RUN 2 false: Run `assay check` again to go on from here, or raise --budget."},
		"untried block": {edits{untried(false)}, blockMisses, "incomplete NOT_RUN 2 false: Run `assay check` again to go on from here, or raise --budget."},
	} {
		check := model.NewCheck()
		check.Files = append(check.Files, model.CheckedFile{Path: "a.go", Testable: true})
		check.Suites = append(check.Suites, model.SuiteRun{Command: "go test", Passed: 1})
		for _, edit := range c.edits {
			edit(check)
		}
		policy, err := Compile(layer(c.settings))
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
