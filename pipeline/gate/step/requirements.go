package step

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// requirements are what a Python project's manifests list.
type requirements struct {
	project string
	groups  map[string][]manifest.Requirement // by the name of the extra, group or file that lists them
	pins    map[string][]string

	providedBy []string
}

func (j *Job) declared() requirements { return j.read(j.project.Catalog.Python.Manifests) }

func (j *Job) read(glob string) requirements {
	all := requirements{groups: map[string][]manifest.Requirement{}, pins: map[string][]string{}, providedBy: j.project.Catalog.Python.ProvidedBy}
	for entry := range j.project.Files.Glob(j.Dir, glob) {
		if read := manifest.ReaderOf(entry.Path); read != nil {
			content, _ := os.ReadFile(filepath.Join(j.project.Root, entry.Path)) // an unreadable manifest declares nothing
			file := read(content)
			all.project, all.groups[path.Base(entry.Path)] = cmp.Or(all.project, file.Project), file.Required
			maps.Copy(all.groups, file.Optional)
			maps.Copy(all.pins, file.Pins)
		}
	}
	return all
}

// in lists the requirements of the groups that are picked.
func (all requirements) in(picks func(group string, listed []manifest.Requirement) bool) (list []manifest.Requirement) {
	for _, group := range slices.Sorted(maps.Keys(all.groups)) {
		if picks(group, all.groups[group]) {
			list = append(list, all.groups[group]...)
		}
	}
	return slices.DeleteFunc(list, func(r manifest.Requirement) bool { return r.Name == all.project })
}

func (all requirements) named(pattern catalog.Pattern) []manifest.Requirement {
	return all.in(func(group string, _ []manifest.Requirement) bool { return pattern.Matches(group) })
}

// providing lists the requirements that a module likely comes from.
func (all requirements) providing(module string) []manifest.Requirement {
	top, _, _ := strings.Cut(module, ".")
	var names []string
	for _, form := range all.providedBy {
		names = append(names, strings.ReplaceAll(form, "{name}", manifest.Normal(top)), strings.ReplaceAll(form, "{name}", manifest.Normal(module)))
	}
	return slices.DeleteFunc(all.named(".*"), func(r manifest.Requirement) bool { return !slices.Contains(names, r.Name) })
}

// beside lists the requirements that share a group with one of these, since they are installed together.
func (all requirements) beside(some []manifest.Requirement) []manifest.Requirement {
	return all.in(func(_ string, listed []manifest.Requirement) bool {
		return slices.ContainsFunc(listed, func(r manifest.Requirement) bool { return slices.Contains(some, r) })
	})
}

