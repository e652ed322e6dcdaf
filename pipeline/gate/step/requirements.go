package step

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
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
			r.install(all.arguments(lacking(all.beside(missing)))))
	}
	return len(missing) > 0
}

// setupFor adds to the setup what it may leave out: the optional groups that these modules come from.
func (r *run) setupFor(ctx context.Context, modules []string) []string {
	all := r.declared()
	var wanted []manifest.Requirement
	for _, module := range modules {
		wanted = append(wanted, all.providing(module)...)
	}
	required := all.named(r.project.Catalog.Python.Required)
	if wanted = slices.DeleteFunc(wanted, func(p manifest.Requirement) bool { return slices.Contains(required, p) }); len(wanted) == 0 || r.Python.Source == fromPath {
		return []string{r.SetupCommand()}
	}
	return []string{r.SetupCommand(), r.install(all.arguments(r.lacking(ctx)(all.beside(wanted))))}
}
