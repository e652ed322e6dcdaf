package venv

import (
	"context"
	"errors"
	"path"
	"strings"

	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A tree is what one commit holds of Python.
type tree struct {
	sources   []string
	manifests map[string]manifest.File // by path
	projects  map[string]string        // each one's folder, by its normal name
}

const largestManifest = 32 << 20

func (e *Environment) treeOf(ctx context.Context, c *workspace.Copy, commit string) (*tree, error) {
	t := &tree{manifests: map[string]manifest.File{}, projects: map[string]string{}}
	if known, found := e.trees.Load(commit); found {
		return known.(*tree), nil
	} else if commit == "" {
		return t, nil
	}
	repo, err := source.Open(ctx, c.Root)
	if err != nil {
		return nil, err
	}
	entries, err := repo.List(ctx, commit)
	if err != nil {
		return nil, err
	}
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Path, ".py") {
			t.sources = append(t.sources, entry.Path)
		}
		read := manifest.ReaderOf(entry.Path)
		if read == nil || !entry.Mode.Regular() || Known().Samples.MatchString(strings.TrimPrefix(entry.Path, e.setup.Suite.Dir+"/")) {
			continue
		}
		content, err := blobs.Read(entry.Blob, largestManifest)
		if err != nil && !errors.Is(err, source.ErrTooLarge) {
			return nil, errors.Join(err, blobs.Close())
		}
		if t.manifests[entry.Path] = read(content); t.manifests[entry.Path].Project != "" {
			t.projects[t.manifests[entry.Path].Project] = path.Dir(entry.Path)
		}
	}
	e.trees.Store(commit, t)
	return t, blobs.Close()
}
