package step

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// The families whose environments Go has to find.
const (
	python     = "python"
	javascript = "js"
)

func (j *Job) family() catalog.Family { return j.project.Catalog.Families[j.Suite.Family] }

// cannotStart records that the targets are unknown, or that the node_modules are not those that the package asks for.
func (r *run) cannotStart(ctx context.Context) bool {
	if r.unusable != nil {
		r.step.CannotRun(r.unusable.Error())
		return true
	} else if r.Suite.Family != javascript {
		return false
	}
	suite := r.Suite
	if suite.Runner == "" {
		suite.Dir = cmp.Or(suite.Scope, suite.Dir)
	}
	install, err := modules.Find(ctx, r.project.Root)
	if err == nil {
		err = install.Verify(r.project.Root, suite)
	}
	problem, unmet := errors.AsType[*model.Problem](err)
	if unmet {
		r.step.CannotRun(problem.Cause, r.SetupCommand())
	}
	return unmet
}

// Inspect says whether the job could run in the checkout. It runs only the probes that write nothing.
func (j *Job) Inspect(ctx context.Context) (*model.Step, error) {
	const patience = time.Minute
	r := &run{Job: *j, Site: j.project.Checkout(patience), step: model.NewStep(j.ID, j.Kind, j.Dir), started: time.Now()}
	r.env = r.environment()
	if r.cannotStart(ctx) {
		return r.step, nil
	}
	if program := r.missingProgram(model.Command{Dir: j.Dir, Argv: j.plain}); program != "" {
		r.lacks(program)
		return r.step, nil
	}
	if r.Suite.Family == python && r.Kind == catalog.Test {
		r.noteUninstalled(ctx)
	}
	return r.step, r.ask(ctx, slices.DeleteFunc(r.probes(), func(probe catalog.Probe) bool { return !probe.Passive }))
}

// LacksEnvironment reports whether the job would run in a Python that belongs to no project.
func (j *Job) LacksEnvironment() bool { return j.Python.Source == fromPath }

// missingProgram also looks into shell text, for the toolchains that it is sure to call.
func (r *run) missingProgram(command model.Command) string {
	programs := command.Argv[:1:1]
	calls, _ := shell.Read(text(command.Argv), shell.Setting{}) // what cannot be read is left for the shell to refuse
	for _, call := range calls {
		if len(call.Argv) == 0 || call.Conditional {
			continue
		}
		if tool := r.project.Rules.Tool(call.Argv[0]); tool != nil && tool.Family != "" && !tool.Project {
			programs = append(programs, call.Argv[0])
		}
	}
	for _, program := range programs {
		if _, err := process.LookPath(program, filepath.Join(r.Root, command.Dir), r.env); err != nil {
			return program
		}
	}
	return ""
}

// lacks records a missing program, with what installs it.
func (r *run) lacks(program string) {
	problem := "`" + path.Base(program) + "` is not installed"
	switch {
	case r.linter.Setup != "":
		r.step.CannotRun(problem, r.linter.Setup)
	case r.tool.Package != "" && program != r.Python.Python:
		r.step.CannotRun(problem, r.setupWithTool()...)
	default:
		r.step.CannotRun(problem+"; install it, or add its folder to PATH", r.SetupCommand())
	}
}

// SetupCommand is the repository's own command for installing what the job needs.
func (j *Job) SetupCommand() string {
	family := j.family()
	if j.Suite.Setup != "" && !family.ForeignSetup.Matches(j.Suite.Setup) {
		return j.Suite.Setup
	}
	return j.choose(family.Setup, nil)
}

// setupWithTool adds the job's own tool, which a repository often leaves to pre-commit, and the groups that are named for it.
func (j *Job) setupWithTool() []string {
	if j.Suite.Family != python {
		return []string{j.SetupCommand(), j.install(j.packages)}
	}
	all, packages := j.declared(), j.packages
	ownGroups := slices.DeleteFunc(all.named(j.tool.Groups), func(r manifest.Requirement) bool { return r.Name == j.tool.Package })
	bySetup := j.bySetup(all)
	if bySetup(manifest.Requirement{Name: j.tool.Package}) {
		packages = packages[1:]
	} else if j.Python.Source != fromPath {
		return []string{j.install(slices.Concat(packages, all.arguments(ownGroups)))}
	}
	return []string{j.SetupCommand(), j.install(slices.Concat(packages, all.arguments(slices.DeleteFunc(ownGroups, bySetup))))}
}

