package probe

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

func TestCommandsOfCIPastTheLimitCostOnlyThemselves(t *testing.T) {
	step := "  - run: cd /;" + strings.Repeat("a;", 4_500) + "\n"
	plan := examine(t, with("go", tree{".github/workflows/a.yml": "steps:\n" + strings.Repeat(step, 5)}), Choices{})
	if got := fmt.Sprint(*plan.TestCommand, plan.Skipped); got != "go test ./...[{.github/workflows/a.yml the probe reads 20000 commands of CI in all}]" {
		t.Error(got)
	}
}

func TestLongScriptsCountAsCommandsOfCI(t *testing.T) {
	s := newSurvey(shippedRules(t), listed(t, tree{}))
	s.readCI()
	s.ci.spent = maxCICommands - 3
	reader := s.ciReader(workflow, compiler.TierCI)
	for _, command := range []string{"bats a", "bats b"} {
		reader.script(command+" #"+strings.Repeat("x", 800), 1, ".", reader.whole, false)
	}
	if lines := s.ci.lines["."]; len(lines) != 1 || len(s.files.Skipped()) != 1 {
		t.Errorf("%d lines were read, and these files skipped: %v", len(lines), s.files.Skipped())
	}
}

func TestARuleThatRunsTooLongIsAWarning(t *testing.T) {
	s, plan := newSurvey(shippedRules(t), listed(t, tree{})), newPlan()
	s.evaluator("web").OverLimit = []compiler.Expr{yamlfile.Literal("own.yaml", "slow")}
	if err := s.finish(plan); err != nil || fmt.Sprint(plan.Warnings) != "[The rule at own.yaml:1:1 ran past its cost limit in web, so it does not hold there.]" {
		t.Errorf("got %v (%v)", plan.Warnings, err)
	}
	if s.evaluator("web").Holds(yamlfile.Literal("own.yaml", "nonsense")); s.finish(plan) == nil {
		t.Error("a rule that does not compile is no error")
	}
}

func TestTooManyProjectsAreRefusedByName(t *testing.T) {
	files := tree{}
	for i := range maxProjects + 1 {
		files[fmt.Sprint("p", i, "/go.mod")] = ""
	}
	if _, err := Examine(t.Context(), shippedRules(t), files, Choices{}); err == nil || !strings.Contains(err.Error(), "2001 directories") {
		t.Errorf("got %v", err)
	}
}

func TestMembersThatTheRootTestsDoNotCountAsProjects(t *testing.T) {
	files := tree{"package.json": `{"workspaces": ["p/*"], "scripts": {"test": "jest"}}`}
	for i := range maxProjects + 1 {
		files[fmt.Sprint("p/", i, "/package.json")] = ""
	}
	if got := summary(examine(t, files, Choices{})); got != "npm test <- npm install --no-package-lock" {
		t.Error(got)
	}
}

func TestAHugePlanIsRefused(t *testing.T) {
	suites := []model.Suite{{}, {}}
	encoded, _ := json.Marshal(suites[0])
	for past, want := range map[int]string{0: "<nil>", 1: "the repository's proposal is larger than 64 MiB"} {
		size := maxPlanBytes - 2*len(encoded) + past
		if err := measure(suites, &size); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%d past the limit: got %v", past, err)
		}
	}
}

func TestOnlyTheFirstCommandsOfADirectoryAreWeighed(t *testing.T) {
	var lines []string
	for i := range 301 {
		lines = append(lines, fmt.Sprint("bats ", i))
	}
	plan := examine(t, tree{workflow: steps(strings.Join(lines, ";"))}, Choices{})
	if got := fmt.Sprint(len(rootLines(plan)), plan.Skipped); got != "300 [{"+workflow+" a directory's commands past the first 300 are not weighed}]" {
		t.Error(got)
	}
}

func TestNamesThatCouldMisleadATerminalAreLeftOut(t *testing.T) {
	plan := examine(t, with("go web/npm a\x1b/npm b\xff/npm", tree{"tab\t": "", "c\u202e": ""}), Choices{})
	if got := fmt.Sprintf("%d %q", len(plan.Skipped), plan.TestScopes[0].Paths); got != `2 ["a_test.go" "go.mod" "tab\t"]` || len(plan.TestScopes) != 2 {
		t.Errorf("got %s with the scopes %q", got, plan.TestScopes)
	}
	plan = examine(t, tree{"a\u202e.sln": "", "long name.sln": ""}, Choices{})
	if first := plan.Dirs[0].Alternatives[0]; plan.Stop == nil || first.WhyNot != "it holds a control character" || !printable(plan.Stop.Advice) {
		t.Errorf("got %+v with the stop %+v", first, plan.Stop)
	}
}

// A failing source lists its files and cannot read them.
type failing struct{ tree }

func (failing) Read(model.Entry, int) ([]byte, error) { return nil, io.ErrUnexpectedEOF }

func TestASourceThatFailsGivesNoProposal(t *testing.T) {
	for _, kinds := range []string{"npm", "web/npm"} {
		source := failing{with(kinds, nil)}
		_, examining := Examine(t.Context(), shippedRules(t), source, Choices{})
		_, proposing := ProposeFrom(t.Context(), listed(t, source), compiler.Load)
		if !errors.Is(examining, io.ErrUnexpectedEOF) || !errors.Is(proposing, io.ErrUnexpectedEOF) {
			t.Errorf("%s: got %v and %v", kinds, examining, proposing)
		}
	}
}
