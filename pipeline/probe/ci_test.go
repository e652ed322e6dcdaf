package probe

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// rootLines lists what was found at the root, the choice first.
func rootLines(plan *model.Plan) []model.Choice {
	if root := plan.Dirs[0]; root.Test != nil {
		return slices.Insert(root.Alternatives, 0, *root.Test)
	}
	return plan.Dirs[0].Alternatives
}

func TestWhatACILineIs(t *testing.T) {
	for want, lines := range map[string][]string{
		"test": {
			"npm test", "npm run test:unit", "go test ./...", "cargo test", "make check", "mvn -B verify", "./gradlew test", "tox -e py", "./ci/run_tests.sh",
			`pytest -k "not (a or b)"`, `go test -run 'Test(Foo|Bar)'`, `jest --testPathPattern "(unit|int)"`, `uv run --locked pytest -k "(a)"`,
			`poetry run pytest -k "(a)"`, `xvfb-run -a npx --yes jest -t "(a)"`, "python -E -m pytest", "FOO=1 go test ./...", "yarn test", "pnpm test", "bun test",
		},
		"script": {
			`bash -c "pytest"`, `python -c "import test"`, `perl -e 'test'`, `ruby -I lib -e 'test'`, `node -e 'test'`, `php -r 'test'`,
			`env -S 'pytest | tee'`, `nix-shell --run "make test; x"`, `pwsh -Command "test (a)"`, `awk 'BEGIN { system("make test") }'`,
			`go test -exec 'a; b'`, `npm exec --call 'jest && x'`, `make test ARGS="a; b"`, `npm test -- "a|b"`,
		},
		"setup": {"npm ci", "mix deps.get --only test", "uv sync --group tests"},
		"": {
			"pytest $ARGS", "pytest ${{ matrix.args }}", "pytest | tee log", "pytest > log", "case $X in\n a) pytest ;;\nesac", "echo pytest",
			"sudo apt-get install test", "npm i -g jest", "cargo install cargo-test", "npm run typecheck:tests", "./gradlew build -x test",
			"go vet ./test", "cargo build --tests", "pnpm exec jest", "pnpm dlx jest", "cargo --config a=b test", `echo "(test)"`,
			"pytest \u202etsetyp", "pytest \x1b[2J", "yarn jest", "yarn run jest", "pnpm vitest run", "bun x jest", "make latest", "docker build -t test .", "docker run app",
		},
	} {
		for _, line := range lines {
			got := ""
			if found := rootLines(examine(t, tree{workflow: steps(line)}, Choices{})); len(found) > 0 {
				got = found[0].Kind
			}
			if got != want {
				t.Errorf("%q is %q, want %q", line, got, want)
			}
		}
	}
}

func TestEveryCISystemIsRead(t *testing.T) {
	for file, text := range map[string]string{
		workflow:                  "jobs: {a: {steps: [{with: {run: tox}},\n{run: bats t}]}}",
		".gitlab-ci.yml":          "a: {before_script: [tox],\n script: [bats t]}",
		".circleci/config.yml":    "jobs: {a: {working_directory: ~/repo, steps:\n [{run: {command: bats t}}]}}",
		"azure-pipelines.yml":     "steps:\n- bash: bats t",
		"bitbucket-pipelines.yml": "pipelines: {default: [{step:\n {script: [bats t]}}]}",
		".buildkite/pipeline.yml": "steps:\n- command: bats t",
		".drone.yml":              "kind: a\n--- {steps: [{commands: [bats t]}]}",
		".woodpecker.yml":         "steps: {a:\n {commands: [bats t]}}",
		".woodpecker/a.yml":       "steps:\n- commands: [bats t]",
		".travis.yml":             "install: tox\nscript: bats t",
		"Jenkinsfile":             "stage('a') { sh '''./configure\nbats t''' }",
	} {
		if got := examine(t, tree{file: text}, Choices{}).Dirs[0].Test; got == nil || got.Command != "bats t" || got.File != file || got.Line != 2 {
			t.Errorf("%s gives %+v", file, got)
		}
	}
}

func TestWhereACILineRuns(t *testing.T) {
	const inWeb, nowhere = "sh -c 'cd web && npm test' <- undeclared", "stop no-tests in ."
	files := func(ci string) tree { return tree{workflow: ci, "web/a": "", "test/a": "", "a/b/c/d": ""} }
	checkProposals(t, []proposalCase{
		{"working-directory", files("steps: [{run: npm test, working-directory: ./web}]"), inWeb},
		{"defaults", files("defaults: {run: {working-directory: web}}\nsteps: [{run: npm test}]"), inWeb},
		{"cd", files(steps("cd web && npm test")), inWeb},
		{"cd on an earlier line", files("script: [cd web, npm test]"), inWeb},
		{"an option", files(steps("npm --prefix web test")), inWeb},
		{"a non-project name", files("steps: [{run: npm test, working-directory: test}]"), nowhere},
		{"too deep", files("steps: [{run: npm test, working-directory: a/b/c}]"), nowhere},
		{"a variable", files("steps: [{run: npm test, working-directory: '${{ matrix.dir }}'}]"), nowhere},
		{"test workflows first", tree{".github/workflows/a-nightly.yml": steps("bats slow"), ".github/workflows/z.yml": steps("bats t")}, "bats t <- undeclared"},
	})
}

