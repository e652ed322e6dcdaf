package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/mutate"
)

// conclude accounts for every file, from its mutants' outcomes.
func (r *run) conclude() {
	if slices.ContainsFunc(r.files, func(f *file) bool { return slices.ContainsFunc(f.plan.Mutants, isWaiting) }) {
		r.forecast()
	}
	for _, f := range r.files {
		if f.mutable() && f.suites == 0 {
			f.gap = cmp.Or(f.unbuilt, "no test suite for "+f.language.Name+" covers it")
		}
		entry := model.CheckedFile{Path: f.Path(), Status: model.NotChecked, Reason: cmp.Or(f.reason, f.gap), Testable: f.testable}
		switch {
		case f.reason != "":
		case f.gap != "":
			r.addUnchecked(f.gapID(), f, 0, nil, f.gap)
			r.suspectEdit(f)
		default:
			r.result.Mutants = append(r.result.Mutants, f.plan.Mutants...)
			first := len(r.result.Findings)
			r.addMisses(f)
			r.addSuspicions(f)
			entry.Status, entry.Reason = r.addGaps(f)
			slices.SortStableFunc(r.result.Findings[first:], func(a, b *model.Finding) int { return a.Line - b.Line })
		}
		r.result.Files = append(r.result.Files, entry)
	}
}

// isWaiting reports whether more time would decide a mutant.
func isWaiting(m *model.Mutant) bool { return m.Outcome == model.Untried && !m.Unprovable }

// addMisses makes one finding of each line's missed mutants.
func (r *run) addMisses(f *file) {
	lines := map[string]*model.Finding{}
	for _, m := range f.plan.Mutants {
		if m.Outcome != model.Missed {
			continue
		}
		m.Diff = mutate.DiffOf(m, r.sources[f.Path()].Content)
		if lines[m.Finding] == nil {
			lines[m.Finding] = &model.Finding{ID: m.Finding, Kind: model.ProvenMiss, File: m.File, Line: m.Line, Message: missMessage(m)}
			r.result.Findings = append(r.result.Findings, lines[m.Finding])
		}
		lines[m.Finding].Mutants = append(lines[m.Finding].Mutants, m.ID)
	}
}

func missMessage(m *model.Mutant) string {
	if m.Operator == mutate.Revert {
		return "The tests also pass with the old code. Unless this only refactors, add " + m.Hint + "."
	}
	if m.Unreached {
		return "No test runs this code. Add " + m.Hint + "."
	}
	return "The tests pass with this mistake. Add " + m.Hint + "."
}

// addGaps reports each region that has no decided mutant, and returns the file's status.
func (r *run) addGaps(f *file) (status, reason string) {
	status = model.NotChecked
	for _, region := range f.plan.Regions {
		why := region.Reason
		if why == "" {
			why = whyUndecided(region.Mutants)
		}
		waiting := slices.ContainsFunc(region.Mutants, isWaiting)
		uncompiled := slices.DeleteFunc(slices.Clone(region.Mutants), func(m *model.Mutant) bool { return !m.Uncompiled })
		switch {
		case why == "" && len(uncompiled) > 0:
			r.addUnchecked(region.ID, f, uncompiled[0].Line, uncompiled, uncompiled[0].Detail)
		case why == "":
		case region.Declares && region.Mutants[0].Outcome == model.Invalid:
			reason = cmp.Or(reason, "only signatures or types changed, and the compiler holds their users to them")
		case waiting:
			reason = why
		default:
			r.addUnchecked(region.ID, f, region.Line, region.Mutants, why)
			reason = why
		}
	}
	if slices.ContainsFunc(f.plan.Mutants, func(m *model.Mutant) bool { return m.Outcome.Decided() }) {
		status, reason = model.Checked, ""
		if len(f.plan.Unparsed) > 0 {
			reason = fmt.Sprintf("apart from what the parser could not read at line %d", f.plan.Unparsed[0])
		}
	}
	return status, reason
}

// whyUndecided returns "" if one of the mutants is decided.
func whyUndecided(mutants []*model.Mutant) string {
	why := "no mistake that fits this code builds"
	if len(mutants) == 1 && mutants[0].Operator == mutate.Revert {
		why = "the only mistake that fits is to put the old lines back, and they no longer build"
	}
	for _, m := range mutants {
		switch {
		case m.Outcome.Decided():
			return ""
		case m.Outcome == model.Untried:
			why = cmp.Or(m.Detail, "its mutants were not tried")
		}
	}
	return why
}

func (r *run) addUnchecked(id string, f *file, line int, mutants []*model.Mutant, why string) {
	about := "about this change"
	if r.All {
		about = "here"
	}
	finding := &model.Finding{
		ID: id, Kind: model.Unchecked, File: f.Path(), Line: line, Mutants: []string{}, Message: "Nothing was proven " + about + ": " + why + ".",
	}
	for _, m := range mutants {
		finding.Mutants = append(finding.Mutants, m.ID)
	}
	r.result.Findings = append(r.result.Findings, finding)
}
