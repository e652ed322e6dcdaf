package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// How much of a long list a person is shown. The JSON has everything.
const (
	mostMistakes  = 3
	mostDiffLines = 6
	mostDetail    = 20
	mostFiles     = 5
)

// Check writes a check's result for a person: the findings, a summary, the verdict and one next action.
func Check(w io.Writer, check *model.Check) error {
	p := newPage(w)
	p.check(check)
	return p.flush()
}

func (p *page) check(check *model.Check) {
	mutants := map[string]*model.Mutant{}
	for _, m := range check.Mutants {
		mutants[m.ID] = m
	}
	var previous *model.Mutant
	for _, finding := range check.Findings {
		if finding.Accepted {
			continue
		}
		if finding.Kind != model.ProvenMiss {
			p.finding(finding)
			p.line(plain, "  %s", finding.Message)
			p.block(faint, "    ", strings.Split(finding.Detail, "\n"), mostDetail)
			previous = nil
			continue
		}
		first := mutants[finding.Mutants[0]]
		// One mistake is enough to show for a stretch of code that no test runs.
		if first.Unreached && finding.Acceptance == "" && previous != nil && previous.Unreached && previous.File == first.File && previous.Function == first.Function {
			p.line(faint, "  Nor line %d (%s).", finding.Line, finding.ID)
			continue
		}
		p.finding(finding)
		p.mistakes(finding, mutants)
		previous = first
	}
	p.summary(check)
	p.decision(check.Verdict.Decision)
	p.line(plain, ": %s.", strings.TrimSuffix(strings.Join(check.Verdict.Reasons, "; "), "."))
	p.write(bold, "Next:")
	p.line(plain, " %s", check.Verdict.NextAction)
}

func (p *page) decision(decision string) {
	p.write(bold+";"+cmp.Or(map[string]style{"SHIP": green, "NO_SHIP": red}[decision], yellow), "%s", decision)
}

func (p *page) finding(finding *model.Finding) {
	p.line(plain, "")
	if p.write(bold, "%s", finding.File); finding.Line > 0 {
		p.write(bold, ":%d", finding.Line)
	}
	p.write(yellow, "  %s", strings.ReplaceAll(finding.Kind, "_", " "))
	p.line(faint, "  %s", finding.ID)
	if finding.Acceptance != "" {
		p.line(yellow, "  Its acceptance does not count: %s.", finding.Acceptance)
	}
}

func (p *page) mistakes(finding *model.Finding, mutants map[string]*model.Mutant) {
	shown := finding.Mutants[:min(len(finding.Mutants), mostMistakes)]
	if mutants[shown[0]].Unreached {
		shown = shown[:1]
	}
	for i, id := range shown {
		m := mutants[id]
		p.block(red, "  - ", m.Diff.Removed, mostDiffLines)
		p.block(green, "  + ", m.Diff.Added, mostDiffLines)
		if i == 0 {
			p.line(plain, "  %s", finding.Message)
		} else {
			p.line(plain, "  They pass with this one too. Add %s.", m.Hint)
		}
	}
	if rest := len(finding.Mutants) - len(shown); rest > 0 && !mutants[shown[0]].Unreached {
		p.line(faint, "  They miss %d more on this line.", rest)
	}
}

func (p *page) block(s style, prefix string, lines []string, most int) {
	if len(lines) == 1 && lines[0] == "" {
		return
	}
	for _, line := range lines[:min(len(lines), most)] {
		p.line(s, "%s%s", prefix, line)
	}
	if len(lines) > most {
		p.line(faint, "%s[%d more lines]", prefix, len(lines)-most)
	}
}

func (p *page) summary(check *model.Check) {
	if len(check.Files) == 0 {
		return
	}
	p.line(plain, "")
	subject := fmt.Sprintf("%.7s", check.Head)
	if check.Extent.Dirty {
		subject = "uncommitted work"
	}
	if !check.Extent.All {
		subject += fmt.Sprintf(" against %s (%.7s)", check.Target, check.Base)
	}
	if check.Reused {
		subject += ", from a saved result"
	}
	p.line(plain, "Checked   %s", subject)
	for _, suite := range check.Suites {
		counts := tally(map[string]int{"passed": suite.Passed, "failed": suite.Failed, "skipped": suite.Skipped}, "passed", "failed", "skipped")
		place := ""
		if suite.Dir != "." {
			place = " in " + suite.Dir
		}
		p.line(plain, "Tests     %s: `%s`%s, from %s", cmp.Or(counts, "none ran"), suite.Command, place, strings.Replace(suite.Source, "probe", "the probe", 1))
	}
	outcomes := map[string]int{}
	for _, m := range check.Mutants {
		outcomes[string(m.Outcome)]++
	}
	if len(check.Mutants) > 0 {
		p.line(plain, "Mutants   %s", tally(outcomes, "caught", "timeout", "missed", "invalid", "untried"))
	}
	p.uncheckedFiles(check.Files)
	for _, finding := range check.Findings {
		if finding.Accepted {
			p.line(plain, "Accepted  %s:%d (%s): %s", finding.File, finding.Line, finding.ID, finding.Acceptance)
		}
	}
	if approval := check.Approval; approval != nil && approval.Words != nil {
		p.line(plain, "Approved  %s: %q", strings.Join(approval.Files, ", "), *approval.Words)
	}
	for _, test := range check.Unstable {
		p.line(plain, "Unstable  %s", test)
	}
	for _, note := range check.Notes {
		p.line(plain, "Note      %s", note)
	}
	p.line(plain, "")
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

func (p *page) uncheckedFiles(files []model.CheckedFile) {
	byReason := map[string][]string{}
	for _, file := range files {
		if file.Status == model.NotChecked {
			byReason[file.Reason] = append(byReason[file.Reason], file.Path)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		paths := byReason[reason]
		if len(paths) > mostFiles {
			paths = append(paths[:mostFiles:mostFiles], fmt.Sprintf("and %d more", len(paths)-mostFiles))
		}
		p.line(plain, "Left out  %s: %s", strings.Join(paths, ", "), reason)
	}
}
