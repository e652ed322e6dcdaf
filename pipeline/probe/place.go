package probe

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/probe/follow"
)

// A place is one directory, with the evidence in it.
type place struct {
	*survey
	dir    string
	marked []*finding // the detectors that have a file here
	fired  []*finding // those whose condition holds too

	candidates []*candidate // best first, once gathered
	test       *command
	setup      *command
	stopper    *finding

	covered     []string // the families that a command above tests here
	uninstalled []string // those of them that no workspace above installs
}

// A finding is a detector with the file that marks a place.
type finding struct {
	*compiler.Detector
	marker  string
	members *follow.Workspace // once evaluated
}

// The kinds of candidate.
const (
	kindTest   = "test"
	kindSetup  = "setup"
	kindScript = "script"
	kindStop   = "stop"
)

// A candidate is one proposal, with its evidence and its standing.
type candidate struct {
	model.Candidate
	from      *finding // nil for a line of CI
	file      string
	line      int
	calls     []*model.Invocation
	objection string // why it can never be chosen
	rank      []bool // one for each preference
}

// A command is what a place runs: one candidate or several, perhaps wrapped.
type command struct {
	text  string
	parts []*candidate
}

func (c *command) add(text string, parts ...*candidate) {
	if c.text != "" && text != "" {
		c.text += " && "
	}
	c.text, c.parts = c.text+text, append(c.parts, parts...)
}

func (c *command) calls() (calls []*model.Invocation) {
	if c == nil {
		return nil
	}
	for _, part := range c.parts {
		calls = append(calls, part.calls...)
	}
	return calls
}

func (p *place) fire() {
	for _, found := range p.marked {
		if p.evaluator(p.dir).Holds(found.When) {
			p.fired = append(p.fired, found)
		}
	}
}

// gather collects and ranks the candidates.
func (p *place) gather() {
	for _, found := range p.fired {
		p.propose(found, kindTest, found.Test)
		p.propose(found, kindSetup, found.Setup)
	}
	listed := map[string]bool{}
	for _, candidate := range p.candidates {
		listed[candidate.Command] = true
	}
	for _, line := range p.ci.lines[p.dir] {
		switch {
		case line.kind == "" || listed[line.command]:
		case len(listed) >= maxCandidates:
			p.files.Skip(line.file, fmt.Sprintf("a directory's commands past the first %d are not weighed", maxCandidates))
		default:
			listed[line.command] = true
			p.consider(&candidate{file: line.file, line: line.line, objection: line.objection, Candidate: model.Candidate{
				Kind: line.kind, Tier: line.tier, Rule: line.tier, Family: line.Family, Command: line.command,
			}})
		}
	}
	slices.SortStableFunc(p.candidates, func(a, b *candidate) int {
		switch i := firstDifference(a, b); {
		case i < 0:
			return 0
		case a.rank[i]:
			return -1
		}
		return 1
	})
}

func firstDifference(a, b *candidate) int {
	for i := range a.rank {
		if a.rank[i] != b.rank[i] {
			return i
		}
	}
	return -1
}

// propose adds a detector's commands of one kind, up to the first that draws no objection.
func (p *place) propose(found *finding, kind string, steps []compiler.Step) {
	for _, step := range steps {
		for _, proposed := range p.candidatesOf(found, kind, step) {
			if p.consider(proposed); proposed.objection == "" {
				return
			}
		}
	}
}

func (p *place) candidatesOf(found *finding, kind string, step compiler.Step) (candidates []*candidate) {
	evaluator := p.evaluator(p.dir)
	add := func(task, file string, line int) {
		if evaluator.Holds(step.When) {
			candidates = append(candidates, &candidate{from: found, file: file, line: line, Candidate: model.Candidate{
				Kind: kind, Tier: found.Tier.Value, Rule: found.ID.Value, Family: found.Family, Doubt: step.Doubt,
				Command: evaluator.Fill(step.Run, map[string]string{"task": shell.Quote(task)}),
			}})
		}
	}
	if len(step.Tasks) == 0 {
		add("", found.marker, 1)
	}
	for _, task := range step.Tasks {
		if file, line, exists := p.follower.Task(p.dir, found.ReaderFor(step).Value, task); exists {
			add(task, file, line)
		}
	}
	return candidates
}

