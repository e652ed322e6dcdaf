package policy

import (
	"fmt"
	"strings"
	"testing"
)

const head = "package assay\n\n"

func TestNoSlipIsSilent(t *testing.T) {
	for want, l := range map[string]Layer{
		`policy.yaml:2:1: unknown key "blok"; did you mean "block"?`:                  layer("blok: []"),
		`policy.yaml:2:9: "proven_mis" is not a kind of finding`:                      layer("block: [proven_mis]"),
		`policy.yaml:2:18: "failing_test" is not a kind of finding`:                   layer("accept: {agent: [failing_test]}"),
		`policy.yaml:2:13: "a[" is not a glob`:                                        layer(`sensitive: ["a["]`),
		"0.rego:1:1: nothing reads the package asay":                                  layer("", `package asay`),
		`0.rego:3:1: no rule uses denny, so it decides nothing; did you mean "deny"?`: layer("", head+`denny contains "x" if true`),
		`0.rego:3:1: deny is a set of messages`:                                       layer("", head+`deny if true`),
		`there is no field "finding" here; did you mean "findings"?`:                  layer("", head+`deny contains "x" if count(input.finding) > 0`),
		`there is no field "knd" here; did you mean "kind"?`:                          layer("", head+`deny contains "x" if { some f in input.findings; f.knd }`),
		`0.rego:3:11: no input has a field "acepted"; did you mean "accepted"?`:       layer("", head+"bad(f) if f.acepted\ndeny contains \"x\" if bad(input.findings[_])"),
		`kind is never "miss"`:                                                        layer("", head+`deny contains "x" if input.findings[_].kind == "miss"`),
		`0.rego:3:1: data.lib.x.y is not a rule of this policy`:                       layer("", head+`deny contains "x" if data.lib.x.y`),
		`0.rego:3:22: undefined function http.send`:                                   layer("", head+`deny contains "x" if http.send({"method": "get"})`),
		"`opa fmt --v0-v1 --write` converts":                                          layer("", head+`deny[msg] { msg := "x" }`),
		`0.rego:3:22: regex.match: error parsing regexp`:                              layer("", head+`deny contains "x" if regex.match("(", input.head)`),
		`0.rego:3:1: deny must hold strings`:                                          layer("", head+`deny contains 1 if true`),

		`0.rego:1:1: nothing reads the package assay_test`: layer("", `package assay_test`),
		`a_test.rego:1:1: nothing reads the package other`: tests(layer(""), `package other`),
		`a_test.rego:3:1: deny is a set of messages`:       tests(layer(""), head+`deny contains "x" if true`),
		`0.rego:3:1: review is a set of messages`:          layer("", head+`review.x contains "x" if true`),
		`a_test.rego:4:1: another test is named test_a`:    tests(layer(""), head+"test_a if true\ntest_a if false"),
		`0.rego:3:1: no rule uses reviews`:                 tests(layer("", head+`reviews contains "x" if true`), head+`test_a if reviews`),
		`0.rego:3:1: data.lib.z is not a rule`:             layer("", head+`deny contains "x" if { input.head; data.lib.z }`),
		`0.rego:3:24: assigned var unused unused`:          layer("", head+`deny contains "x" if { unused := 1 }`),
		`outcome is never "mised"; did you mean "missed"?`: layer("", head+`deny contains "x" if input.mutants[_].outcome != "mised"`),
		`decision is never "ship"`:                         layer("", head+`deny contains "x" if input.verdict.decision = "ship"`),
		`by is never "human"`:                              layer("", head+`deny contains "x" if { input.acceptances[_].by == "human"; input.head == "a" }`),
		`no input has a field "only_in_a_test"`:            tests(layer("", head+"bad(f) if f.only_in_a_test\ndeny contains \"x\" if bad(input)"), head+`test_a if bad({"only_in_a_test": true})`),
		`0.rego:3:18: no input has a field "first"`:        layer("", head+"bad(f) if [true, f.first, f.second]\ndeny contains \"x\" if bad(input)"),
	} {
		policy, err := Compile(l)
		if err == nil {
			err = policy.JudgeCheck(t.Context(), passingCheck())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

// tests adds a file of tests to a layer.
func tests(l Layer, text string) Layer {
	l.Rego = append(l.Rego, File{"a_test.rego", []byte(text)})
	return l
}

func TestOnlyOldSyntaxIsCalledOld(t *testing.T) {
	if _, err := Compile(layer("", head+"deny contains")); !strings.HasPrefix(fmt.Sprint(err), "0.rego:3:") || strings.Contains(err.Error(), "opa fmt") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNoSlip(t *testing.T) {
	for name, l := range map[string]Layer{
		"a field of the policy's own": layer("", head+"big(x) if x.weight > 1\n"+`deny contains "x" if big({"outer": {"weight": 2}}.outer)`),
		"a key that is computed":      layer("", head+"bad(f, key) if f[key]\n"+`deny contains "x" if bad(input, "head")`),
		"its own kinds":               layer("", head+`deny contains "x" if { thing := {"kind": "own"}; thing.kind == "own" }`),
		"a kind that is not compared": layer("", head+`deny contains "x" if startswith(input.findings[_].kind, "proven")`),
		"two fields compared":         layer("", head+`deny contains "x" if input.findings[_].kind == input.head`),
		"a helper that none uses yet": layer("", "package lib.own\nspare := 1"),
	} {
		if _, err := Compile(l); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
