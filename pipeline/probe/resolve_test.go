package probe

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source/sourcetest"
	"github.com/assay-gate/assay/pipeline/probe/declared"
)

func newRequest(t *testing.T) (*sourcetest.Repo, Request) {
	repo := sourcetest.New(t)
	return repo, Request{Repo: repo.Repo, Home: home.Under(t.TempDir())}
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
	plain := repo.Save(with("go sub/go web/npm", nil))
	expectSuites(t, request, model.SourceProbe, "go-test .: go test ./...; go-test sub: go test ./...; jest web: jest")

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

func TestDeclarationsAreStrict(t *testing.T) {
	for text, want := range map[string]string{
		"pakages: []": `1:1: unknown key "pakages"; did you mean "packages"?`,
		"version: 2":  "1:10: this Assay reads version 1",
		"packages: [{adapter: vitets, command: [x]}]": `1:22: unknown adapter "vitets"; did you mean "vitest"?`,
		"packages: [{command: go test}]":              "1:22: command must be a list",
		"packages: [{command: [go test]}]":            "write [go, test]",
		"packages: [{root: ../x, command: [x]}]":      `1:19: "../x" is not inside the repository`,
		"packages: [{adapter: report, command: [x]}]": "the report needs a format",
		"local_files: [/etc/passwd]":                  "is not inside the repository",
		"exclude: ['[']":                              "1:11: \"[\" is not a glob",
	} {
		if _, err := declared.ParseTests("f", []byte(text), []string{"vitest"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	repo, request := newRequest(t)
	repo.Save(tree{"a": ""})
	for fields, want := range map[string]string{
		"test_command: a && b":                        "write: sh -c 'a && b'",
		"test_scopes: [{paths: [a], command: a | b}]": "runs with no shell",
		"test_scopes: [{command: a}]":                 "a scope needs paths",
		"enable: true":                                `did you mean "enabled"?`,
	} {
		declare(t, request, fields)
		if _, err := Resolve(t.Context(), request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", fields, err, want)
		}
	}
}

func TestProbesAtOnceAgreeWithOneAlone(t *testing.T) {
	repo, request := newRequest(t)
	repo.Save(with("uv web/npm", tree{workflow: steps("uv sync --extra all"), "web/deno.json": "{"}))
	alone, err := Propose(t.Context(), Request{Repo: request.Repo})
	if err != nil {
		t.Fatal(err)
	}
	var probes sync.WaitGroup
	for range 4 {
		probes.Go(func() {
			if plan, err := Propose(t.Context(), request); err != nil || !reflect.DeepEqual(plan, alone) {
				t.Errorf("got %+v (%v)\nwant %+v", plan, err, alone)
			}
		})
	}
	probes.Wait()
}

func TestConnectsAtOnceLoseNothing(t *testing.T) {
	const count = 4
	dirs := home.Under(t.TempDir())
	var connects sync.WaitGroup
	for range count {
		repo := sourcetest.New(t)
		repo.Save(with("go", nil))
		connects.Go(func() {
			if _, err := Connect(t.Context(), Connecting{Request: Request{Repo: repo.Repo, Home: dirs}}); err != nil {
				t.Error(err)
			}
		})
	}
	connects.Wait()
	if entries, err := Connected(dirs); len(entries) != count {
		t.Errorf("%d of %d are connected (%v)", len(entries), count, err)
	}
}
