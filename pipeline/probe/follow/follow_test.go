package follow

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/ingest"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

func newFollower(t *testing.T, tree ingest.Memory) *Follower {
	t.Helper()
	rules, err := compiler.Load()
	if err != nil {
		t.Fatal(err)
	}
	files, err := ingest.List(t.Context(), tree)
	if err != nil {
		t.Fatal(err)
	}
	return New(rules, files, func(dir string) *compiler.Evaluator { return rules.In(files, dir) })
}

// outline gives each call a line, with what it runs below it.
func outline(calls []*model.Invocation, indent string) (text string) {
	for _, call := range calls {
		text += strings.TrimRight(indent+call.Role+" "+shell.Join(call.Argv), " ")
		for _, field := range [][2]string{
			{"in", strings.TrimPrefix(call.Dir, ".")}, {"is", strings.Join(strings.Fields(call.Family+" "+call.Tool+" "+call.Verb), " ")}, {"runner", call.Runner},
			{"tasks", strings.Join(call.Tasks, " ")}, {"launcher", shell.Join(call.Launcher)}, {"meter", shell.Join(call.Meter)},
			{"env", strings.Join(call.Env, " ")}, {"traits", strings.Join(call.Traits, " ")},
		} {
			if field[1] != "" {
				text += " | " + field[0] + " " + field[1]
			}
		}
		text += "\n" + outline(call.Calls, indent+"  ")
	}
	return strings.NewReplacer(shell.Unknown, "?", shell.Root, "ROOT").Replace(text)
}

// Each archive is a tree. Above its files, each line that starts with $ is followed by its outline.
func TestWhatCommandsRun(t *testing.T) {
	t.Setenv("FROM_THE_USER", "1")
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("testdata holds no archive")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		tree := ingest.Memory{}
		for _, file := range archive.Files {
			tree[file.Name] = string(file.Data)
		}
		follower, want := newFollower(t, tree), archive.Comment
		archive.Comment = nil
		for line := range strings.Lines(string(want)) {
			if command, found := strings.CutPrefix(line, "$ "); found {
				line += outline(follower.Script(".", command), "  ")
			}
			if !strings.HasPrefix(line, "  ") {
				archive.Comment = append(archive.Comment, line...)
			}
		}
		if *update {
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if differences := diff.Diff(name, want, "got", archive.Comment); differences != nil {
			t.Errorf("%s\nIf that is right, run: go test ./pipeline/probe/follow -update", differences)
		}
	}
}

func TestWhereATaskIsDeclared(t *testing.T) {
	follower := newFollower(t, ingest.Memory{
		"Makefile": "test: a\ninclude b.mk\nlate: a\nlate: b", "b.mk": "\n\ntest:\n\ttrue", "bin/test": "#!/bin/sh", "bin/plain": "",
		"web/package.json": "{\"scripts\": {\n\"test\": \"jest\"}}", "noxfile.py": "import nox\n\n@nox.session\ndef unit(s): ...",
	})
	for asked, want := range map[string]string{
		". make test": "b.mk:3", ". make late": "Makefile:3", ". make a": "", "web npm test": "web/package.json:2", ". npm test": "",
		". script bin/test": "bin/test:1", ". script bin/plain": "", ". nox unit": "noxfile.py:3",
	} {
		words, got := strings.Fields(asked), ""
		if file, line, found := follower.Task(words[0], words[1], words[2]); found {
			got = fmt.Sprint(file, ":", line)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", asked, got, want)
		}
	}
}

func TestOptionsAndOperands(t *testing.T) {
	follower := newFollower(t, nil)
	for command, want := range map[string]string{
		"uv sync --extra all --locked --group=a": "[[--extra all] [--locked] [--group=a]] plain true",
		"uv sync --extra":                        "[[--extra]] plain true",
		"cargo +nightly fetch":                   "[[+nightly]] plain true",
		"npm ci left-pad":                        "[] plain false",
		"npm ci -- --force":                      "[] plain false",
		"npm ci -- --":                           "[] plain false",
		"unheard-of --flag":                      "[] plain false",
	} {
		call := follower.Call(shell.Call{Dir: ".", Argv: strings.Fields(command)})
		if got := fmt.Sprint(follower.Options(call), " plain ", follower.Plain(call)); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestWorkspaceMembers(t *testing.T) {
	workspace := NewWorkspace([]string{"!p/old", "./p/*", "tools/", "{a,b}", "old", "!o*"})
	for dir, want := range map[string]bool{"p/a": true, "tools": true, "b": true, "p/old": false, "old": false, "p/a/b": false, "p": false} {
		if workspace.Has(dir) != want {
			t.Errorf("%s: want %t", dir, want)
		}
	}
}
