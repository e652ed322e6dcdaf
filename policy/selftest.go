package policy

import (
	"context"
	"strings"
)

// A TestResult is how one of a policy's tests ended.
type TestResult struct {
	Name    string `json:"name"`
	At      string `json:"at"`
	Failure string `json:"failure"` // empty if it passed
}

// Test evaluates each rule whose name starts with test_. It passes if it is true.
func (p *Policy) Test(ctx context.Context) []TestResult {
	results := []TestResult{}
	for _, own := range p.own {
		for rule := range rulesOf(own.compiler) {
			if !strings.HasPrefix(nameOf(rule), "test_") {
				continue
			}
			result := TestResult{Name: nameOf(rule), At: positionOf(rule.Location).String()}
			if answer, err := own.query(ctx, rule.Ref().String()); err != nil {
				result.Failure = err.Error()
			} else if !answer.Allowed() {
				result.Failure = "it is not true"
			}
			results = append(results, result)
		}
	}
	return results
}
