package probe

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// spell gives each suite as "runner dir: [build] (launcher) ENV argv".
func spell(suites []model.Suite) string {
	var lines []string
	for _, suite := range suites {
		words := []string{suite.Runner, suite.Dir + ":"}
		for _, build := range suite.Build {
			words = append(words, fmt.Sprint(build.Argv))
		}
		if suite.Launcher != nil {
			words = append(words, "("+shell.Join(suite.Launcher)+")")
		}
		lines = append(lines, strings.Join(slices.Concat(words, suite.Env, []string{shell.Join(suite.Argv)}), " "))
	}
	return strings.Join(lines, "; ")
}

func scripts(entries string) tree {
	return tree{"package.json": `{"scripts": {` + entries + `}}`, "pnpm-lock.yaml": "", "test/a.js": "", "test/b.js": ""}
}

func members(test string) tree {
	return tree{
		"package.json": `{"workspaces": ["p/*"], "scripts": {"test": "` + test + `"}}`, "package-lock.json": "",
		"p/a/package.json": `{"name": "@x/a", "scripts": {"test": "jest"}}`, "p/b/package.json": `{"name": "b", "scripts": {"test": "vitest run"}}`,
		"p/none/package.json": "{}", "p/a/fixture/package.json": jest,
	}
}

// orchestrated has an app whose tests need a library, which needs a core.
func orchestrated(test string, more tree) tree {
	files := tree{
		"package.json": `{"workspaces": ["p/*"], "scripts": {"test": "` + test + `"}}`, "package-lock.json": "",
		"p/app/package.json":  `{"name": "app", "dependencies": {"lib": "*"}, "scripts": {"test": "jest", "gen": "tsc -p gen"}}`,
		"p/lib/package.json":  `{"name": "lib", "devDependencies": {"core": "*"}, "scripts": {"build": "tsc"}}`,
		"p/core/package.json": `{"name": "core", "scripts": {"build": "tsc"}}`,
	}
	maps.Copy(files, more)
	return files
}

