package policy

import (
	"context"

	"github.com/assay-gate/assay/evidence/model"
)

// JudgeCheck fills in a check's gate, verdict and approval, and what becomes of each finding.
func (p *Policy) JudgeCheck(ctx context.Context, check *model.Check) error {
	var decision model.Check
	if err := p.decide(ctx, "check", check, &decision); err != nil {
		return err
	}
	check.Gate, check.Verdict, check.Approval = decision.Gate, decision.Verdict, decision.Approval
	check.Findings, check.Files = decision.Findings, decision.Files
	return nil
}

// JudgeGate fills in a gate's verdict.
func (p *Policy) JudgeGate(ctx context.Context, gate *model.Gate) error {
	// A step's output is no observation: no rule may read a verdict out of it.
	quiet := *gate
	quiet.Steps = []*model.Step{}
	for _, step := range gate.Steps {
		bare := *step
		bare.Output = ""
		quiet.Steps = append(quiet.Steps, &bare)
	}
	var decision model.Gate
	if err := p.decide(ctx, "gate", quiet, &decision); err != nil {
		return err
	}
	gate.OK, gate.Verdict = decision.OK, decision.Verdict
	return nil
}

// JudgeCard fills in a diagnosis's outcome, its verdict, and the options that a person has.
func (p *Policy) JudgeCard(ctx context.Context, card *model.Card) error {
	return p.decide(ctx, "diagnose", card, card)
}
