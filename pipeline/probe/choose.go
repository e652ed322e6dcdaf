package probe

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// choose settles a place's test and setup commands.
func (p *place) choose(choices Choices) {
	p.gather()
	for _, c := range p.candidates {
		if c.Kind == kindTest && c.objection == "" && slices.Contains(p.covered, c.Family) {
			c.objection = "a command above runs these tests"
		}
	}
	p.applyStop()
	if choices.Test != nil {
		p.stopper, p.test = nil, p.given(*choices.Test)
	} else if picked := p.picked(kindTest, choices.PickTest); picked != nil {
		p.test = &command{p.wrap(picked), []*candidate{picked}}
	} else {
		p.chooseTest()
	}
	if picked := p.picked(kindSetup, choices.PickSetup); picked != nil {
		p.setup = &command{picked.Command, []*candidate{picked}}
	} else {
		p.chooseSetup()
	}
}

func (p *place) picked(kind, text string) *candidate {
	return p.best(kind, func(c *candidate) bool { return text != "" && p.presented(c) == text })
}

// presented returns a candidate's command as it would be saved.
func (p *place) presented(c *candidate) string {
	if c.Kind != kindTest {
		return c.Command
	}
	return shell.Standalone(p.wrap(c))
}

// given makes a person's command the only choice. It returns nil for "no tests".
func (p *place) given(text string) *command {
	for _, c := range p.candidates {
		if c.Kind == kindTest && c.objection == "" {
			c.objection = "a command was given"
		}
	}
	if text == "" {
		return nil
	}
	c := &candidate{rank: make([]bool, len(p.rules.Preferences)), Candidate: model.Candidate{Kind: kindTest, Tier: compiler.TierRunner, Rule: model.SourceFlags}}
	p.follow(c, text)
	return &command{text, []*candidate{c}}
}

// applyStop sets aside what a stop rules out. A task runner's test, or another
// toolchain of the same family, lifts the stop, though never for its own detector.
func (p *place) applyStop() {
	i := slices.IndexFunc(p.fired, func(found *finding) bool { return found.Stop != nil })
	if i < 0 {
		return
	}
	stopper := p.fired[i]
	lifted := p.best(kindTest, func(c *candidate) bool {
		return c.Tier == compiler.TierRunner || c.from != nil && c.from.Stop == nil && c.Family == stopper.Family
	}) != nil
	for _, c := range p.candidates {
		stands := c.Kind == kindSetup && p.locked(c.from)
		if c.objection == "" && (c.from != nil && c.from.Stop != nil || !lifted && !stands) {
			c.objection = stopped + stopper.Stop.Reason
		}
	}
	if !lifted {
		p.stopper = stopper
	}
}

const stopped = "stopped: "

func (c *candidate) usableButForAStop() bool {
	return c.objection == "" || strings.HasPrefix(c.objection, stopped)
}

func (p *place) chooseTest() {
	winner := p.best(kindTest, anyCandidate)
	if winner == nil {
		return
	}
	p.test = &command{}
	if winner.Tier != compiler.TierToolchain || winner.Doubt != "" {
		p.test.add(p.wrap(winner), winner)
		return
	}
	// One family's tests say nothing of another's, so each runs, unless another's command runs it already.
	var parts []*candidate
	for _, family := range p.families() {
		if c := p.best(kindTest, func(c *candidate) bool {
			return c.Tier == compiler.TierToolchain && c.Family == family && c.Doubt == ""
		}); c != nil {
			parts = append(parts, c)
		}
	}
	for _, c := range parts {
		repeats := slices.ContainsFunc(parts, func(other *candidate) bool {
			return other != c && p.testsFamily(other, c.Family) && !p.testsFamily(c, other.Family)
		})
		if !repeats {
			p.test.add(c.Command, c)
		}
	}
	if len(p.test.parts) == 0 {
		p.test.add(winner.Command, winner)
	}
}

func (p *place) testsFamily(c *candidate, family string) bool {
	return slices.ContainsFunc(c.Steps, func(step *model.Invocation) bool {
		return step.Role == model.RoleTest && step.Family == family && step.Dir == p.dir
	})
}

// environmentFor returns the detector whose environment a command must run in, because it calls that family's tools bare.
func (p *place) environmentFor(c *candidate) *finding {
	for _, found := range p.fired {
		bare := func(step *model.Invocation) bool { return step.Family == found.Family && step.Has(model.TraitBare) }
		if (found.Wrap.Value != "" || found.Venv != "") && c.from != found && slices.ContainsFunc(c.Steps, bare) {
			return found
		}
	}
	return nil
}

