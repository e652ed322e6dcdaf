package probe

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/ingest"
)

type tree = ingest.Memory

const (
	jest     = `{"scripts": {"test": "jest"}}`
	workflow = ".github/workflows/ci.yml"
	venv     = "python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install "
)

// with returns the files of a small project of each named kind, plus more. "web/npm" puts one in web.
func with(kinds string, more tree) tree {
	projects := map[string]tree{
		"go":       {"go.mod": "", "a_test.go": ""},
		"npm":      {"package.json": jest, "package-lock.json": ""},
		"uv":       {"uv.lock": "", "pytest.ini": ""},
		"unlocked": {"pyproject.toml": "[project]", "tests/conftest.py": ""},
		"cargo":    {"Cargo.toml": "", "src/lib.rs": "#[test]"},
	}
	files := tree{}
	for _, kind := range strings.Fields(kinds) {
		cut := strings.LastIndexByte(kind, '/') + 1
		for path, text := range projects[kind[cut:]] {
			files[kind[:cut]+path] = text
		}
	}
	for path, text := range more {
		files[path] = text
	}
	return files
}

// steps returns a GitHub workflow that runs each line as a step.
func steps(lines ...string) string {
	text := "jobs:\n  test:\n    steps:\n"
	for _, line := range lines {
		text += "      - run: |\n          " + strings.ReplaceAll(line, "\n", "\n          ") + "\n"
	}
	return text
}

