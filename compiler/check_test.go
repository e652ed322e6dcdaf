package compiler

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

func TestEveryMistakeIsReportedOnceAtItsPlace(t *testing.T) {
	text, err := os.ReadFile("testdata/mistakes.yaml")
	if err != nil {
		t.Fatal(err)
	}
	_, err = load(string(text))
	reported := strings.Split(fmt.Sprint(err), "\n")
	for i, line := range strings.Split(string(text), "\n") {
		if _, comment, marked := strings.Cut(line, " # "); marked {
			want := fmt.Sprintf("own.yaml:%d:%s", i+1, comment)
			if at := slices.IndexFunc(reported, func(got string) bool { return strings.HasPrefix(got, want) }); at >= 0 {
				reported = slices.Delete(reported, at, at+1)
			} else {
				t.Errorf("not reported: %s", want)
			}
		}
	}
	for _, got := range reported {
		t.Errorf("not expected: %s", got)
	}
}

func TestMistakesThatStopTheLoad(t *testing.T) {
	for text, want := range map[string]string{
		detector + `    tests: []`:                            `5:5: unknown key "tests"; did you mean "test"?`,
		detector + "  - {id: mine, tier: runner, files: [y]}": `5:10: the id "mine" is already on line 2`,
		"disable: [pnmp]":                                     `1:11: there is no detector "pnmp" to disable; did you mean`,
		"max_depth: 5":                                        `1:12: max_depth must be a whole number from 0 to 4`,
		"max_depth: -1":                                       `1:12: max_depth must be`,
		"max_depth: deep":                                     `1:12: max_depth must be`,
		"define: {a: }":                                       `1:1: the definition a has no value`,
		"tools: [{names: []}]":                                `1:9: a tool needs a name`,
	} {
		if _, err := load(text); !strings.HasPrefix(fmt.Sprint(err), "own.yaml:"+want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAMistakeInALongExpressionHasItsOwnLine(t *testing.T) {
	for expr, want := range map[string]string{
		"true &&\n    names_pytst": `own.yaml:4:5: unknown name "names_pytst"; did you mean "names_pytest"?`,
		"true &&\n    b":           "own.yaml:5:6: a is defined in terms of itself: a uses b uses a",
	} {
		rules := unchecked(t, "define:\n  a: |\n    "+expr+"\n  b: a")
		if _, err := rules.definition("a", yamlfile.Position{}); fmt.Sprint(err) != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}
