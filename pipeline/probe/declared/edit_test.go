package declared

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
)

func expectFile(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("got (%v)\n%s\nwant\n%s", err, got, want)
	}
}

func save(t *testing.T, dirs home.Dirs, fields ...Field) (*Repo, error) {
	return Save(t.Context(), dirs, shop, func(*Repo) []Field { return fields })
}

func TestSaveAddsAnEntryAndThenEditsIt(t *testing.T) {
	const other = "version: 1\nrepos:\n  # mine\n  - path: /other\n"
	dirs := homeWith(t, other)
	if saved, err := save(t, dirs, Field{"target", "main"}, Field{"enabled", false}); err != nil || saved.Target != "main" {
		t.Fatalf("got %+v (%v)", saved, err)
	}
	expectFile(t, ReposFile(dirs), other+"  - path: /shop\n    target: main\n    enabled: false\n")

	if _, err := Save(t.Context(), dirs, shop, func(entry *Repo) []Field {
		return []Field{{"target", "origin/" + entry.Target}, {"enabled", nil}}
	}); err != nil {
		t.Fatal(err)
	}
	expectFile(t, ReposFile(dirs), other+"  - path: /shop\n    target: origin/main\n")
}

func TestAnEditThatChangesNothingOrBreaksTheFileIsNotWritten(t *testing.T) {
	const untidy = "repos:\n-    path: /shop\n     target: main\n"
	dirs := homeWith(t, untidy)
	if saved, err := save(t, dirs, Field{"target", "main"}); err != nil || saved.Target != "main" {
		t.Errorf("got %+v (%v)", saved, err)
	}
	if _, err := save(t, dirs, Field{"test_command", "a && b"}); !strings.Contains(fmt.Sprint(err), "was left as it is, since the change would break it") {
		t.Errorf("got %v", err)
	}
	expectFile(t, ReposFile(dirs), untidy)
}

func TestALinkedFileStaysLinked(t *testing.T) {
	dirs, dotfile := homeWith(t, ""), filepath.Join(t.TempDir(), "repos.yaml")
	if err := errors.Join(os.Rename(ReposFile(dirs), dotfile), os.Symlink(dotfile, ReposFile(dirs))); err != nil {
		t.Fatal(err)
	}
	if _, err := save(t, dirs); err != nil {
		t.Fatal(err)
	}
	expectFile(t, dotfile, "version: 1\nrepos:\n  - path: /shop\n")
}

func TestRemove(t *testing.T) {
	dirs := homeWith(t, "version: 1\nrepos:\n  - path: /shop/\n  - path: /other\n")
	if removed, err := Remove(t.Context(), dirs, "/worktree", "/shop"); removed != "/shop/" || err != nil {
		t.Errorf("got %q (%v)", removed, err)
	}
	if _, err := Remove(t.Context(), dirs, "/shop"); !strings.HasPrefix(fmt.Sprint(err), "/shop is not connected") {
		t.Errorf("got %v", err)
	}
	expectFile(t, ReposFile(dirs), "version: 1\nrepos:\n  - path: /other\n")
}
