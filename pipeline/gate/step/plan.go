// Package step turns a Plan and the gate's rules into jobs, runs them, and reads what they found.
package step

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/ingest"
)

// A Project is a checkout, and all that is known of it before anything runs.
type Project struct {
	Root    string
	Files   *ingest.Snapshot
	Rules   *compiler.Rules
	Catalog *catalog.Catalog
	Plan    *model.Plan
	Env     []string

	Python string              // the interpreter that a flag names
	Args   map[string][]string // what flags give a step to run on

	// reading guards Files' facts and the evaluators once jobs run.
	reading    sync.Mutex
	evaluators map[string]*compiler.Evaluator
	automation map[string]string
}

// A Job is a step that has not run yet.
type Job struct {
	ID, Kind, Dir string
	// Lane names the jobs that must run one after another.
	Lane string
	// Unconfigured marks a linter that fits the code, though the repository does not ask for it.
	Unconfigured bool
	Suite        model.Suite // for a linter, only its family, directory and setup
	Python       model.PythonChoice

	project     *Project
	tool        catalog.Tool
	linter      catalog.Linter
	runner      catalog.Runner
	commands    [][]string // each runs if the one before has passed
	plain       []string   // the command as a person would run it
	targets     []string
	targetsFrom string
	given       bool     // a flag or a setting has chosen the targets
	unusable    error    // why the targets could not be worked out
	changed     string   // for a targeted command: the changed paths, one a line
	packages    []string // what to install if its program is missing
}

// Named reports whether a name picks this step: its id, or the part before a colon.
func Named(id, name string) bool {
	rest, found := strings.CutPrefix(id, name)
	return found && (rest == "" || rest[0] == ':')
}

// Jobs lists the project's steps: the linters, the repository's own commands, and the tests.
func (p *Project) Jobs() ([]*Job, error) {
	var jobs []*Job
	for _, linter := range p.Catalog.Linters {
		jobs = append(jobs, p.lintJobs(linter)...)
	}
	jobs = append(jobs, p.ownJobs(jobs)...)
	for _, suite := range p.Plan.Suites {
		jobs = append(jobs, p.testJob(suite))
	}
	taken := map[string]int{}
	for _, job := range jobs {
		if taken[job.ID]++; taken[job.ID] > 1 {
			job.ID += fmt.Sprint(":", taken[job.ID])
		}
		// A linter must not read what a build is writing.
		builds := func(suite model.Suite) bool { return suite.Family == job.Suite.Family && len(suite.Build) > 0 }
		if slices.ContainsFunc(p.Plan.Suites, builds) {
			job.Lane = "family " + job.Suite.Family
		}
		if job.Lane = cmp.Or(job.Lane, job.ID); p.scopeOf(job.Suite).ConcurrencyGroup != "" {
			job.Lane = "group " + p.scopeOf(job.Suite).ConcurrencyGroup
		}
	}
	for _, evaluator := range p.evaluators {
		if evaluator.Err != nil {
			return nil, evaluator.Err
		}
	}
	return jobs, p.Files.Err()
}

// In returns the evaluator for a directory.
func (p *Project) In(dir string) *compiler.Evaluator {
	if p.evaluators == nil {
		p.evaluators = map[string]*compiler.Evaluator{}
	}
	if p.evaluators[dir] == nil {
		p.evaluators[dir] = p.Rules.In(p.Files, dir)
	}
	return p.evaluators[dir]
}

// Dirs lists the directories that hold a project, each before those below it.
func (p *Project) Dirs() []string {
	var dirs []string
	for _, dir := range p.Plan.Dirs {
		dirs = append(dirs, dir.Dir)
	}
	for _, suite := range p.Plan.Suites {
		dirs = append(dirs, suite.Dir, suite.Scope)
	}
	slices.Sort(dirs)
	return append([]string{"."}, slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return dir == "." })...)
}

func (p *Project) newJob(name, kind string, suite model.Suite) *Job {
	job := &Job{ID: name, Kind: kind, Dir: suite.Dir, Suite: suite, project: p}
	if suite.Dir != "." {
		job.ID += ":" + suite.Dir
	}
	if suite.Family == python {
		job.Python = p.findPython(suite)
	}
	return job
}

// standIn gives a linter the setup of the tests that are nearest to it.
func (p *Project) standIn(family, dir string) model.Suite {
	suite := model.Suite{Command: model.Command{Dir: dir}, Family: family, Setup: *cmp.Or(p.Plan.SetupCommand, new(""))}
	for _, other := range p.Plan.Suites {
		if other.Family == family && model.Below(dir, other.Scope) {
			suite.Setup = other.Setup
		}
	}
	return suite
}

