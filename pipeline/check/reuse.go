package check

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
	"github.com/assay-gate/assay/pipeline/check/saved"
)

// inputsKey names everything that the observations depend on: the base, the
// tree, the Plan, the rules, the flags, the toolchains and what is installed.
func (r *run) inputsKey(ctx context.Context) (string, error) {
	var err error
	if r.tree, err = r.repo.Tree(ctx, r.result.Head); err != nil {
		return "", err
	}
	// The rules are in the binary, so any other build of it starts afresh.
	binary, err := os.Executable()
	if err != nil {
		return "", err
	}
	r.build = saved.Stamp("", []string{binary, cmp.Or(syntax.HelperPath(), binary)})
	base := r.result.Base
	if r.All {
		base = ""
	}
	inputs := []any{base, r.tree, r.build, r.plan.Settings, r.All, r.Dirty, append([]string{}, r.Paths...), r.Reference, r.Isolated, r.endpoint}
	for _, s := range r.suites {
		if inputs = append(inputs, s.Suite); s.unusable == nil {
			inputs = append(inputs, s.runner.Describe().Identity)
		}
	}
	encoded, err := json.Marshal(inputs)
	return model.Digest(string(encoded)), err
}

// reuse takes a finished result's observations, if there is one for the same inputs.
func (r *run) reuse() bool {
	found, ok := r.shelf.Load(r.key)
	if !ok || !found.Reusable || r.Finding != "" || r.ShowRequest != nil || found.Stamp != saved.Stamp(r.repo.Root, found.Untracked) {
		return false
	}
	now := *r.result
	*r.result = *found.Check
	r.result.Target, r.result.Base, r.result.Head = now.Target, now.Base, now.Head
	r.result.Circumstances, r.result.Problems, r.result.Reused = now.Circumstances, now.Problems, true
	if found.Check.Target == now.Target && found.Request.Target == r.request.Target {
		r.shelf.Touch(r.key)
	} else {
		// An acceptance is judged by the newest result's target.
		found.Check.Target, found.Request = now.Target, r.request
		_ = r.shelf.Save(r.key, found)
	}
	return true
}

func (r *run) save() {
	if r.Finding != "" || r.ShowRequest != nil {
		return
	}
	// A failure may be the machine's, such as a database that is down, so it is looked at again.
	failed := slices.ContainsFunc(r.result.Findings, func(f *model.Finding) bool { return f.Kind == model.FailingTest || f.Kind == model.BrokenBuild })
	unfinished := slices.ContainsFunc(r.result.Mutants, isWaiting)
	empty := slices.ContainsFunc(r.result.Suites, func(s model.SuiteRun) bool { return s.Passed == 0 })
	untracked := slices.Concat(r.plan.Settings.LocalFiles, r.carried)
	observed := *r.result
	observed.Acceptances, observed.Offered, observed.PolicyErrors = nil, nil, nil
	err := r.shelf.Save(r.key, saved.Result{
		Check: &observed, Tree: r.tree, Request: r.request,
		Reusable:  !failed && !unfinished && !r.editsUntried && !empty && len(r.result.Problems) == 0,
		Untracked: untracked, Stamp: saved.Stamp(r.repo.Root, untracked),
	})
	if err != nil {
		r.addNote(fmt.Sprint("The result could not be saved: ", err))
	}
}
