package declared

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

func parseTests(text string) (*Tests, error) {
	return ParseTests("f", []byte(text), []string{"vitest"})
}

func TestMistakesInTestsYAML(t *testing.T) {
	for text, want := range map[string]string{
		"pakages: []":          `f:1:1: unknown key "pakages"; did you mean "packages"?`,
		"version: 2\nnewer: 1": "f:1:10: this Assay reads version 1",

		"packages: [{adapter: vitets, command: [x]}]":     `f:1:22: unknown adapter "vitets"; did you mean "vitest"?`,
		"packages: [{adapter: something, command: [x]}]":  "use one of: cargo, go, junit, node, node --test, report, tap, vitest",
		"packages: [{command: go test}]":                  "f:1:22: command must be a list",
		"packages: [{command: []}]":                       "f:1:12: the command is empty",
		"packages: [{command: [go test]}]":                "f:1:12: the command is a list of words, not shell text; write [go, test]",
		"packages: [{root: ../x, command: [x]}]":          `f:1:19: "../x" is not inside the repository`,
		"packages: [{paths: ['[z-a]'], command: [x]}]":    `f:1:21: "[z-a]" is not a path pattern`,
		"packages: [{adapter: report, command: [x]}]":     "f:1:12: the report needs a format",
		"packages: [{report: {format: x}, command: [x]}]": "f:1:30: the report needs a format",

		"local_files: [a, /b]":     `f:1:18: "/b" is not inside the repository`,
		"exclude: [a, '[']":        `f:1:14: "[" is not a glob`,
		"prepare: [[a], []]":       "f:1:1: prepare holds an empty command",
		"env: {A=1: b}":            `f:1:1: "A=1" cannot name a variable`,
		"env_passthrough: [A, '']": `f:1:1: "" cannot name a variable`,
	} {
		if _, err := parseTests(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAPackageIsSpelledInOneWay(t *testing.T) {
	for fields, want := range map[string]string{
		"command: [./a b]": ". ",
		"command: [a b, c], root: ./web/, adapter: vitest":       "web vitest",
		"command: [x], adapter: go":                              ". go-test",
		"command: [x], adapter: node":                            ". node-test",
		"command: [x], adapter: node --test":                     ". node-test",
		"command: [x], adapter: cargo":                           ". cargo-test",
		"command: [x], adapter: tap":                             ". report tap ",
		"command: [x], adapter: junit, report: {path: a.xml}":    ". report junit a.xml",
		"command: [x], adapter: vitest, report: {format: junit}": ". report junit ",
	} {
		tests, err := parseTests("packages: [{" + fields + "}]")
		if err != nil {
			t.Fatal(err)
		}
		p := tests.Packages[0]
		got := p.Root.Value + " " + p.Adapter.Value
		if p.Report != nil {
			got += " " + p.Report.Format.Value + " " + p.Report.Path
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestSettingsAddToThoseUnderThem(t *testing.T) {
	tests, err := parseTests("{exclude: [b], arid_calls: [b], prepare: [[b]], env_passthrough: [b], local_files: [b], env: {BOTH: b}}")
	if err != nil {
		t.Fatal(err)
	}
	a, ab := []string{"a"}, []string{"a", "b"}
	under := model.Settings{Exclude: a, AridCalls: a, Prepare: [][]string{a}, EnvPassthrough: a, LocalFiles: a, Env: map[string]string{"A": "a", "BOTH": "a"}}
	want := model.Settings{Exclude: ab, AridCalls: ab, Prepare: [][]string{a, {"b"}}, EnvPassthrough: ab, LocalFiles: ab, Env: map[string]string{"A": "a", "BOTH": "b"}}
	if got := tests.Over(under); !reflect.DeepEqual(got, want) || under.Env["BOTH"] != "a" {
		t.Errorf("got  %+v\nwant %+v\nover %+v", got, want, under)
	}
	if got := (Settings{}).Over(model.Settings{}); !reflect.ValueOf(got).IsZero() {
		t.Errorf("no settings give %#v, which a Plan's JSON would not leave out", got)
	}
}
