package report

import (
	"cmp"
	"io"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// mostSuspicions keeps guesses from pushing what is proven off the screen.
const mostSuspicions = 10

// Check writes a check's result for a person: the findings, a summary, the verdict and one next action.
func Check(w io.Writer, check *model.Check) error {
	p := newPage(w)
	p.check(check)
	return p.flush()
}

func (p *page) check(check *model.Check) {
	document := OfCheck(check)
	var previous *model.Mutant
	suspicions := 0
	for _, entry := range document.Entries {
		// The verdict names what else there is.
		if entry.Level == Settled || !entry.IsFinding() {
			continue
		}
		if entry.Kind == model.Suspicion {
			if suspicions++; suspicions > mostSuspicions {
				continue
			}
		}
		var first *model.Mutant
		if len(entry.Mistakes) > 0 {
			first = entry.Mistakes[0]
		}
		// One mistake is enough to show for a stretch of code that no test runs.
		if entry.Acceptance == "" && unreachedAlike(previous, first) {
			p.line(faint, "  Nor line %d (%s).", entry.Line, entry.ID)
			continue
		}
		p.finding(entry)
		previous = first
	}
	if suspicions > mostSuspicions {
		p.line(faint, "\nThese are the first %d of %d suspicions. `assay report --out report.html` shows them all.", mostSuspicions, suspicions)
	}
	if len(document.Facts) > 0 {
		p.line(plain, "")
		for _, fact := range document.Facts {
			p.line(plain, "%-9s %s", fact.Label, fact.Text)
		}
		p.line(plain, "")
	}
	p.decision(document.Decision)
	// A reason may quote a tool's output.
	p.line(plain, ": %s", strings.Join(strings.FieldsFunc(document.Why(), func(r rune) bool { return r == '\n' }), "\n    "))
	p.write(bold, "Next:")
	p.line(plain, " %s", document.Next)
}

func unreachedAlike(a, b *model.Mutant) bool {
	return a != nil && b != nil && a.Unreached && b.Unreached && a.File == b.File && a.Function == b.Function
}

func (p *page) decision(decision string) {
	p.write(bold+";"+cmp.Or(map[string]style{"SHIP": green, "NO_SHIP": red}[decision], yellow), "%s", decision)
}

func (p *page) finding(entry Entry) {
	p.line(plain, "")
	p.write(bold, "%s", entry.Place())
	p.write(yellow, "  %s", entry.Title())
	p.line(faint, "  %s", entry.ID)
	for _, part := range entry.Body() {
		switch part.Kind {
		case Removed:
			p.lines(red, "  - ", part.Lines)
		case Added:
			p.lines(green, "  + ", part.Lines)
		case Output:
			p.lines(faint, "    ", part.Lines)
		default:
			p.lines(plain, "  ", part.Lines)
		}
	}
}

func (p *page) lines(s style, prefix string, lines []string) {
	for _, line := range lines {
		p.line(s, "%s%s", prefix, line)
	}
}