// wrap returns a candidate's command, inside the project's environment if it needs that.
func (p *place) wrap(c *candidate) string {
	environment := p.environmentFor(c)
	if environment == nil || c.Tier == compiler.TierToolchain || c.Rule == model.SourceFlags {
		return c.Command
	}
	if environment.Venv == "" {
		return p.evaluator(p.dir).Fill(environment.Wrap, map[string]string{"command": shell.Standalone(c.Command)})
	}
	bin := path.Join(environment.Venv, "bin")
	if program, arguments, _ := strings.Cut(c.Command, " "); program == "python" || program == "python3" {
		return shell.Quote(bin+"/python") + " " + arguments
	}
	return ". " + shell.Quote(bin+"/activate") + " && " + c.Command
}

// chooseSetup takes the repository's own setup task, or else the installs that the test command may need.
func (p *place) chooseSetup() {
	var lead *candidate
	var environment *finding
	if p.test != nil {
		lead = p.test.parts[0]
		environment = p.environmentFor(lead)
	}
	p.setup = &command{}
	own := p.best(kindSetup, anyCandidate)
	if own != nil && own.Tier == compiler.TierRunner {
		p.addOwnSetup(own, environment)
		return
	}
	for _, family := range p.families() {
		if install := p.installFor(family, lead, environment); install != nil {
			p.setup.add(install.Command, install)
			p.addBuilds(install.from)
		}
	}
	if len(p.setup.parts) == 0 {
		p.setup = nil
	}
}

// addOwnSetup adds the repository's setup task, and the virtualenv that the tests run in, which the task need not make.
func (p *place) addOwnSetup(own *candidate, environment *finding) {
	usesVenv := func(c *candidate) bool { return c.from != nil && c.from.Venv != "" }
	if p.test != nil {
		if i := slices.IndexFunc(p.test.parts, usesVenv); i >= 0 {
			environment = p.test.parts[i].from
		}
	}
	venv := p.installOf(environment)
	needsVenv := func(step *model.Invocation) bool {
		return step.Family == venv.Family && step.Has(model.TraitBare) && step.Role != model.RoleInstall
	}
	switch {
	case venv == nil || !usesVenv(venv):
		p.setup.add(own.Command, own)
	case slices.ContainsFunc(own.Steps, needsVenv):
		p.setup.add(venv.Command, venv)
		p.setup.add("("+p.wrap(own)+")", own)
	default: // the task comes first, since some tools refuse to make a virtualenv that is there
		p.setup.add(own.Command, own)
		p.setup.add(venv.Command, venv)
	}
}

// installOf returns a detector's setup, or nil.
func (p *place) installOf(found *finding) *candidate {
	i := slices.IndexFunc(p.candidates, func(c *candidate) bool {
		return c.Kind == kindSetup && c.from == found && c.usableButForAStop()
	})
	if i < 0 {
		return nil
	}
	return p.candidates[i]
}

func (p *place) installFor(family string, lead *candidate, environment *finding) *candidate {
	if environment != nil && environment.Family == family {
		return p.installOf(environment)
	}
	install := p.best(kindSetup, func(c *candidate) bool { return c.Tier == compiler.TierToolchain && c.Family == family })
	if lead == nil || install == nil {
		return install
	}
	if i := slices.IndexFunc(p.test.parts, func(c *candidate) bool { return c.from != nil && c.Family == family }); i >= 0 {
		return p.installOf(p.test.parts[i].from)
	}
	used := slices.ContainsFunc(model.Leaves(p.test.calls()...), func(step *model.Invocation) bool { return step.Family == family && step.Dir == p.dir })
	// Which installs a task needs is not known, so it gets them all. Configuring another build is no install.
	if used || slices.Contains(p.uninstalled, family) || lead.Tier != compiler.TierToolchain && !slices.ContainsFunc(install.Steps, isBuild) {
		return install
	}
	return nil
}

func isBuild(step *model.Invocation) bool { return step.Role == model.RoleBuild }

func (p *place) addBuilds(found *finding) {
	for _, step := range found.Build {
		if builds := p.candidatesOf(found, kindSetup, step); len(builds) > 0 {
			p.follow(builds[0], builds[0].Command)
			p.setup.add(builds[0].Command, builds[0])
		}
	}
}
