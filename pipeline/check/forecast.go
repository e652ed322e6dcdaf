package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/mutate"
	"github.com/assay-gate/assay/pipeline/check/predict"
	"github.com/assay-gate/assay/rules"
)

// describeMutants shows the planned mutants to the predictor.
func (r *run) describeMutants(ctx context.Context) (err error) {
	i := slices.IndexFunc(r.files, func(f *file) bool { return len(f.plan.Mutants) > 0 })
	if i < 0 {
		return nil
	}
	if r.predictor, err = predict.Load(rules.Files); err != nil {
		return err
	}
	tests, err := predict.ReadTests(ctx, r.repo, r.result.Head, r.files[i].Path(), r.languages)
	for _, f := range r.files {
		for _, m := range f.plan.Mutants {
			f.cases = append(f.cases, r.predictor.Describe(m, r.sources[f.Path()].Content, tests))
		}
	}
	r.forecast()
	return err
}

// forecast gives each mutant its chance of a miss, from all that the check has seen so far.
func (r *run) forecast() {
	var cases []predict.Case
	var mutants []*model.Mutant
	for _, f := range r.files {
		for i, m := range f.plan.Mutants {
			f.cases[i].Reach, f.cases[i].Outcome = m.Reach, m.Outcome
		}
		cases, mutants = append(cases, f.cases...), append(mutants, f.plan.Mutants...)
	}
	if len(cases) == 0 {
		return
	}
	for i, chance := range r.predictor.Chances(cases) {
		mutants[i].Chance = chance
	}
}

func likeliestFirst(a, b *model.Mutant) int { return cmp.Compare(b.Chance, a.Chance) }

// addSuspicions reports the lines with no proven miss where an untried mutant would probably be one.
func (r *run) addSuspicions(f *file) {
	if !f.attempted {
		return
	}
	lines, proven := map[string]*model.Finding{}, map[string]bool{}
	for _, m := range f.plan.Mutants {
		proven[m.Finding] = proven[m.Finding] || m.Outcome == model.Missed
	}
	suspects := slices.DeleteFunc(slices.Clone(f.plan.Mutants), func(m *model.Mutant) bool {
		return !isWaiting(m) || m.Chance < predict.Suspect || m.Chance == 1 || proven[m.Finding]
	})
	slices.SortStableFunc(suspects, likeliestFirst)
	for _, m := range suspects {
		m.Diff = mutate.DiffOf(m, r.sources[f.Path()].Content)
		if lines[m.Finding] == nil {
			message := "The tests would probably miss this mistake, which there was no time to try. " + r.record(f, m) + "Add " + m.Hint + "."
			lines[m.Finding] = &model.Finding{ID: m.Finding, Kind: model.Suspicion, File: m.File, Line: m.Line, Message: message}
			r.result.Findings = append(r.result.Findings, lines[m.Finding])
		}
		lines[m.Finding].Mutants = append(lines[m.Finding].Mutants, m.ID)
	}
}

// record says how often suspicions like this one were wrong.
func (r *run) record(f *file, m *model.Mutant) string {
	record := r.predictor.Traced
	var why string
	if m.Reach == nil {
		record = r.predictor.Untraced
	} else if m.Reach.Unchanged() {
		record, why = r.predictor.Gauged, "In no test does it change the condition's value. "
	}
	if record.Raised == 0 || !slices.Contains(r.predictor.Languages, f.language.Name) {
		return why + "How often that is wrong has not been measured for this language. "
	}
	return why + fmt.Sprintf("In repos left out of training, %d of %d such suspicions were wrong. ", record.Wrong, record.Raised)
}