func (p *Project) lintJobs(linter catalog.Linter) (jobs []*Job) {
	for _, dir := range p.Dirs() {
		if !p.In(dir).Holds(linter.When) {
			continue
		}
		configured := linter.Configured.Value != "" && p.In(dir).Holds(linter.Configured)
		invoked := p.invokes(linter.Invoked, dir) || dir == "." && len(p.hooks(linter)) > 0 || p.script(linter, dir) != nil
		covered := !linter.Each && slices.ContainsFunc(jobs, func(above *Job) bool { return !above.Unconfigured && model.Below(dir, above.Dir) })
		asked := configured || invoked && !covered
		if linter.OnlyIfInvoked {
			asked = configured && invoked
		}
		if !asked && len(jobs) > 0 && !linter.Each {
			continue
		}
		job := p.newJob(linter.ID, linter.Class, p.standIn(linter.Family, dir))
		job.tool, job.linter, job.Unconfigured = linter.Tool, linter, !asked
		job.aim()
		jobs = append(jobs, job)
	}
	return jobs
}

// invokes reports whether the CI files or task files, of the root or of dir, match.
func (p *Project) invokes(pattern catalog.Pattern, dir string) bool {
	if p.automation == nil {
		p.automation = map[string]string{}
	}
	return pattern != "" && slices.ContainsFunc([]string{".", dir}, func(dir string) bool {
		if _, read := p.automation[dir]; !read {
			var text strings.Builder
			for entry := range p.Files.Glob(dir, p.Catalog.Automation) {
				for line := range strings.Lines(p.Files.Fact(entry.Path, extract.Text).Text + "\n") {
					if !strings.HasPrefix(strings.TrimSpace(line), "#") {
						text.WriteString(line)
					}
				}
			}
			p.automation[dir] = text.String()
		}
		return pattern.Matches(p.automation[dir])
	})
}

// ownJobs are the steps that the settings add, and the linters in the test commands that no rule covers.
func (p *Project) ownJobs(known []*Job) (jobs []*Job) {
	add := func(name string, suite model.Suite) {
		job := p.newJob(name, catalog.Lint, suite)
		job.commands, job.plain = [][]string{suite.Argv}, suite.Argv
		jobs = append(jobs, job)
	}
	own := p.Plan.Settings.Gate.Steps
	for _, id := range slices.Sorted(maps.Keys(own)) {
		suite := p.standIn("", ".")
		suite.Argv = own[id]
		add(id, suite)
	}
	for _, tests := range p.Plan.Suites {
		for _, linter := range tests.Linters {
			same := func(job *Job) bool {
				start := strings.Fields(job.linter.Run)
				if len(start) == 0 {
					return job.Dir == linter.Dir && slices.Equal(job.plain, linter.Argv)
				}
				verbs := len(start) > 1 && !strings.HasPrefix(start[1], "-")
				return !job.Unconfigured && job.Dir == linter.Dir && start[0] == linter.Argv[0] && (!verbs || slices.Contains(linter.Argv, start[1]))
			}
			if !slices.ContainsFunc(slices.Concat(known, jobs), same) && !p.Catalog.Rewrites.Matches(shell.Join(linter.Argv)) {
				add("lint:"+path.Base(linter.Argv[0]), model.Suite{Command: linter, Family: tests.Family, Setup: tests.Setup})
			}
		}
	}
	return jobs
}

// words splits a rule's command, and puts the job's interpreter in it.
func (j *Job) words(template string) []string {
	words := strings.Fields(template)
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "{python}", j.Python.Python)
	}
	return words
}

// Fixer returns the job that applies this linter's own fixes, to these files or to all
// of its targets. It is nil if the linter has none.
func (j *Job) Fixer(files ...string) *Job {
	if j.linter.Fix == "" {
		return nil
	}
	fixer, fix := *j, strings.ReplaceAll(j.linter.Fix, "{verb}", cmp.Or(j.linter.FixVerbs[j.verb()], j.verb()))
	fixer.ID = cmp.Or(j.linter.FixID, j.linter.ID+"_fix") + strings.TrimPrefix(j.ID, j.linter.ID)
	fixer.Kind, fixer.linter.Lists, fixer.plain = KindFix, false, j.words(fix)
	targets := j.targets
	if len(files) > 0 {
		targets = j.options()
		for _, file := range files {
			targets = append(targets, j.local(file))
		}
	}
	if j.linter.TakesVerb && len(files) == 0 && len(targets) > 0 {
		targets = targets[1:]
	}
	if !j.linter.FixesAll {
		fixer.plain = append(fixer.plain, targets...)
	}
	fixer.commands = [][]string{fixer.plain}
	return &fixer
}

// verb is the first of the targets, for a linter that takes one.
func (j *Job) verb() string { return cmp.Or(j.targets...) }

// KindFix is the kind of a step that edits files.
const KindFix = "fix"
