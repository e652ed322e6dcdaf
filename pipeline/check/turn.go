package check

import (
	"cmp"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
)

// leastProofs is how many mutants a complete check has tried, whatever its budget.
const leastProofs = 5

// A turn is one suite's go at the mutants of the files that it may build.
type turn struct {
	files  []*file
	proofs map[*model.Mutant]model.Proof
}

func newTurn(files []*file) *turn {
	return &turn{files: files, proofs: map[*model.Mutant]model.Proof{}}
}

// excuse takes out the files that the suite turns out not to build.
func (t *turn) excuse(reasons map[string]string) {
	t.files = slices.DeleteFunc(t.files, func(f *file) bool {
		f.unbuilt = cmp.Or(reasons[f.Path()], f.unbuilt)
		return reasons[f.Path()] != ""
	})
}

func settled(m *model.Mutant) bool {
	return m.Outcome == model.Caught || m.Outcome == model.Timeout || m.Outcome == model.Invalid
}

// mutants returns those that are still open: the required ones, then each
// region's first, each region's second, and so on. A short budget is thus spread
// over the whole change.
func (t *turn) mutants() []*model.Mutant {
	var open []*model.Mutant
	round := map[*model.Mutant]int{}
	for _, f := range t.files {
		for _, region := range f.plan.Regions {
			for i, m := range region.Mutants {
				round[m] = i
			}
		}
		open = append(open, f.plan.Mutants...)
	}
	slices.SortStableFunc(open, func(a, b *model.Mutant) int { return round[a] - round[b] })
	open = slices.DeleteFunc(open, settled)
	required := slices.DeleteFunc(slices.Clone(open), func(m *model.Mutant) bool { return !m.Required })
	return append(required, slices.DeleteFunc(open, func(m *model.Mutant) bool { return m.Required })...)
}

// markRequired picks the first few mutants, and one in each new file.
func (r *run) markRequired() {
	ordered := (&turn{files: r.files}).mutants()
	for _, m := range ordered[:min(leastProofs, len(ordered))] {
		m.Required = true
	}
	for _, f := range r.files {
		if f.Old.Path == "" && !r.All && len(f.plan.Mutants) > 0 {
			f.plan.Mutants[0].Required = true
		}
	}
}

// end merges the suite's proofs with those of earlier suites. A mutant is missed
// only if every suite that builds its code has missed it.
func (t *turn) end() {
	for _, m := range t.mutants() {
		proof, tried := t.proofs[m]
		if !tried {
			proof.Outcome = model.Untried
		}
		switch {
		case proof.Uncompiled && m.Outcome != "":
		case m.Uncompiled:
			m.Proof = proof
		case m.Outcome == model.Missed && proof.Outcome == model.Missed:
			m.Unreached = m.Unreached && proof.Unreached
		case m.Outcome != model.Untried || proof.Outcome != model.Missed:
			m.Proof = proof
		}
	}
	for _, f := range t.files {
		f.suites++
	}
}
