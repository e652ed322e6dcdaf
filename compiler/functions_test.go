package compiler

import (
	"encoding/json"
	"iter"
	"maps"
	"path"
	"slices"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// files is the least that an Evaluator needs. Its globs run backwards, so that any sorting shows.
type files map[string]string

const submodule = "a submodule"

func (f files) Entry(name string) (model.Entry, bool) {
	text, found := f[name]
	if text == submodule {
		return model.Entry{Path: name, Mode: model.ModeSubmodule}, found
	}
	return model.Entry{Path: name, Mode: model.ModeFile}, found
}

func (f files) Glob(dir, pattern string) iter.Seq[model.Entry] {
	return func(yield func(model.Entry) bool) {
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(f))) {
			if entry, _ := f.Entry(name); doublestar.MatchUnvalidated(path.Join(dir, pattern), name) && !yield(entry) {
				return
			}
		}
	}
}

func (f files) Fact(name, format string) *model.Fact {
	return new(extract.Fact(format, []byte(f[name])))
}

func expectValues(t *testing.T, evaluator *Evaluator, cases map[string]string) {
	t.Helper()
	for expr, want := range cases {
		value, err := evaluator.Value(yamlfile.Literal("expr", expr))
		if got, encoding := json.Marshal(value); string(got) != want || err != nil {
			t.Errorf("%s = %s (%v, %v), want %s", expr, got, err, encoding, want)
		}
	}
}

func TestFunctionsOfPaths(t *testing.T) {
	rules, _ := load()
	tree := files{"root.txt": "", "go.mod": "", "a/web/go.mod": "", "a/web/x/a.js": "", "a/web/m/go.mod": "", "a/web/m/deep/x.go": "", "a/web/lib": submodule}
	expectValues(t, rules.In(tree, "a/web"), map[string]string{
		`[exists("go.mod"), exists("root.txt"), exists("*.go"), exists("**/*.go")]`:                 "[true,false,false,true]",
		`[exists("**/*.go", "go.mod"), exists("**/*.js", "go.mod"), exists("../../*.txt", "none")]`: "[false,true,true]",
		`[above("root.txt"), above("lib")]`:                                                         "[true,false]",
		`[glob("*"), glob("**/*.{js,go}"), glob("none"), submodules("*")]`:                          `[["lib","go.mod"],["m/deep/x.go","x/a.js"],[],["lib"]]`,
	})
	expectValues(t, rules.In(tree, "."), map[string]string{`above("*")`: "false"})
}

func TestFunctionsOfContent(t *testing.T) {
	rules, _ := load()
	expectValues(t, rules.In(files{
		"web/a.json": `{"list": [{"k": "deep"}], "n": 2}`, "web/broken.toml": "[", "web/null.json": "null", "web/notes": "a=1\nb=2", "web/more": "c=3", "web/lib": submodule,
	}, "web"), map[string]string{
		`[text("more"), text("none"), dir]`:                                  `["c=3","","web"]`,
		`[grep("*", "^a=1$"), grep("more", "a"), grep("*", "submodule")]`:    "[true,false,false]",
		`[captures("{notes,more}", r"^(\w)=(\d)$"), captures("more", "=.")]`: `[["a","b","c"],["=3"]]`,
		`[json("a.json").n + 1, toml("broken.toml"), json("null.json")]`:     "[3,{},{}]",

		`[has(json("a.json").n), has(json("a.json").x.y.z), has(json("a.json").list.k)]`:                             "[true,false,false]",
		`["^deep$", "^k$", "none"].map(p, mentions(json("a.json").?list, p)) + [mentions(json("a.json").?none, "")]`: "[true,true,false,false]",
		`[mentions(glob("*"), "notes"), mentions([dir], "web"), mentions({dir: 1}, "web"), mentions(1, "")]`:         "[true,true,true,false]",
	})
}
