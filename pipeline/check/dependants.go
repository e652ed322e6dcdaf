package check

import (
	"context"
	"path"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter/known"
)

// A packageGraph holds, for each kind of manifest, the repo's packages by their folders.
type packageGraph map[string]map[string]manifest

type manifest struct {
	name  string
	needs []string
}

// readPackages reads the manifests, where there is more than one suite to choose from.
func (r *run) readPackages(ctx context.Context) (packageGraph, error) {
	if len(r.plan.Suites) <= 1 {
		return nil, nil
	}
	readers := map[string]func([]byte) (string, []string){}
	for _, s := range r.plan.Suites {
		if kind := known.Adapters[s.Runner]; kind.Manifest != "" {
			readers[kind.Manifest] = kind.ReadManifest
		}
	}
	entries, err := r.repo.List(ctx, r.result.Head)
	if err != nil {
		return nil, err
	}
	blobs, err := r.repo.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	graph := packageGraph{}
	for _, entry := range entries {
		name := path.Base(entry.Path)
		if readers[name] == nil || !entry.Mode.Regular() {
			continue
		}
		if content, err := blobs.Read(entry.Blob, largestSource); err == nil {
			var m manifest
			m.name, m.needs = readers[name](content)
			if graph[name] == nil {
				graph[name] = map[string]manifest{}
			}
			graph[name][path.Dir(entry.Path)] = m
		}
	}
	return graph, blobs.Close()
}

// uses reports whether the suite's package needs the one that holds file, directly or not.
func (g packageGraph) uses(s model.Suite, file string) bool {
	packages := g[known.Adapters[s.Runner].Manifest]
	owner := func(dir string) manifest {
		for _, dir := range model.Upwards(dir) {
			if found, ok := packages[dir]; ok {
				return found
			}
		}
		return manifest{}
	}
	wanted := owner(path.Dir(file)).name
	needed := map[string]bool{}
	for pending := slices.Clone(owner(s.Dir).needs); len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !needed[name] {
			needed[name] = true
			for _, other := range packages {
				if other.name == name {
					pending = append(pending, other.needs...)
				}
			}
		}
	}
	return wanted != "" && needed[wanted]
}
