// Package saved keeps what checks have observed: finished results, and the
// progress of unfinished ones.
package saved

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

const (
	resultFormat = 1
	keptResults  = 50 // for each repo
)

// A Result is a check's observations. It holds no verdict: the policy judges anew each time.
type Result struct {
	Format int          `json:"format"`
	Check  *model.Check `json:"check"`
	Tree   string       `json:"tree"` // the head's
	// Reusable is false where another run might see more: the budget ran out, or something failed.
	Reusable bool `json:"reusable"`
	// Untracked lists the checkout's untracked paths that the tests used, and Stamp is theirs.
	Untracked []string `json:"untracked"`
	Stamp     string   `json:"stamp"`
	Request   Request  `json:"request"`
}

// A Request is what a later check must be told to reach the same code.
type Request struct {
	Target   string   `json:"target"` // empty for the default one
	All      bool     `json:"all"`
	Paths    []string `json:"paths"` // from the repo's root
	Isolated bool     `json:"isolated"`
}

// A Shelf holds one repo's saved work.
type Shelf struct {
	results, progress string
}

// Open returns the repo's shelf. Results are state, and progress is cache.
func Open(dirs home.Dirs, repo *source.Repo) Shelf {
	return Shelf{filepath.Join(dirs.State, "results", repo.ID()), filepath.Join(dirs.Cache, "progress", repo.ID())}
}

// Load returns the result with this key, unless there is none that can be read.
func (s Shelf) Load(key string) (Result, bool) {
	var result Result
	data, err := os.ReadFile(filepath.Join(s.results, key+".json"))
	return result, err == nil && unseal(data, &result) && result.Format == resultFormat && result.Check != nil
}

// Save stores a result, and lets the repo's oldest ones go.
func (s Shelf) Save(key string, result Result) error {
	result.Format = resultFormat
	data, err := seal(result)
	if err != nil {
		return err
	}
	if err := home.WriteFile(filepath.Join(s.results, key+".json"), data); err != nil {
		return err
	}
	keepNewest(s.results, keptResults)
	return nil
}

// Touch makes a result the newest.
func (s Shelf) Touch(key string) {
	_ = os.Chtimes(filepath.Join(s.results, key+".json"), time.Time{}, time.Now())
}

// Newest yields the results, the latest used first.
func (s Shelf) Newest() iter.Seq[Result] {
	return func(yield func(Result) bool) {
		for _, entry := range newestFirst(s.results) {
			result, ok := s.Load(strings.TrimSuffix(entry.Name(), ".json"))
			if ok && !yield(result) {
				return
			}
		}
	}
}

func keepNewest(folder string, n int) {
	entries := newestFirst(folder)
	for _, entry := range entries[min(n, len(entries)):] {
		_ = os.Remove(filepath.Join(folder, entry.Name()))
	}
}

func newestFirst(folder string) []fs.DirEntry {
	entries, _ := os.ReadDir(folder)
	modified := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			modified[entry.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return modified[b.Name()].Compare(modified[a.Name()]) })
	return entries
}

// Stamp changes whenever a file at or below these paths does.
func Stamp(root string, paths []string) string {
	var facts []string
	for _, path := range paths {
		_ = filepath.WalkDir(filepath.Join(root, path), func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				facts = append(facts, file, model.Stamp(entry.Info()))
			}
			return nil
		})
	}
	return model.Digest(facts...)
}
