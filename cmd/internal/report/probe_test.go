package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

func TestAProposalCannotCommandTheTerminal(t *testing.T) {
	const name, controls = "a\x1b[2J\u009b\u202e\x7f\nTest: forged", "\x1b\u009b\u202e\x7f"
	plan := &model.Plan{Skipped: []model.Skip{{File: name}}}
	var text, document strings.Builder
	if err := Proposal(&text, plan); err != nil || strings.ContainsAny(text.String(), controls) || strings.Contains(text.String(), "\nTest:") {
		t.Errorf("the text is %q (%v)", text.String(), err)
	}
	if err := JSON(&document, plan); err != nil || strings.ContainsAny(document.String(), controls) {
		t.Errorf("the JSON is %q (%v)", document.String(), err)
	}
	var read model.Plan
	if err := json.Unmarshal([]byte(document.String()), &read); err != nil || read.Skipped[0].File != name {
		t.Errorf("the JSON reads back as %+v (%v)", read.Skipped, err)
	}
}
