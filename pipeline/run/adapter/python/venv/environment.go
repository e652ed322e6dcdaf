// Package venv lends an installed Python environment to a private copy. The
// copy gets a small virtual environment of its own, which reads the installed
// packages in place and takes the repository's own from the copy.
package venv

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// An Environment is an interpreter and what is installed for it.
type Environment struct {
	setup adapter.Setup
	owner string // the repository's folder that it serves
	// place is where it lies in the checkout, and so where each copy's own goes. It is empty if it lies outside.
	place string
	facts map[string][]string // by the names in inquiry
	// installed holds the distributions, by their normal names.
	installed map[string]distribution
	identity  string
	trees     sync.Map // of *tree, by commit
}

// A distribution is an installed package.
type distribution struct {
	version string // empty if its folder's name does not say
	info    string // its metadata's folder
}

// inquiry imports only what start-up has loaded, so it is quick and no file in the checkout can stand in for a module.
const inquiry = `
import os, site, sys
real, system, version = os.path.realpath, os.uname(), sys.version.split()[0].rstrip("+")
sites = site.getsitepackages() + [site.getusersitepackages()]
facts = {
    "program": [real(sys.executable)], "home": [getattr(sys, "_home", None) or os.path.dirname(real(sys.executable))],
    "prefix": [real(sys.prefix)], "virtual": [real(sys.prefix)] * (sys.prefix != sys.base_prefix),
    "library": [os.path.dirname(os.__file__)], "build": [repr(sys.version)],
    "path": [real(p) for p in sys.path if p], "sites": [real(p) for p in sys.path if p in sites],
    "scripts": [os.path.join(site.getuserbase(), "bin")] * bool(site.ENABLE_USER_SITE) + [os.path.dirname(sys.executable)],
    "python_full_version": [version], "python_version": ["%d.%d" % sys.version_info[:2]], "os_name": [os.name],
    "sys_platform": [sys.platform], "platform_system": [system.sysname], "platform_machine": [system.machine],
    "implementation_name": [sys.implementation.name],
    "platform_python_implementation": [{"cpython": "CPython", "pypy": "PyPy"}.get(sys.implementation.name, "")],
}
sys.stdout.buffer.write(b"".join(os.fsencode("\0%s=%s" % (k, v)) for k in facts for v in facts[k]) + b"\0")
`

// Find locates the suite's environment, and changes nothing in it.
func Find(ctx context.Context, setup adapter.Setup) (*Environment, error) {
	prefix, owner := ofProject(setup)
	e := &Environment{setup: setup, owner: cmp.Or(owner, "."), facts: map[string][]string{}, installed: map[string]distribution{}}
	if place, ok := model.From(setup.Installed, prefix); ok && place != "." && isReal(filepath.Dir(prefix)) {
		e.place = place
	}
	// The folder decides which Python a version manager picks. The suite's own may not be checked out.
	dirs := model.Upwards(setup.Suite.Dir)
	nearest := slices.IndexFunc(dirs, func(dir string) bool { return exists(filepath.Join(setup.Installed, dir)) })
	dir, program := filepath.Join(setup.Installed, dirs[max(nearest, 0)]), interpreter(setup, prefix)
	if _, err := process.LookPath(program, dir, setup.Env); err != nil {
		return nil, e.Unprepared("the tests need Python, and `" + program + "` cannot be found")
	}
	var out bytes.Buffer
	ended, err := process.Run(ctx, process.Spec{Argv: []string{program, "-B", "-c", inquiry}, Dir: dir, Env: setup.Env, Stdout: &out})
	if err != nil {
		return nil, err
	} else if !ended.OK() {
		return nil, e.Unprepared("`" + program + "` does not start: " + process.LastLines(ended.Output))
	}
	for fact := range strings.SplitSeq(out.String(), "\x00") {
		name, value, _ := strings.Cut(fact, "=")
		e.facts[name] = append(e.facts[name], value)
	}
	if version := e.fact("python_version"); !manifest.Allows(">="+Known().OldestPython, version) {
		return nil, &model.Problem{
			Cause:  fmt.Sprintf("Assay needs Python %s or later, and `%s` is %s", Known().OldestPython, program, version),
			Remedy: "Make the project's environment with a newer Python.",
		}
	}
	for _, folder := range slices.Backward(e.facts["path"]) {
		for _, info := range entriesOf(folder, isMetadata) {
			words := append(strings.Split(strings.TrimSuffix(filepath.Base(info), filepath.Ext(info)), "-"), "")
			e.installed[manifest.Normal(words[0])] = distribution{version: words[1], info: info}
		}
	}
	e.identity = e.fingerprint()
	return e, nil
}

func isReal(folder string) bool {
	resolved, _ := filepath.EvalSymlinks(folder)
	return resolved == folder
}

func isMetadata(name string) bool {
	return strings.HasSuffix(name, ".dist-info") || strings.HasSuffix(name, ".egg-info")
}

func (e *Environment) fact(name string) string { return cmp.Or(e.facts[name]...) }

// Require returns a *model.Problem unless a package can be imported.
func (e *Environment) Require(module string) error {
	for _, folder := range append([]string{filepath.Join(e.setup.Installed, e.setup.Suite.Dir)}, e.facts["path"]...) {
		if exists(filepath.Join(folder, module, "__init__.py")) {
			return nil
		}
	}
	if _, found := e.installed[module]; found {
		return nil
	}
	return e.Unprepared(module + " is not installed in " + e.Name())
}

// Name says which environment this is.
func (e *Environment) Name() string { return cmp.Or(e.place, e.fact("prefix")) }

// Unprepared is a problem that the suite's setup mends.
func (e *Environment) Unprepared(cause string) *model.Problem {
	remedy := "Install the project and what its tests need in a virtual environment at " + cmp.Or(e.place, ".venv") + ", then run Assay again."
	// The environment in use would still hide one that the setup makes.
	setup := e.setup.Suite.Setup
	inVain := func(word string) bool {
		hidden := e.fact("virtual") != "" && !strings.Contains(e.place, "."+word)
		return slices.Contains(Known().DistantMakers, word) || hidden && slices.Contains(Known().Makers, word)
	}
	if setup != "" && !slices.ContainsFunc(strings.Fields(setup), inVain) {
		remedy = "Run `" + setup + "`, then run Assay again. `assay check --isolated` does that in a disposable copy."
	}
	return &model.Problem{Cause: cause, Remedy: remedy}
}

// Folders returns the installed folders, which nothing may write to.
func (e *Environment) Folders() []string {
	folders := slices.Concat(e.facts["virtual"], e.facts["sites"])
	if e.place != "" {
		folders = append(folders, filepath.Join(e.setup.Installed, e.place)) // it may be a link
	}
	return folders
}

// Identity changes when a package comes, goes or is replaced, and not when bytecode is written.
func (e *Environment) Identity() string { return e.identity }

func (e *Environment) fingerprint() string {
	parts := slices.Concat(e.facts["program"], e.facts["build"], e.facts["path"])
	for _, site := range e.facts["sites"] {
		for _, entry := range entriesOf(site, func(name string) bool { return name != "__pycache__" }) {
			parts = append(parts, entry)
			if info, err := os.Stat(entry); err == nil && (!info.IsDir() || isMetadata(entry)) {
				parts = append(parts, model.Stamp(info, nil))
			}
		}
	}
	return model.Digest(parts...)
}

func (d distribution) read(name string) []byte {
	content, _ := os.ReadFile(filepath.Join(d.info, name))
	return content
}
