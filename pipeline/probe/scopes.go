package probe

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/probe/follow"
)

// A layout says which directories are tested on their own, and which from above.
type layout struct {
	*survey
	root    *place
	nested  []*place // each is a scope
	stopped []*place
	seen    []*place // every place that was examined

	answered   []*place // stopped, but the root's command stands in for their tests
	unprepared []string // the directories that a command above tests, and nothing installs
	warnings   []string

	scopeAt    map[string]*place // nested, by directory
	aboveScope map[string]bool   // the directories that hold one
	rootPaths  []string
}

func (s *survey) layOut(choices Choices) (*layout, error) {
	places := s.places()
	l := &layout{survey: s, root: places[0], seen: places[:1:1], scopeAt: map[string]*place{}, aboveScope: map[string]bool{}}
	if err := s.prefetch(l.seen, s.rules.CI.Files...); err != nil {
		return nil, err
	}
	s.readCI()
	l.root.fire()
	l.root.choose(choices)
	if l.root.stopper != nil {
		l.stopped = append(l.stopped, l.root)
	}
	nested := slices.DeleteFunc(places[1:], l.needsNoLook)
	if len(nested) > maxProjects {
		return nil, &model.Problem{
			Cause:  fmt.Sprintf("the repository has %d directories with a project of their own, and the probe examines %d", len(nested), maxProjects),
			Remedy: "Leave some out with ignore_dirs or max_depth in " + RepoRules + ", or connect it with --test-command and --setup-command.",
		}
	}
	if err := s.prefetch(nested); err != nil {
		return nil, err
	}
	for _, p := range nested {
		if err := s.files.Err(); err != nil {
			return nil, err
		}
		if p.fire(); len(p.fired) > 0 || len(s.ci.lines[p.dir]) > 0 {
			l.fit(p, choices.OnlyInstalled)
		}
	}
	return l, nil
}

// needsNoLook reports, from file names alone, that a place is empty of evidence or that the
// root installs and tests all of it. A workspace can have hundreds of such members.
func (l *layout) needsNoLook(p *place) bool {
	if len(p.marked) == 0 {
		return len(l.ci.lines[p.dir]) == 0
	}
	assumed := &place{survey: l.survey, dir: p.dir, fired: p.marked}
	return l.root.test != nil && l.root.hasMembers(assumed) && !slices.ContainsFunc(assumed.families(), func(family string) bool { return !l.root.runs(family) })
}

func relative(dir, parent string) string { return strings.TrimPrefix(dir, parent+"/") }

// owner returns the innermost scope that holds a directory, or the root.
func (l *layout) owner(dir string) *place {
	for ; dir != "."; dir = path.Dir(dir) {
		if scope := l.scopeAt[dir]; scope != nil {
			return scope
		}
	}
	return l.root
}

// fit makes a nested place a scope, unless a command above already runs its tests.
func (l *layout) fit(p *place, onlyInstalled bool) {
	owner, families := l.owner(p.dir), p.families()
	reached := owner.familiesTestedIn(p)
	for _, family := range families {
		inScope := owner != l.root && l.rules.Families[family].Border == "" && owner.mayTest(family)
		if slices.Contains(reached, family) || owner.test != nil && owner.runs(family) && owner.hasMember(p, family) || inScope {
			p.covered = append(p.covered, family)
		}
		if slices.Contains(reached, family) && !owner.hasMember(p, family) {
			p.uninstalled = append(p.uninstalled, family)
		}
	}
	if len(p.covered) == len(families) && (len(families) > 0 || len(reached) > 0 || owner != l.root) {
		hasTests := func(family string) bool { return owner.hasMember(p, family) && !l.follower.Untested(p.dir, family) }
		if !owner.prepares(p) && (len(reached) > 0 || slices.ContainsFunc(families, hasTests)) {
			p.choose(Choices{})
			l.noteUnprepared(owner, p, reached)
			owner.absorb(p)
		}
		return
	}
	p.choose(Choices{})
	l.seen = append(l.seen, p)
	if onlyInstalled && p.test != nil {
		l.dropIfMissing(p)
	}
	switch {
	case p.stopper != nil && !l.rootAnswersFor(p):
		l.stopped = append(l.stopped, p)
	case p.stopper != nil:
		l.answered = append(l.answered, p)
		l.noteUnprepared(owner, p, reached)
	case p.test != nil:
		l.nested, l.scopeAt[p.dir] = append(l.nested, p), p
		for dir := p.dir; dir != "."; dir = path.Dir(dir) {
			l.aboveScope[path.Dir(dir)] = true
		}
		if l.root.prepares(p) {
			p.setup = &command{}
		}
	}
}

