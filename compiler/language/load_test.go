package language

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// load takes the files below languages/.
func load(files map[string]string) (*Set, error) {
	folder := fstest.MapFS{"languages/files.yaml": {}}
	for name, text := range files {
		folder["languages/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Load(folder)
}

// programOf compiles the language x, whose folder holds one file.
func programOf(text string) (*Program, error) {
	set, err := load(map[string]string{"x/language.yaml": text})
	if err != nil {
		return nil, err
	}
	return set.Languages[0].Program()
}

func TestABadRuleIsLocated(t *testing.T) {
	const operator = "grammar: go\noperators:\n  - id: flip\n    hint: h\n"
	for text, want := range map[string]string{
		"grammar: golang": `1:10: unknown grammar "golang"; `,
		"gramar: go":      `1:1: unknown key "gramar"; did you mean "grammar"?`,
		"extends: x":      `1:10: these languages extend each other; remove one ` + "`extends`",
		operator + "    with: x\n    query: |\n      (true) @site\n      (binary_expresion) @site": `8:8: unknown node type "binary_expresion"; did you mean "binary_expression"?`,
		operator + "    with: x\n    query: '(binary_expression lef: (_) @site)'":                  `6:32: unknown field "lef"; did you mean "left"?`,
		operator + "    with: x\n    query: '((true) @site (#mach? @site \"a\"))'":                 `6:13: unknown predicate "mach?"; did you mean "match?"?`,
		operator + "    with: x\n    query: '(true) @sight'":                                       `6:13: this pattern captures nothing that is used; mark a node with @site`,
		operator + "    with: '!{sit}'\n    query: '(true) @site'":                                 `5:14: unknown capture "sit"; did you mean "site"?`,
		operator + "    with: '{site|nxt}'\n    query: '(true) @site'":                             `5:13: unknown table "nxt"; did you mean "next"?`,
		operator + "    query: '(true) @site'":                                                     "3:9: an operator needs either `swap` or `with`",
		"grammar: go\narid:\n  - {id: a, query: '(true) @arid', operators: [flip]}":                `3:48: unknown operator "flip"; none is defined`,

		"family: go":    `1:1: unknown grammar ""`,
		"extends: y":    `1:10: unknown language "y"`,
		"files: ['a[']": `1:9: "a[" is not a glob`,
		"tests: ['a[']": `1:9: "a[" is not a glob`,

		"grammar: go\ngenerated: ['(']":                                           "2:13: error parsing regexp: missing closing ): `(`; write it in RE2 syntax",
		"grammar: go\ntables: {t: [{match: '(', gives: x}]}":                      "2:22: error parsing regexp",
		"grammar: go\noutline: ['(true) @x']":                                     "2:12: this pattern captures nothing that is used; mark a node with @function or @scope",
		"grammar: go\noutline: ['(true', '(false) @test']":                        "2:17: the query cannot be read",
		"grammar: go\narid: [{id: a, query: '(true) @x'}]":                        "2:24: this pattern captures nothing that is used; mark a node with @arid",
		"grammar: go\nhosts: [{query: '(true) @host', template: t, gauges: '('}]": "2:54: error parsing regexp: missing closing )",
		"grammar: go\nhosts: [{query: '(true) @host'}]":                           "2:17: a host needs a `template`",
		"grammar: go\nhosts: [{query: '(true) @host', template: '{{'}]":           "2:43: template: host:1: unclosed action",
		"grammar: go\noptional: [{query: (true) @optional, tripwire: '{x}'}]":     `2:50: unknown capture "x"`,

		operator + "    with: x\n    query: |\n      (true) @site\n      (false) @x":                                                                "8:7: this pattern captures nothing",
		operator + "    with: x\n    query: (true) @site\n    swap: {}":                                                                             "3:9: an operator needs either",
		operator + "    with: x\n    query: (true) @site\n    when: {sit: a}":                                                                       `7:17: unknown capture "sit"`,
		operator + "    with: x\n    query: (true) @site\n    unless: {site: '('}":                                                                  "7:20: error parsing regexp",
		operator + "    with: '{before}'\n    query: (true) @site":                                                                                  `5:13: unknown capture "before"`,
		operator + "    with: '{x}'\n    query: (true) @site\noutline: [(nil) @x @scope]\nhosts: [{query: (nil) @x @host @function, sealed: true}]": `5:13: unknown capture "x"`,
		"grammar: go\noperators: [{id: a, query: (true) @site, with: x, hint: '{y}'}]":                                                              `2:59: unknown capture "y"`,
	} {
		_, err := programOf(text)
		if want = "rules/languages/x/language.yaml:" + want; err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestMistakesInOtherFiles(t *testing.T) {
	for want, files := range map[string]map[string]string{
		`files.yaml:1:1: unknown key "kind"`:       {"files.yaml": "kind: []"},
		`files.yaml:1:29: "[" is not a glob`:       {"files.yaml": "kinds: [{reason: a, files: ['[']}]"},
		`x/more.yaml:1:1: unknown key "operator"`:  {"x/language.yaml": "grammar: go", "x/more.yaml": "operator: []"},
		`x/more.yaml:1:10: unknown language "nil"`: {"x/language.yaml": "grammar: go", "x/more.yaml": "extends: nil"},
	} {
		set, err := load(files)
		if err == nil {
			_, err = set.Languages[0].Program()
		}
		if !strings.HasPrefix(fmt.Sprint(err), "rules/languages/"+want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
	if _, err := Load(fstest.MapFS{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("without files.yaml, got %v", err)
	}
}

func TestALanguageInheritsAllButItsFiles(t *testing.T) {
	set, err := load(map[string]string{
		"base/language.yaml":  "{grammar: go, family: f, canary: base, remark: r, files: ['*.base'], tests: ['t.*'], unset_env: [BASE], env: {A: base, B: base}}",
		"base/more.yaml":      "{indentation_matters: true, example_frame: frame, generated: [^gen], arid_calls: [log]}",
		"both/language.yaml":  "{extends: [left, right], canary: both, files: ['*.both'], unset_env: [BOTH], env: {B: both}, arid_calls: [print]}",
		"left/language.yaml":  "{extends: base, unset_env: [LEFT]}",
		"right/language.yaml": "{extends: base, unset_env: [RIGHT]}",
	})
	if err != nil {
		t.Fatal(err)
	}
	if base, _ := set.Of("a.base"); base != set.Languages[0] {
		t.Errorf("a.base is in %+v", base)
	}
	l, _ := set.Of("a.both")
	got := fmt.Sprintln(l.Name, l.Family, l.Canary, l.Remark, l.UnsetEnv, l.Env, l.files, l.IsTest("a/t.both"), l.IsTest("a.both"))
	if want := "both f both r [BASE LEFT RIGHT BOTH] map[A:base B:both] [*.both] true false\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	p, err := l.Program()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprintln(p.IndentationMatters, p.ExampleFrame, p.Generated, p.AridCalls), "true frame [^gen] [log print]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestEachPatternLeadsBackToItsRule(t *testing.T) {
	program, err := programOf(`
grammar: go
outline: [(comment) @comment]
operators:
  - {id: first, query: (true) @site (false) @site, with: x, hint: h}
  - {id: second, query: (nil) @site, with: x, hint: h}
arid: [{id: quiet, query: (iota) @arid, operators: [second], in_bulk: true}]
hosts: [{query: (block) @host, template: t, top_level: true}, {query: (block) @host, sealed: true, reverts: true, gauges: ^a}]
optional: [{query: (block) @optional, tripwire: "trip({optional})"}]`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for i, pattern := range program.Query.Patterns() {
		var rule any = "outline"
		switch r := program.Rules[i]; {
		case r.Operator != nil:
			rule = fmt.Sprint(r.Operator.ID, " ranks ", r.Operator.Rank)
		case r.Arid != nil:
			rule = *r.Arid
		case r.Host != nil:
			rule = *r.Host
		case r.Optional != nil:
			rule = r.Optional.Tripwire(captured{"optional": "code"}.text)
		}
		got = append(got, fmt.Sprint(pattern.Captures[0], ": ", rule))
	}
	if want := []string{
		"error: outline", "error: outline", "comment: outline", "site: first ranks 0", "site: first ranks 0", "site: second ranks 1",
		"arid: {quiet [second] true []}", "host: {t true false false <nil>}", "host: { false true true ^a}", "optional: trip(code)",
	}; !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
