package report

import (
	"io"

	"github.com/assay-gate/assay/evidence/model"
)

// Accepted is an acceptance, and which store holds it.
type Accepted struct {
	model.Acceptance
	Source string `json:"source"`
}

// Who names an acceptance's maker.
func Who(a model.Acceptance) string {
	who := map[string]string{model.Person: "a person", model.Agent: "an agent"}[a.By]
	if a.Name != "" {
		who += " (" + a.Name + ")"
	}
	if a.Passkey != nil {
		who += " with a passkey"
	}
	return who
}

// Acceptances lists them for a person.
func Acceptances(w io.Writer, all []Accepted) error {
	p := newPage(w)
	if len(all) == 0 {
		p.line(plain, "Nothing is accepted in this repository.")
	}
	for _, a := range all {
		p.write(bold, "%s", a.Finding)
		p.line(plain, "  %s  %s, by %s on %.10s", a.File, a.Source, Who(a.Acceptance), a.At)
		p.line(plain, "  %s", a.Reason)
	}
	return p.flush()
}
