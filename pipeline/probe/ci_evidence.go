package probe

import (
	"cmp"
	"slices"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
)

// A ciLine is one command of a CI or dev container file.
type ciLine struct {
	*model.Invocation
	command string
	kind    string // empty if the line is dropped
	tier    string
	file    string
	line    int
	job     *ciJob

	objection string // why its rule only lists it
}

type ciJob struct {
	runsTests bool
	file      *ciJob // the whole file, taken as one job
}

// ciEvidence holds the lines by directory, in the order read.
type ciEvidence struct {
	lines    map[string][]*ciLine
	programs map[string][]ciProgram
	spent    int // against maxCICommands
}

// A ciProgram is something that CI runs, itself or through a task.
type ciProgram struct {
	*model.Invocation
	from *ciLine
}

func (e *ciEvidence) programsIn(dir string) []*model.Invocation {
	programs := []*model.Invocation{}
	for _, program := range e.programs[dir] {
		programs = append(programs, program.Invocation)
	}
	return programs
}

// runs reports whether CI runs this very command in dir.
func (e *ciEvidence) runs(dir, command string) bool {
	return slices.ContainsFunc(e.lines[dir], func(line *ciLine) bool { return line.tier == compiler.TierCI && line.command == command })
}

// traitLendsNothing marks, in the rules, an install whose options suit its own job alone, as --no-dev does.
const traitLendsNothing = "lends-nothing"

// borrowedOptions returns the options that CI adds to the same install. A job that runs tests is asked first.
func (s *survey) borrowedOptions(install *model.Invocation) (added []string) {
	var lender *model.Invocation
	for _, program := range s.ci.programs[install.Dir] {
		same := program.Role == install.Role && program.Tool == install.Tool && program.Verb == install.Verb && s.follower.Plain(program.Invocation)
		unfit := program.Has(model.TraitVariable) || program.Has(traitLendsNothing) || program.Has(model.TraitCaseArm) || !printable(program.Text)
		if !same || unfit || !program.from.job.file.runsTests {
			continue
		}
		if lender = cmp.Or(lender, program.Invocation); program.from.job.runsTests {
			lender = program.Invocation
			break
		}
	}
	if lender == nil {
		return nil
	}
	own := s.follower.Options(install)
	for _, option := range s.follower.Options(lender) {
		if !slices.ContainsFunc(own, func(have []string) bool { return slices.Equal(have, option) }) {
			added = append(added, option...)
		}
	}
	return added
}