func examine(t testing.TB, files tree, choices Choices) *model.Plan {
	t.Helper()
	plan, err := Examine(t.Context(), shippedRules(t), files, choices)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// summary spells a plan as "tests <- setup", or as its stop.
func summary(plan *model.Plan) string {
	if plan.Stop != nil {
		return fmt.Sprintf("stop %s in %s", plan.Stop.Reason, plan.Stop.Dir)
	}
	var tests []string
	for _, scope := range plan.TestScopes {
		tests = append(tests, scope.Command)
	}
	if plan.SetupCommand == nil {
		return strings.Join(tests, "; ") + " <- undeclared"
	}
	return strings.Join(tests, "; ") + " <- " + *plan.SetupCommand
}

type proposalCase struct {
	name  string
	files tree
	want  string
}

func checkProposals(t *testing.T, cases []proposalCase) {
	t.Helper()
	for _, c := range cases {
		if got := summary(examine(t, c.files, Choices{})); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestRanking(t *testing.T) {
	checkProposals(t, []proposalCase{
		{"a task before a default", with("go", tree{"Makefile": "test:\n\tgo test ./..."}), "make test <- go mod download"},
		{"a default before CI", with("go", tree{workflow: steps("go test ./one")}), "go test ./... <- go mod download"},
		{"the table's order within a rank", tree{"justfile": "test:\n  bats t", "Makefile": "test:\n\tbats t"}, "just test <- undeclared"},
		{"what CI runs within a rank", tree{"justfile": "test:\n  bats t", "Makefile": "test:\n\tbats t", workflow: steps("make test")}, "make test <- undeclared"},
		{"a bare tool last", tree{workflow: steps("pytest -x", "bats t")}, "bats t <- undeclared"},
		{"a setup task before an install", with("go", tree{"Makefile": "setup:\n\tgo mod download"}), "go test ./... <- make setup"},
		{"CI where a default is ambiguous", tree{"A.sln": "", "AB.sln": "", workflow: steps("dotnet test AB.sln")}, "dotnet test AB.sln <- dotnet restore A.sln"},
		{"CI where a default is too little", with("cargo", tree{"tests/a.rs": `#![cfg(feature = "x")]`, workflow: steps("cargo test --all-features")}),
			"cargo test --all-features <- cargo fetch"},
		{"a declared manager before a stray lockfile", with("npm", tree{"package.json": `{"packageManager": "yarn@1.22", "scripts": {"test": "jest"}}`, "yarn.lock": ""}),
			"yarn test <- yarn install --frozen-lockfile"},
		{"a broken file costs only itself", with("go", tree{"package.json": "{", workflow: ":\n :"}), "go test ./... <- go mod download"},
	})
}

func TestUselessTasksArePassedOver(t *testing.T) {
	for makefile, why := range map[string]string{
		"test:\n\tgotestsum --watch":                                   "watches",
		"test: e2e\ne2e:\n\tnpx playwright test":                       "end-to-end",
		"test:\n\t./t.sh":                                              "sudo",
		"test: tools\n\tgo test ./...\ntools:\n\tgo install x@latest":  "home folder",
		"test:\n\techo x >> $$HOME/.profile; go test ./...":            "home folder",
		"check:\n\tgolangci-lint run":                                  "runs no tests",
		"test:\n\tcd py && pytest":                                     "no tests behind it",
		"deps:\n\tgo mod tidy":                                         "rewrites",
		"setup:\n\tpre-commit install":                                 "git hooks",
		"setup:\n\tpip install -r requirements.txt":                    "whichever Python",
		"check:\n\t./verify-headers":                                   "known test",
		"bootstrap:\n\t$(shell cat scaffold)\nother:\n\tgo mod vendor": "known only when it runs",
	} {
		plan := examine(t, with("go", tree{"Makefile": makefile, "t.sh": "sudo go test ./...", "py/app.py": ""}), Choices{})
		if got := summary(plan); got != "go test ./... <- go mod download" || !strings.Contains(fmt.Sprint(plan.Dirs[0].Alternatives), why) {
			t.Errorf("%q: got %s with %v, want the reason %q", makefile, got, plan.Dirs[0].Alternatives, why)
		}
	}
}

func TestHowACommandIsRun(t *testing.T) {
	bare := "test:\n\tpytest"
	checkProposals(t, []proposalCase{
		{"a bare tool under uv", with("uv", tree{"scripts/test.sh": "#!/bin/sh\ncoverage run -m pytest"}), "uv run ./scripts/test.sh <- uv sync"},
		{"a bare tool under Poetry", tree{"poetry.lock": "", "Makefile": bare}, "poetry run make test <- poetry install"},
		{"a tool that is not bare", with("uv", tree{"Makefile": "test:\n\tuv run pytest"}), "make test <- uv sync"},
		{"a task in a virtualenv", tree{"requirements.txt": "", "Makefile": bare}, "sh -c '. .venv/bin/activate && make test' <- " + venv + "-r requirements.txt"},
		{"CI's Python in a virtualenv", tree{"requirements.txt": "", workflow: steps("python run_tests.py")}, ".venv/bin/python run_tests.py <- " + venv + "-r requirements.txt"},
		{"a dev file that includes the base", tree{"requirements.txt": "", "requirements-dev.txt": "-r requirements.txt\npytest"},
			".venv/bin/python -m pytest <- " + venv + "-r requirements-dev.txt"},
		{"CI's install flags", with("uv", tree{workflow: steps("uv sync --extra all --group tests")}), "uv run pytest <- uv sync --extra all --group tests"},
		{"no flags that leave tests out", with("uv", tree{workflow: steps("uv sync --no-dev", "uv sync --python $V")}), "uv run pytest <- uv sync"},
		{"no operands", with("npm", tree{workflow: steps("npm ci left-pad --force")}), "npm test <- npm ci"},
		{"no flags from another directory", with("uv", tree{workflow: steps("cd x && uv sync --extra x")}), "uv run pytest <- uv sync"},
		{"no flags from a workflow without tests", with("uv", tree{".github/workflows/docs.yml": steps("uv sync --group docs")}), "uv run pytest <- uv sync"},
		{"each family", with("cargo npm uv", nil), "sh -c 'uv run pytest && npm test && cargo test' <- uv sync && npm ci && cargo fetch"},
		{"only the families with tests", with("npm", tree{"Cargo.toml": "", "src/lib.rs": ""}), "npm test <- npm ci"},
		{"a family once", with("cargo npm", tree{"package.json": `{"scripts": {"test": "jest && cargo test"}}`}), "npm test <- npm ci && cargo fetch"},
		{"every install for a task", with("go npm", tree{"Makefile": "test:\n\tgo test ./..."}), "make test <- npm ci && go mod download"},
		{"a build that the tests import", with("npm", tree{"package.json": `{"scripts": {"test": "jest", "build": "tsc"}}`, "test/a.js": `require("../dist")`}),
			"npm test <- npm ci && npm run build"},
		{"a runner that watches outside CI", with("npm", tree{"package.json": `{"scripts": {"test": "react-scripts test"}}`}), "env CI=true npm test <- npm ci"},
	})
}

func TestStops(t *testing.T) {
	checkProposals(t, []proposalCase{
		{"nothing", tree{"README": ""}, "stop no-tests in ."},
		{"no lockfile", with("unlocked", nil), "stop python-no-lockfile in ."},
		{"no fallback beside it", with("unlocked go npm", nil), "stop python-no-lockfile in ."},
		{"a task stands, and a lockfile install", with("unlocked npm", tree{"Makefile": "test:\n\t./all"}), "make test <- npm ci"},
		{"tool settings are no project", with("go", tree{"pyproject.toml": "[tool.ruff]"}), "go test ./... <- go mod download"},
		{"below the root", with("backend/unlocked frontend/npm", nil), "stop python-no-lockfile in backend"},
		{"below a default", with("go backend/unlocked", nil), "stop python-no-lockfile in backend"},
		{"below a task", with("backend/unlocked", tree{"Makefile": "test:\n\t./all"}), "make test <- undeclared"},
		{"below a lockfile of its kind", with("uv backend/unlocked", nil), "uv run pytest <- uv sync"},
		{"a root project without tests", with("web/npm", tree{"Gemfile": ""}), "stop root-project-without-tests in ."},
	})
	for want, choices := range map[string]Choices{
		"./all; sh -c 'cd web && npm test' <- bundle install && (cd web && npm ci)": {Test: new("./all")},
		"sh -c 'cd web && npm test' <- bundle install && (cd web && npm ci)":        {Test: new("")},
		"sh -c 'cd web && npm test' <- ./get":                                       {Test: new(""), Setup: new("./get")},
	} {
		if got := summary(examine(t, with("web/npm", tree{"Gemfile": ""}), choices)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := summary(examine(t, with("backend/unlocked", nil), Choices{Test: new("./all")})); got != "./all <- undeclared" {
		t.Errorf("a given command does not lift the stop: %s", got)
	}
}

func TestAStopSaysWhatToDo(t *testing.T) {
	for manifest, want := range map[string]string{
		"[tool.poetry]": "`poetry lock`", "[tool.pdm]": "`pdm lock`", "[project]": "assay connect --test-command '.venv/bin/python -m pytest' --setup-command",
	} {
		if advice := examine(t, with("unlocked", tree{"pyproject.toml": manifest}), Choices{}).Stop.Advice; !strings.Contains(advice, want) {
			t.Errorf("%s: the advice %q lacks %s", manifest, advice, want)
		}
	}
}

func TestScopes(t *testing.T) {
	const web, sub = "sh -c 'cd web && npm test'", "sh -c 'cd web/sub && uv run pytest'"
	workspace := `{"workspaces": ["web"], "scripts": {"test": "jest"}}`
	checkProposals(t, []proposalCase{
		{"a nested project", with("uv web/npm", nil), "uv run pytest; " + web + " <- uv sync && (cd web && npm ci)"},
		{"too deep, hidden or ignored", with("go a/b/c/npm .x/npm Examples/npm a/docs/npm runtime-tests/npm", nil), "go test ./... <- go mod download"},
		{"inside a scope", with("web/npm web/sub/npm", nil), web + " <- (cd web && npm ci)"},
		{"another family inside a scope", with("web/npm web/sub/uv", nil), web + "; " + sub + " <- (cd web && npm ci) && (cd web/sub && uv sync)"},
		{"a stop inside a scope", with("web/npm web/sub/unlocked", nil), "stop python-no-lockfile in web/sub"},
		{"inside a task that may test it", with("web/sub/uv", tree{"web/Makefile": "test:\n\t./all"}), "sh -c 'cd web && make test' <- undeclared"},
		{"inside a task that cannot", with("web/sub/uv", tree{"web/Makefile": "test:\n\tjest\n\truff check"}), "sh -c 'cd web && make test'; " + sub + " <- undeclared"},
		{"inside a script of another family", with("web/npm web/sub/uv", tree{"web/package.json": `{"scripts": {"test": "./all"}}`}),
			web + "; " + sub + " <- (cd web && npm ci) && (cd web/sub && uv sync)"},
		{"inside a scope that the root prepares", with("web/npm web/sub/npm", tree{"Makefile": "test:\n\tbats t\nsetup:\n\tcd web && npm ci"}), "make test; " + web + " <- make setup"},
		{"a workspace's member", with("npm", tree{"package.json": workspace, "web/package.json": jest}), "npm test <- npm ci"},
		{"a member with a lockfile", with("npm web/npm", tree{"package.json": workspace}), "npm test <- npm ci && (cd web && npm ci)"},
		{"no member", with("npm api/npm", tree{"package.json": workspace}), "npm test; sh -c 'cd api && npm test' <- npm ci && (cd api && npm ci)"},
		{"a member of another family", with("web/npm", tree{"Cargo.toml": "[workspace]"}), "cargo test --workspace; " + web + " <- cargo fetch && (cd web && npm ci)"},
		{"a setup task that goes there", with("web/npm", tree{"Makefile": "test:\n\tbats t\nsetup: js\njs:\n\tnpm --prefix web ci"}), "make test; " + web + " <- make setup"},
		{"comments and other recipes", with("web/npm", tree{"Makefile": "test:\n\tbats t\nsetup:\n\t./get # cd web\njs:\n\tcd web"}),
			"make test; " + web + " <- make setup && (cd web && npm ci)"},
		{"a task that tests there", with("web/npm", tree{"Makefile": "test:\n\tcd web && npm test"}), "make test <- (cd web && npm ci)"},
		{"a module that a task misses", with("go sub/go", tree{"Makefile": "test:\n\tgo test ./..."}),
			"make test; sh -c 'cd sub && go test ./...' <- go mod download && (cd sub && go mod download)"},
		{"nothing prepares it", with("go", tree{"c/Makefile": "test:\n\t./t"}), "go test ./...; sh -c 'cd c && make test' <- undeclared"},
	})
	plan := examine(t, with("go apps/web/npm", tree{"apps/[x].txt": "", "lib/a.go": ""}), Choices{})
	if got, want := fmt.Sprint(plan.TestScopes[0].Paths, plan.TestScopes[1].Paths), `[a_test.go apps/\[x].txt go.mod lib/**] [apps/web/**]`; got != want {
		t.Errorf("the paths are %s, want %s", got, want)
	}
}

func TestADirectoryThatATaskTestsNeedsAnInstall(t *testing.T) {
	const task = "test:\n\tcd api && pytest"
	makefile := tree{"Makefile": task}
	checkProposals(t, []proposalCase{
		{"it has none", with("go api/unlocked", makefile), "make test <- undeclared"},
		{"it has another family's", with("go api/unlocked api/npm", makefile), "make test <- undeclared"},
		{"it has one of the two", with("go api/unlocked api/npm", tree{"Makefile": task + " && jest"}), "make test <- undeclared"},
		{"its toolchain has none", with("go", tree{"Makefile": "test:\n\tcd api && phpunit", "api/composer.json": "{}"}), "make test <- undeclared"},
		{"a sibling has one", with("go a/uv api/unlocked", tree{"Makefile": task + "\n\tcd a && pytest"}), "make test <- undeclared"},
		{"it has its own", with("go api/uv", makefile), "make test <- go mod download && (cd api && uv sync)"},
		{"the root has the family's", with("uv api/unlocked", makefile), "uv run make test <- uv sync"},
		{"the setup task goes there", with("api/unlocked", tree{"Makefile": task + "\nsetup:\n\tcd api && ./get"}), "make test <- make setup"},
		{"the task does not go there", with("go api/unlocked", tree{"Makefile": "test:\n\tgo test ./..."}), "make test <- go mod download"},
	})
}

func TestASetupTaskBesideAVirtualenv(t *testing.T) {
	const test, inside, install = "test:\n\tpytest\n", "sh -c '. .venv/bin/activate && make test' <- ", venv + "-r requirements.txt"
	files := func(makefile string) tree { return tree{"requirements.txt": "pytest", "Makefile": makefile} }
	checkProposals(t, []proposalCase{
		{"both run", files(test + "setup:\n\tnpm ci"), inside + "make setup && " + install},
		{"also for the default test", files("setup:\n\tnpm ci"), ".venv/bin/python -m pytest <- make setup && " + install},
		{"a task that makes one", files(test + "setup:\n\tpython3 -m venv .venv"), inside + "make setup && " + install},
		{"a task that needs it", files(test + "setup:\n\tpython gen.py"), inside + install + " && (. .venv/bin/activate && make setup)"},
		{"a lockfile's tool installs by itself", with("uv", tree{"Makefile": test + "setup:\n\tnpm ci"}), "uv run make test <- make setup"},
	})
}

func TestMissingProgramsAreNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	files := tree{"edge/deno.json": "{}", "py/requirements.txt": "", "py/Makefile": "test:\n\tpytest"}
	for want, choices := range map[string]Choices{
		"[{deno edge} {make py} {python3 py}]": {},
		"[{deno edge} {make py}]":              {Setup: new("")},
	} {
		if got := fmt.Sprint(examine(t, files, choices).Missing); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
