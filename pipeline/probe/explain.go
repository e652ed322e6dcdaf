package probe

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
)

// explain says what became of every detector, in every place that was examined.
func (l *layout) explain() (outcomes []model.RuleOutcome) {
	for _, p := range l.seen {
		if p.stopper != nil {
			outcomes = append(outcomes, model.RuleOutcome{Dir: p.dir, Rule: p.stopper.ID.Value, Outcome: model.OutcomeWon, Kind: kindStop, Why: p.stopper.Stop.Reason})
		}
		for _, c := range p.candidates {
			outcome := model.RuleOutcome{Dir: p.dir, Rule: c.Rule, Outcome: model.OutcomeWon, Kind: c.Kind, Command: c.Command, Why: fmt.Sprintf("the best %s, from %s:%d", c.Kind, c.file, c.line)}
			if chosen := p.chosenOf(c.Kind); chosen == nil || !slices.Contains(chosen.parts, c) {
				outcome.Outcome, outcome.Why = model.OutcomeLost, p.whyNot(c, chosen)
			}
			outcomes = append(outcomes, outcome)
		}
		for _, detector := range l.rules.Detectors {
			if why := p.whyQuiet(detector); why != "" {
				outcomes = append(outcomes, model.RuleOutcome{Dir: p.dir, Rule: detector.ID.Value, Outcome: model.OutcomeQuiet, Why: why})
			}
		}
	}
	return outcomes
}

// whyQuiet is empty for a detector that proposed a test. The many without a file are listed for the root alone.
func (p *place) whyQuiet(detector *compiler.Detector) string {
	same := func(found *finding) bool { return found.Detector == detector }
	marked := slices.IndexFunc(p.marked, same)
	switch {
	case marked < 0 && p.dir == ".":
		return fmt.Sprint("no file matches ", detector.Files)
	case marked < 0 || p.stopper != nil && same(p.stopper) || slices.ContainsFunc(p.candidates, func(c *candidate) bool { return c.Kind == kindTest && c.from != nil && same(c.from) }):
		return ""
	case !slices.ContainsFunc(p.fired, same):
		return path.Base(p.marked[marked].marker) + " is here, but this is false: " + oneLine(detector.When.Value)
	}
	var needs []string
	for _, step := range detector.Test {
		if len(step.Tasks) > 0 {
			needs = append(needs, "a task "+strings.Join(step.Tasks, " or "))
		} else {
			needs = append(needs, oneLine(step.When.Value))
		}
	}
	return "no test step holds; they need: " + strings.Join(needs, "; ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
