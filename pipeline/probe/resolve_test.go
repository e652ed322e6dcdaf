package probe

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source/sourcetest"
	"github.com/assay-gate/assay/pipeline/probe/declared"
)

func newRequest(t *testing.T) (*sourcetest.Repo, Request) {
	repo := sourcetest.New(t)
	return repo, Request{Repo: repo.Repo, Home: home.Dirs{Config: t.TempDir()}} // without a cache, which is slow to open
}

func declare(t *testing.T, request Request, fields string) {
	t.Helper()
	if err := home.WriteFile(declared.ReposFile(request.Home), fmt.Appendf(nil, "repos:\n- {path: %q, %s}\n", request.Repo.Root, fields)); err != nil {
		t.Fatal(err)
	}
}

func expectSuites(t *testing.T, request Request, source, want string) *model.Plan {
	t.Helper()
	plan, err := Resolve(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	if got := spell(plan.Suites); got != want || plan.Source != source {
		t.Errorf("got %s from %s\nwant %s from %s", got, plan.Source, want, source)
	}
	return plan
}

func TestFirstSourceWins(t *testing.T) {
	repo, request := newRequest(t)
	plain := repo.Save(with("go sub/go web/npm a/b/c/go", nil))
	expectSuites(t, request, model.SourceProbe, "go-test .: go test ./...; go-test sub: go test ./...; jest web: jest; go-test a/b/c: go test ./...")

	if target, err := ConnectedTarget(request.Home, request.Repo); target != "" || err != nil {
		t.Errorf("before it is connected, the target is %q (%v)", target, err)
	}

	declare(t, request, `target: trunk, test_command: ignored, test_scopes: [{paths: ["*.go"], command: go test -short ./...}], env: {A: entry, B: entry},
  areas: {ui: {paths: [web/*], setup: ./get, verification: {test_scopes: [{command: sh -c 'cd web && npm test'}]}}}`)
	plan := expectSuites(t, request, model.SourceRepos, "go-test .: go test -short ./...; jest web: jest")
	if area := plan.Suites[1]; area.Scope != "web" || area.Setup != "./get" || area.Paths[0] != "web/*" {
		t.Errorf("the area's suite is %+v", area)
	}
	if target, err := ConnectedTarget(request.Home, request.Repo); target != "trunk" {
		t.Errorf("the target is %q (%v)", target, err)
	}

	repo.Save(tree{".commitscale/tests.yaml": "version: 1\npackages: [{root: web, adapter: jest, command: [npm, test, --, --ci]}]"})
	expectSuites(t, request, model.SourceTests, "jest web: jest --ci")

	repo.Save(tree{".assay/tests.yaml": `
env: {B: own}
prepare: [[make, gen]]
packages:
  - {root: ./sub/, adapter: go, command: [./wrapped, -v]}
  - {root: web, adapter: junit, command: [npm, test], report: {path: out/*.xml}}`})
	plan = expectSuites(t, request, model.SourceTests, "go-test sub: ./wrapped -v; report web: npm test")
	want := model.Settings{Env: map[string]string{"A": "entry", "B": "own"}, Prepare: [][]string{{"make", "gen"}}}
	if !reflect.DeepEqual(plan.Settings, want) || *plan.Suites[1].Report != (model.SuiteReport{Format: "junit", Path: "out/*.xml"}) {
		t.Errorf("settings %+v, report %+v", plan.Settings, plan.Suites[1].Report)
	}

	request.RulesRev = plain
	expectSuites(t, request, model.SourceRepos, "go-test .: go test -short ./...; jest web: jest")
}

func TestRulesComeFromTheTrustedCommit(t *testing.T) {
	repo, request := newRequest(t)
	request.RulesRev = repo.Save(with("go npm", tree{".assay/detectors.yaml": "disable: [npm]"}))
	request.Rev = repo.Save(tree{".assay/detectors.yaml": "disable: [go]", ".assay/tests.yaml": "packages: [{command: ['true']}]"})
	expectSuites(t, request, model.SourceProbe, "go-test .: go test ./...")
}

func TestAPlanFromDeclarations(t *testing.T) {
	repo, request := newRequest(t)
	repo.Write(with("go a/go web/npm", nil))
	for _, c := range []struct{ entry, tests, want string }{
		{"setup_command: s", "packages: [{command: [go, test, ./a]}, {command: [cargo, tests], paths: [x]}, {root: web, adapter: vitest, command: [./v]}]", `
tests.yaml: test 'go test ./a', setup 's'
scope [**]: go test ./a
scope [x]: cargo tests
scope [web/**]: sh -c 'cd web && ./v'
suite go-test a: go test . | go of . [**] | from 'go test ./a' after 's'
  written 'go test ./a', linters [], meter []
suite  .: cargo tests | rust of . [x] | from 'cargo tests' after 's'
suite vitest web: ./v | js of web [web/**] | from 'sh -c 'cd web && ./v'' after 's'`},
		{"setup_command: s", "packages: [{root: gone, command: [x]}, {root: web, adapter: tap, command: [npm, test]}]", `
tests.yaml: test undeclared, setup 's'
warning: .assay/tests.yaml:1:19: this commit has no directory gone, so its tests are left out
scope [web/**]: sh -c 'cd web && npm test'
suite report web: npm test | js of web [web/**] | from 'sh -c 'cd web && npm test'' after 's'`},
		{"setup_command: s, test_command: go test ./a, areas: {x: {paths: [x], setup: t, verification: {test_scopes: [{command: sh -c 'cd /x && y'}]}}}", "", `
repos.yaml: test 'go test ./a', setup 's'
scope [**]: go test ./a
scope [x]: sh -c 'cd /x && y'
suite go-test a: go test . | go of . [**] | from 'go test ./a' after 's'
  written 'go test ./a', linters [], meter []
suite  .: sh -c 'cd /x && y' |  of . [x] | from 'sh -c 'cd /x && y'' after 's && t'
  written 'sh -c 'cd /x && y'', linters [], meter []`},
	} {
		declare(t, request, c.entry)
		repo.Write(tree{".assay/tests.yaml": c.tests + "\ngate: {skip: [lint]}"})
		plan, err := Resolve(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		if got := "\n" + strings.ReplaceAll(string(spellPlan(plan)), "`", "'"); got != c.want+"\n" || len(plan.Settings.Gate.Skip) != 1 {
			t.Errorf("got %swant %s\nwith the gate's settings %+v", got, c.want, plan.Settings.Gate)
		}
	}
	repo.Write(tree{".assay/tests.yaml": ""})
	request.Setup = new("given")
	if plan, err := Resolve(t.Context(), request); err != nil || *plan.SetupCommand != "given" {
		t.Errorf("a given setup does not replace the entry's: %+v (%v)", plan, err)
	}
	repo.Write(tree{".assay/tests.yaml": "packages: [{command: [x]}]"})
	request.Test = new("go test -v")
	expectSuites(t, request, model.SourceFlags, "go-test .: go test -v; go-test a: go test ./...; jest web: jest")
}

func TestTheDirectoryOfADeclaredCommand(t *testing.T) {
	for command, want := range map[string]string{
		"sh -c 'cd web && a'": "web", "sh -c ''": ".", "sh -c 'cd / && a'": ".", "sh -x 'cd web && a'": ".", "echo -c 'cd web && a'": ".", "a": ".",
	} {
		if got := scopeDir(command); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestOnlyAnEntryMustDeclareItsSetup(t *testing.T) {
	repo, request := newRequest(t)
	repo.Write(tree{"Makefile": "test:\n\tbats t"})
	for entry, want := range map[string]bool{"": false, "test_command: t": true, "test_command: t, setup_command: ''": false} {
		declare(t, request, entry)
		if plan, err := Resolve(t.Context(), request); err != nil || (UndeclaredSetup(plan) != nil) != want {
			t.Errorf("%q: want %t (%v)", entry, want, err)
		}
	}
}
