package venv

import (
	"context"
	"maps"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// Lacks reports whether a requirement holds for this interpreter, and no version of it is installed.
func (e *Environment) Lacks(r manifest.Requirement) bool {
	_, installed := e.installed[r.Name]
	return !installed && r.Applies(e.fact) && !audit{Environment: e}.hasVariantOf(r.Name)
}

// Uninstalled names what the manifests in and above the suite's folder declare, in any group, and the environment lacks.
func (e *Environment) Uninstalled(ctx context.Context, c *workspace.Copy) ([]string, error) {
	t, err := e.treeOf(ctx, c, c.Commit)
	if err != nil {
		return nil, err
	}
	var declared []manifest.Requirement
	for name, file := range t.manifests {
		if slices.Contains(model.Upwards(e.setup.Suite.Dir), manifest.Folder(name)) {
			declared = slices.Concat(declared, file.Required, slices.Concat(slices.Collect(maps.Values(file.Optional))...))
		}
	}
	return manifest.File{Required: slices.DeleteFunc(declared, func(r manifest.Requirement) bool { return !e.Lacks(r) })}.Names(), nil
}
