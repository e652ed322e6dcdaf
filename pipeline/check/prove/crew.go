// Package prove runs a suite against mutants and decides what each run proves.
// It is the one place that schedules, selects and confirms, for every runner.
package prove

import (
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A Crew is the workers of one check, each with a private copy. Its sessions take turns with them.
type Crew struct {
	dirs home.Dirs
	repo *source.Repo
	jobs int // zero leaves it to each suite

	hiring  sync.Mutex
	workers []*worker
}

// NewCrew allows up to jobs workers, or as many as keep the cores busy if jobs is zero.
func NewCrew(dirs home.Dirs, repo *source.Repo, jobs int) *Crew {
	return &Crew{dirs: dirs, repo: repo, jobs: jobs}
}

// hire returns n workers, and claims a copy for each that is new.
func (c *Crew) hire(n int) ([]*worker, error) {
	c.hiring.Lock()
	defer c.hiring.Unlock()
	for len(c.workers) < n {
		claimed, err := workspace.Claim(c.dirs, c.repo)
		if err != nil {
			return nil, err
		}
		c.workers = append(c.workers, &worker{copy: claimed})
	}
	return c.workers[:n], nil
}

// Dismiss gives the copies back.
func (c *Crew) Dismiss() (err error) {
	for _, w := range c.workers {
		err = errors.Join(err, w.copy.Release())
	}
	c.workers = nil
	return err
}

// confine lets a copy's processes write to temp folders, devices and caches, but
// not to the checkout, a borrowed environment or what a person keeps with Assay.
func (c *Crew) confine(w *worker, caches, borrowed []string) bool {
	shared := []string{os.TempDir(), "/tmp", "/var/tmp", "/dev", "/run", "/proc"}
	if userCache, err := os.UserCacheDir(); err == nil {
		caches = append([]string{userCache}, caches...)
	}
	for _, folder := range caches {
		// A fence can name only what exists.
		if filepath.IsAbs(folder) && os.MkdirAll(folder, 0o755) == nil {
			shared = append(shared, folder)
		}
	}
	return w.copy.Confine(shared, append([]string{c.repo.Root, c.repo.CommonDir, c.dirs.Config, c.dirs.State}, borrowed...))
}
