package probe

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// stop returns why no test command is proposed, or nil.
func (l *layout) stop(choices Choices) *model.Stop {
	switch marker := l.root.projectMarker(); {
	case len(l.scopes()) == 0 && choices.Test == nil && !slices.ContainsFunc(l.stopped, (*place).hasStoppedTests):
		return &model.Stop{
			Reason: model.StopNoTests, Dir: ".",
			Advice: "No usable test command was found. Give one with `assay connect --test-command " + l.root.passedOver() +
				"`, or say that there are no tests with `assay connect --no-tests`." + adviceFor(l.stopped),
		}
	case len(l.stopped) > 0:
		p := l.stopped[0]
		return &model.Stop{Reason: p.stopper.Stop.Reason, Dir: p.dir, Advice: strings.TrimSpace(p.stopper.Stop.Advice) + adviceFor(l.stopped[1:]) + l.wayPast()}
	case l.root.test == nil && choices.Test == nil && marker != "":
		return &model.Stop{Reason: model.StopRootWithoutTests, Dir: ".", Advice: marker +
			" makes the root a project, and it has no test command, so a change to its code would pass on other directories' tests. " +
			"Give one with `assay connect --test-command " + l.root.passedOver() + "`. If it has no tests, `assay connect --no-tests` proposes the nested scopes."}
	}
	return nil
}

// adviceFor gives each piece of advice once, after the directories that it is for.
func adviceFor(stopped []*place) string {
	dirs, text := map[string][]string{}, ""
	for _, p := range stopped {
		dirs[p.stopper.Stop.Advice] = append(dirs[p.stopper.Stop.Advice], dirName(p.dir))
	}
	for _, advice := range slices.Sorted(maps.Keys(dirs)) {
		text += " In " + strings.Join(dirs[advice], ", ") + ": " + strings.TrimSpace(advice)
	}
	return text
}

// passedOver spells the best command that has tests behind it but drew an objection, or else a placeholder.
func (p *place) passedOver() string {
	for _, c := range p.candidates {
		tests := func(step *model.Invocation) bool {
			return step.Role == model.RoleTest && !step.Has(model.TraitUntested)
		}
		if c.Kind == kindTest && printable(c.Command) && slices.ContainsFunc(c.Steps, tests) {
			return shell.Quote(p.presented(c))
		}
	}
	return "COMMAND"
}

// projectMarker returns a file that makes a place a project. Helper scripts alone do not.
func (p *place) projectMarker() string {
	for _, found := range p.fired {
		if reader := p.rules.TaskFiles[found.Reader.Value]; reader == nil || !reader.Executables {
			return found.marker
		}
	}
	return ""
}

func (p *place) hasStoppedTests() bool {
	return !p.follower.Untested(p.dir, p.stopper.Family) || p.stoppedCandidate(kindTest, anyCandidate) != nil
}

// stoppedCandidate returns what would have been proposed but for a stop. The stopping detector's own comes first.
func (p *place) stoppedCandidate(kind string, fits func(*candidate) bool) *candidate {
	var first *candidate
	for _, c := range p.candidates {
		if c.Kind == kind && strings.HasPrefix(c.objection, stopped) && fits(c) {
			if first = cmp.Or(first, c); c.from == p.stopper {
				return c
			}
		}
	}
	return first
}

// unstopped returns a stopped place's commands, for every family in it. It fails if the stopped family's are not known.
func (p *place) unstopped() (tests, setups command, known bool) {
	if p.setup != nil && p.dir != "." { // the root's is part of every setup
		setups.add(p.setup.text)
	}
	for _, family := range p.families() {
		ofFamily := func(c *candidate) bool { return c.from != nil && c.Family == family }
		test, setup := p.stoppedCandidate(kindTest, ofFamily), p.stoppedCandidate(kindSetup, ofFamily)
		if family == p.stopper.Family && (test == nil || test.from != p.stopper || setup == nil) {
			return tests, setups, false
		}
		if test != nil {
			tests.add(test.Command)
			if setup != nil {
				setups.add(setup.Command)
			}
		}
	}
	return tests, setups, true
}

// wayPast spells out a connect command that works as the repository is. It lifts every stop, so it has to run all their tests.
func (l *layout) wayPast() string {
	const unknown = " Or give the commands, with --test-command and --setup-command."
	withTests := slices.DeleteFunc(slices.Clone(l.stopped), func(p *place) bool { return !p.hasStoppedTests() })
	if len(withTests) == 0 {
		return unknown
	}
	var tests, setups command
	if l.root.test != nil {
		tests.add(l.root.test.text)
	}
	setups.text, _ = l.setupCommand(l.nested...)
	for _, p := range withTests {
		test, setup, known := p.unstopped()
		if !known {
			return unknown
		}
		tests.add(subshell(p.dir, test.text))
		setups.add(subshell(p.dir, setup.text))
	}
	return " Or, as it is: " + shell.Join([]string{"assay", "connect", "--test-command", shell.Standalone(tests.text), "--setup-command", setups.text})
}
