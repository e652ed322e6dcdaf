package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/gate/step"
	"github.com/assay-gate/assay/pipeline/ingest"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/policy"
)

// trust is what the target says. Its policy is the default one if the target's cannot be used.
type trust struct {
	target  change.Target
	policy  *policy.Policy
	changed []string
	err     error
}

// FindTarget returns the zero Target for a repository that has none and was given none.
func (s *Session) FindTarget(ctx context.Context) (change.Target, error) {
	connected, err := probe.ConnectedTarget(s.Home, s.Repo)
	name := cmp.Or(s.Target, connected)
	target, notFound := change.FindTarget(ctx, s.Repo, name)
	if _, none := errors.AsType[*model.Problem](notFound); none && name == "" && !s.Changed {
		return target, err
	}
	return target, cmp.Or(err, notFound)
}

func (s *Session) trust(ctx context.Context) (t trust) {
	if t.target, t.err = s.FindTarget(ctx); t.err == nil {
		t.policy, t.err = policy.FromTarget(ctx, s.Repo, t.target.Commit, s.Policy)
	}
	if t.err != nil {
		t.policy, _ = policy.Compile()
	} else if t.target.Commit != "" && s.settings != nil && (t.target.Commit != s.Provenance.Head || !s.Provenance.Clean) {
		t.changed, t.err = s.changedSettings(ctx, t.target.Commit)
	}
	return t
}

func (s *Session) changedSettings(ctx context.Context, target string) (changed []string, err error) {
	names := slices.Sorted(maps.Keys(s.settings))
	commit := ingest.Commit(s.Repo, target, names...)
	defer func() { _ = commit.Close() }() // it was only read
	files, err := ingest.List(ctx, commit)
	if err != nil {
		return nil, err
	}
	theirs := gateSettings(files, s.Project.Dirs())
	return slices.DeleteFunc(names, func(name string) bool { return theirs[name] == s.settings[name] }), files.Err()
}

// gateSettings returns what each file that can steer the gate says of it.
func gateSettings(files *ingest.Snapshot, dirs []string) map[string]string {
	settings := map[string]string{}
	for _, name := range []string{".assay/tests.yaml", ".commitscale/tests.yaml", probe.RepoRules} {
		settings[name] = strings.ReplaceAll(files.Fact(name, extract.Text).Text, "\r\n", "\n")
	}
	for _, dir := range dirs {
		name := path.Join(dir, "pyproject.toml")
		settings[name] = ""
		if table := step.GateTable(files.Fact(name, extract.TOML)); table != nil {
			settings[name] = fmt.Sprintf("%q", table.Plain())
		}
	}
	return settings
}