// dropIfMissing takes away a place's commands if its tests need a program that this machine lacks.
func (l *layout) dropIfMissing(p *place) {
	missing := strings.Join(l.missingPrograms(p.test.text), ", ")
	if missing == "" {
		return
	}
	for _, part := range p.test.parts {
		part.objection = "PATH lacks " + missing
	}
	p.test, p.setup = nil, nil
	l.warnings = append(l.warnings, fmt.Sprintf("%s gets no scope, so its tests do not run: PATH lacks %s, and both commands were given.", p.dir, missing))
}

// noteUnprepared records a place whose tests its owner runs, if neither has an install for them.
func (l *layout) noteUnprepared(owner, p *place, reached []string) {
	lacksInstall := func(family string) bool {
		installs := func(step *model.Invocation) bool {
			return step.Role == model.RoleInstall && step.Family == family && step.Dir == owner.dir
		}
		return slices.Contains(reached, family) && (p.setup == nil || p.stopper != nil && p.stopper.Family == family) &&
			!slices.ContainsFunc(model.Leaves(owner.setup.calls()...), installs)
	}
	if !l.root.prepares(p) && slices.ContainsFunc(p.families(), lacksInstall) {
		l.unprepared = append(l.unprepared, p.dir)
	}
}

// rootAnswersFor reports whether the root's command stands in for a stopped directory's tests.
func (l *layout) rootAnswersFor(p *place) bool {
	family := p.stopper.Family
	return l.root.test != nil && (l.root.test.parts[0].Tier == compiler.TierRunner || l.follower.Untested(p.dir, family) ||
		slices.ContainsFunc(l.root.fired, func(found *finding) bool { return found.Family == family && l.root.locked(found) }))
}

// runs reports whether a place's test command may run a family's tests. A task's may run any.
func (p *place) runs(family string) bool {
	return slices.ContainsFunc(p.test.parts, func(c *candidate) bool { return c.Tier == compiler.TierRunner || c.Family == family })
}

// mayTest is runs, less the commands that are seen to the end and hold no test of the family.
func (p *place) mayTest(family string) bool {
	return p.runs(family) && slices.ContainsFunc(model.Leaves(p.test.calls()...), func(step *model.Invocation) bool {
		return step.Role == model.RoleUnknown || step.Role == model.RoleTest && step.Family == family
	})
}

// familiesTestedIn lists the families whose tests p's command runs in a directory below.
func (p *place) familiesTestedIn(below *place) (families []string) {
	for _, step := range model.Leaves(p.test.calls()...) {
		switch {
		case !worksIn(step, below.dir):
		case step.Role == model.RoleTest && step.Family != "":
			families = append(families, step.Family)
		case (step.Role == model.RoleTest || step.Role == model.RoleUnknown) && step.Dir == below.dir:
			families = append(append(families, ""), below.families()...)
		}
	}
	return families
}

// worksIn reports whether a step runs in a directory, or names a path in it.
func worksIn(step *model.Invocation, dir string) bool {
	return step.Dir == dir || step.Dir != shell.Unknown && model.Below(dir, step.Dir) && slices.ContainsFunc(step.Argv, func(word string) bool {
		return model.Below(shell.Resolve(step.Dir, word[strings.LastIndexByte(word, '=')+1:]), dir)
	})
}

func (p *place) hasMember(below *place, family string) bool {
	return slices.ContainsFunc(p.fired, func(found *finding) bool {
		if found.Family == family && found.members == nil {
			found.members = follow.NewWorkspace(p.evaluator(p.dir).Words(found.Workspace))
		}
		return found.Family == family && found.members.Has(relative(below.dir, p.dir))
	})
}

// hasMembers reports whether p's setup installs every project in a directory below, as a workspace's member.
func (p *place) hasMembers(below *place) bool {
	families := below.families()
	if p.setup == nil || len(families) == 0 || slices.ContainsFunc(below.fired, below.locked) {
		return false
	}
	return !slices.ContainsFunc(families, func(family string) bool {
		installs := func(c *candidate) bool { return c.Tier == compiler.TierRunner || c.Family == family }
		return !slices.ContainsFunc(p.setup.parts, installs) || !p.hasMember(below, family)
	})
}

// prepares reports whether p's setup is all that a directory below needs.
func (p *place) prepares(below *place) bool {
	if p.setup == nil {
		return false
	}
	return p.hasMembers(below) || slices.ContainsFunc(p.setup.parts, func(own *candidate) bool {
		return own.Tier == compiler.TierRunner && slices.ContainsFunc(own.Steps, func(step *model.Invocation) bool { return worksIn(step, below.dir) })
	})
}

// absorb adds the setup of a directory whose tests p's command runs.
func (p *place) absorb(below *place) {
	if below.setup == nil || below.setup.text == "" {
		return
	}
	if p.setup == nil {
		p.setup = &command{}
	}
	p.setup.add(subshell(relative(below.dir, p.dir), below.setup.text), below.setup.parts...)
}

// subshell returns shell text that runs in dir and leaves the shell where it was.
func subshell(dir, text string) string {
	if dir == "." || text == "" {
		return text
	}
	return "(" + shell.In(dir, text) + ")"
}
