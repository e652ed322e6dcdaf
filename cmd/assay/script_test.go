package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in the transcripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"assay": main}) }

// TestTranscripts runs each archive in testdata/script against the real command.
func TestTranscripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	folders, err := os.ReadDir(filepath.Join(root, "testdata", "script"))
	if err != nil {
		t.Fatal(err)
	}
	// Sharing the Go caches spares each transcript a build of the standard library.
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:                 filepath.Join(root, "testdata", "script", folder.Name()),
				UpdateScripts:       *update,
				RequireExplicitExec: true,
				RequireUniqueNames:  true,
				Cmds:                map[string]func(*testscript.TestScript, bool, []string){"commit": commit, "exits": exits},
				Setup: func(env *testscript.Env) error {
					user := t.TempDir()
					env.Vars = append(env.Vars, "HOME="+user, "ASSAY_HOME="+filepath.Join(user, "assay"), "PROJECT="+root,
						"GOCACHE="+buildCache, "GOMODCACHE="+moduleCache, "GOPROXY=off", "GIT_CONFIG_NOSYSTEM=1",
						"GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir), "TMPDIR="+t.TempDir())
					return os.WriteFile(filepath.Join(user, ".gitconfig"),
						[]byte("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"), 0o600)
				},
			})
		})
	}
}

// commit [MESSAGE] commits everything in the current folder, which it makes a repository if need be.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	if ts.Exec("git", "rev-parse", "--git-dir") != nil {
		ts.Check(ts.Exec("git", "init", "-q"))
	}
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", "Change "+strings.Join(args, " ")))
}

// exits CODE PROGRAM [ARG...] runs a program and requires that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		got = failed.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}
