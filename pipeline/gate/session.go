package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/gate/step"
	"github.com/assay-gate/assay/pipeline/ingest"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A Session is a checkout that has been read, and whose steps are planned.
type Session struct {
	Options
	Repo       *source.Repo
	Catalog    *catalog.Catalog
	Project    *step.Project
	Planned    []*step.Job
	Provenance model.Provenance
	// Uncommitted lists the paths that differ from HEAD, and Unmerged those with an open conflict.
	Uncommitted, Unmerged []string

	working  ingest.Source
	settings map[string]string
}

// Open reads the working tree. If the repository opens but its settings cannot be
// used, it returns both a Session, which the caller closes, and the error.
func Open(ctx context.Context, options Options) (*Session, error) {
	compiler.Warm()
	go func() { _, _ = catalog.Load() }()
	repo, err := source.Open(ctx, options.Dir)
	if err != nil {
		return nil, err
	} else if repo.Bare {
		return nil, &model.Problem{Cause: repo.Root + " has no working tree", Remedy: "Run Assay in a checkout."}
	}
	s := &Session{Options: options, Repo: repo, working: ingest.WorkingCopy(repo)}
	project := &step.Project{Root: repo.Root, Env: process.UserEnv(), Python: options.Python, Args: options.Args}
	var reading errgroup.Group
	reading.Go(func() (err error) {
		project.Files, err = ingest.List(ctx, s.working)
		return err
	})
	reading.Go(func() (err error) {
		if err = s.readStatus(ctx); err == nil {
			project.Plan, err = probe.Resolve(ctx, probe.Request{Repo: repo, Home: options.Home, Rev: s.Provenance.Head, Working: !s.Provenance.Clean})
		}
		return err
	})
	if s.Catalog, err = catalog.Load(); err == nil {
		project.Catalog = s.Catalog
		project.Rules, err = compiler.Load()
	}
	if unread := reading.Wait(); err != nil {
		s.Close()
		return nil, err
	} else if unread != nil {
		return s, unread
	}
	s.Project = project
	project.Env = append(project.Env, process.Pairs(project.Plan.Settings.Env)...)
	s.settings = gateSettings(project.Files, project.Dirs())
	if err := s.checkSettings(); err != nil {
		return s, err
	}
	s.Planned, err = project.Jobs()
	return s, err
}

// Close ends the reading of the working tree.
func (s *Session) Close() { _ = s.working.Close() }

func (s *Session) readStatus(ctx context.Context) error {
	out, err := s.Repo.Git(ctx, "status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-z", "--no-renames", "--untracked-files=all")
	known, _ := catalog.Load() // Open reports a failure
	// The number of fields before the path, by a record's first.
	fields := map[string]int{"1": 8, "u": 10, "?": 1}
	for record := range strings.SplitSeq(string(out), "\x00") {
		kind, _, _ := strings.Cut(record, " ")
		if head, found := strings.CutPrefix(record, "# branch.oid "); found && head != "(initial)" {
			s.Provenance.Head = head
		} else if words := strings.SplitN(record, " ", fields[kind]+1); len(words) > 1 {
			file := words[len(words)-1]
			if kind == "?" && known.Leavings.Matches(file) {
				continue
			}
			if s.Uncommitted = append(s.Uncommitted, file); kind == "u" {
				s.Unmerged = append(s.Unmerged, file)
			}
		}
	}
	s.Provenance.Clean = len(s.Uncommitted) == 0 && s.Provenance.Head != ""
	return err
}

func (s *Session) checkSettings() error {
	settings := s.Project.Plan.Settings.Gate
	limit, err := time.ParseDuration(cmp.Or(settings.Timeout, DefaultTimeout.String()))
	if err != nil || limit <= 0 {
		return &model.Problem{Cause: fmt.Sprintf("gate.timeout in tests.yaml is %q", settings.Timeout), Remedy: "Write a time, such as 90s or 10m."}
	}
	s.Timeout = cmp.Or(s.Timeout, limit)
	for _, id := range slices.Sorted(maps.Keys(settings.Steps)) {
		if len(settings.Steps[id]) == 0 {
			return &model.Problem{Cause: "gate.steps." + id + " in tests.yaml is empty", Remedy: "Write its words, such as [make, lint]."}
		}
	}
	return s.Project.CheckGateTables()
}
