// Package sourcetest builds small git repositories for tests.
package sourcetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/source"
)

// A Repo is a repository in a test's temp folder, on the branch main.
type Repo struct {
	*source.Repo
	t testing.TB
}

// New makes a repository without commits.
func New(t testing.TB) *Repo {
	t.Helper()
	r := &Repo{&source.Repo{Root: t.TempDir()}, t}
	r.Do("init", "-q", "-b", "main")
	opened, err := source.Open(t.Context(), r.Root)
	if err != nil {
		t.Fatal(err)
	}
	r.Repo = opened
	return r
}

// Do runs git and returns its trimmed output.
func (r *Repo) Do(args ...string) string {
	r.t.Helper()
	identity := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"}
	out, err := r.Git(r.t.Context(), append(identity, args...)...)
	if err != nil {
		r.t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

// Write puts files in the working tree.
func (r *Repo) Write(files map[string]string) {
	r.t.Helper()
	for name, content := range files {
		path := filepath.Join(r.Root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			r.t.Fatal(err)
		}
	}
}

// Save writes files, commits the whole working tree and returns the commit.
func (r *Repo) Save(files map[string]string) string {
	r.t.Helper()
	r.Write(files)
	r.Do("add", "--all")
	r.Do("commit", "-q", "--allow-empty", "-m", "Change")
	return r.Do("rev-parse", "HEAD")
}