func TestListedAndNeverChosen(t *testing.T) {
	plan := examine(t, tree{
		workflow: steps("npm ci", `bash -c "make test"`),
		".devcontainer/devcontainer.json": `{// set up
			"onCreateCommand": ["pip", "install", "-e", "."], "postCreateCommand": {"a": "sudo apt-get install x", "b": "./prepare"}}`,
	}, Choices{})
	var got []string
	for _, line := range rootLines(plan) {
		got = append(got, fmt.Sprintf("%s %s %t", line.Rule, line.Command, line.Usable))
	}
	slices.Sort(got)
	want := `ci bash -c "make test" false; ci npm ci false; container ./prepare false; container pip install -e . false`
	if strings.Join(got, "; ") != want || plan.Stop == nil || plan.SetupCommand != nil {
		t.Errorf("got %s\nwant %s\nand %s", strings.Join(got, "; "), want, summary(plan))
	}
}

func TestALineThatOnlySpeaksOfTestsIsListed(t *testing.T) {
	for line, why := range map[string]string{
		"make ci-test": "only a part", "npm run ci:test": "only a part", "docker compose run app pytest": "container", "docker-compose run app make test": "container",
	} {
		plan := examine(t, tree{workflow: steps(line)}, Choices{})
		if found := rootLines(plan); plan.Stop == nil || len(found) != 1 || found[0].Command != line || !strings.Contains(found[0].WhyNot, why) {
			t.Errorf("%s gives %+v", line, found)
		}
	}
}

func TestCIRunsItToo(t *testing.T) {
	root := examine(t, with("npm", tree{workflow: steps("npm test")}), Choices{}).Dirs[0]
	if !root.Test.InCI || root.Setup.InCI || len(root.Alternatives) > 0 {
		t.Errorf("test %+v, setup %+v, alternatives %v", root.Test, root.Setup, root.Alternatives)
	}
}

func TestWhatCIRunsAtTheRoot(t *testing.T) {
	var got []string
	for _, program := range RootCI(shippedRules(t), listed(t, tree{
		".github/workflows/a-docs.yml": steps("last"),
		".github/workflows/b.yml":      steps("next << parameters.a >> \\\n  continued"),
		".github/workflows/test.yml":   "script: [[first, 'echo quiet'], {not: text}]\nsteps: [{run: 'cd / && away'}]",
		"Jenkinsfile":                  `sh "embedded"`,
		".devcontainer.json":           `{"onCreateCommand": "no CI"}`,
	})) {
		got = append(got, strings.ReplaceAll(program.Text, shell.Unknown, "?"))
	}
	if want := []string{"first", "next ? continued", "last", "embedded"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACILineIsCitedAsOneLine(t *testing.T) {
	root := examine(t, tree{".travis.yml": "script: |\n  true\n  bats \\\n    t\n"}, Choices{}).Dirs[0]
	if root.Test == nil || root.Test.Command != "bats t" || root.Test.Line != 3 {
		t.Errorf("got %+v", root.Test)
	}
}

func TestEachQuotingOfAJenkinsStepIsRead(t *testing.T) {
	plan := examine(t, tree{"Jenkinsfile": "sh 'bats a'\nsh \"bats b\"\nsh \"\"\"bats c\"\"\""}, Choices{})
	var got []string
	for _, line := range rootLines(plan) {
		got = append(got, fmt.Sprint(line.Line, " ", line.Command))
	}
	if want := []string{"1 bats a", "2 bats b", "3 bats c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhateverAContainerRunsIsSetup(t *testing.T) {
	plan := examine(t, tree{".devcontainer.json": `{"onCreateCommand": "bats t && ./other && echo done"}`}, Choices{})
	var got []string
	for _, line := range rootLines(plan) {
		got = append(got, line.Kind+" "+line.Command)
	}
	if want := []string{"setup bats t", "setup ./other"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineThatCannotBeReadLeavesTheShellWhereItWas(t *testing.T) {
	if got := summary(examine(t, tree{".travis.yml": `script: [cd web, "if (", bats t]`, "web/a": ""}, Choices{})); got != "sh -c 'cd web && bats t' <- undeclared" {
		t.Error(got)
	}
}
