// Package probe works out how a repository is set up and tested, from its files alone.
//
// Detectors and CI files give candidates, the rules rank them in each
// directory, and the directories become the scopes and suites of a Plan.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/ingest"
)

// Schema names the version of a Plan's JSON.
const Schema = "assay.probe/1"

// A Request says what to probe.
type Request struct {
	Repo *source.Repo
	Home home.Dirs
	// Rev is the commit whose files are read. By default it is origin's default
	// branch, else HEAD, else the working copy of a repository without commits.
	Rev string
	// Working reads the files as they are in the checkout, whatever Rev says.
	Working bool
	// RulesRev is the commit that supplies .assay/ and .commitscale/. By default it is Rev.
	RulesRev string
	Choices
}

// Choices are what a person has decided already.
type Choices struct {
	Test  *string // the root's test command; "" says that it has no tests
	Setup *string // the whole setup command
	// PickTest and PickSetup put one of the root's usable alternatives first, by its command.
	PickTest, PickSetup string
	Explain             bool // fill Plan.Explanation
	OnlyInstalled       bool // leave out a nested scope whose tests need a program that PATH lacks
}

// Propose returns what the repository's own files say, whatever has been declared for it.
func Propose(ctx context.Context, request Request) (*model.Plan, error) {
	return within(ctx, request, func(s *survey, _ *session) (*model.Plan, error) { return s.propose(request.Choices) })
}

// Examine proposes commands for any set of files, such as a rule's example.
func Examine(ctx context.Context, rules *compiler.Rules, from ingest.Source, choices Choices) (*model.Plan, error) {
	files, err := ingest.List(ctx, from)
	if err != nil {
		return nil, err
	}
	s := newSurvey(rules, files)
	s.everyModule = true
	plan, err := s.propose(choices)
	return plan, cmp.Or(err, s.finish(plan))
}

// Evaluate returns the value of an expression in one directory of a repository.
func Evaluate(ctx context.Context, request Request, dir string, expr compiler.Expr) (value any, err error) {
	_, err = within(ctx, request, func(s *survey, _ *session) (*model.Plan, error) {
		if !s.files.Exists(dir) {
			return nil, &model.Problem{Cause: fmt.Sprintf("the commit has no directory %q", dir), Remedy: "Give a path from the repository's root."}
		}
		s.readCI()
		value, err = s.evaluator(dir).Value(expr)
		return newPlan(), err
	})
	return value, err
}

// within opens a repository, lets work make a Plan, and completes it.
func within(ctx context.Context, request Request, work func(*survey, *session) (*model.Plan, error)) (*model.Plan, error) {
	limited, cancel := context.WithTimeout(ctx, TimeLimit)
	defer cancel()
	opened := &session{Request: request}
	defer opened.close()
	s, err := opened.open(limited)
	var plan *model.Plan
	if err == nil {
		plan, err = work(s, opened)
	}
	if err == nil {
		plan.Commit, plan.Ref = opened.commit, opened.ref
		err = s.finish(plan)
	}
	switch {
	case err == nil:
		return plan, nil
	case errors.Is(limited.Err(), context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, refusal("the repository could not be read within %s", TimeLimit)
	}
	return nil, err
}

func newPlan() *model.Plan {
	return &model.Plan{
		Schema: Schema, Source: model.SourceProbe, TestScopes: []model.Scope{}, Dirs: []model.Directory{},
		Skipped: []model.Skip{}, Missing: []model.Missing{}, Warnings: []string{}, Suites: []model.Suite{},
	}
}
