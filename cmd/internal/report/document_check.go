package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// OfCheck makes a check's Document.
func OfCheck(check *model.Check) *Document {
	verdict := check.Verdict
	d := &Document{
		Command: "check", Decision: verdict.Decision, Reasons: verdict.Reasons, Next: verdict.NextAction, ExitCode: verdict.ExitCode,
		Facts: checkFacts(check), Mutants: check.Mutants,
	}
	mutants, open := map[string]*model.Mutant{}, map[string]bool{}
	for _, m := range check.Mutants {
		mutants[m.ID] = m
		open[m.File] = open[m.File] || m.Outcome == model.Untried
	}
	for _, finding := range check.Findings {
		d.Entries, open[finding.File] = append(d.Entries, findingEntry(finding, mutants)), true
	}
	if approval := check.Approval; approval != nil && approval.Words == nil {
		for _, file := range approval.Files {
			d.Entries = append(d.Entries, Entry{
				ID: model.Digest(NeedsApproval, file), Kind: NeedsApproval, Level: Advisory, File: file,
				Message: "A person must review the change to this file.",
			})
		}
	}
	d.addProblems(check.Problems)
	for _, file := range check.Files {
		if file.Status == model.Checked && !open[file.Path] {
			d.Clear = append(d.Clear, file.Path)
		}
	}
	return d
}

func findingEntry(finding *model.Finding, mutants map[string]*model.Mutant) Entry {
	entry := Entry{
		ID: finding.ID, Kind: finding.Kind, Level: Advisory, File: cmp.Or(finding.File, "."), Line: finding.Line,
		Message: finding.Message, Detail: finding.Detail, Acceptance: finding.Acceptance, Draft: finding.Draft,
	}
	if finding.Accepted {
		entry.Level = Settled
	} else if finding.Blocking {
		entry.Level = Blocking
	}
	for _, id := range finding.Mutants {
		if m := mutants[id]; m != nil && m.Diff != nil {
			entry.Mistakes = append(entry.Mistakes, m)
		}
	}
	return entry
}

func (d *Document) addProblems(problems []model.Problem) {
	for _, problem := range problems {
		d.Entries = append(d.Entries, Entry{ID: model.Digest(NotRun, problem.Cause), Kind: NotRun, Level: Blocking, File: ".", Message: problem.Error()})
	}
}

func checkFacts(check *model.Check) (facts []Fact) {
	if len(check.Files) == 0 {
		return nil
	}
	add := func(label, format string, args ...any) {
		facts = append(facts, Fact{label, fmt.Sprintf(format, args...)})
	}
	add("Checked", "%s", subject(check))
	for _, suite := range check.Suites {
		counts := tally(map[string]int{"passed": suite.Passed, "failed": suite.Failed, "skipped": suite.Skipped}, "passed", "failed", "skipped")
		place := ""
		if suite.Dir != "." {
			place = " in " + suite.Dir
		}
		add("Tests", "%s: `%s`%s, from %s", cmp.Or(counts, "none ran"), suite.Command, place, strings.Replace(suite.Source, "probe", "the probe", 1))
	}
	if len(check.Mutants) > 0 {
		add("Mutants", "%s", Outcomes(check.Mutants))
	}
	facts = append(facts, leftOut(check.Files)...)
	for _, finding := range check.Findings {
		if finding.Accepted {
			add("Accepted", "%s:%d (%s): %s", finding.File, finding.Line, finding.ID, finding.Acceptance)
		}
	}
	if approval := check.Approval; approval != nil && approval.Words != nil {
		add("Approved", "%s: %q", strings.Join(approval.Files, ", "), *approval.Words)
	}
	for _, test := range check.Unstable {
		add("Unstable", "%s", test)
	}
	for _, note := range check.Notes {
		add("Note", "%s", note)
	}
	return facts
}

func subject(check *model.Check) string {
	text := fmt.Sprintf("%.7s", check.Head)
	if check.Extent.Dirty {
		text = "uncommitted work"
	}
	switch {
	case check.Extent.All:
	case strings.HasPrefix(check.Base, check.Target):
		text += fmt.Sprintf(" against %.7s", check.Base)
	default:
		text += fmt.Sprintf(" against %s (%.7s)", check.Target, check.Base)
	}
	if check.Reused {
		text += ", from a saved result"
	}
	return text
}

// Outcomes counts mutants in words, as in "3 caught, 2 missed".
func Outcomes(mutants []*model.Mutant) string {
	counts := map[string]int{}
	for _, m := range mutants {
		counts[string(m.Outcome)]++
	}
	return tally(counts, "caught", "timeout", "missed", "invalid", "untried")
}

func tally(counts map[string]int, order ...string) string {
	var parts []string
	for _, name := range order {
		if counts[name] > 0 {
			parts = append(parts, fmt.Sprint(counts[name], " ", name))
		}
	}
	return strings.Join(parts, ", ")
}

func leftOut(files []model.CheckedFile) (facts []Fact) {
	const mostFiles = 5
	byReason := map[string][]string{}
	for _, file := range files {
		if file.Status == model.NotChecked {
			byReason[file.Reason] = append(byReason[file.Reason], file.Path)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		facts = append(facts, Fact{"Left out", strings.Join(model.Abridge(byReason[reason], mostFiles), ", ") + ": " + reason})
	}
	return facts
}
