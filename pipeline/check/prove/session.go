package prove

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A Subject is one suite at one commit.
type Subject struct {
	Suite    model.Suite
	Runner   adapter.Runner
	Commit   string
	Settings model.Settings
	Env      []string
	// Ignored lists the ignored files of Installed, the checkout or an isolated install. The tests may turn out to need them.
	Installed string
	Ignored   func() []string
}

// Why a test earns no kills.
type standing int

const (
	unstable    standing = iota + 1
	failing              // without any mutant
	readsSource          // it fails on any edit, even one that changes nothing
	unneeded             // on the base, where nothing could have become of it
)

// A Session holds what has been learned about a Subject. Control comes first.
type Session struct {
	Subject
	crew        *Crew
	description adapter.Description

	// These change only while one goroutine is at work.
	serial     bool
	rehearsed  bool // the suite has passed beside another run of itself
	unconfined bool
	untrusted  bool // its commit holds code that no person wrote
	carried    []string
	control    adapter.Report
	ahead      *headStart
	stumbled   []adapter.Result // in the race for it
	editable   map[string]bool  // files that every test has passed with in other words
	usage      map[string]process.Usage

	canConfine atomic.Bool
	hasKilled  sync.Map // by test
	hangsAlone sync.Map // by test: it waits for one that runs before it
	// company is held shared while a mutant is tried, and whole for a run that must be alone.
	company sync.RWMutex

	learning    sync.Mutex
	aside       map[adapter.Test]standing
	suspect     map[adapter.Test]bool // named as unstable, but not set aside
	passesAlone map[aloneKey]bool
	killers     map[string][]adapter.Test // by file, the latest first
	notes       []string
}

// Open starts a session. The crew's earlier sessions must be idle while it works.
func (c *Crew) Open(subject Subject) *Session {
	description := subject.Runner.Describe()
	return &Session{
		Subject: subject, crew: c, description: description, serial: description.Serial,
		editable: map[string]bool{},
		aside:    map[adapter.Test]standing{}, suspect: map[adapter.Test]bool{}, passesAlone: map[aloneKey]bool{}, killers: map[string][]adapter.Test{},
	}
}

func (s *Session) note(format string, args ...any) {
	s.learning.Lock()
	defer s.learning.Unlock()
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// Notes returns what a reader should know about how the suite was run.
func (s *Session) Notes() []string { return s.notes }

// Carried returns the ignored paths that the tests turned out to need.
func (s *Session) Carried() []string { return s.carried }

func (s *Session) setAside(why standing, tests ...adapter.Test) {
	s.learning.Lock()
	defer s.learning.Unlock()
	for _, test := range tests {
		s.aside[test] = why
	}
}

// SetAsideFailing lets the session carry on without tests that always fail.
func (s *Session) SetAsideFailing(results []adapter.Result) { s.setAside(failing, testsOf(results)...) }

// SetAsideUnstable takes over what an interrupted check had learned.
func (s *Session) SetAsideUnstable(tests []adapter.Test) { s.setAside(unstable, tests...) }

// asideTests returns the tests with one of these standings, or with any if none is given.
func (s *Session) asideTests(only ...standing) []adapter.Test {
	s.learning.Lock()
	defer s.learning.Unlock()
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(s.aside), compareTests), func(test adapter.Test) bool {
		return len(only) > 0 && !slices.Contains(only, s.aside[test])
	})
}

// Unstable returns the tests that both passed and failed on the same code.
func (s *Session) Unstable() []adapter.Test {
	tests := s.asideTests(unstable)
	s.learning.Lock()
	defer s.learning.Unlock()
	return slices.Compact(slices.SortedFunc(slices.Values(slices.AppendSeq(tests, maps.Keys(s.suspect))), compareTests))
}

func compareTests(a, b adapter.Test) int {
	return cmp.Or(strings.Compare(a.Unit, b.Unit), strings.Compare(a.Name, b.Name))
}

func testsOf(results []adapter.Result) []adapter.Test {
	tests := make([]adapter.Test, len(results))
	for i, result := range results {
		tests[i] = result.Test
	}
	return tests
}

// namedOf leaves out whole units.
func namedOf(tests []adapter.Test) []adapter.Test {
	return slices.DeleteFunc(slices.Clone(tests), func(test adapter.Test) bool { return test.Name == "" })
}

// unitsOf widens tests to their whole units.
func unitsOf(tests []adapter.Test) []adapter.Test {
	var units []adapter.Test
	for _, test := range tests {
		if unit := (adapter.Test{Unit: test.Unit}); !slices.Contains(units, unit) {
			units = append(units, unit)
		}
	}
	return units
}

// listed names the first few items.
func listed(items []string) string { return strings.Join(model.Abridge(items, 4), ", ") }
