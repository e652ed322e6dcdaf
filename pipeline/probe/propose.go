package probe

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// propose turns the layout into a Plan.
func (s *survey) propose(choices Choices) (*model.Plan, error) {
	l, err := s.layOut(choices)
	if err != nil {
		return nil, err
	}
	plan := newPlan()
	for _, p := range l.seen {
		if p == l.root || len(p.candidates) > 0 {
			plan.Dirs = append(plan.Dirs, p.describe())
		}
	}
	setup, unprepared := l.setupCommand(l.nested...)
	unprepared, plan.Warnings = append(unprepared, l.unprepared...), append(plan.Warnings, l.warnings...)
	if plan.SetupCommand = choices.Setup; choices.Setup == nil && len(unprepared) > 0 {
		plan.Warnings = append(plan.Warnings, fmt.Sprintf(
			"Nothing prepares %s, so the setup command is undeclared. Give one with --setup-command, or \"\" for none.", strings.Join(unprepared, ", ")))
	} else if choices.Setup == nil && (l.root.setup != nil || len(l.nested) > 0 || choices.Test != nil) {
		plan.SetupCommand = &setup
	}
	if plan.Stop = l.stop(choices); plan.Stop == nil {
		l.addScopes(plan, choices)
	}
	if choices.Test != nil {
		plan.Source = model.SourceFlags
	}
	plan.Suites = l.suites(plan.Source, choices.Setup)
	if choices.Explain {
		plan.Explanation = l.explain()
	}
	return plan, nil
}

// scopes lists the places that have a test command, the root first.
func (l *layout) scopes() []*place {
	if l.root.test == nil {
		return l.nested
	}
	return append([]*place{l.root}, l.nested...)
}

func (p *place) scopeCommand() string { return shell.Standalone(shell.In(p.dir, p.test.text)) }

func (l *layout) addScopes(plan *model.Plan, choices Choices) {
	if plan.TestCommand = choices.Test; l.root.test != nil {
		plan.TestCommand = new(l.root.scopeCommand())
	}
	for _, p := range l.scopes() {
		plan.TestScopes = append(plan.TestScopes, model.Scope{Paths: l.paths(p), Command: p.scopeCommand()})
		text := p.test.text
		if p.setup != nil && choices.Setup == nil {
			text += "\n" + p.setup.text
		}
		for _, program := range l.missingPrograms(text) {
			plan.Missing = append(plan.Missing, model.Missing{Program: program, Dir: p.dir})
		}
	}
}

// setupCommand joins the root's setup with those of nested places, and names the scopes that have none.
func (l *layout) setupCommand(nested ...*place) (text string, unprepared []string) {
	var whole command
	for _, p := range append([]*place{l.root}, nested...) {
		if p.setup != nil {
			whole.add(subshell(p.dir, p.setup.text))
		} else if p.test != nil {
			unprepared = append(unprepared, dirName(p.dir))
		}
	}
	return whole.text, unprepared
}

func dirName(dir string) string {
	if dir == "." {
		return "the root"
	}
	return dir
}

func (s *survey) missingPrograms(text string) (missing []string) {
	calls, _ := shell.Read(text, shell.Setting{}) // text that cannot be read names no program
	for _, call := range calls {
		program := call.Argv[0]
		if tool := s.rules.Tool(program); strings.Contains(program, "/") || tool != nil && (tool.Role.Value == model.RoleQuiet || tool.Names[0] == "source") {
			continue
		}
		if _, err := exec.LookPath(program); err != nil && !slices.Contains(missing, program) {
			missing = append(missing, program)
		}
	}
	return missing
}

func (p *place) describe() model.Directory {
	described := model.Directory{Dir: p.dir, Test: p.test.choice(), Setup: p.setup.choice(), Alternatives: []model.Choice{}}
	if described.Test != nil {
		described.Test.Command = shell.Standalone(described.Test.Command)
	}
	for _, c := range p.candidates {
		chosen := p.chosenOf(c.Kind)
		if chosen != nil && slices.Contains(chosen.parts, c) {
			continue
		}
		alternative := c.choice()
		alternative.Command, alternative.WhyNot, alternative.Usable = p.presented(c), p.whyNot(c, chosen), c.objection == ""
		described.Alternatives = append(described.Alternatives, *alternative)
	}
	return described
}

func (p *place) chosenOf(kind string) *command {
	if kind == kindSetup {
		return p.setup
	}
	return p.test
}

func (c *candidate) choice() *model.Choice {
	return &model.Choice{Command: c.Command, File: c.file, Line: c.line, Rule: c.Rule, Kind: c.Kind, InCI: c.InCI}
}

// choice cites the first part that runs something.
func (c *command) choice() *model.Choice {
	if c == nil || len(c.parts) == 0 {
		return nil
	}
	first := c.parts[0]
	if i := slices.IndexFunc(c.parts, func(part *candidate) bool { return part.Command != "" }); i >= 0 {
		first = c.parts[i]
	}
	choice := first.choice()
	choice.Command = c.text
	return choice
}
