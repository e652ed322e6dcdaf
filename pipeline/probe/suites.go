package probe

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// Traits that the rules give, and that decide what becomes of a step.
const (
	traitEndToEnd  = "e2e"
	traitDelegates = "delegates" // it runs the family's usual runner, in an environment of its own
	traitService   = "service"
)

// suites returns what the installed environment can run, whatever was stopped.
func (l *layout) suites(source string, givenSetup *string) []model.Suite {
	suites := []model.Suite{}
	base := func(p *place) model.Suite {
		setup, _ := l.setupCommand()
		if p != l.root {
			setup, _ = l.setupCommand(p)
		}
		return model.Suite{Scope: p.dir, Paths: l.paths(p), Setup: *cmp.Or(givenSetup, &setup), Source: source}
	}
	for _, p := range l.scopes() {
		scope := base(p)
		scope.Declared = p.scopeCommand()
		scope.Build = l.setupBuilds(p.setup.calls())
		suites = append(suites, l.suitesOf(scope, p)...)
	}
	for _, p := range l.stopped {
		scope := base(p)
		if stopped := p.stoppedCandidate(kindSetup, anyCandidate); stopped != nil && source == model.SourceProbe {
			var install command // a disposable copy can run what is not proposed
			install.add(scope.Setup)
			install.add(subshell(p.dir, stopped.Command))
			scope.Setup = install.text
		}
		suites = append(suites, l.direct(scope, p.dir, p.families())...)
		suites = append(suites, l.defaults(scope, p, suites)...)
	}
	if l.root.test == nil && l.root.stopper == nil && source == model.SourceProbe {
		families := l.root.families()
		if len(suites) == 0 {
			families = slices.Sorted(maps.Keys(l.rules.Families))
		}
		suites = append(suites, l.direct(base(l.root), ".", families)...)
	}
	return l.withEveryModule(suites, func(dir string) model.Suite {
		owner := l.owner(dir)
		scope := base(owner)
		if owner.test != nil {
			scope.Declared = owner.scopeCommand()
		}
		if owner.test == nil || slices.ContainsFunc(strings.Split(dir, "/"), l.rules.Ignores) {
			scope.Paths = []string{everythingIn(dir)}
		}
		return scope
	})
}

// suitesOf follows a scope's command to its runners. p is nil if the command was declared, not proposed.
func (s *survey) suitesOf(scope model.Suite, p *place) []model.Suite {
	calls := s.follower.Script(".", scope.Declared)
	suites, opaque := s.runners(scope, calls)
	var unfollowed []*model.Invocation
	for _, step := range opaque {
		var standIns []model.Suite
		if step.Has(traitDelegates) || p != nil && step.Family != "" && step.Dir != shell.Unknown {
			standIns = s.direct(scope, step.Dir, []string{step.Family})
		}
		if suites = addNew(suites, standIns...); len(standIns) == 0 {
			unfollowed = append(unfollowed, step)
		}
	}
	if p != nil && p.test.parts[0].Rule != model.SourceFlags && (len(suites) == 0 || len(unfollowed) > 0) {
		defaults := merge(s.defaults(scope, p, suites), s.direct(scope, p.dir, p.families()))
		if suites = merge(suites, defaults); len(suites) > 0 {
			// A step that only might be a test is answered for. One that is surely a test still has to run.
			unfollowed = slices.DeleteFunc(unfollowed, func(step *model.Invocation) bool { return step.Role != model.RoleTest || step.Runner != "" })
		}
	}
	if len(suites) == 0 || len(unfollowed) > 0 {
		whole := scope
		whole.Dir, whole.Written = ".", scope.Declared
		whole.Argv, _ = shell.Split(scope.Declared) // every scope's command is checked or made to need no shell
		if len(unfollowed) > 0 {
			whole.Family = unfollowed[0].Family
		}
		if p != nil {
			whole.Family = cmp.Or(whole.Family, cmp.Or(p.families()...))
		}
		suites = append(suites, whole)
	}
	return suites
}

