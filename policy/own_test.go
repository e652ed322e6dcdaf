package policy

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/assay-gate/assay/evidence/model"
)

var update = flag.Bool("update", false, "rewrite the published schema")

func passingCheck(paths ...string) *model.Check {
	check := model.NewCheck()
	check.Head = "head"
	check.Suites = append(check.Suites, model.SuiteRun{Passed: 1})
	for _, path := range append(paths, "a.go") {
		check.Files = append(check.Files, model.CheckedFile{Path: path, Testable: true})
		check.Changes = append(check.Changes, model.ChangedPath{Path: path, OldPath: path, Status: "modified"})
	}
	return check
}

func judged(t rapid.TB, check *model.Check, layers ...Layer) *model.Check {
	t.Helper()
	policy, err := Compile(layers...)
	if err == nil {
		err = policy.JudgeCheck(context.Background(), check)
	}
	if err != nil {
		t.Fatal(err)
	}
	return check
}

const slowRules = "package assay\n" + `deny contains "x" if { some a in numbers.range(1, 9999); some b in numbers.range(1, 9999); a + b == 0 }`

func TestSlowRulesAreStopped(t *testing.T) {
	policy := compiled(t, layer("", slowRules))
	policy.own[0].timeLimit = 10 * time.Millisecond
	const want = "0.rego:1:1: the rules ran for more than 10ms; make them cheaper"
	if err := policy.JudgeCheck(t.Context(), passingCheck()); fmt.Sprint(err) != want {
		t.Errorf("got  %v\nwant %s", err, want)
	}
}

func TestOwnRulesAddReasonsAndAreNamed(t *testing.T) {
	const review = "\uFEFFpackage assay\r\n\r\nreview contains \"look\" if input.verdict.decision == \"SHIP\"\r\n"
	const deny = "package assay\n\n\ndeny contains sprintf(\"no %s\", [input.files[0].path])"
	if v := judged(t, passingCheck(), layer("", review)).Verdict; fmt.Sprint(v.Decision, v.Reasons, v.Rules) != "REVIEW[look] [0.rego:3]" {
		t.Errorf("got %+v", v)
	}
	if v := judged(t, passingCheck(), layer("", review), layer("", deny)).Verdict; fmt.Sprint(v.ExitCode, v.Reasons, v.Rules) != "1 [no a.go look] [0.rego:4 0.rego:3]" {
		t.Errorf("got %+v", v)
	}
}

func TestSensitivePaths(t *testing.T) {
	own := layer(`sensitive: ["deploy/**", "*.pem", "db/**/schema.sql", "infra/"]`)
	for path, want := range map[string]bool{
		"CODEOWNERS": true, "docs/CODEOWNERS": true, ".github/workflows/ci.yml": true, ".gitlab-ci.yml": true, ".assay/policy/a.rego": true,
		".assay": true, ".assay/accepted.yaml": true, ".commitscale/tests.yaml": true, "deploy/a/b": true, "key.pem": true, "a/KEY.PEM": true,
		"db/schema.sql": true, "db/a/schema.sql": true, "a/infra/x": true,
		".github/dependabot.yml": false, "a/deploy/x": false, "testdata/.assay/policy.yaml": false, "pem": false,
	} {
		if got := judged(t, passingCheck(path), own); (got.Gate == "approval") != want || want && got.Verdict.ExitCode != 3 {
			t.Errorf("%s: gate %s", path, got.Gate)
		}
	}
}

func TestWhichAcceptancesCount(t *testing.T) {
	type found = model.FoundAcceptance
	for settings, cases := range map[string]map[string]func(*found){
		"block: []": {
			"fine":                  func(*found) {},
			"that was not accepted": func(a *found) { a.Mutants = []string{"other"} },
			"waits for approval":    func(a *found) { a.Source = model.FromChange },
		},
		"accept: {with_change: true}": {"fine": func(a *found) { a.Source = model.FromChange }},
		"accept: {agent: []}":         {"lets no agent": func(*found) {}, "fine": func(a *found) { a.By = model.Person }},
		"accept: {passkey: true}":     {"passkey": func(a *found) { a.By = model.Person }, "fine": func(a *found) { a.ConfirmedBy = "key" }},
		"accept: {expire_days: 30}": {
			"last 30 days": func(a *found) { a.AgeDays = 30.5 }, "30 days from": func(a *found) { a.AgeDays = -9 }, "fine": func(a *found) { a.AgeDays = 29 },
		},
	} {
		for want, edit := range cases {
			check := passingCheck()
			check.Findings = append(check.Findings, &model.Finding{ID: "id", Kind: model.ProvenMiss, Mutants: []string{"m"}})
			check.Acceptances = []found{{Acceptance: model.Acceptance{Finding: "id", Mutants: []string{"m", "n"}, By: model.Agent, Reason: "fine"}}}
			edit(&check.Acceptances[0])
			if got := judged(t, check, layer(settings)).Findings[0]; got.Accepted != (want == "fine") || !strings.Contains(got.Acceptance, want) {
				t.Errorf("%s, %s: got %+v", settings, want, got)
			}
		}
	}
}

func TestABundleOnlyTightens(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "25")); err != nil {
		t.Fatal(err)
	}
	kinds := rapid.Map(rapid.SliceOfDistinct(rapid.SampledFrom(model.Blockable), rapid.ID), func(kinds []string) string { return strings.Join(kinds, ",") })
	severity := []string{"SHIP", "REVIEW", "NOT_RUN", "NO_SHIP"}
	rapid.Check(t, func(t *rapid.T) {
		settings := func(label string) Layer {
			return layer(fmt.Sprintf("block: [%s]\naccept: {agent: [%s], expire_days: %d, passkey: %v}", kinds.Draw(t, label), kinds.Draw(t, label),
				rapid.IntRange(0, 9).Draw(t, label), rapid.Bool().Draw(t, label)))
		}
		repo, organisation, kind := settings("repo"), settings("organisation"), rapid.SampledFrom(model.Blockable).Draw(t, "kind")
		rank := func(layers ...Layer) int {
			check := passingCheck()
			check.Findings = append(check.Findings, &model.Finding{ID: "id", Kind: kind})
			check.Acceptances = []model.FoundAcceptance{{Acceptance: model.Acceptance{Finding: "id", By: model.Agent}, AgeDays: 4.5}}
			return slices.Index(severity, judged(t, check, layers...).Verdict.Decision)
		}
		if both := rank(repo, organisation); both < max(rank(repo), rank(organisation)) {
			t.Fatalf("together they give %s", severity[both])
		}
	})
}

func TestExamplePoliciesPassTheirTests(t *testing.T) {
	folders, _ := filepath.Glob("../docs/policies/*")
	if len(folders) < 5 {
		t.Fatalf("found %v", folders)
	}
	for _, folder := range folders {
		l, err := ReadFolder(folder)
		if err != nil {
			t.Fatal(err)
		}
		policy, err := Compile(l)
		if err != nil {
			t.Fatal(err)
		}
		results := policy.Test(t.Context())
		if len(results) < 2 || slices.ContainsFunc(results, func(r TestResult) bool { return r.Failure != "" }) {
			t.Errorf("%s: %+v", folder, results)
		}
	}
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	const published = "../docs/policy-input.schema.json"
	schema, err := InputSchema()
	if err != nil {
		t.Fatal(err)
	}
	want, _ := json.MarshalIndent(schema, "", "  ")
	if want = append(want, '\n'); *update {
		_ = os.WriteFile(published, want, 0o644)
	}
	if got, _ := os.ReadFile(published); string(got) != string(want) {
		t.Fatal("the schema has changed; run `go test ./policy -update`")
	}
}
