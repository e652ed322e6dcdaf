package check

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/policy"
	"github.com/assay-gate/assay/policy/acceptance"
	"github.com/assay-gate/assay/policy/passkey"
)

// observeStanding gathers what can change between two looks at one commit: the
// target's policy, the acceptances, and an approval in the environment.
func (r *run) observeStanding(ctx context.Context) {
	found := &r.result.Circumstances
	found.Acceptances, found.PolicyErrors = []model.FoundAcceptance{}, []model.PolicyError{}
	found.InCI = os.Getenv("CI") != ""
	if words := os.Getenv("ASSAY_USER_APPROVAL"); words != "" && !found.InCI {
		// A push of several commits may need several values.
		found.Offered = &model.Offer{Words: words, For: strings.Fields(strings.ReplaceAll(os.Getenv("ASSAY_USER_APPROVAL_FOR"), ",", " "))}
	}
	var err error
	r.policy, err = policy.FromTarget(ctx, r.repo, r.target.Commit, r.Bundle)
	r.addPolicyError("the target's policy", err)

	local, err := acceptance.Local(r.Home, r.repo).List()
	r.addProblem(err)
	shared, keys, err := r.readTrust(ctx, r.target.Commit)
	r.addPolicyError("the target's policy", err)
	r.keys = keys
	r.addAcceptances(model.FromMachine, local)
	r.addAcceptances(model.FromTarget, shared)

	touchesPolicy := func(c model.ChangedPath) bool {
		return model.Below(c.Path, policy.Folder) || r.Bundle != "" && (path.Ext(c.Path) == ".rego" || path.Base(c.Path) == path.Base(policy.SettingsFile))
	}
	if slices.ContainsFunc(found.Changes, touchesPolicy) {
		// The change's own policy never judges it. It is read so that a broken one does not reach the target.
		_, err := policy.FromTarget(ctx, r.repo, r.result.Head, r.Bundle)
		arriving, _, trustErr := r.readTrust(ctx, r.result.Head)
		r.addPolicyError("the change's policy", cmp.Or(err, trustErr))
		r.addAcceptances(model.FromChange, slices.DeleteFunc(arriving, func(a model.Acceptance) bool {
			return slices.ContainsFunc(shared, func(known model.Acceptance) bool { return reflect.DeepEqual(a, known) })
		}))
	}
}

// readTrust reads a commit's shared acceptances and enrolled passkeys.
func (r *run) readTrust(ctx context.Context, commit string) (shared []model.Acceptance, keys []passkey.Key, err error) {
	wanted := func(path string) bool { return path == acceptance.SharedFile || path == passkey.TrustFile }
	files, err := r.repo.ReadBelow(ctx, commit, policy.Folder, 16*largestSource, wanted)
	for _, file := range files {
		switch {
		case err != nil || !wanted(file.Path):
		case file.Err != nil || !file.Mode.Regular():
			err = yamlfile.Position{File: file.Path, Line: 1, Column: 1}.Errorf("it must be a plain file of at most 16 MB")
		case file.Path == passkey.TrustFile:
			keys, err = passkey.ParseTrust(file.Path, file.Data)
		default:
			shared, err = acceptance.Parse(file.Path, file.Data)
		}
	}
	return shared, keys, err
}

func (r *run) addAcceptances(source string, acceptances []model.Acceptance) {
	for _, a := range acceptances {
		found := model.FoundAcceptance{Acceptance: a, Source: source}
		made, _ := a.Time() // it was checked as it was read
		found.AgeDays = time.Since(made).Hours() / 24
		found.ConfirmedBy, _ = passkey.Signer(a, r.keys)
		r.result.Acceptances = append(r.result.Acceptances, found)
	}
}

func (r *run) addPolicyError(whose string, err error) {
	if err == nil {
		return
	}
	file := policy.SettingsFile
	if mistake, ok := errors.AsType[*yamlfile.Error](err); ok {
		file = mistake.At.File
	}
	r.result.PolicyErrors = append(r.result.PolicyErrors, model.PolicyError{File: file, Message: whose + " cannot be read: " + err.Error()})
}

// judge applies the target's policy. If that cannot be had or fails, the default one judges, and knows it.
func (r *run) judge(ctx context.Context) error {
	defer r.spellNext(ctx)
	// Acceptances of other changes' findings are no part of this report.
	r.result.Acceptances = slices.DeleteFunc(r.result.Acceptances, func(a model.FoundAcceptance) bool {
		return !slices.ContainsFunc(r.result.Findings, func(f *model.Finding) bool { return f.ID == a.Finding })
	})
	if r.policy != nil {
		err := r.policy.JudgeCheck(ctx, r.result)
		if _, ownFault := errors.AsType[*yamlfile.Error](err); !ownFault {
			return err
		}
		r.addPolicyError("the target's policy", err)
	}
	fallback, err := policy.Compile()
	if err != nil {
		return err
	}
	return fallback.JudgeCheck(ctx, r.result)
}