// consider follows a candidate, lets the rules amend and judge it, and lists it.
func (p *place) consider(c *candidate) {
	evaluator := p.evaluator(p.dir)
	p.follow(c, c.Command)
	c.InCI = c.from != nil && p.ci.runs(p.dir, c.Command)
	if c.Kind == kindSetup && c.Tier == compiler.TierToolchain && len(c.calls) == 1 && c.calls[0].Role == model.RoleInstall && p.follower.Plain(c.calls[0]) {
		if options := p.borrowedOptions(c.calls[0]); len(options) > 0 {
			p.follow(c, c.Command+" "+shell.Join(options))
			c.InCI = p.ci.runs(p.dir, c.Command)
		}
	}
	for _, amendment := range p.rules.Amendments {
		if evaluator.HoldsFor(amendment.When, &c.Candidate) {
			p.follow(c, evaluator.Fill(amendment.Run, map[string]string{"command": c.Command}))
		}
	}
	if i := slices.IndexFunc(p.rules.Objections, func(o compiler.Objection) bool { return evaluator.HoldsFor(o.When, &c.Candidate) }); i >= 0 {
		c.objection = p.rules.Objections[i].Why
	}
	if !printable(strings.ReplaceAll(c.Command, "\n", " ")) {
		c.objection = "it holds a control character"
	}
	for _, preference := range p.rules.Preferences {
		c.rank = append(c.rank, evaluator.HoldsFor(preference.Prefer, &c.Candidate))
	}
	p.candidates = append(p.candidates, c)
}

func (p *place) follow(c *candidate, text string) {
	c.Command, c.calls = text, p.follower.Script(p.dir, text)
	c.Steps, c.Traits = model.Leaves(c.calls...), nil
	var collect func(*model.Invocation)
	collect = func(call *model.Invocation) {
		c.Traits = append(c.Traits, call.Traits...)
		for _, inner := range call.Calls {
			if len(inner.Calls) > 0 {
				collect(inner)
			}
		}
	}
	for _, call := range c.calls {
		collect(call)
	}
}

// best returns the first usable candidate of a kind that fits, or nil.
func (p *place) best(kind string, fits func(*candidate) bool) *candidate {
	for _, c := range p.candidates {
		if c.Kind == kind && c.objection == "" && fits(c) {
			return c
		}
	}
	return nil
}

func anyCandidate(*candidate) bool { return true }

// families lists the families of the toolchains that fire here, in the rules' order.
func (p *place) families() (families []string) {
	for _, found := range p.fired {
		if found.Tier.Value == compiler.TierToolchain && !slices.Contains(families, found.Family) {
			families = append(families, found.Family)
		}
	}
	return families
}

// locked reports whether a detector's install is pinned by a file here.
func (p *place) locked(found *finding) bool {
	return found != nil && slices.ContainsFunc(found.Lockfile, func(name string) bool { return p.files.Exists(path.Join(p.dir, name)) })
}

// whyNot explains a candidate that is no part of the place's command.
func (p *place) whyNot(c *candidate, chosen *command) string {
	switch {
	case c.objection != "":
		return c.objection
	case chosen == nil || len(chosen.parts) == 0:
		return "nothing here needs it"
	}
	winner := chosen.parts[0]
	if i := firstDifference(c, winner); i >= 0 && winner.rank[i] {
		return cmp.Or(c.Doubt, p.rules.Preferences[i].Why)
	}
	if c.Kind == kindSetup && c.Family != winner.Family {
		return "the test command does not need it"
	}
	return winner.Rule + " comes first"
}
