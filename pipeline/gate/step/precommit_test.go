package step

import (
	"strings"
	"testing"
)

func TestAHookIsReadAsPreCommitWouldRunIt(t *testing.T) {
	const ruff = "ruff check --no-fix --output-format=concise "
	for _, c := range []struct{ repo, hook, step, want string }{
		{"mirror", "id: mypy", "mypy", "mypy --ignore-missing-imports --scripts-are-modules old/b.py src/a.py src/a.pyi"},
		{"local", "id: mypy, entry: mypy --strict, types: [python]", "mypy", "mypy --strict old/b.py src/a.py"},
		{"local", "id: mypy, entry: mypy, types_or: [python, pyi], files: ^src", "mypy", "mypy src/a.py src/a.pyi"},
		{"local", "id: mypy, entry: mypy --strict old, pass_filenames: false", "mypy", "mypy --strict old"},
		{"local", "id: t, entry: uv run --with mypy python -m mypy, args: [old], pass_filenames: False", "mypy", "mypy old"},
		{"local", "id: t, entry: bash -c 'true && .venv/bin/mypy old'", "mypy", "mypy old"},
		{"local", "id: mypy, entry: ./types.sh, args: [--all]", "mypy", "mypy src"},
		{"local", "id: t, entry: uv run --with mypy pytest", "mypy", ""},
		{"local", "id: t, entry: uv run --directory old mypy", "mypy", ""},
		{"local", "id: t, entry: echo mypy", "mypy", ""},
		{"local", "id: t, entry: mypy, stages: [manual]", "mypy", ""},
		{"local", "id: lint, entry: ruff check", "ruff", ruff + "src"},
		{"local", "id: lint, entry: ruff check", "ruff_format", ""},
		{"local", "id: ruff, entry: ruff, args: [format]", "ruff", ""},
		{"local", "id: ruff, entry: ruff, args: [format]", "ruff_format", "ruff format --check src"},
		{"local", "id: l, entry: ruff check --fix --force-exclude --output-format github, files: b", "ruff", ruff + "--force-exclude old/b.py"},
		{"mirror", `id: ruff, files: '^(?!old/).*\.py$'`, "ruff", ruff + "--force-exclude src/a.py"},
		{"mirror", `id: ruff, exclude: '(?x) (?<!b) \. (?P<end>pyi?) $ # why'`, "ruff", ruff + "--force-exclude old/b.py"},
	} {
		config := "repos: [{repo: " + c.repo + ", hooks: [{" + c.hook + "}]}]"
		p := project(t, map[string]string{"src/a.py": "", "src/a.pyi": "", "old/b.py": "", preCommitFile: config})
		if got := commandOf(t, p, c.step); got != c.want {
			t.Errorf("%s, for %s: got %q, want %q", c.hook, c.step, got, c.want)
		}
	}
}

func TestAPatternThatNeverEndsIsGivenUp(t *testing.T) {
	if _, err := sift([]string{strings.Repeat("a", 60) + ".py"}, "^(a+)+$", true); err == nil {
		t.Error("got no error")
	}
}
