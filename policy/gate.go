package policy

import (
	"context"

	"github.com/assay-gate/assay/evidence/model"
)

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
