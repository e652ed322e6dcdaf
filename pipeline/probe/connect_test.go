package probe

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source/sourcetest"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/pipeline/probe/declared"
)

func TestWhatConnectWrites(t *testing.T) {
	const goFields = "{setup_command go mod download} {test_command go test ./...} {test_scopes <nil>}"
	decided := declared.Repo{Target: "old", TestCommand: &yamlfile.String{Value: "old"}, SetupCommand: new("old")}
	for name, c := range map[string]struct {
		files tree
		entry declared.Repo
		given Choices
		want  string
	}{
		"a new entry":       {with("go", nil), declared.Repo{}, Choices{}, "{target main} {enabled true} " + goFields},
		"a decided one":     {with("go", nil), decided, Choices{}, ""},
		"what is given":     {with("go", nil), decided, Choices{Test: new("t"), Setup: new("s")}, "{setup_command s} {test_command t} {test_scopes <nil>}"},
		"no tests":          {tree{}, declared.Repo{Target: "old"}, Choices{Test: new("")}, "{enabled true} {setup_command } {test_command } {test_scopes <nil>}"},
		"a stop":            {with("unlocked npm", nil), declared.Repo{}, Choices{}, "{target main} {enabled false}"},
		"a stop again":      {with("unlocked npm", nil), declared.Repo{Target: "old", Enabled: new(true)}, Choices{}, ""},
		"a stop that ended": {with("go", nil), declared.Repo{Target: "old", Enabled: new(false)}, Choices{}, "{enabled true} " + goFields},
		"an unknown setup":  {tree{"Makefile": "test:\n\tbats t"}, declared.Repo{Target: "old"}, Choices{}, "{enabled true} {test_command make test} {test_scopes <nil>}"},
		"one nested scope": {with("a/go", nil), declared.Repo{Target: "old", SetupCommand: new("")}, Choices{},
			"{enabled true} {test_command sh -c 'cd a && go test ./...'} {test_scopes [{[a/**] sh -c 'cd a && go test ./...'}]}"},
		"two scopes": {with("a/go", nil), decided, Choices{Test: new("t")}, "{test_command t} {test_scopes [{[**] t} {[a/**] sh -c 'cd a && go test ./...'}]}"},
	} {
		connecting := Connecting{Request: Request{Choices: c.given}}
		if got := fmt.Sprint(connecting.fields(&c.entry, examine(t, c.files, c.given), "main")); got != "["+c.want+"]" {
			t.Errorf("%s:\n got %s\nwant [%s]", name, got, c.want)
		}
	}
}

// connected spells what Connect changed and what the entry then holds, or else its error.
func connected(t *testing.T, c Connecting) string {
	connection, err := Connect(t.Context(), c)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%v %s at %s: %s; %s", connection.Changed, connection.Target, connection.Saved.Ref, summary(connection.Saved), connection.ProbeFailure)
}

