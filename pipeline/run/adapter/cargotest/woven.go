package cargotest

import (
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter/weave"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A weaving is the files with switched mutants, on their way through the compiler.
//
// A variant can fail where its real edit builds: it has another type than the
// original, or drops a temporary sooner. It then gets a second chance in its
// largest host, where the function's whole body is as in the real edit.
type weaving map[string]*wovenFile

type wovenFile struct {
	weave.Cloth
	source  []byte
	strands []weave.Strand
}

func newWeaving(sources map[string][]byte, mutants []*model.Mutant) weaving {
	w := weaving{}
	for number, m := range mutants {
		if len(m.Hosts) == 0 {
			continue
		}
		if w[m.File] == nil {
			w[m.File] = &wovenFile{source: sources[m.File]}
		}
		own := *m // its hosts will change
		w[m.File].strands = append(w[m.File].strands, weave.Strand{Number: number, Mutant: &own})
	}
	return w
}

func (w weaving) strands() (all []weave.Strand) {
	for _, file := range w {
		all = append(all, file.strands...)
	}
	return all
}

func (f *wovenFile) weave() (err error) {
	f.Cloth, err = weave.Weave(f.source, f.strands, switchName)
	return err
}

// A complaint is one compile error.
type complaint struct {
	code   string
	places []place
}

// A place is a stretch of a woven file.
type place struct {
	file string
	model.Span
}

func (d diagnostic) complaint(c *workspace.Copy, workspaceDir string) complaint {
	about := complaint{code: d.Code.Code}
	for _, s := range d.places() {
		about.places = append(about.places, place{sourceFile(c, workspaceDir, s.File), model.Span{Start: s.Start, End: s.End}})
	}
	return about
}

// isOwnFault reports whether no other host would mend the error.
func (c complaint) isOwnFault() bool {
	return slices.Contains(known().OwnFaults, c.code) || slices.Contains(known().DeniedLints, c.code)
}

// blame acts on a round's errors, and reports whether the next round will differ.
func (w weaving) blame(complaints []complaint) bool {
	hopeless := map[*model.Mutant]bool{} // has every mutant that must move
	var unplaced []complaint
	for _, c := range complaints {
		culprits := w.variantsAt(c.places)
		for _, m := range culprits {
			hopeless[m] = hopeless[m] || len(m.Hosts) == 1 || c.isOwnFault()
		}
		if len(culprits) == 0 {
			unplaced = append(unplaced, c)
		}
	}
	// An error in no variant may have the same cause as another in its function.
	for _, c := range unplaced {
		suspects := w.neighboursOf(c.places)
		if slices.ContainsFunc(suspects, func(m *model.Mutant) bool { _, moves := hopeless[m]; return moves }) {
			continue
		}
		mayGrow := slices.ContainsFunc(suspects, func(m *model.Mutant) bool { return len(m.Hosts) > 1 })
		for _, m := range suspects {
			if len(m.Hosts) > 1 || !mayGrow {
				hopeless[m] = !mayGrow
			}
		}
	}
	for m := range hopeless {
		m.Hosts = m.Hosts[len(m.Hosts)-1:]
	}
	for _, file := range w {
		file.strands = slices.DeleteFunc(file.strands, func(s weave.Strand) bool { return hopeless[s.Mutant] })
	}
	return len(hopeless) > 0
}

func (w weaving) variantsAt(places []place) (mutants []*model.Mutant) {
	for _, at := range places {
		mutants = append(mutants, w.pick(at, func(f *wovenFile, s weave.Strand) bool { return f.Variants[s.Number].Contains(at.Span) })...)
	}
	return mutants
}

// neighboursOf returns the mutants in the last function that an error points
// into. Where a constant cannot be evaluated, that is the one with the switch.
func (w weaving) neighboursOf(places []place) []*model.Mutant {
	for _, at := range slices.Backward(places) {
		if mutants := w.pick(at, func(f *wovenFile, s weave.Strand) bool {
			origin := f.Origin(at.Start)
			return s.Hosts[len(s.Hosts)-1].Contains(model.Span{Start: origin, End: origin})
		}); mutants != nil {
			return mutants
		}
	}
	// A long function is no host, so take the mutant before the error to be in it.
	for _, at := range places {
		if earlier := w.pick(at, func(f *wovenFile, s weave.Strand) bool { return s.Start <= f.Origin(at.Start) }); earlier != nil {
			last := slices.MaxFunc(earlier, func(a, b *model.Mutant) int { return a.Start - b.Start })
			return w.pick(at, func(_ *wovenFile, s weave.Strand) bool { return s.Function == last.Function })
		}
	}
	return nil
}

func (w weaving) pick(at place, wanted func(*wovenFile, weave.Strand) bool) (mutants []*model.Mutant) {
	if file := w[at.file]; file != nil {
		for _, s := range file.strands {
			if wanted(file, s) {
				mutants = append(mutants, s.Mutant)
			}
		}
	}
	return mutants
}
