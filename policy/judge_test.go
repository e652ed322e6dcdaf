package policy

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

func compiled(t *testing.T, layers ...Layer) *Policy {
	t.Helper()
	policy, err := Compile(layers...)
	if err != nil {
		t.Fatal(err)
	}
	return policy
}

func gateWith(status string) *model.Gate {
	gate := model.NewGate("fast")
	gate.Steps = append(gate.Steps, &model.Step{ID: "go-test", Kind: "test", Status: status, Cmd: []string{"go"}, Output: "PASS", Problem: "no Go", Warnings: []model.Failure{}})
	return gate
}

func TestGateVerdicts(t *testing.T) {
	for _, c := range []struct {
		status string
		layer  Layer
		want   string
	}{
		{model.StepPassed, Layer{}, "true SHIP 0 [every step passed]"},
		{model.StepFailed, Layer{}, "false NO_SHIP 2 [go-test failed]"},
		{model.StepNotRun, Layer{}, "false NOT_RUN 2 [go-test did not run: no Go]"},
		{model.StepPassed, layer("", head+`deny contains "no" if input.ok`), "false NO_SHIP 2 [no]"},
		{model.StepPassed, layer("", head+`review contains "look" if input.ok`), "true REVIEW 0 [look]"},
		{model.StepPassed, layer("", head+`deny contains "output is hidden from rules" if input.steps[_].output`), "true SHIP 0 [every step passed]"},
	} {
		gate := gateWith(c.status)
		err := compiled(t, c.layer).JudgeGate(t.Context(), gate)
		got := fmt.Sprintf("%t %s %d %v", gate.OK, gate.Verdict.Decision, gate.Verdict.ExitCode, gate.Verdict.Reasons)
		if got != c.want || err != nil || gate.Steps[0].Output != "PASS" {
			t.Errorf("got %s (%v) with the output %q\nwant %s", got, err, gate.Steps[0].Output, c.want)
		}
	}
}

func TestARuleThatFailsLeavesNoVerdict(t *testing.T) {
	gate := gateWith(model.StepPassed)
	err := compiled(t, layer("", "package assay\n"+`deny contains "x" if 1 / count(input.problems)`)).JudgeGate(t.Context(), gate)
	if fmt.Sprint(err) != "0.rego:2:22: div: divide by zero" || gate.OK || gate.Verdict.Decision != "" {
		t.Errorf("got %+v (%v)", gate.Verdict, err)
	}
}

func TestAnInterruptIsNotBlamedOnTheRules(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err := compiled(t, layer("", slowRules)).own[0].query(ctx, "data.assay.deny")
	if _, blamed := errors.AsType[*yamlfile.Error](err); err == nil || blamed {
		t.Errorf("got %v", err)
	}
}

func TestAReportThatTheShippedRulesCannotReadHasNoVerdict(t *testing.T) {
	gate := gateWith(model.StepPassed)
	gate.Problems = nil
	if err := compiled(t).JudgeGate(t.Context(), gate); !strings.HasPrefix(fmt.Sprint(err), "the policy failed: ") || gate.OK {
		t.Errorf("got %+v (%v)", gate.Verdict, err)
	}
}

func TestACardThatFailsToBeJudgedSaysSo(t *testing.T) {
	if err := compiled(t).JudgeCard(t.Context(), &model.Card{}); err == nil {
		t.Error("a card without its list of failures was judged")
	}
}

func TestCardVerdicts(t *testing.T) {
	proof := func(after bool) *model.FixProof {
		return &model.FixProof{Before: []*model.Step{{ID: "ruff"}}, After: []*model.Step{{ID: "ruff", OK: after}}, Uncovered: []string{}}
	}
	failed, patch := []model.Failure{{}}, &model.Proposal{}
	for want, card := range map[string]*model.Card{
		"no_change REVIEW [reject]":                  {Failures: []model.Failure{}},
		"proof_not_run NOT_RUN [reject]":             {Failures: failed, Mechanical: 1},
		"blocked_review_first NO_SHIP [reject]":      {Failures: failed, Mechanical: 1, Proposal: patch, Proof: proof(false)},
		"verified_candidate REVIEW [approve reject]": {Failures: failed, Mechanical: 1, Proposal: patch, Proof: proof(true)},
	} {
		err := compiled(t).JudgeCard(t.Context(), card)
		if got := fmt.Sprintf("%s %s %v", card.Outcome, card.Verdict.Decision, card.Options); got != want || err != nil {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}
