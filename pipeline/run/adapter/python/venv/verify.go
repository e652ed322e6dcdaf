package venv

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// Verify returns a *model.Problem if the copy asks for other dependencies than
// the installed ones. What a project cannot run without always counts. Since
// people install only some groups, and not always from the lockfile, the rest
// counts only where the environment is seen to follow it.
func (e *Environment) Verify(ctx context.Context, c *workspace.Copy) error {
	head, err := e.treeOf(ctx, c, c.Commit)
	if err != nil {
		return err
	}
	base, err := e.treeOf(ctx, c, e.setup.Base)
	if err != nil {
		return err
	}
	a := audit{Environment: e, exempt: slices.Collect(maps.Keys(head.projects))}
	for _, file := range head.manifests {
		a.exempt = append(a.exempt, file.Overridden...)
	}
	dirs := model.Upwards(e.setup.Suite.Dir)
	dirs = dirs[:slices.Index(dirs, e.owner)+1]
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(head.manifests)) {
		now, before := head.manifests[name], base.manifests[name]
		_, installed := e.installed[now.Project]
		if !installed && !slices.Contains(dirs, manifest.Folder(name)) {
			continue
		}
		var found []string
		if installed || head.governs(name, dirs) || a.follows(before.Required) {
			found = a.unmet(now.Required)
		}
		for _, group := range slices.Sorted(maps.Keys(now.Optional)) {
			if a.follows(before.Optional[group]) {
				found = append(found, a.unmet(now.Optional[group])...)
			}
		}
		for _, difference := range append(found, a.unpinned(now, before)...) {
			differences = append(differences, name+" asks for "+difference)
		}
	}
	if differences = slices.Compact(differences); len(differences) == 0 {
		return nil
	}
	const most = 3
	differences = model.Abridge(differences, most)
	return e.Unprepared(fmt.Sprintf("the dependencies of %.7s differ from those installed in %s: %s", c.Commit, e.Name(), strings.Join(differences, "; ")))
}

// governs reports whether a manifest is the nearest that says what the suite's code needs.
func (t *tree) governs(name string, dirs []string) bool {
	for _, dir := range dirs {
		for _, candidate := range manifest.Governing {
			if file := t.manifests[path.Join(dir, candidate)]; file.Project != "" || len(file.Required) > 0 {
				return path.Join(dir, candidate) == name
			}
		}
	}
	return false
}

type audit struct {
	*Environment
	exempt []string // the repository's own projects, and packages whose declared range it overrides
}

func (a audit) counts(r manifest.Requirement) bool {
	return !slices.Contains(a.exempt, r.Name) && r.Applies(a.fact)
}

func (a audit) follows(list []manifest.Requirement) bool {
	return slices.ContainsFunc(list, a.counts) && len(a.unmet(list)) == 0
}

func (a audit) unmet(list []manifest.Requirement) (differences []string) {
	for _, r := range list {
		switch have, installed := a.installed[r.Name]; {
		case !a.counts(r):
		case !installed && !a.hasVariantOf(r.Name):
			differences = append(differences, r.Name+r.Specifier+", which is missing")
		case installed && !manifest.Allows(r.Specifier, have.version) && have.origin().URL == "":
			differences = append(differences, r.Name+r.Specifier+", not "+have.version)
		}
	}
	return differences
}

// hasVariantOf knows the builds that are published under a longer name.
func (a audit) hasVariantOf(name string) bool {
	return slices.ContainsFunc(Known().Variants, func(ending string) bool {
		return a.installed[name+ending].info != ""
	})
}

// unpinned looks only at what is installed: a lockfile also lists other platforms' and groups' packages.
func (a audit) unpinned(now, before manifest.File) (differences []string) {
	for _, name := range slices.Sorted(maps.Keys(now.Pins)) {
		have, installed := a.installed[name]
		fits := func(pin string) bool { return manifest.Allows("=="+pin, have.version) }
		seeded := slices.Contains(Known().Seeded, name)
		if !installed || seeded || slices.Contains(a.exempt, name) || slices.ContainsFunc(now.Pins[name], fits) || have.origin().URL != "" {
			continue
		}
		installer, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(string(have.read("INSTALLER")))), " ")
		if installer != "" && installer == now.Installer || slices.ContainsFunc(before.Pins[name], fits) {
			differences = append(differences, name+" "+cmp.Or(now.Pins[name]...)+", not "+have.version)
		}
	}
	return differences
}

// Absent returns a *model.Problem if a module that the tests could not import is a declared dependency that is not installed.
func (e *Environment) Absent(ctx context.Context, c *workspace.Copy, module string) error {
	t, err := e.treeOf(ctx, c, c.Commit)
	if err != nil {
		return err
	}
	var providers []string
	for _, form := range Known().ProvidedBy {
		providers = append(providers, strings.ReplaceAll(form, "{name}", manifest.Normal(module)))
	}
	for _, file := range slices.Sorted(maps.Keys(t.manifests)) {
		for _, name := range t.manifests[file].Names() {
			_, installed := e.installed[name]
			if !installed && slices.Contains(providers, name) {
				return e.Unprepared(fmt.Sprintf("the tests import %s, which %s lists and %s lacks", name, file, e.Name()))
			}
		}
	}
	return nil
}