// arguments spells requirements for an installer, at their locked versions.
func (all requirements) arguments(list []manifest.Requirement) (words []string) {
	for _, r := range list {
		if pins := all.pins[r.Name]; len(pins) == 1 {
			r.Specifier = "==" + pins[0]
		}
		if word := strings.TrimSuffix(r.Name+r.Specifier+"; "+r.Marker, "; "); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// lacking asks the job's Python what it has, and returns a filter for the requirements that it lacks.
func (r *run) lacking(ctx context.Context) func([]manifest.Requirement) []manifest.Requirement {
	suite := model.Suite{Command: model.Command{Dir: ".", Argv: []string{r.Python.Python}}}
	// From a folder that holds no project, the interpreter is taken as it is named.
	installed, err := venv.Find(ctx, adapter.Setup{Suite: suite, Installed: r.scratch, Env: process.Unset(r.env, "VIRTUAL_ENV")})
	return func(list []manifest.Requirement) []manifest.Requirement {
		return slices.DeleteFunc(list, func(wanted manifest.Requirement) bool { return err != nil || !installed.Lacks(wanted) })
	}
}

// blameRequirements records a failure that comes with declared packages missing: those of the
// tool's own groups, those behind an import that it could not find, or the runner's plugins.
func (r *run) blameRequirements(ctx context.Context) bool {
	all := r.declared()
	suspects := all.named(r.tool.Groups)
	for _, failure := range r.step.Failures {
		if match := r.linter.Unresolved.Regexp().FindStringSubmatch(failure.Message); match != nil {
			suspects = append(suspects, all.providing(cmp.Or(match[1:]...))...)
		}
	}
	if r.Kind == catalog.Test && r.step.ExitCode == r.runner.Refusal.Code {
		suspects = slices.DeleteFunc(all.named(".*"), func(p manifest.Requirement) bool { return !r.runner.Refusal.Plugins.Matches(p.Name) })
	}
	if len(suspects) == 0 || r.Python.Source == fromPath {
		return false
	}
	lacking := r.lacking(ctx)
	// This tool has run, from wherever, and it needs no other.
	missing := slices.DeleteFunc(lacking(suspects), func(p manifest.Requirement) bool {
		return slices.ContainsFunc(r.project.Catalog.Linters, func(linter catalog.Linter) bool { return linter.Package == p.Name })
	})
	if len(missing) > 0 {
		r.step.CannotRun(r.tool.ID+" may need "+missing[0].Name+", which the project declares and the Python environment lacks",
			r.provide(all, lacking(all.beside(missing)))...)
	}
	return len(missing) > 0
}

// provide returns the commands that install these requirements, by the repository's own setup where that does.
func (r *run) provide(all requirements, needed []manifest.Requirement) []string {
	bySetup := r.bySetup(all)
	if !slices.ContainsFunc(needed, bySetup) {
		return []string{r.install(all.arguments(needed))}
	}
	packages := all.arguments(slices.DeleteFunc(needed, bySetup))
	// A setup that syncs takes out a tool that was added by hand.
	if r.ownProgram(r.tool.Package) != "" && !bySetup(manifest.Requirement{Name: r.tool.Package}) {
		packages = slices.Concat(r.packages, packages)
	}
	return []string{r.SetupCommand(), r.install(packages)}
}

var setupWord = regexp.MustCompile(`[\w.-]+`)

// bySetup tells the requirements that the job's setup installs: it names them or their group, or takes that group unasked.
func (j *Job) bySetup(all requirements) func(manifest.Requirement) bool {
	setup := j.SetupCommand()
	words := setupWord.FindAllString(setup, -1)
	installed := all.in(func(group string, _ []manifest.Requirement) bool {
		implied := func(i catalog.Implied) bool { return i.Setup.Matches(setup) && i.Groups.Matches(group) }
		return slices.Contains(words, group[strings.LastIndexByte(group, ' ')+1:]) || slices.ContainsFunc(j.project.Catalog.Python.Implied, implied)
	})
	return func(wanted manifest.Requirement) bool {
		return slices.Contains(words, wanted.Name) || slices.ContainsFunc(installed, func(r manifest.Requirement) bool { return r.Name == wanted.Name })
	}
}

// pluginFor returns the declared plugin that has a fixture and is not installed, or "".
func (r *run) pluginFor(ctx context.Context, fixture string) string {
	suspects := slices.DeleteFunc(r.declared().named(".*"), func(p manifest.Requirement) bool {
		// Most plugins name their fixtures after themselves.
		own := r.runner.Refusal.Plugins.Regexp().ReplaceAllString(p.Name, "")
		namesake := own != p.Name && strings.HasPrefix(manifest.Normal(fixture)+"-", own+"-")
		return !namesake && !r.project.Catalog.Python.Fixtures[p.Name].Matches(fixture)
	})
	if len(suspects) > 0 {
		suspects = r.lacking(ctx)(suspects)
	}
	return cmp.Or(suspects...).Name
}

// noteUninstalled warns of what the project cannot run without, and its environment lacks.
func (r *run) noteUninstalled(ctx context.Context) {
	if required := r.declared().named(r.project.Catalog.Python.Required); len(required) > 0 && !r.LacksEnvironment() {
		if missing := (manifest.File{Required: r.lacking(ctx)(required)}).Names(); len(missing) > 0 {
			const most = 3
			message := "the project declares " + strings.Join(model.Abridge(missing, most), ", ") + ", which the Python environment lacks"
			r.step.Warnings = append(r.step.Warnings, model.Failure{Class: catalog.Environment, Message: message, Command: r.SetupCommand()})
		}
	}
}

// setupFor adds to the setup what it may leave out: the optional groups that these modules come from.
func (r *run) setupFor(ctx context.Context, modules []string) []string {
	all := r.declared()
	var wanted []manifest.Requirement
	for _, module := range modules {
		wanted = append(wanted, all.providing(module)...)
	}
	bySetup := r.bySetup(all)
	if wanted = slices.DeleteFunc(wanted, bySetup); len(wanted) == 0 || r.Python.Source == fromPath {
		return []string{r.SetupCommand()}
	}
	return []string{r.SetupCommand(), r.install(all.arguments(slices.DeleteFunc(r.lacking(ctx)(all.beside(wanted)), bySetup)))}
}
