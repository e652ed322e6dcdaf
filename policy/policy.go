// Package policy judges observations. Every verdict and exit code comes from its Rego.
package policy

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/assay-gate/assay/evidence/model"
)

//go:embed *.rego
var shipped embed.FS

// Settings are the knobs of the default policy.
type Settings struct {
	// Block lists the kinds of finding that block, beside failing tests and broken builds.
	Block []string `json:"block"`
}

// A Policy is compiled Rego.
type Policy struct {
	check rego.PreparedEvalQuery
}

// Compile prepares the default policy.
func Compile(ctx context.Context, settings Settings) (*Policy, error) {
	options := []func(*rego.Rego){
		rego.Query("data.assay.check.decision"),
		rego.StrictBuiltinErrors(true),
		rego.Store(inmem.NewFromObject(map[string]any{"settings": settings})),
	}
	files, err := shipped.ReadDir(".")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := shipped.ReadFile(file.Name())
		if err != nil {
			return nil, err
		}
		options = append(options, rego.Module(file.Name(), string(text)))
	}
	check, err := rego.New(options...).PrepareForEval(ctx)
	return &Policy{check}, err
}

// JudgeCheck fills in a check's gate, its verdict, and which findings block.
func (p *Policy) JudgeCheck(ctx context.Context, check *model.Check) error {
	results, err := p.check.Eval(ctx, rego.EvalInput(check))
	if err != nil {
		return fmt.Errorf("the policy failed: %w", err)
	}
	if len(results) != 1 {
		return errors.New("the policy gave no decision")
	}
	encoded, err := json.Marshal(results[0].Expressions[0].Value)
	if err != nil {
		return err
	}
	var decision struct {
		Gate     string
		Blocking []string
		Verdict  model.Verdict
	}
	if err := json.Unmarshal(encoded, &decision); err != nil {
		return fmt.Errorf("the policy's decision has the wrong form: %w", err)
	}
	check.Gate, check.Verdict = decision.Gate, decision.Verdict
	for _, finding := range check.Findings {
		finding.Blocking = slices.Contains(decision.Blocking, finding.ID)
	}
	return nil
}
