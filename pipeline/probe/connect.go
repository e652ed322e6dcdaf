package probe

import (
	"cmp"
	"context"
	"strings"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/probe/declared"
)

// An Entry is a connected repository.
type Entry struct {
	Path    string      `json:"path"`
	Enabled bool        `json:"enabled"`
	Target  string      `json:"target"`
	Saved   *model.Plan `json:"saved"` // what it declares
}

func entryOf(repo *declared.Repo) Entry {
	return Entry{Path: repo.Path.Value, Enabled: repo.IsEnabled(), Target: repo.Target, Saved: planOf(repo)}
}

// Connected lists the connected repositories.
func Connected(dirs home.Dirs) ([]Entry, error) {
	repos, err := declared.Repos(dirs)
	if err != nil {
		return nil, err
	}
	entries := []Entry{}
	for i := range repos {
		entries = append(entries, entryOf(&repos[i]))
	}
	return entries, nil
}

// A Connection is what Connect did.
type Connection struct {
	Entry
	File string `json:"file"`
	// Changed lists the fields that were written. The others were decided already, or still are not.
	Changed []string `json:"changed"`
	// Proposal is nil if the probe failed, and ProbeFailure then says why.
	Proposal     *model.Plan `json:"proposal"`
	ProbeFailure string      `json:"probe_failure,omitempty"`
}

// A Connecting is a request to save how a repository is tested.
type Connecting struct {
	Request
	Target string
	// Ask, if set, may change the choices after seeing the proposal for what is still undecided.
	Ask func(proposal *model.Plan, choices Choices) (Choices, error)
}

// Connect saves a proposal. It writes what was given, and of the rest only what the entry leaves undecided.
func Connect(ctx context.Context, c Connecting) (*Connection, error) {
	commit, ref, err := revision(ctx, c.Repo, c.Rev)
	if err != nil {
		return nil, err
	}
	if commit == "" {
		return nil, &model.Problem{
			Cause:  "this repository has no commit yet, and a proposal must come from files that every checkout has",
			Remedy: "Commit its files, then connect it.",
		}
	}
	connection := &Connection{File: declared.ReposFile(c.Home), Changed: []string{}}
	c.OnlyInstalled = c.Test != nil && *c.Test != "" && c.Setup != nil
	proposal, err := c.settle(ctx)
	if connection.Proposal = proposal; err != nil {
		if c.Test == nil || c.Setup == nil || ctx.Err() != nil {
			return nil, err
		}
		connection.ProbeFailure, proposal = err.Error(), &model.Plan{TestCommand: c.Test, SetupCommand: c.Setup}
	}
	usual := c.usualTarget(ctx, ref)
	entry, err := declared.Save(ctx, c.Home, c.Repo, func(entry *declared.Repo) []declared.Field {
		fields := c.fields(entry, proposal, usual)
		for _, field := range fields {
			if field.Value != nil {
				connection.Changed = append(connection.Changed, field.Key)
			}
		}
		return fields
	})
	if err != nil {
		return nil, err
	}
	connection.Entry = entryOf(entry)
	connection.Saved.Commit, connection.Saved.Ref = commit, ref
	return connection, nil
}

// settle proposes, asks, and proposes again if the answer changes anything.
func (c *Connecting) settle(ctx context.Context) (*model.Plan, error) {
	entry, err := declared.Find(c.Home, c.Repo)
	if err != nil {
		return nil, err
	}
	proposal, err := Propose(ctx, c.Request)
	if err != nil || c.Ask == nil {
		return proposal, err
	}
	open := c.Choices // with what the entry has decided, so that it is not asked again
	if entry != nil {
		if open.Setup = cmp.Or(open.Setup, entry.SetupCommand); entry.Decided() {
			open.Test = cmp.Or(open.Test, new(""))
		}
	}
	answered, err := c.Ask(proposal, open)
	if err != nil || answered == open {
		return proposal, err
	}
	c.PickTest, c.PickSetup = answered.PickTest, answered.PickSetup
	if open.Test == nil {
		c.Test = answered.Test
	}
	if open.Setup == nil {
		c.Setup = answered.Setup
	}
	return Propose(ctx, c.Request)
}

// usualTarget returns the branch that changes are merged to, as far as the repository shows it.
func (c *Connecting) usualTarget(ctx context.Context, ref string) string {
	if strings.HasPrefix(ref, "origin/") {
		return ref
	}
	for _, branch := range []string{"main", "master"} {
		if commit, _ := c.Repo.Commit(ctx, "refs/heads/"+branch); commit != "" { // without one, check finds its own target
			return branch
		}
	}
	return ""
}

func (c *Connecting) fields(entry *declared.Repo, proposal *model.Plan, usualTarget string) (fields []declared.Field) {
	set := func(key string, value any) { fields = append(fields, declared.Field{Key: key, Value: value}) }
	if target := cmp.Or(c.Target, entry.Target, usualTarget); target != entry.Target {
		set("target", target)
	}
	test := proposal.TestCommand
	if len(proposal.TestScopes) > 0 {
		test = &proposal.TestScopes[0].Command
	}
	if !entry.Decided() && (test != nil || entry.Enabled == nil) {
		set("enabled", test != nil)
	}
	// A stopped proposal's setup is partial. Saved, it would count as decided when the cause is fixed.
	if c.Setup != nil || entry.SetupCommand == nil && proposal.SetupCommand != nil && proposal.Stop == nil {
		set("setup_command", *proposal.SetupCommand)
	}
	if test == nil || c.Test == nil && entry.Decided() {
		return fields
	}
	set("test_command", *test)
	if scopes := proposal.TestScopes; len(scopes) == 0 || len(scopes) == 1 && scopes[0].Paths[0] == everythingIn(".") {
		set("test_scopes", nil)
		return fields
	}
	type scope struct {
		Paths   []string `yaml:"paths,flow"`
		Command string   `yaml:"command"`
	}
	var scopes []scope
	for _, proposed := range proposal.TestScopes {
		scopes = append(scopes, scope{proposed.Paths, proposed.Command})
	}
	set("test_scopes", scopes)
	return fields
}
