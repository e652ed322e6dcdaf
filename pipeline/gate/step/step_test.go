package step

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/ingest"
)

func project(t testing.TB, tree map[string]string) *Project {
	known, unloaded := catalog.Load()
	rules, uncompiled := compiler.Load()
	files, unlisted := ingest.List(t.Context(), ingest.Memory(tree))
	if err := cmp.Or(unloaded, uncompiled, unlisted); err != nil {
		t.Fatal(err)
	}
	return &Project{Root: "/repo", Files: files, Rules: rules, Catalog: known, Plan: &model.Plan{}, Python: "{python}"}
}

func commandOf(t *testing.T, p *Project, id string) string {
	jobs, err := p.Jobs()
	if err != nil {
		t.Fatal(err)
	}
	if i := slices.IndexFunc(jobs, func(job *Job) bool { return job.ID == id && !job.Unconfigured }); i >= 0 {
		return strings.Join(jobs[i].plain, " ")
	}
	return ""
}

func TestEveryLinterFiresAndStaysQuiet(t *testing.T) {
	for _, linter := range project(t, nil).Catalog.Linters {
		kinds := map[bool]bool{}
		for _, example := range linter.Examples {
			kinds[example.Quiet] = true
			if got := commandOf(t, project(t, example.Files), linter.ID); got != example.Cmd {
				t.Errorf("%s on %v runs %q, want %q", linter.ID, example.Files, got, example.Cmd)
			}
		}
		if len(kinds) != 2 {
			t.Errorf("%s needs an example where it runs, and one where it stays quiet", linter.ID)
		}
	}
}

func TestEveryPatternAndConditionCompiles(t *testing.T) {
	p := project(t, nil)
	var walk func(reflect.Value)
	walk = func(v reflect.Value) {
		switch value := v.Interface().(type) {
		case catalog.Pattern:
			value.Regexp()
			return
		case catalog.Choice:
			p.In(".").Holds(value.When)
			p.In(".").Fill(value.Run, map[string]string{"packages": "", "python": ""})
			return
		case compiler.Expr:
			p.In(".").Words(value)
			return
		}
		switch v.Kind() {
		case reflect.Struct:
			for _, field := range v.Fields() {
				walk(field)
			}
		case reflect.Slice, reflect.Map:
			for _, item := range v.Seq2() {
				walk(item)
			}
		}
	}
	if walk(reflect.ValueOf(*p.Catalog)); p.In(".").Err != nil {
		t.Error(p.In(".").Err)
	}
}

func TestMypyTakesItsTargetsFromTheFirstSourceThatHasAny(t *testing.T) {
	tree := map[string]string{"src/a.py": "", "docs/b.py": "", "mypy.ini": "[mypy]"}
	for _, source := range []struct{ file, text, want string }{
		{"README", "", "mypy src"},
		{"tox.ini", "[testenv]\ncommands = mypy tox", "mypy tox"},
		{preCommitFile, "repos: [{hooks: [{id: mypy, args: [--strict], files: ^src}]}]", "mypy --strict src/a.py"},
		{preCommitFile, "repos: [{hooks: [{id: mypy, args: [hook], pass_filenames: false}]}]", "mypy hook"},
		{"mypy.ini", "[mypy]\nfiles = src", "mypy"},
		{"pyproject.toml", "[tool.sdetkit.gate]\nmypy_args = ['old']", "mypy old"},
		{"pyproject.toml", "[tool.sdetkit.gate]\nmypy_args = ['old']\n[tool.assay.gate]\nmypy_args = ['new']", "mypy new"},
	} {
		tree[source.file] = source.text
		if got := commandOf(t, project(t, tree), "mypy"); got != source.want {
			t.Errorf("with %s: got %q, want %q", source.file, got, source.want)
		}
	}
	flagged := project(t, tree)
	flagged.Args = map[string][]string{"mypy": {"flag"}}
	if got := commandOf(t, flagged, "mypy"); got != "mypy flag" {
		t.Errorf("with a flag: got %q", got)
	}
}

func TestALogIsReadWithEachToolsPatterns(t *testing.T) {
	p := project(t, map[string]string{"a/b.py": "", "src/lib.rs": "", "web/a.js": "", "T.cs": ""})
	for log, want := range map[string]string{
		"a/b.py:3:1: F401 unused":                                                                "lint a/b.py:3",
		"a/b.py:4: error: Bad  [misc]":                                                           "type a/b.py:4",
		"  /ci/a/b.py:5:1 - error: Bad":                                                          "type a/b.py:5",
		"/ci/work/web/a.js\n  7:1  error  No  no-debugger":                                       "lint web/a.js:7",
		"Diff in /ci/src/lib.rs:2:":                                                              "formatter_only src/lib.rs:2",
		"error[E0425]: cannot find\n --> src/lib.rs:9:5":                                         "build src/lib.rs:9",
		"CONFLICT (content): Merge conflict in a/b.py":                                           "merge_conflict a/b.py:0",
		"bash: line 1: pytest: command not found":                                                "environment :0",
		"  Failed N.T.Adds [2 ms]\n  Error Message:\n   No\n   at N.T.Adds() in /ci/T.cs:line 8": "test T.cs:8",
	} {
		failures := p.FailuresIn(log)
		if len(failures) != 1 || fmt.Sprint(failures[0].Class, " ", failures[0].File, ":", failures[0].Line) != want {
			t.Errorf("%q gives %+v, want %s", log, failures, want)
		}
	}
}

func TestABriefMessageSaysMoreThanAPlace(t *testing.T) {
	p := project(t, nil)
	for message, want := range map[string]string{
		"AssertionError: \nExpected: 1\n but: 2": "AssertionError: Expected: 1",
		"    a_test.go:3: got 1\n more":          "a_test.go:3: got 1",
		"    a_test.go:3: \n        got 1":       "got 1",
		"    a_test.go:3: \n        \tError Trace:\t/a_test.go:3\n        \tError:      \tShould be true\n": "Should be true",
	} {
		if got := p.brief(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWithoutAClassTheFirstOwnPlaceIsTheFailures(t *testing.T) {
	r := &run{Job: Job{Dir: ".", project: project(t, map[string]string{"a.js": "", ".mocharc.js": ""})}, Site: Site{Root: "/repo"}}
	if file, line := r.locate("", "", "at /repo/a.js:3:1\nat /repo/.mocharc.js:1:1"); file != "a.js" || line != 3 {
		t.Errorf("got %s:%d", file, line)
	}
}
