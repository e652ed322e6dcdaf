package report

import (
	"io"

	"github.com/assay-gate/assay/evidence/model"
)

// Decision shows a draft policy's verdict, and the rule behind each reason. The first one decided.
func Decision(w io.Writer, verdict model.Verdict, before string) error {
	p := newPage(w)
	p.decision(verdict.Decision)
	p.line(plain, ", exit %d (it was %s), decided by %s", verdict.ExitCode, before, verdict.Rules[0])
	for i, reason := range verdict.Reasons {
		p.write(faint, "  %s:", verdict.Rules[i])
		p.line(plain, " %s", reason)
	}
	return p.flush()
}

// Push writes the check of one pushed ref, and what the hook makes of it.
func Push(w io.Writer, ref string, check *model.Check) error {
	p := newPage(w)
	p.check(check)
	outcome := "may go"
	if check.Verdict.StopsPush {
		outcome = "is stopped"
	} else if !check.Verdict.AuthorizesPush {
		outcome = "may go, although its check is incomplete"
	}
	p.line(bold, "%.12s to %s %s.", check.Head, ref, outcome)
	return p.flush()
}