func TestConnectingAgainAndAgain(t *testing.T) {
	repo, request := newRequest(t)
	expect := func(c Connecting, want string) {
		t.Helper()
		if got := connected(t, c); !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	plain := Connecting{Request: request}
	expect(plain, "this repository has no commit yet")
	expect(Connecting{Request: Request{Repo: repo.Repo, Rev: "absent"}}, `"absent" names no commit`)
	repo.Save(with("go", nil))
	expect(plain, "[target enabled setup_command test_command] main at HEAD: go test ./... <- go mod download; ")
	expect(Connecting{Request: request, Target: "trunk"}, "[target] trunk at HEAD: go test ./... <- go mod download; ")

	repo.Save(tree{RepoRules: "wrong: 1"})
	plain.Test = new("t")
	expect(plain, ".assay/detectors.yaml:1:1")
	plain.Setup = new("s")
	expect(plain, "[setup_command test_command] trunk at HEAD: t <- s; .assay/detectors.yaml:1:1")

	declare(t, request, "wrong: 1")
	expect(plain, declared.ReposFile(request.Home)+":2")
	if entries, err := Connected(request.Home); err == nil {
		t.Errorf("a broken file lists %v", entries)
	}
}

func TestTheUsualTarget(t *testing.T) {
	repo, request := newRequest(t)
	repo.Save(nil)
	c := Connecting{Request: request}
	for _, step := range [][3]string{{"master", "HEAD", "master"}, {"master", "origin/trunk", "origin/trunk"}, {"work", "HEAD", ""}} {
		repo.Do("branch", "-M", step[0])
		if got := c.usualTarget(t.Context(), step[1]); got != step[2] {
			t.Errorf("on %s, read from %s: got %q, want %q", step[0], step[1], got, step[2])
		}
	}
}

func TestAPersonIsAskedOnlyWhatIsOpen(t *testing.T) {
	repo, request := newRequest(t)
	repo.Write(with("go", tree{"Makefile": "test:\n\t./all\nsetup:\n\t./get"}))
	typed := Choices{Test: new("t"), Setup: new("s")}
	for _, c := range []struct {
		entry  string
		answer Choices
		want   string
	}{
		{"", Choices{PickTest: "go test ./...", PickSetup: "go mod download"}, "asked true true: go test ./... <- go mod download"},
		{"test_command: old", typed, "asked false true: make test <- s"},
		{"setup_command: old", typed, "asked true false: t <- make setup"},
	} {
		declare(t, request, c.entry)
		var got string
		proposal, err := (&Connecting{Request: request, Ask: func(_ *model.Plan, open Choices) (Choices, error) {
			got = fmt.Sprintf("asked %t %t: ", open.Test == nil, open.Setup == nil)
			return c.answer, nil
		}}).settle(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got += summary(proposal); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.entry, got, c.want)
		}
	}
	quits := Connecting{Request: request, Ask: func(*model.Plan, Choices) (Choices, error) { return typed, io.EOF }}
	if _, err := quits.settle(t.Context()); !errors.Is(err, io.EOF) {
		t.Errorf("an answer that is cut short gives %v", err)
	}
}

func TestConnectsAtOnceLoseNothing(t *testing.T) {
	const count = 4
	dirs := home.Dirs{Config: t.TempDir()}
	shared := sourcetest.New(t)
	shared.Save(with("go", nil))
	var connects sync.WaitGroup
	for range count {
		repo := *shared.Repo
		repo.CommonDir = filepath.Join(t.TempDir(), ".git") // which is what tells repositories apart
		connects.Go(func() {
			if _, err := Connect(t.Context(), Connecting{Request: Request{Repo: &repo, Home: dirs}}); err != nil {
				t.Error(err)
			}
		})
	}
	connects.Wait()
	if entries, err := Connected(dirs); len(entries) != count {
		t.Errorf("%d of %d are connected (%v)", len(entries), count, err)
	}
}

func TestBothCommandsLeaveOutAScopeThatCannotRun(t *testing.T) {
	repo, request := newRequest(t)
	repo.Save(tree{"a/x": "", "b/x": "", workflow: steps("cd a && sh run_tests.sh", "cd b && not-installed test")})
	const a, b = "sh -c 'cd a && sh run_tests.sh'", "sh -c 'cd b && not-installed test'"
	for want, choices := range map[string]Choices{
		"t; " + a + " <- s":                     {Test: new("t"), Setup: new("s")},
		"t; " + a + "; " + b + " <- undeclared": {Test: new("t")},
		a + "; " + b + " <- s":                  {Test: new(""), Setup: new("s")},
	} {
		request.Choices = choices
		connection, err := Connect(t.Context(), Connecting{Request: request})
		if err != nil {
			t.Fatal(err)
		}
		said := fmt.Sprint(connection.Proposal.Warnings, connection.Proposal.Dirs)
		told := strings.Contains(said, "b gets no scope") && strings.Count(said, "PATH lacks not-installed") == 2
		if got := summary(connection.Proposal); got != want || told == strings.Contains(want, b) {
			t.Errorf("got %s with %s, want %s", got, said, want)
		}
	}
}
