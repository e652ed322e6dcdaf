package acceptance

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

func accepted(finding, reason string) model.Acceptance {
	return model.Acceptance{Finding: finding, Reason: reason, By: model.Person, At: "2030-01-31T12:00:00Z", Mutants: []string{}}
}

func newShared(t *testing.T, text string) Store {
	t.Helper()
	store := Shared(home.Under(t.TempDir()), &source.Repo{Root: t.TempDir()})
	if err := home.WriteFile(store.Path, []byte(text)); err != nil {
		t.Fatal(err)
	}
	return store
}

func expectList(t *testing.T, store Store, want ...model.Acceptance) {
	t.Helper()
	if got, err := store.List(); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %+v (%v)\nwant %+v", got, err, want)
	}
}

func expectText(t *testing.T, store Store, want string) {
	t.Helper()
	if got, err := os.ReadFile(store.Path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestMistakesInAFile(t *testing.T) {
	const head, at = "version: 1\naccepted:\n- ", ", at: '2030-01-31T12:00:00Z'}"
	for text, want := range map[string]string{
		"version: 2\nnewer: []":                               "f:1:10: this Assay reads version 1",
		"version: 1\nacepted: []":                             `f:2:1: unknown key "acepted"`,
		head + "{reason: r, by: agent" + at:                   "f:3:3: an acceptance needs a `finding` and a `reason`",
		head + "{finding: a, by: agent" + at:                  "f:3:3: an acceptance needs a `finding` and a `reason`",
		head + "{finding: a, reason: r, by: agnt" + at:        "f:3:3: `by` is \"agnt\"; did you mean \"agent\"?",
		head + "{finding: a, reason: r, by: agent, at: noon}": "f:3:3: `at` is \"noon\"",
	} {
		if _, err := Parse("f", []byte(text)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestAFindingHasOneAcceptanceUntilItIsRevoked(t *testing.T) {
	store := Local(home.Under(t.TempDir()), &source.Repo{CommonDir: "/shop/.git"})
	expectList(t, store)
	for _, a := range []model.Acceptance{accepted("a", "first"), accepted("b", "other"), accepted("a", "second")} {
		if err := store.Add(t.Context(), a); err != nil {
			t.Fatal(err)
		}
	}
	expectList(t, store, accepted("b", "other"), accepted("a", "second"))
	for _, want := range []bool{true, false} {
		if removed, err := store.Revoke(t.Context(), "b"); removed != want || err != nil {
			t.Errorf("removed is %t (%v), want %t", removed, err, want)
		}
		expectList(t, store, accepted("a", "second"))
	}
}

func TestWhereStoresLie(t *testing.T) {
	dirs := home.Under("/home")
	shop, worktree := &source.Repo{Root: "/shop", CommonDir: "/shop/.git"}, &source.Repo{Root: "/fix", CommonDir: "/shop/.git"}
	if got, want := Local(dirs, worktree), filepath.Join(dirs.State, "acceptances", shop.ID()+".yaml"); got.Path != want || got.Source != "local" {
		t.Errorf("got %+v, want %s", got, want)
	}
	if got := Shared(dirs, worktree); got.Path != "/fix/.assay/accepted.yaml" || got.Source != "shared" {
		t.Errorf("got %+v", got)
	}
}

func TestRevokingNothingWritesNothing(t *testing.T) {
	const untidy = "version:    1\n"
	store := newShared(t, untidy)
	store.write = func(string, []byte) error { return os.ErrPermission }
	if removed, err := store.Revoke(t.Context(), "a"); removed || err != nil {
		t.Errorf("got %t, %v", removed, err)
	}
	if err := store.Add(t.Context(), accepted("a", "why")); !errors.Is(err, os.ErrPermission) {
		t.Errorf("a failed write gives %v", err)
	}
}

func TestNoEditBreaksAFileOrWritesOverABrokenOne(t *testing.T) {
	for _, c := range []struct{ text, reason, want string }{
		{"version: 1\nacepted: []\n", "why", `accepted.yaml:2:1: unknown key "acepted"`},
		{"version: 1\n", "", "was left as it is, since the change would break it"},
	} {
		store := newShared(t, c.text)
		if err := store.Add(t.Context(), accepted("a", c.reason)); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		expectText(t, store, c.text)
	}
}

func TestAStoreThatCannotBeReadIsNotEmpty(t *testing.T) {
	store := newShared(t, "")
	store.Path = filepath.Dir(store.Path)
	_, listing := store.List()
	_, revoking := store.Revoke(t.Context(), "a")
	if listing == nil || revoking == nil {
		t.Errorf("got %v and %v", listing, revoking)
	}
}

func TestNoEditIsMadeWithoutTheLock(t *testing.T) {
	store := newShared(t, "")
	store.lock = filepath.Join(store.Path, "below-a-file")
	if err := store.Add(t.Context(), accepted("a", "why")); err == nil {
		t.Error("no error")
	}
	expectText(t, store, "")
}
