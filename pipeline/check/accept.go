package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/policy/acceptance"
	"github.com/assay-gate/assay/policy/passkey"
)

// An Accepting is a request to accept a finding of the current commit.
type Accepting struct {
	Options
	Reason   string
	By, Name string
	Share    bool // write it to the repo's shared file, and not to this machine's
	// Confirm has a person sign the acceptance. It is called if the policy asks for a passkey.
	Confirm func(context.Context, model.Acceptance, []passkey.Key) (*model.Assertion, error)
}

// Accept stores an acceptance, unless the target's policy would not count it. It returns the file that holds it.
func Accept(ctx context.Context, request Accepting) (model.Acceptance, string, error) {
	isWanted := func(f *model.Finding) bool { return f.ID == request.Finding }
	r, err := recall(ctx, request.Options, func(c *model.Check) bool { return slices.ContainsFunc(c.Findings, isWanted) })
	if err != nil {
		return model.Acceptance{}, "", err
	}
	index := slices.IndexFunc(r.result.Findings, isWanted)
	finding := r.result.Findings[index]
	a := model.Acceptance{
		Finding: finding.ID, Kind: finding.Kind, File: finding.File, Mutants: finding.Mutants,
		Reason: request.Reason, By: request.By, Name: request.Name, At: time.Now().UTC().Format(time.RFC3339),
	}
	if errors := r.result.PolicyErrors; len(errors) > 0 {
		return a, "", &model.Problem{Cause: errors[0].Message, Remedy: "Mend it first: only the policy can say whether an acceptance counts."}
	}
	if r.policy.Settings.Accept.Passkey {
		if len(r.keys) == 0 {
			return a, "", &model.Problem{
				Cause:  "the policy asks for a passkey, and the target's " + passkey.TrustFile + " has none",
				Remedy: "Run `assay init --passkey NAME`, and merge that file into " + r.target.Name + ".",
			}
		}
		a.By = model.Person
		if a.Passkey, err = request.Confirm(ctx, a, r.keys); err != nil {
			return a, "", err
		}
	}
	r.result.Acceptances = []model.FoundAcceptance{}
	r.addAcceptances(model.FromMachine, []model.Acceptance{a})
	if err := r.judge(ctx); err != nil {
		return a, "", err
	}
	if judged := r.result.Findings[index]; !judged.Accepted {
		return a, "", &model.Problem{Cause: fmt.Sprintf("%s was not accepted: %s", judged.ID, judged.Acceptance), Remedy: "Fix what it found, or ask a person."}
	}
	store := acceptance.Local(r.Home, r.repo)
	if request.Share {
		store = acceptance.Shared(r.Home, r.repo)
	}
	return a, store.Path, store.Add(ctx, a)
}