// defaults returns the runners behind a place's toolchain defaults, for the families that have no suite yet.
func (s *survey) defaults(scope model.Suite, p *place, have []model.Suite) (suites []model.Suite) {
	for _, c := range p.candidates {
		taken := func(suite model.Suite) bool { return suite.Family == c.Family && suite.Scope == p.dir }
		if c.Kind == kindTest && c.from != nil && c.Family != "" && c.usableButForAStop() && !slices.ContainsFunc(slices.Concat(have, suites), taken) {
			scope.Declared = cmp.Or(scope.Declared, shell.Standalone(shell.In(p.dir, c.Command)))
			own := scope
			// A toolchain that lost to a task runner has to configure its build all the same.
			if i := slices.IndexFunc(p.candidates, func(setup *candidate) bool { return setup.Kind == kindSetup && setup.Rule == c.Rule }); i >= 0 && len(own.Build) == 0 {
				own.Build = s.setupBuilds(p.candidates[i].calls)
			}
			found, _ := s.runners(own, c.calls)
			suites = append(suites, found...)
		}
	}
	return suites
}

// merge adds the suites whose family does not yet run in their directory.
func merge(suites, more []model.Suite) []model.Suite {
	for _, suite := range more {
		if !slices.ContainsFunc(suites, func(have model.Suite) bool { return have.Dir == suite.Dir && have.Family == suite.Family }) {
			suites = append(suites, suite)
		}
	}
	return suites
}

// direct returns, for each family, the first runner that the rules say an installed environment has.
func (s *survey) direct(scope model.Suite, dir string, families []string) (suites []model.Suite) {
	evaluator := s.evaluator(dir)
	for _, family := range families {
		for _, step := range s.rules.Families[family].Direct {
			if evaluator.Holds(step.When) {
				text := evaluator.Fill(step.Run, nil)
				own := scope
				own.Declared = cmp.Or(own.Declared, shell.Standalone(shell.In(dir, text)))
				found, _ := s.runners(own, s.follower.Script(dir, text))
				suites = append(suites, found...)
				break
			}
		}
	}
	return suites
}

// runners returns a suite for each test step that an adapter can drive, and the steps that may be tests but cannot be driven.
func (s *survey) runners(scope model.Suite, calls []*model.Invocation) (suites []model.Suite, opaque []*model.Invocation) {
	linters := s.linters(calls)
	builds := s.testBuilds(calls)
	for _, step := range model.Leaves(calls...) {
		switch {
		case step.Has(traitEndToEnd) || step.Has(model.TraitUntested):
		case step.Runner != "" && !step.Has(model.TraitUncertain):
			suite := scope
			suite.Command, suite.Written = s.commandOf(step), strings.ReplaceAll(step.Text, shell.Root, ".")
			suite.Runner, suite.Launcher, suite.Family = step.Runner, step.Launcher, step.Family
			suite.Build = slices.Concat(scope.Build, builds[step])
			suite.Linters, suite.Meter = linters, step.Meter
			if step.Has(model.TraitConditional) { // one branch of several, which run the same tests in different ways
				suites = merge(suites, []model.Suite{suite})
			} else {
				suites = addNew(suites, suite)
			}
		case step.Role == model.RoleTest || step.Role == model.RoleUnknown && step.Has(model.TraitNamesTests):
			opaque = append(opaque, step)
		}
	}
	return suites, opaque
}

// addNew adds the suites whose command is not there yet.
func addNew(suites []model.Suite, more ...model.Suite) []model.Suite {
	for _, suite := range more {
		same := func(have model.Suite) bool {
			return have.Dir == suite.Dir && slices.Equal(have.Argv, suite.Argv) && slices.Equal(have.Env, suite.Env)
		}
		if !slices.ContainsFunc(suites, same) {
			suites = append(suites, suite)
		}
	}
	return suites
}
