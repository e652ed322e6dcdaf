package check

import (
	"context"
	"path"
	"slices"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/known"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A suite is one that the change calls for.
type suite struct {
	model.Suite
	files  map[*file]bool // the changed files that call for it
	direct bool           // one of them lies in its folder
	env    []string
	runner adapter.Runner
	proved *prove.Session // once it has tried its mutants
	// installs holds the root of each commit's isolated install.
	installs map[string]string
	// unusable says why there is no runner.
	unusable error
}

// chooseSuites finds the suites that each changed file calls for, and opens their runners.
func (r *run) chooseSuites(ctx context.Context) error {
	all := make([]*suite, len(r.plan.Suites))
	for i, planned := range r.plan.Suites {
		all[i] = &suite{Suite: planned, files: map[*file]bool{}, installs: map[string]string{}}
	}
	r.planned = all
	var err error
	if r.packages, err = r.readPackages(ctx); err != nil {
		return err
	}
	for _, f := range r.files {
		for _, changed := range slices.Compact([]string{f.Old.Path, f.New.Path}) {
			if changed == "" || !f.testable {
				continue
			}
			for _, s := range r.suitesFor(changed, f.language) {
				s.files[f], s.direct = true, s.direct || model.Below(changed, s.Dir)
			}
		}
	}
	// A file's own tests are the likeliest to catch its mutants.
	for _, direct := range []bool{true, false} {
		for _, s := range all {
			if len(s.files) > 0 && s.direct == direct {
				s.env = r.environment(s.Suite)
				s.runner, s.unusable = r.open(ctx, s, r.result.Head)
				r.suites = append(r.suites, s)
			}
		}
	}
	return nil
}

// suitesFor applies the scopes' patterns, then narrows a file inside a package
// to that package's suites and those of its dependants.
func (r *run) suitesFor(changed string, l *language.Language) []*suite {
	if len(r.planned) <= 1 {
		return r.planned
	}
	selected := probe.Select(r.plan.Suites, []string{changed})
	var scoped, near []*suite
	for _, s := range r.planned {
		inScope := slices.ContainsFunc(selected, func(other model.Suite) bool { return other.Scope == s.Scope && slices.Equal(other.Paths, s.Paths) })
		if inScope {
			scoped = append(scoped, s)
		}
		if inScope && model.Below(changed, s.Dir) || r.packages.uses(s.Suite, changed) {
			near = append(near, s)
		}
	}
	if sharedSettings := l == nil && path.Dir(changed) == "."; len(near) == 0 || sharedSettings {
		return slices.Concat(scoped, near)
	}
	return near
}

func (r *run) environment(s model.Suite) []string {
	settings := r.plan.Settings
	env := process.UserEnv()
	if r.Isolated {
		env = process.CleanEnv(settings.EnvPassthrough)
	}
	env = append(env, s.Env...)
	for _, l := range r.languages.Languages {
		if l.Family == s.Family || s.Family == "" {
			env = append(process.Unset(env, l.UnsetEnv...), process.Pairs(l.Env)...)
		}
	}
	return append(env, process.Pairs(settings.Env)...)
}

func (r *run) open(ctx context.Context, s *suite, commit string) (adapter.Runner, error) {
	kind, found := known.Adapters[s.Runner]
	if !found {
		return nil, &model.Problem{
			Cause:  "Assay cannot read the results of `" + s.Declared + "`",
			Remedy: "Name an adapter, or a JUnit or TAP report, in .assay/tests.yaml on the target branch.",
		}
	}
	installed := r.repo.Root
	if r.Isolated {
		var err error
		if installed, err = r.install(ctx, s, commit); err != nil {
			return nil, err
		}
		s.installs[commit] = installed
	}
	return kind.Open(ctx, adapter.Setup{Suite: s.Suite, Installed: installed, Base: r.result.Base, Env: s.env})
}
