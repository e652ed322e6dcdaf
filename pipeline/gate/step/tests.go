package step

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
)

// testJob runs a suite's own command, with what makes its runner report.
func (p *Project) testJob(suite model.Suite) *Job {
	runner := p.runnerOf(suite)
	name := cmp.Or(runner.Step, strings.TrimSuffix("tests:"+suite.Family, ":"))
	job := p.newJob(name, catalog.Test, suite)
	if suite.Runner == "" && suite.Scope != "." {
		job.ID = name + ":" + suite.Scope
	}
	job.tool, job.runner, job.packages = runner.Tool, runner, []string{runner.Package}
	job.Lane, job.targetsFrom = "scope "+suite.Family+" "+suite.Scope, suite.Source

	start, args := job.start()
	if given, from := p.given(job.ID, suite.Dir); from != "" {
		args, job.targetsFrom, job.given = given, from, true
		if runner.After != "" && !slices.Contains(args, runner.After) {
			args = slices.Concat([]string{runner.After}, args)
		}
	} else if len(args) == 0 {
		args = job.words(runner.Targets)
	}
	args = job.withoutDropped(args)
	job.plain, job.targets = slices.Concat(start, args), args

	at := len(args)
	if i := slices.Index(args, "--"); i >= 0 {
		at = i
	}
	if i := slices.Index(args, runner.After); runner.After != "" && i >= 0 {
		at = i + 1
	}
	if runner.Observes != "" && start[0] == job.Python.Python && len(args) > 0 && (args[0] == "-m" || path.Ext(args[0]) == ".py") {
		start = job.words(runner.Observes)
	}
	job.commands = [][]string{slices.Concat(suite.Meter, start, args[:at], job.words(runner.Adds), args[at:])}
	return job
}

func (p *Project) runnerOf(suite model.Suite) catalog.Runner {
	if report := suite.Report; report != nil {
		return catalog.Runner{Report: catalog.Report{Format: report.Format, Path: report.Path}}
	}
	for _, runner := range p.Catalog.Runners {
		matches := runner.Command.Matches(text(suite.Argv))
		if runner.ID == suite.Runner && (matches || runner.Command == "") || suite.Runner == "" && matches {
			return runner
		}
	}
	return catalog.Runner{}
}

// start splits the suite's command after its program, which for Python is the chosen interpreter.
func (j *Job) start() (start, args []string) {
	argv := j.Suite.Argv
	named := slices.IndexFunc(argv, func(word string) bool { return j.runner.Program.Matches(path.Base(word)) })
	interpreted := j.Suite.Family == python && venv.IsInterpreter(argv[0])
	switch {
	case j.runner.Launched:
		return slices.Concat(j.Suite.Launcher, argv[:1]), argv[1:]
	case j.runner.Bins != "" && j.isInstalledIn(j.runner.Bins):
		return []string{path.Join(j.runner.Bins, argv[0])}, argv[1:]
	case named == 0:
		return j.words(j.runner.Starts), argv[1:]
	case named > 0 && interpreted:
		return slices.Concat([]string{j.Python.Python}, argv[1:named+1]), argv[named+1:]
	case interpreted:
		return []string{j.Python.Python}, argv[1:]
	case j.Suite.Family == python && path.Ext(argv[0]) == ".py":
		return []string{j.Python.Python}, argv
	}
	return argv[:1], argv[1:]
}

func (j *Job) isInstalledIn(folder string) bool {
	_, err := os.Stat(filepath.Join(j.project.Root, j.Dir, folder, j.Suite.Argv[0]))
	return err == nil
}

func (j *Job) withoutDropped(args []string) (kept []string) {
	for i := 0; i < len(args); i++ {
		switch option, _, joined := strings.Cut(args[i], "="); {
		case j.tool.DropValued.Matches(option) && !joined:
			i++
		case !j.tool.DropValued.Matches(option) && !j.tool.Drop.Matches(args[i]):
			kept = append(kept, args[i])
		}
	}
	return kept
}

// options returns the job's arguments, less its verb and the paths that pick what to check.
func (j *Job) options() (kept []string) {
	for i, word := range j.targets {
		file, _, _ := strings.Cut(word, "::")
		isPath := strings.Contains(word, "...") || strings.Contains(word, "*") || j.project.Files.Exists(path.Join(j.Dir, file))
		isVerb := j.runner.Verbs.Matches(word) || i == 0 && (j.Kind == catalog.Test || j.linter.TakesVerb)
		isValue := i > 0 && (j.runner.Valued.Matches(j.targets[i-1]) || j.project.Catalog.Valued.Matches(j.targets[i-1]))
		if word == "--" {
			break
		} else if isValue || strings.HasPrefix(word, "-") || !isPath && !isVerb {
			kept = append(kept, word)
		}
	}
	return kept
}
