package compiler

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

func load(layers ...string) (*Rules, error) {
	var named []Layer
	for _, text := range layers {
		named = append(named, Layer{"own.yaml", []byte(text)})
	}
	return Load(named...)
}

const detector = "detectors:\n  - id: mine\n    tier: toolchain\n    files: [x]\n"

func TestMistakesLeadToTheFix(t *testing.T) {
	for text, want := range map[string]string{
		detector + `    when: true && exsts("a")`:                     `5:24: unknown name "exsts"; did you mean "exists"?`,
		detector + "    when: |\n      true &&\n      names_pytst":    `7:7: unknown name "names_pytst"; did you mean "names_pytest"?`,
		detector + `    when: 'ci.exists(s, s.rol == "test")'`:        `5:26: unknown field "rol"; did you mean "role"?`,
		detector + `    when: text("a")`:                              `5:11: this gives string, but bool is needed here`,
		detector + `    when: grep("a")`:                              `write grep(glob, regex)`,
		detector + `    when: grep("a", "(")`:                         `5:15: error parsing regexp`,
		detector + `    when: exists("a[")`:                           `5:17: "a[" is not a glob`,
		detector + `    when: has(exists("a"))`:                       `for a file, use exists()`,
		detector + `    when: true &&`:                                `5:18: Syntax error`,
		detector + `    when: candidate.in_ci`:                        `5:11: there is no candidate here`,
		detector + `    test: [{run: "x {uv_grup}"}]`:                 `5:21: unknown name "uv_grup"; did you mean "uv_group"?`,
		detector + `    test: [{run: "x {task}"}]`:                    `5:21: {task} needs a list of tasks`,
		detector + `    test: [{run: "x {names_pytest}"}]`:            `5:21: names_pytest gives bool, but a command takes text`,
		detector + `    test: [{run: "x 'y"}]`:                        `5:18: this is not valid shell text`,
		detector + `    test: [{run: x, tasks: [a]}]`:                 `5:18: tasks need a reader`,
		detector + `    test: [{run: x, tasks: [a], reader: mak}]`:    `5:41: unknown reader "mak"; did you mean "make"?`,
		detector + `    wrap: x`:                                      `5:11: this must hold {command}`,
		detector + `    tests: []`:                                    `5:5: unknown key "tests"; did you mean "test"?`,
		detector + "  - {id: mine, tier: runner, files: [y]}":         `5:10: the id "mine" is already on line 2`,
		"detectors: [{id: Mine, tier: runner, files: [y]}]":           `1:18: "Mine" cannot be an id`,
		"detectors: [{id: a, tier: toolchian, files: [y]}]":           `1:27: unknown tier "toolchian"; did you mean "toolchain"?`,
		"disable: [pnmp]":                                             `1:11: there is no detector "pnmp" to disable; did you mean`,
		"max_depth: 5":                                                `1:12: max_depth must be a whole number from 0 to 4`,
		"define: {a: b, b: a}":                                        `is defined in terms of itself`,
		"define: {a: }":                                               `a has no value`,
		"tools: [{names: [x], uses: [{args: '(', role: test}]}]":      `1:36: error parsing regexp`,
		"tools: [{names: []}]":                                        `needs a name`,
		"task_files: {x: {sources: [{files: [a], format: cobol}]}}":   `unknown format "cobol"`,
		"objections: [{when: line.role == 'test', why: it is wrong}]": `there is no line here`,
	} {
		if _, err := load(text); err == nil || !strings.HasPrefix(err.Error(), "own.yaml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestLayers(t *testing.T) {
	shipped, _ := load()
	before := shipped.IDs()
	rules, err := load(
		detector+"  - {id: make, tier: runner, files: [Build]}\ndisable: [just]\nignore_dirs: [Old*]\nmax_depth: 0",
		"disable: [just, uv]",
	)
	if err != nil {
		t.Fatal(err)
	}
	ids := rules.IDs()
	if ids[0] != "mine" || ids[1] != "make" || rules.Detectors[1].Files[0].Value != "Build" || slices.Contains(ids, "uv") || len(ids) != len(before)-1 {
		t.Errorf("the detectors are %v", ids)
	}
	if rules.Depth != 0 || !rules.Ignores("oldest") || !rules.Ignores("Vendor") || rules.Ignores("web") {
		t.Errorf("depth %d, ignoring %v", rules.Depth, rules.IgnoreDirs)
	}
	if again, _ := load("max_depth: 1"); !slices.Equal(again.IDs(), before) {
		t.Errorf("a layer changed the shipped rules to %v", again.IDs())
	}
}

func TestReadPlanFollowsDefinitions(t *testing.T) {
	rules, err := load("define: {port: 'string(yaml(\"a.yml\").port)'}\n" + detector +
		"    when: exists('unread') && grep('*.cfg', 'x')\n    test: [{run: 'x {port}'}, {run: y, reader: pdm, tasks: [t]}]")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := rules.ReadPlan(rules.Detectors[0])
	if want := "[{pyproject.toml toml} {*.cfg text} {a.yml yaml}]"; fmt.Sprint(plan) != want || err != nil {
		t.Errorf("got %v (%v), want %s", plan, err, want)
	}
}

// files is the least that an Evaluator needs.
type files map[string]string

func (f files) Entry(path string) (model.Entry, bool) {
	_, found := f[path]
	return model.Entry{Path: path, Mode: model.ModeFile}, found
}

func (f files) Glob(dir, pattern string) iter.Seq[model.Entry] {
	return func(yield func(model.Entry) bool) {
		for path := range f {
			if entry, _ := f.Entry(path); doublestar.MatchUnvalidated(strings.TrimPrefix(dir+"/"+pattern, "./"), path) && !yield(entry) {
				return
			}
		}
	}
}

func (f files) Fact(path, format string) *model.Fact {
	return new(extract.Fact(format, []byte(f[path])))
}

func TestFunctions(t *testing.T) {
	rules, _ := load()
	evaluator := rules.In(files{
		"root.txt": "", "web/a.json": `{"list": [{"k": "deep"}], "n": 2}`, "web/broken.toml": "[", "web/notes": "a=1\nb=2", "web/m/go.mod": "", "web/m/x.go": "",
	}, "web")
	for expr, want := range map[string]any{
		`[exists("a.json"), exists("root.txt"), above("root.txt"), above("a.json")]`:                                   "[true false true false]",
		`[exists("**/*.go"), exists("**/*.go", "go.mod"), exists("*.go")]`:                                             "[true false false]",
		`[has(json("a.json").n), has(json("a.json").x.y.z), has(json("a.json").list.k), has(toml("broken.toml").a.b)]`: "[true false false false]",
		`[mentions(json("a.json").?list, "^deep$"), mentions(json("a.json").?none, "")]`:                               "[true false]",
		`json("a.json").n + 1`:             3,
		`captures("notes", r"^(\w)=\d$")`:  "[a b]",
		`glob("m/*.go") + [dir, text("")]`: "[m/x.go web ]",
	} {
		if got, err := evaluator.Value(yamlfile.Literal("expr", expr)); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s = %v (%v), want %v", expr, got, err, want)
		}
	}
}

func TestAnExpressionThatTripsDoesNotHold(t *testing.T) {
	rules, _ := load()
	evaluator := rules.In(files{}, ".")
	endless := "lists.range(1000).all(a, lists.range(1000).all(b, lists.range(1000).all(c, true)))"
	if evaluator.Holds(yamlfile.Literal("a", `json("none").key == 1`)) || evaluator.Holds(yamlfile.Literal("b", endless)) {
		t.Error("it holds")
	}
	if len(evaluator.OverLimit) != 1 || evaluator.Err != nil {
		t.Errorf("over the limit: %v; error: %v", evaluator.OverLimit, evaluator.Err)
	}
}

func TestWordsFromARepositoryStayText(t *testing.T) {
	rules, err := load(`define: {names: 'glob("*")', none: '[]'}`)
	if err != nil {
		t.Fatal(err)
	}
	got := rules.In(files{"$(reboot) {task}": ""}, ".").Fill(yamlfile.Literal("", "run {none} {names} ${home} {task}"), map[string]string{"task": "t"})
	if want := "run '$(reboot) {task}' ${home} t"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
