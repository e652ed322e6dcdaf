package check

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// refusal matches how programs report a write that the fence has stopped.
var refusal = regexp.MustCompile(`(?i)permission denied|EACCES|AccessDeniedException`)

// judgeControl turns the control into findings. It returns the failing tests
// that the mutants must do without, or nil if no mutant should be tried: when
// the change itself breaks a test, the misses around it would be noise.
func (r *run) judgeControl(ctx context.Context, s *suite, session *prove.Session, control prove.Control) ([]adapter.Test, error) {
	var base *prove.Control
	var intact []adapter.Test
	if causes := r.mayLoseTests(s, control); !r.All && (!control.Sound() || len(causes) > 0) {
		if control.Sound() {
			intact = r.intactUnits(ctx, causes, control)
		}
		var err error
		// Whatever becomes of the base, a failure that has been seen is reported.
		if base, err = r.baseControl(ctx, s, intact); err != nil && control.Sound() {
			return nil, err
		}
		// A test may need a spared one to have run before it.
		if len(intact) > 0 && base != nil && !base.Sound() {
			intact = nil
			if base, err = r.baseControl(ctx, s, nil); err != nil {
				return nil, err
			}
		}
	}
	if control.Lacks != "" && !control.Sound() && (r.All || base != nil && failsAlike(*base, control)) {
		return nil, &model.Problem{
			Cause:  "the tests fail in a copy that lacks the submodule " + control.Lacks,
			Remedy: "Run `git submodule update --init --recursive`, then run Assay again.",
		}
	}
	tally := model.SuiteRun{Dir: s.Dir, Command: strings.Join(s.Argv, " "), Runner: s.Runner, Source: s.Source}
	defer func() {
		tally.Passed, tally.Skipped = control.Count(adapter.Passed), control.Count(adapter.Skipped)
		r.result.Suites = append(r.result.Suites, tally)
	}()
	setAside := []adapter.Test{}
	// A crash hides the tests after it, so one round may not show every failure.
	for round := 1; !control.Sound(); round++ {
		const mostRounds = 5
		if control.Broken != "" {
			build := adapter.Result{Test: adapter.Test{Name: s.title()}, Output: control.Broken}
			r.addFinding(model.BrokenBuild, s, build, "The code does not build"+sinceWhen(base, base != nil && base.Broken != "")+".")
			return nil, nil
		}
		goOn := round < mostRounds
		for _, failure := range control.Failing {
			old := base != nil && base.Fails(failure.Test)
			r.addFinding(model.FailingTest, s, failure, failure.String()+" fails"+sinceWhen(base, old)+".")
			if session.Fenced() && refusal.MatchString(failure.Output) {
				r.addNote("A failing test was denied permission. Under Assay, tests cannot write to installed dependencies, or add to a folder " +
					"above them. If they only make a folder of their own there, run them once yourself.")
			}
			goOn = goOn && (old || r.All) && failure.Name != ""
			setAside = append(setAside, failure.Test)
			tally.Failed++
		}
		if !goOn {
			return nil, nil
		}
		session.SetAsideFailing(control.Failing)
		var err error
		if control, err = session.Control(ctx, prove.Batch{}); err != nil {
			return nil, err
		}
	}
	if base != nil {
		r.compareTests(s, base.Report, control.Report, slices.Concat(setAside, session.Unstable(), intact))
	}
	if control.Count(adapter.Passed) == 0 {
		return nil, nil
	}
	return setAside, nil
}

// failsAlike reports whether the change adds no failure to the base's.
func failsAlike(base, head prove.Control) bool {
	return (head.Broken == "" || base.Broken != "") && !slices.ContainsFunc(head.Failing, func(r adapter.Result) bool { return !base.Fails(r.Test) })
}

func sinceWhen(base *prove.Control, alsoOnBase bool) string {
	switch {
	case base == nil:
		return ""
	case alsoOnBase:
		return ", as it does on the base"
	}
	return ", unlike on the base"
}

func (r *run) addFinding(kind string, s *suite, about adapter.Result, message string) {
	const longestDetail = 4000
	output := r.scrub(about.Output)
	detail := process.Start(output, longestDetail)
	// A compiler starts with its errors, and a build tool ends with them.
	if kind == model.BrokenBuild && len(output) > longestDetail {
		detail = process.Start(output, longestDetail/2) + "\n" + process.Start(process.LastLines(output), longestDetail/2)
	}
	finding := &model.Finding{
		ID: model.Digest(kind, s.Dir, about.Unit, about.Name), Kind: kind, File: cmp.Or(about.File, about.Unit, s.Dir), Line: about.Line,
		Mutants: []string{}, Message: message, Detail: detail,
	}
	if !slices.ContainsFunc(r.result.Findings, func(other *model.Finding) bool { return other.ID == finding.ID }) {
		r.result.Findings = append(r.result.Findings, finding)
	}
}
