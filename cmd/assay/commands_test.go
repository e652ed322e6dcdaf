package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay-gate/assay/evidence/model"
)

// commands are what transcripts have beyond testscript's own.
var commands = map[string]func(*testscript.TestScript, bool, []string){
	"commit": commit, "exits": exits, "edit": edit, "changed": changed,
	"outcomes": outcomes, "contents": contents,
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

// edit FILE OLD NEW replaces the first OLD. In both, \n, \r and \t stand for those characters.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t").Replace
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s lacks %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, old, unescape(args[2]), 1)), 0o644))
}

// outcomes boils the last command's JSON check down to a line for each mutant and finding, and the verdict.
func outcomes(ts *testscript.TestScript, _ bool, _ []string) {
	var check model.Check
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &check))
	var out strings.Builder
	for _, m := range check.Mutants {
		fmt.Fprintf(&out, "%s:%d %s %s\n", m.File, m.Line, m.Operator, m.Outcome)
	}
	for _, f := range check.Findings {
		fmt.Fprintf(&out, "%s %s:%d\n", f.Kind, f.File, f.Line)
	}
	_, err := fmt.Fprintln(ts.Stdout(), out.String()+check.Verdict.Decision)
	ts.Check(err)
}

// changed prints, from the last command's JSON, in how many tests each gauged mutant changes a value.
func changed(ts *testscript.TestScript, _ bool, _ []string) {
	var check model.Check
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &check))
	for _, m := range check.Mutants {
		if m.Reach != nil && m.Reach.Changed != nil {
			_, err := fmt.Fprintf(ts.Stdout(), "%s: %d of %d\n", m.Replacement, *m.Reach.Changed, m.Reach.Tests)
			ts.Check(err)
		}
	}
}

// contents FOLDER prints a digest of every file below it, those of .git included.
func contents(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		_, err = fmt.Fprintf(ts.Stdout(), "%x %s\n", sha256.Sum256([]byte(ts.ReadFile(path))), path)
		return err
	}))
}
