package probe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// stop returns why no test command is proposed, or nil.
func (l *layout) stop(choices Choices) *model.Stop {
	hasTests := func(p *place) bool { return !l.follower.Untested(p.dir, p.stopper.Family) || p.stoppedTest() != nil }
	switch marker := l.root.projectMarker(); {
	case len(l.scopes()) == 0 && choices.Test == nil && !slices.ContainsFunc(l.stopped, hasTests):
		return &model.Stop{
			Reason: model.StopNoTests, Dir: ".",
			Advice: "No usable test command was found. Give one with `assay connect --test-command " + l.root.passedOver() +
				"`, or say that there are no tests with `assay connect --no-tests`.",
		}
	case len(l.stopped) > 0:
		p := l.stopped[0]
		return &model.Stop{Reason: p.stopper.Stop.Reason, Dir: p.dir, Advice: strings.TrimSpace(p.stopper.Stop.Advice) + l.wayPast(p)}
	case l.root.test == nil && choices.Test == nil && marker != "":
		return &model.Stop{Reason: model.StopRootWithoutTests, Dir: ".", Advice: marker +
			" makes the root a project, and it has no test command, so a change to its code would pass on other directories' tests. " +
			"Give one with `assay connect --test-command " + l.root.passedOver() + "`. If it has no tests, `assay connect --no-tests` proposes the nested scopes."}
	}
	return nil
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

// stoppedTest returns the test that would have been proposed but for a stop.
func (p *place) stoppedTest() *candidate { return p.stoppedCandidate(kindTest) }

func (p *place) stoppedCandidate(kind string) *candidate {
	var first *candidate
	for _, c := range p.candidates {
		if c.Kind == kind && strings.HasPrefix(c.objection, stopped) {
			if first = cmp.Or(first, c); c.from == p.stopper {
				return c
			}
		}
	}
	return first
}

// wayPast spells out a connect command that works as the repository is.
func (l *layout) wayPast(p *place) string {
	test, setup := p.stoppedTest(), p.stoppedCandidate(kindSetup)
	if test == nil || test.from != p.stopper || setup == nil {
		return " Or give the commands, with --test-command and --setup-command."
	}
	var tests, setups command
	if l.root.test != nil {
		tests.add(l.root.test.text)
	}
	others, _ := l.setupCommand(l.nested...)
	tests.add(shell.In(p.dir, test.Command))
	setups.add(others)
	setups.add(subshell(p.dir, setup.Command))
	return " Or, as it is: " + shell.Join([]string{"assay", "connect", "--test-command", shell.Standalone(tests.text), "--setup-command", setups.text})
}
