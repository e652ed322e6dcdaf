package step

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// fromPath is the source of an interpreter that belongs to no project.
const fromPath = "PATH"

func (p *Project) findPython(suite model.Suite) model.PythonChoice {
	if p.Python != "" {
		return model.PythonChoice{Python: p.Python, Source: "--python"}
	}
	suite.Argv = append(slices.Clip(suite.Argv), "python")
	if suite.Runner == "" && suite.Scope != "" {
		suite.Dir = suite.Scope
	}
	prefix, source := venv.Locate(adapter.Setup{Suite: suite, Installed: p.Root, Env: p.Env}), "project environment"
	if prefix == "" {
		prefix, source = process.Getenv(p.Env, "VIRTUAL_ENV"), "activated virtualenv"
	}
	if prefix == "" {
		return model.PythonChoice{Python: "python3", Source: fromPath}
	}
	return model.PythonChoice{Python: filepath.Join(prefix, "bin", "python"), Source: source}
}

// withPython activates the environment, and lets pytest find the plugin.
func (r *run) withPython(env []string) []string {
	if filepath.IsAbs(r.Python.Python) {
		env = process.WithList(env, "PATH", filepath.Dir(r.Python.Python), process.Getenv(env, "PATH"))
	}
	if r.runner.Starts != "" {
		env = process.WithList(env, "PYTHONPATH", process.Getenv(env, "PYTHONPATH"), r.scratch)
	}
	return env
}

// ownProgram returns where the Python environment has a program, or "".
func (j *Job) ownProgram(name string) string {
	if !filepath.IsAbs(j.Python.Python) {
		return ""
	}
	found, _ := process.LookPath(filepath.Join(filepath.Dir(j.Python.Python), name), "", nil)
	return found
}

// borrow points a linter from elsewhere on PATH at the project's packages.
func (j *Job) borrow(argv []string) []string {
	if j.linter.Borrowed == "" || j.Python.Source == fromPath || j.ownProgram(argv[0]) != "" {
		return argv
	}
	return slices.Concat(argv[:1], j.words(j.linter.Borrowed), argv[1:])
}

// blamePython records a type checker's failure that says nothing about the repository's code.
func (r *run) blamePython() bool {
	unresolved := func(f model.Failure) bool { return r.linter.Unresolved.Matches(f.Message) }
	ours := func(f model.Failure) bool { _, own := r.project.Files.Entry(f.File); return own || f.File == "" }
	switch failures := r.step.Failures; {
	case r.linter.Unresolved == "":
	case !slices.ContainsFunc(failures, ours):
		r.step.CannotRun(fmt.Sprintf("%s fails only inside installed packages, first in %s", r.tool.ID, failures[0].File), r.SetupCommand())
	case r.Python.Source == fromPath && slices.ContainsFunc(failures, unresolved):
		r.step.CannotRun("the project has no environment, so "+r.tool.ID+" cannot find its imports", r.setupWithTool()...)
	}
	return r.step.Status == model.StepNotRun
}

// ownPackages returns the path of each top-level package or module that the project itself provides.
func (j *Job) ownPackages() map[string]string {
	own := map[string]string{}
	for entry := range j.project.Files.Glob(j.Dir, j.project.Catalog.Python.Packages) {
		place := strings.TrimSuffix(entry.Path, "/__init__.py")
		if name := strings.TrimSuffix(path.Base(place), ".py"); !j.project.Rules.Ignores(name) {
			own[name] = place
		}
	}
	return own
}

// projectName reads no lockfile, since every passing run asks for it.
func (j *Job) projectName() string { return j.read(j.project.Catalog.Python.NamedIn).project }

// whyMissing says how the environment is to blame for a module that could not be imported, or "" if the code is.
func (r *run) whyMissing(module string) string {
	declared, own := r.declared(), r.ownPackages()
	top, _, _ := strings.Cut(module, ".")
	// A package that has no such submodule, or only its stubs, is not a missing dependency.
	isModule := func(p manifest.Requirement) bool {
		return strings.HasSuffix(p.Name, manifest.Normal(module)) && !r.project.Catalog.Python.Stubs.Matches(p.Name)
	}
	switch {
	case own[module] != "" || manifest.Normal(module) == declared.project:
		return "the project's own package " + module + " is not installed where the tests ran"
	case own[top] != "":
		return ""
	case r.Python.Source == fromPath:
		return "the project has no environment, and the Python on PATH lacks " + module
	case slices.ContainsFunc(declared.providing(module), isModule):
		return "the dependency " + module + " is not installed in the Python environment"
	}
	return ""
}

// otherCopy says which of the project's packages the tests took from elsewhere, or "".
// A copy with the checkout's very content, as after `pip install .`, is as good as the checkout.
func (r *run) otherCopy(loaded map[string]string) string {
	if len(loaded) == 0 {
		return ""
	}
	own := r.ownPackages()
	project := r.projectName()
	for _, name := range slices.Sorted(maps.Keys(own)) {
		// A script at the top may share its name with an installed module by chance.
		script := path.Ext(own[name]) == ".py" && manifest.Normal(name) != project
		if loaded[name] == "" || script {
			continue
		}
		if _, tracked := r.project.Files.Entry(r.relative(loaded[name])); tracked {
			continue
		}
		there := strings.TrimSuffix(loaded[name], "/__init__.py")
		for entry := range r.project.Files.All() {
			rest, inside := strings.CutPrefix(entry.Path, own[name])
			if !inside || path.Ext(entry.Path) != ".py" || rest != "" && rest[0] != '/' {
				continue
			}
			ours, _ := os.ReadFile(filepath.Join(r.Root, entry.Path))
			theirs, err := os.ReadFile(there + rest)
			if err != nil || !bytes.Equal(ours, theirs) {
				return fmt.Sprintf("the tests import %s from %s, which is another copy than the checkout's", name, there)
			}
		}
	}
	return ""
}
