package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// mostAlternatives is how many a directory shows without --explain.
const mostAlternatives = 6

// Proposal writes a probe's result for a person.
func Proposal(w io.Writer, plan *model.Plan) error {
	var page probePage
	page.evidence(plan)
	page.commands(plan)
	page.notes(plan)
	return page.writeTo(w)
}

// A probePage collects lines. Each value stays on its line, whatever the repository put in it.
type probePage struct{ strings.Builder }

func (p *probePage) line(format string, args ...any) {
	p.WriteString(strings.ReplaceAll(Printable(fmt.Sprintf(format, args...)), "\n", `\n`) + "\n")
}

func (p *probePage) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *probePage) evidence(plan *model.Plan) {
	if plan.Commit == "" {
		p.line("Read the working copy, since there is no commit yet.")
	} else {
		p.line("Read %s at %.12s.", plan.Ref, plan.Commit)
	}
	for _, dir := range plan.Dirs {
		p.directory(dir, plan.Explanation)
	}
	p.line("")
}

func (p *probePage) directory(dir model.Directory, explanation []model.RuleOutcome) {
	if dir.Test == nil && dir.Setup == nil && len(dir.Alternatives) == 0 && explanation == nil {
		return
	}
	p.line("")
	if dir.Dir == "." {
		p.line("In the root")
	} else {
		p.line("In %s", dir.Dir)
	}
	p.choice("test", dir.Test)
	p.choice("setup", dir.Setup)
	if explanation != nil {
		p.explanation(dir.Dir, explanation)
		return
	}
	for i, other := range dir.Alternatives {
		if i == mostAlternatives {
			p.line("  and %d more; see them with --explain", len(dir.Alternatives)-i)
			break
		}
		p.line("  not    %s", orNone(other.Command))
		p.line("           %s from %s:%d; %s", other.Kind, other.File, other.Line, other.WhyNot)
	}
}

func orNone(command string) string {
	if command == "" {
		return "(none needed)"
	}
	return command
}

func (p *probePage) choice(label string, choice *model.Choice) {
	if choice == nil {
		return
	}
	p.line("  %-6s %s", label, orNone(choice.Command))
	switch {
	case choice.File == "":
		p.line("           as given")
	case choice.InCI:
		p.line("           from %s:%d, by the rule %s; CI runs it too", choice.File, choice.Line, choice.Rule)
	default:
		p.line("           from %s:%d, by the rule %s", choice.File, choice.Line, choice.Rule)
	}
}

func (p *probePage) explanation(dir string, outcomes []model.RuleOutcome) {
	for _, outcome := range outcomes {
		switch {
		case outcome.Dir != dir:
		case outcome.Command == "":
			p.line("  %-6s %s: %s", outcome.Outcome, outcome.Rule, outcome.Why)
		default:
			p.line("  %-6s %s: `%s`: %s", outcome.Outcome, outcome.Rule, outcome.Command, outcome.Why)
		}
	}
}

func (p *probePage) commands(plan *model.Plan) {
	if plan.SetupCommand != nil {
		p.line("Setup: %s", orNone(*plan.SetupCommand))
	}
	if plan.TestCommand != nil && *plan.TestCommand == "" {
		p.line("Test:  none at the root, as declared")
	}
	for _, scope := range plan.TestScopes {
		const mostPaths = 4
		switch paths := scope.Paths; {
		case len(paths) == 1 && paths[0] == "**":
			p.line("Test:  %s", scope.Command)
		case len(paths) > mostPaths:
			p.line("Test:  %s  (for %s and %d more)", scope.Command, strings.Join(paths[:mostPaths], ", "), len(paths)-mostPaths)
		default:
			p.line("Test:  %s  (for %s)", scope.Command, strings.Join(paths, ", "))
		}
	}
}

func (p *probePage) notes(plan *model.Plan) {
	if stop := plan.Stop; stop != nil {
		p.line("No test command is proposed: %s, in %s", stop.Reason, stop.Dir)
		p.line("%s", stop.Advice)
	}
	for _, missing := range plan.Missing {
		p.line("Note: %s is not on PATH, and the commands in %s need it.", missing.Program, missing.Dir)
	}
	for _, warning := range plan.Warnings {
		p.line("Note: %s", warning)
	}
	for _, skip := range plan.Skipped {
		p.line("Skipped %s: %s.", skip.File, skip.Reason)
	}
}
