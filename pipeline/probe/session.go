package probe

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/store"
	"github.com/assay-gate/assay/pipeline/ingest"
)

// RepoRules is where a repository keeps its own rules.
const RepoRules = ".assay/detectors.yaml"

// A session holds what one probe opens: a commit's files and the fact store.
type session struct {
	Request
	commit, ref string
	source      ingest.Source
	files       *ingest.Snapshot
	facts       func() *store.Facts
}

// open finds the commit while the rules are parsed and the store is opened.
func (s *session) open(ctx context.Context) (_ *survey, err error) {
	compiler.Warm()
	s.facts = sync.OnceValue(func() *store.Facts {
		if s.Home.Cache == "" {
			return nil
		}
		facts, _ := store.Open(ctx, s.Home.Cache) // when it is busy or read-only, files are parsed again
		return facts
	})
	go s.facts()
	if s.Working {
		s.ref = "working copy"
	} else if s.commit, s.ref, err = revision(ctx, s.Repo, s.Rev); err != nil {
		return nil, err
	}
	if s.source = ingest.Commit(s.Repo, s.commit); s.commit == "" {
		s.source = ingest.WorkingCopy(s.Repo)
	}
	if s.files, err = ingest.List(ctx, s.source); err != nil {
		return nil, err
	}
	own, err := s.settingsFile(ctx, RepoRules)
	if err != nil {
		return nil, err
	}
	rules, err := LoadRules(s.Home, own...)
	if err != nil {
		return nil, err
	}
	opened := newSurvey(rules, s.files)
	opened.compileAhead() // a new store waits for the disk
	if s.files.Store = s.facts(); s.files.Store != nil {
		s.files.Prefetch(s.files.Store.Readings(s.Repo.CommonDir, s.commit))
	}
	return opened, nil
}

// close drops errors: the Plan is made by now, and the store is only a cache.
func (s *session) close() {
	var closing sync.WaitGroup
	if s.source != nil {
		closing.Go(func() { _ = s.source.Close() })
	}
	if facts := s.facts(); facts != nil {
		if s.files != nil && s.commit != "" {
			_ = facts.PutReadings(s.Repo.CommonDir, s.commit, s.files.Readings())
		}
		_ = facts.Close()
	}
	closing.Wait()
}

// LoadRules returns the shipped rules under the user's own file, and then the given layers.
func LoadRules(dirs home.Dirs, layers ...compiler.Layer) (*compiler.Rules, error) {
	own, err := UserRules(dirs)
	if err != nil {
		return nil, err
	}
	return compiler.Load(append(own, layers...)...)
}

// UserRules returns the user's own rule file, or none.
func UserRules(dirs home.Dirs) ([]compiler.Layer, error) {
	name := filepath.Join(dirs.Config, "detectors.yaml")
	data, err := os.ReadFile(name)
	if dirs.Config == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return []compiler.Layer{{Name: name, Data: data}}, err
}

// settingsFile returns the first of these files that the trusted commit has, or none.
// A file that is there and cannot be read is an error, since ignoring it would change the Plan unseen.
func (s *session) settingsFile(ctx context.Context, names ...string) ([]compiler.Layer, error) {
	files := s.files
	if s.RulesRev != "" && s.RulesRev != s.commit {
		trusted := ingest.Commit(s.Repo, s.RulesRev, names...)
		defer func() { _ = trusted.Close() }() // it was only read
		var err error
		if files, err = ingest.List(ctx, trusted); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		if _, found := files.Entry(name); !found {
			continue
		}
		fact := files.Fact(name, extract.Text)
		if fact.Unexamined != "" {
			return nil, &model.Problem{Cause: name + " was not read: " + fact.Unexamined, Remedy: "Commit it as a small, plain file."}
		}
		return []compiler.Layer{{Name: name, Data: []byte(fact.Text)}}, files.Err()
	}
	return nil, nil
}
