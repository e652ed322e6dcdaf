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

func TestAnExampleThatDoesNotHoldSaysWhy(t *testing.T) {
	rules, err := compiler.Load(compiler.Layer{Name: "own.yaml", Data: []byte(`detectors:
- id: mine
  tier: toolchain
  files: [x, y]
  test: [{when: exists("x"), run: bats t}]
  setup: [{when: exists("y"), run: ./get}]
  examples:
  - {files: {x: ""}, quiet: true}
  - {files: {y: ""}, quiet: true}
  - {files: {sub/x: "", Makefile: "test:\n\tbats u"}}
  - {files: {x: ""}, stop: no-tests}
  - {files: {y: ""}, stop: other}
  - {files: {x: ""}, test: bats u}
  - {files: {x: ""}, setup: ./get}
- id: stops
  tier: toolchain
  files: [z]
  stop: {reason: r, advice: a}
  examples: [{files: {z: ""}, quiet: true}]`)})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, detector := range rules.Detectors[:2] {
		results, err := RunExamples(t.Context(), rules, detector)
		if err != nil {
			t.Fatal(err)
		}
		for _, result := range results {
			got = append(got, result.At+" "+result.Failure)
		}
	}
	if want := []string{
		"own.yaml:8:5 it fires, but must stay quiet",
		"own.yaml:9:5 ",
		"own.yaml:10:5 it gives none of the proposal; `assay probe --explain` on such a tree says why",
		"own.yaml:11:5 the probe does not stop for no-tests",
		"own.yaml:12:5 the probe does not stop for other",
		`own.yaml:13:5 the test command is "bats t", want "bats u"`,
		`own.yaml:14:5 there is no setup command, want "./get"`,
		"own.yaml:19:14 it fires, but must stay quiet",
	}; !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