// install spells the command that adds packages to the job's environment, or to the one that its setup makes.
func (j *Job) install(packages []string) string {
	if len(packages) == 0 {
		return ""
	}
	given := map[string]string{"packages": shell.Join(packages), "python": j.project.Catalog.Python.Made}
	if j.Suite.Family == python && j.Python.Source != fromPath {
		given["python"] = j.shown([]string{j.Python.Python})
	}
	return j.choose(j.family().Install, given)
}

func (j *Job) choose(choices []catalog.Choice, given map[string]string) string {
	j.project.reading.Lock()
	defer j.project.reading.Unlock()
	evaluator := j.project.In(j.Dir)
	for _, choice := range choices {
		if evaluator.Holds(choice.When) {
			return inDir(j.Dir, evaluator.Fill(choice.Run, given))
		}
	}
	return ""
}

// blameEnvironment turns a failure into NOT_RUN if a probe shows that the step could not have
// passed here. Once a test has failed by name, the environment is good enough, and nothing is asked.
func (r *run) blameEnvironment(ctx context.Context, ended ending) error {
	if r.step.Status != model.StepFailed || ended.Exceeded != "" || r.step.Tests != nil && r.step.Tests.Failed > 0 {
		return nil
	}
	rejected := r.rejected(ended.log)
	// A missing plugin can explain an option, but not a path.
	isPath := rejected != "" && !strings.HasPrefix(rejected, "-")
	if r.Suite.Family == python && !isPath && (r.blameRequirements(ctx) || r.Kind != catalog.Test && r.blamePython()) {
		return nil
	} else if rejected != "" {
		r.step.CannotRun(r.tool.ID + " cannot use " + shell.Quote(rejected) + "; correct its arguments (" + r.targetsFrom + ")")
		return nil
	}
	if offline := r.runner.Offline; r.offline && offline.Says.Matches(ended.log) {
		r.wantsNetwork = true
		return r.ask(ctx, offline.Probes)
	}
	return r.ask(ctx, r.probes())
}

// rejected returns the word of a flag or a setting that the tool has refused, or "".
func (r *run) rejected(log string) string {
	if match := r.tool.Rejects.Regexp().FindStringSubmatch(log); r.given && match != nil {
		named := cmp.Or(match[1:]...)
		if i := slices.IndexFunc(r.targets, func(word string) bool { return r.relative(word) == r.relative(named) }); i >= 0 {
			return r.targets[i]
		}
	}
	return ""
}

func (j *Job) probes() []catalog.Probe {
	if j.Kind == catalog.Format { // a formatter needs no dependency
		return slices.Clone(j.tool.Probes)
	}
	return slices.Concat(j.tool.Probes, j.family().Probes)
}

func (r *run) ask(ctx context.Context, probes []catalog.Probe) error {
	fill := strings.NewReplacer("{python}", shell.Quote(r.Python.Python), "{program}", shell.Quote(r.plain[0]), "{options}", shell.Join(r.options()))
	for _, probe := range probes {
		argv, err := shell.Split(fill.Replace(probe.Run))
		if err != nil {
			return err
		}
		answer, err := r.execute(ctx, model.Command{Dir: r.Dir, Argv: argv})
		if err != nil {
			return err
		}
		if answer.ExitCode <= 0 || probe.Says != "" && !probe.Says.Matches(answer.log) {
			continue
		}
		if probe.Setup != "" || r.tool.Package == "" {
			r.step.CannotRun(probe.Problem, cmp.Or(probe.Setup, r.SetupCommand()))
		} else {
			r.step.CannotRun(probe.Problem, append([]string{r.SetupCommand()}, r.setupWithTool()...)...)
		}
		break
	}
	return nil
}
