package policy

import (
	"slices"
	"testing"
)

func TestAPolicysTestsPassOnlyWhenTrue(t *testing.T) {
	own := Layer{Rego: []File{
		{"a.rego", []byte("package assay\n" + `deny contains "no" if input.head == "bad"`)},
		{"a_test.rego", []byte(`package assay_test
bad := {"head": "bad"}
test_fires if data.assay.deny == {"no"} with input as bad
test_false if data.assay.deny == set() with input as bad
test_trips if 1 / count([])`)},
	}}
	want := []TestResult{
		{"test_fires", "a_test.rego:3:1", ""},
		{"test_false", "a_test.rego:4:1", "it is not true"},
		{"test_trips", "a_test.rego:5:1", "a_test.rego:5:15: div: divide by zero"},
	}
	if got := compiled(t, own).Test(t.Context()); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
