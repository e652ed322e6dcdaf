package report

import (
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

func TestSuspicionsDoNotHideAProvenMiss(t *testing.T) {
	check := model.NewCheck()
	for line := range 30 {
		check.Findings = append(check.Findings, &model.Finding{Kind: model.Suspicion, File: "a.go", Line: line + 1})
	}
	check.Findings = append(check.Findings, &model.Finding{Kind: model.ProvenMiss, File: "b.go", Line: 1})
	var out strings.Builder
	if err := Check(&out, check); err != nil {
		t.Fatal(err)
	}
	text := out.String()
	if strings.Count(text, "a.go:") != mostSuspicions || !strings.Contains(text, "b.go:1") || !strings.Contains(text, "of 30 suspicions") {
		t.Error(text)
	}
}