func TestOrchestratorsAreFollowedThroughWhatTasksDependOn(t *testing.T) {
	const chain = `{"build": {"dependsOn": ["^build"]}, "test": {"dependsOn": ["^build", "gen"]}}`
	turbo := func(settings string) tree { return orchestrated("turbo run test", tree{"turbo.json": settings}) }
	nx := func(settings, project string) tree {
		return orchestrated("nx run-many -t test", tree{"nx.json": settings, "libs/x/project.json": `{"name": "x", "targets": {"test": ` + project + `}}`})
	}
	for _, c := range []proposalCase{
		{"dependencies first", turbo(`{"tasks": ` + chain + `}`), "p/core p/lib p/app jest p/app"},
		{"one member's own entry", turbo(`{"pipeline": {"test": {"dependsOn": ["gen"]}, "app#test": {"dependsOn": ["core#build"]}}}`), "p/core jest p/app"},
		{"a cycle", turbo(`{"tasks": {"test": {"dependsOn": ["gen"]}, "gen": {"dependsOn": ["test"]}}}`), "p/app jest p/app"},
		{"a target's command", nx(`{"targetDefaults": `+chain+`}`, `{"command": "mocha", "options": {"cwd": "{projectRoot}"}}`),
			"mocha libs/x; p/core p/lib p/app jest p/app"},
		{"commands run from the root", nx("{}", `{"executor": "nx:run-commands", "options": {"commands": [{"command": "mocha"}]},
			"dependsOn": [{"projects": ["core"], "target": "build"}]}`), "p/core mocha .; jest p/app"},
		{"an executor needs the whole command", nx("{}", `{"executor": "@nx/jest:jest"}`), "jest p/app;  ."},
		{"so does a plugin", orchestrated("nx run-many -t test", tree{"nx.json": `{"plugins": ["@nx/jest/plugin"]}`}), "jest p/app;  ."},
		{"and a build by an executor", orchestrated("nx run-many -t test", tree{
			"nx.json": `{"targetDefaults": ` + chain + `}`, "p/core/project.json": `{"targets": {"build": {"executor": "@nx/js:tsc"}}}`,
		}), " ."},
	} {
		var suites []string
		for _, suite := range examine(t, c.files, Choices{}).Suites {
			var words []string
			for _, build := range suite.Build {
				words = append(words, build.Dir)
			}
			suites = append(suites, strings.Join(append(words, suite.Runner, suite.Dir), " "))
		}
		if got := strings.Join(suites, "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestCommandsAreFollowedToTheirRunners(t *testing.T) {
	const both = "jest p/a: jest; vitest p/b: vitest run"
	makefile := func(text string) tree { return with("go", tree{"Makefile": text, "vars.mk": "FLAGS += -race"}) }
	python := func(more tree) tree { return with("uv", more) }
	for _, c := range []proposalCase{
		{"make", makefile("include vars.mk\nGO ?= go\nexport A = 1\ntest: lint deps gen\n\t@B=2 $(GO) test $(FLAGS) ./...\n" +
			"lint:\n\tgo vet ./...\ndeps:\n\tgo mod download\ngen:\n\tgo generate $(shell ls)"), "go-test .: [make gen] A=1 B=2 go test -race ./..."},
		{"a sub-make with a pattern", makefile("test:\n\t$(MAKE) run-unit T=x\nrun-%:\n\tgo test -tags $*,$(T) ./..."), "go-test .: T=x go test -tags unit,x ./..."},
		{"gotestsum", makefile("test:\n\tgotestsum -f dots -- -race"), "go-test .: go test ./... -race"},
		{"richgo", makefile("test:\n\trichgo test -v ./..."), "go-test .: go test -v ./..."},
		{"either of two ways", makefile("test:\n\tif which gotestsum; then gotestsum; else go test -v ./...; fi"), "go-test .: go test ./..."},
		{"the default for an unknown word", makefile("test:\n\tgo test $(shell go list ./...)"), "go-test .: go test ./..."},
		{"the default for opaque code", with("go", tree{"magefile.go": "func Test() {}"}), "go-test .: go test ./..."},
		{"a cycle", makefile("test: a\na: test\n\t$(MAKE) a\n\tgo test ./..."), "go-test .: go test ./..."},
		{"just", with("go", tree{"justfile": "pkg := './...'\ntest *args:\n  go test {{ args }} {{pkg}}"}), "go-test .: go test ./..."},
		{"Taskfile", with("go", tree{"Taskfile.yml": "vars: {P: ./...}\ntasks: {test: {cmds: [{task: u}]}, u: {env: {A: 1}, cmd: 'go test {{.P}} {{.CLI_ARGS}}'}}"}),
			"go-test .: A=1 go test ./..."},
		{"mise", with("go", tree{"mise.toml": "[tasks]\ngen = 'go generate'\ntest = {depends = ['gen'], run = 'go test -v'}"}), "go-test .: [mise run gen] go test -v"},
		{"a script", with("go", tree{"script/test": "#!/bin/bash\ncd \"$(dirname \"$0\")/..\"\n. script/env\ngo test -short ./...", "script/env": ""}),
			"go-test .: go test -short ./..."},
		{"every module", with("go a/b/c/go a/testdata/go", tree{"tools/go.mod": ""}), "go-test .: go test ./...; go-test a/b/c: go test ./..."},
		{"a Go workspace", with("go a/go", tree{"go.work": "use (\n.\n./a\n)"}), "go-test .: go test ./...; go-test a: go test ./..."},
		{"modules below a stop", with("a/go", tree{"go.mod": "", "a.go": ""}), "go-test a: go test ./..."},

		{"a pre-script", scripts(`"pretest": "tsc", "test": "eslint . && cross-env A=1 c8 -r lcov mocha test/*.js"`), "mocha .: [npm run pretest] A=1 mocha test/a.js test/b.js"},
		{"a pattern", scripts(`"test": "pnpm run \"/^test:.*/\"", "test:lint": "eslint .", "test:unit": "vitest run"`), "vitest .: vitest run"},
		{"run-s", scripts(`"test": "run-s t:*", "t:a": "dotenv -e x -- npx jest", "t:b": "nyc node --test", "t:c": "playwright test"`), "jest .: (npx) jest; node-test .: node --test"},
		{"arguments", scripts(`"test": "npm run unit -- --ci", "unit": "node --expose-gc node_modules/.bin/jest"`), "jest .: NODE_OPTIONS=--expose-gc jest --ci"},
		{"a runner without an adapter", scripts(`"test": "jest && ava"`), "jest .: jest;  .: pnpm test"},
		{"--workspaces", members("npm test --workspaces --if-present"), both},
		{"turbo", members("turbo run test"), both},
		{"nx", members("nx run-many -t lint test"), both},
		{"lerna", members("lerna run test --stream"), both},
		{"yarn", members("yarn workspaces foreach -A run test"), both},
		{"pnpm -r", members("pnpm -r test"), both},
		{"a filter", members("pnpm --filter @x/* test"), "jest p/a: jest"},
		{"one member", members("yarn workspace b test"), "vitest p/b: vitest run"},

		{"uv", python(nil), "pytest .: (uv run) pytest"},
		{"poe", python(tree{"pyproject.toml": "[tool.poe.tasks]\ntest = ['unit']\nunit.cmd = 'coverage run --source x -m pytest -q'"}), "pytest .: (uv run) python -m pytest -q"},
		{"pdm", tree{"pdm.lock": "", "pyproject.toml": "[tool.pdm.scripts]\ntest.cmd = ['python', '-m', 'unittest']"}, "unittest .: (pdm run) python -m unittest"},
		{"tox", tree{"tox.ini": "[testenv]\ndeps = x\ncommands = {envpython} -m pytest {posargs:t}"}, "pytest .: python -m pytest t"},
		{"nox", tree{"noxfile.py": "@nox.session\ndef tests(s): ...", "test_a.py": ""}, "pytest .: pytest"},
		{"a virtualenv's Django", tree{"requirements.txt": "", "manage.py": "", "a/tests.py": ""}, "django .: python manage.py test"},
		{"under a stop", with("unlocked npm", nil), "pytest .: pytest; jest .: jest"},
		{"without a manifest", tree{"test_a.py": "import pytest"}, "pytest .: pytest"},

		{"CMake beside a Makefile", tree{"Makefile": "test:\n\t./a_test", "CMakeLists.txt": "project(a)\nenable_testing()", "a.c": ""},
			"ctest .: [cmake -S . -B build] [cmake --build build] ctest --test-dir build --output-on-failure"},
		{"RSpec", tree{"Gemfile": "gem 'rspec'", ".rspec": "", "spec/a_spec.rb": ""}, "rspec .: (bundle exec) rspec"},
		{"Cargo", with("cargo", nil), "cargo-test .: cargo test"},
		{"Maven", tree{"mvnw": "#!/bin/sh\njava x"}, "maven .: ./mvnw -B test"},
		{"Gradle", tree{"build.gradle": ""}, "gradle .: gradle --no-daemon test"},
	} {
		if got := spell(examine(t, c.files, Choices{}).Suites); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestSelect(t *testing.T) {
	suites := []model.Suite{
		{Scope: "api", Paths: []string{"api/*", "!*.md", "api/KEEP.md"}}, {Scope: "web", Paths: []string{"web/**"}}, {Scope: "go", Paths: []string{"*.go"}},
	}
	for changed, want := range map[string]string{
		"web/a/b.ts": "web", "web/x.go api/a/b.py": "api web go", "api/KEEP.md": "api", "web/a.md": "web",
		"api/a.md": "api web go", "web/a Web/a": "api web go", "": "api web go",
	} {
		var got []string
		for _, suite := range Select(suites, strings.Fields(changed)) {
			got = append(got, suite.Scope)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q selects %v, want %s", changed, got, want)
		}
	}
}

// Whatever a directory is called, its scope runs there and claims its files.
func TestDirectoryNamesStayText(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		t.Fatal(err)
	}
	rules := shippedRules(t)
	rapid.Check(t, func(t *rapid.T) {
		dir := rapid.StringOfN(rapid.RuneFrom([]rune("x '\"\\$()`*?[]{},;&!#~-é")), 1, 8, -1).Draw(t, "dir")
		plan, err := Examine(t.Context(), rules, with("go", tree{dir + "/package.json": jest}), Choices{})
		if err != nil {
			t.Fatal(err)
		}
		selected := Select(plan.Suites, []string{dir + "/a.js"})
		if len(selected) != 1 || selected[0].Dir != dir || !slices.Equal(selected[0].Argv, []string{"jest"}) {
			t.Fatalf("%v leads to %s", plan.TestScopes, spell(selected))
		}
		if calls, err := shell.Read(*plan.SetupCommand, shell.Setting{}); err != nil || len(calls) != 2 || calls[1].Dir != dir {
			t.Fatalf("the setup %s runs %v (%v)", *plan.SetupCommand, calls, err)
		}
	})
}
