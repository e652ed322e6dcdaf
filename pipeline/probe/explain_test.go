package probe

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestExplainSaysWhatBecameOfEachRule(t *testing.T) {
	files := with("go web/unlocked", tree{
		"Makefile": "test:\n\t./all", "justfile": "", "mise.toml": "", "c/go.mod": "", "d/Makefile": "", "e/setup.py": "",
	})
	if examine(t, files, Choices{}).Explanation != nil {
		t.Error("it explains unasked")
	}
	var got []string
	for _, o := range examine(t, files, Choices{Explain: true}).Explanation {
		if o.Rule == "cargo" || !strings.HasPrefix(o.Why, "no file matches") {
			got = append(got, strings.Join(strings.Fields(fmt.Sprintln(o.Dir, o.Rule, o.Outcome, o.Kind, o.Command+":", o.Why)), " "))
		}
	}
	const install = "python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -e . pytest"
	if want := []string{
		". make won test make test: the best test, from Makefile:1",
		". go lost test go test ./...: the repository's own task comes first",
		". go won setup go mod download: the best setup, from go.mod:1",
		". just quiet : no test step holds; they need: a task test or tests or check",
		`. mise quiet : mise.toml is here, but this is false: grep("{mise.toml,.mise.toml,mise/config.toml,.config/mise.toml}", r'^[\s\[]*tasks\b')`,
		". cargo quiet : no file matches [Cargo.toml]",
		"c go won setup go mod download: the best setup, from c/go.mod:1",
		`c go quiet : no test step holds; they need: exists("**/*_test.go", "go.mod")`,
		"d make quiet : no test step holds; they need: a task test or tests or check",
		"web pyproject won stop : python-no-lockfile",
		"web pyproject lost test .venv/bin/python -m pytest: stopped: python-no-lockfile",
		"web pyproject lost setup " + install + ": stopped: python-no-lockfile",
		"web hatch quiet : pyproject.toml is here, but this is false: has(pyproject.tool.hatch.envs) && !python_locked",
		"web pyproject-poetry quiet : pyproject.toml is here, but this is false: has(pyproject.tool.poetry) && !python_locked",
		"web pyproject-pdm quiet : pyproject.toml is here, but this is false: has(pyproject.tool.pdm) && !python_locked",
	}; !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
