package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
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
	if !r.All && (!control.Sound() || r.mayHaveLostTests(s, control)) {
		var err error
		// Whatever becomes of the base, a failure that has been seen is reported.
		if base, err = r.baseControl(ctx, s); err != nil && control.Sound() {
			return nil, err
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
					"above them, which may be your home. If they only make a folder of their own there, run them once yourself.")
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
		r.compareTests(s, base.Report, control.Report, slices.Concat(setAside, session.Unstable()))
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

// mayHaveLostTests reports whether the change could have removed or silenced a
// test. Only then is the base worth a run of its own.
func (r *run) mayHaveLostTests(s *suite, control prove.Control) bool {
	skips := control.Count(adapter.Skipped) > 0
	for f := range s.files {
		// A new file that holds no test of its own is there to steer the others.
		steers := f.isTest && !slices.ContainsFunc(control.Results, func(result adapter.Result) bool { return cmp.Or(result.File, result.Unit) == f.Path() })
		maySkip := f.isTest || bytes.Contains(bytes.ToLower(r.sources[f.Path()].Content), []byte("skip"))
		if r.editsTests(f) || f.language == nil || steers || skips && maySkip {
			return r.Finding == "" || r.aboutTests
		}
	}
	return false
}

func (r *run) editsTests(f *file) bool {
	oldLanguage, _ := r.languages.Of(f.Old.Path)
	return f.changesTests || oldLanguage != nil && oldLanguage.IsTest(f.Old.Path)
}

// baseControl runs the suite on the base. It returns nil, and leaves a note, if that cannot be done.
func (r *run) baseControl(ctx context.Context, s *suite) (*prove.Control, error) {
	if !r.exists(ctx, r.result.Base, s.Dir) {
		return nil, nil
	}
	r.Progress.Step("Running the same tests on the base")
	runner, err := s.runner, error(nil)
	if r.Isolated {
		runner, err = r.open(ctx, s, r.result.Base)
	}
	var control prove.Control
	if err == nil {
		control, err = r.session(ctx, s, runner, r.result.Base).Baseline(ctx)
	}
	if problem, ok := errors.AsType[*model.Problem](err); ok {
		r.noteNoBase(s, problem.Cause)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if control.Broken != "" {
		r.noteNoBase(s, "it does not build")
	}
	return &control, nil
}

// noteNoBase makes a finding of each edit to the tests, since one may have removed some.
func (r *run) noteNoBase(s *suite, why string) {
	r.addNote(fmt.Sprintf("The tests could not run on the base, so removed or newly skipped ones were not looked for: %s.", why))
	for _, f := range r.files {
		if s.files[f] && r.editsTests(f) {
			r.addFinding(model.Unchecked, s, adapter.Result{Test: adapter.Test{Unit: f.Path(), Name: f.New.Blob}},
				"Nothing shows that this edit keeps every test, since the base's could not run.")
		}
	}
}

func (r *run) exists(ctx context.Context, commit, dir string) bool {
	_, err := r.repo.Git(ctx, "cat-file", "-e", commit+":"+strings.TrimPrefix(path.Clean("/"+dir), "/"))
	return err == nil
}

// compareTests reports the tests that passed on the base and no longer run.
func (r *run) compareTests(s *suite, base, head adapter.Report, excused []adapter.Test) {
	function := func(result adapter.Result) adapter.Test {
		return adapter.Test{Unit: result.Unit, Name: cmp.Or(result.Function, result.Name)}
	}
	statuses := func(report adapter.Report) map[adapter.Test]adapter.Status {
		found := map[adapter.Test]adapter.Status{}
		for _, result := range report.Results {
			if found[function(result)] != adapter.Passed {
				found[function(result)] = result.Status
			}
		}
		return found
	}
	before, after := statuses(base), statuses(head)
	arrived := map[string]int{} // by name: a test that moved to another file is not lost
	for test := range after {
		if before[test] == "" {
			arrived[test.Name]++
		}
	}
	for _, result := range base.Results {
		test := function(result)
		if before[test] != adapter.Passed || result.Among(excused) {
			continue
		}
		delete(before, test)
		// Its line on the base would mislead.
		switch lost := (adapter.Result{Test: test, File: result.File}); {
		case after[test] == adapter.Skipped:
			r.addFinding(model.SkippedTest, s, lost, test.String()+" passed on the base and is now skipped.")
		case after[test] != "":
		case arrived[test.Name] > 0:
			arrived[test.Name]--
		default:
			r.addFinding(model.RemovedTest, s, lost, test.String()+" passed on the base and no longer runs.")
		}
	}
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
