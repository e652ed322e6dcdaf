package probe

import (
	"slices"
	"testing"

	"github.com/assay-gate/assay/compiler"
)

func shippedRules(t testing.TB) *compiler.Rules {
	t.Helper()
	rules, err := compiler.Load()
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestEveryShippedDetectorFiresAndStaysQuiet(t *testing.T) {
	rules := shippedRules(t)
	if err := rules.Check(); err != nil {
		t.Fatal(err)
	}
	for _, detector := range rules.Detectors {
		results, err := RunExamples(t.Context(), rules, detector)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			if result.Failure != "" {
				t.Errorf("%s: %s: %s", result.At, result.Rule, result.Failure)
			}
		}
		for _, quiet := range []bool{false, true} {
			if !slices.ContainsFunc(results, func(result ExampleResult) bool { return result.Quiet == quiet }) {
				t.Errorf("%s lacks an example with quiet: %t", detector.ID, quiet)
			}
		}
	}
}
