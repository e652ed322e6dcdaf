package declared

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/source"
)

var shop = &source.Repo{Root: "/shop", CommonDir: "/shop/.git"}

func homeWith(t *testing.T, repos string) home.Dirs {
	t.Helper()
	dirs := home.Under(t.TempDir())
	if err := errors.Join(os.Mkdir(dirs.Config, 0o700), os.WriteFile(ReposFile(dirs), []byte(repos), 0o600)); err != nil {
		t.Fatal(err)
	}
	return dirs
}

func TestMistakesInReposYAML(t *testing.T) {
	const entry = "repos:\n- path: /a\n  "
	for text, want := range map[string]string{
		"version: 2\nnewer: 1":                   "f:1:10: this Assay reads version 1",
		"repos:\n-\n":                            "f:1:1: entry 1 of repos is empty",
		"repos:\n- path: a":                      `f:2:9: "a" is not an absolute path`,
		"repos:\n- path: /a\n- path: /a/":        "f:3:9: this repository is already on line 2",
		entry + "enable: true":                   `f:3:3: unknown key "enable"; did you mean "enabled"?`,
		entry + "exclude: ['[']":                 `f:3:13: "[" is not a glob`,
		entry + "test_command: a && b":           "write: sh -c 'a && b'",
		entry + "areas: {x: {paths: ['[z-a]']}}": `f:3:23: "[z-a]" is not a path pattern`,

		entry + "test_scopes: [{command: a}]":                                      "f:3:17: a scope needs paths",
		entry + "test_scopes: [{paths: ['[z-a]'], command: a}]":                    `f:3:26: "[z-a]" is not a path pattern`,
		entry + "test_scopes: [{paths: [a], command: a | b}]":                      "f:3:39: a test command runs with no shell",
		entry + "test_scopes: [{paths: [a], command: a, targeted_command: a | b}]": "f:3:60: a test command runs with no shell",
		entry + "areas: {x: {verification: {test_scopes: [{command: a}]}}}":        "f:3:44: a scope needs paths",
	} {
		if _, err := parseRepos("f", []byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestWhatAnEntryDeclares(t *testing.T) {
	const area = "{paths: [area], setup: s, verification: {test_scopes: [{command: c}]}}"
	for fields, want := range map[string]string{
		"enabled: true":                   "undecided off:",
		"test_command: ''":                "decided on:",
		"test_command: t, enabled: true":  "decided on: [**] t",
		"test_command: t, enabled: false": "decided off: [**] t",
		"test_command: t, test_scopes: [{paths: [a], command: c, targeted_command: d, concurrency_group: g}]": "decided on: [a] c d g",
		"test_command: t, areas: {x: " + area + "}":                                                           "decided on: [**] t [area] c x s",
		"areas: {z: " + area + ", y: " + area + ",\n x: " + area + "}":                                        "decided on: [area] c z s [area] c y s [area] c x s",
		"areas: {x: {paths: [area], verification: {test_scopes: [{paths: [own], command: c}]}}}":              "decided on: [own] c x",
	} {
		repos, err := parseRepos("f", []byte("repos: [{path: /a, "+fields+"}]"))
		if err != nil {
			t.Fatal(err)
		}
		got := map[bool]string{true: "decided ", false: "undecided "}[repos[0].Decided()] + map[bool]string{true: "on:", false: "off:"}[repos[0].IsEnabled()]
		for _, s := range repos[0].Scopes() {
			got += fmt.Sprintln("", s.Paths, s.Command, s.TargetedCommand, s.ConcurrencyGroup, s.Area, s.AreaSetup)
		}
		if got = strings.Join(strings.Fields(got), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", fields, got, want)
		}
	}
}

func TestFindingAnEntry(t *testing.T) {
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(folder, link); err != nil {
		t.Fatal(err)
	}
	dirs := homeWith(t, "repos: [{path: /shop/}, {path: /bare.git}, {path: /module}, {path: "+link+"}]")
	for repo, want := range map[*source.Repo]string{
		shop: "/shop/",
		{Root: "/worktree", CommonDir: "/shop/.git"}:          "/shop/",
		{Root: "/worktree", CommonDir: "/bare.git"}:           "/bare.git",
		{Root: "/module", CommonDir: "/shop/.git/modules/a"}:  "/module",
		{Root: folder, CommonDir: folder + "/.git"}:           link,
		{Root: "/shop/other", CommonDir: "/shop/modules.git"}: "",
	} {
		if found, err := Find(dirs, repo); err != nil || cmp.Or(found, &Repo{}).Path.Value != want {
			t.Errorf("%+v: got %+v (%v), want %q", repo, found, err, want)
		}
	}
}

func TestAFileThatCannotBeReadHasNoEntries(t *testing.T) {
	broken, folder := homeWith(t, "repos: [{path: /shop, exclude: ['[']}]"), home.Under(t.TempDir())
	if err := os.MkdirAll(ReposFile(folder), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, dirs := range []home.Dirs{broken, folder} {
		found, err := Find(dirs, shop)
		_, saving := Save(t.Context(), dirs, shop, func(*Repo) []Field { return nil })
		if found != nil || err == nil || fmt.Sprint(saving) != err.Error() {
			t.Errorf("got %+v (%v), and saving gives %v", found, err, saving)
		}
	}
}

func TestWithoutAHomeNothingIsConnected(t *testing.T) {
	t.Chdir(homeWith(t, "repos: [{path: /shop}]").Config)
	if repos, err := Repos(home.Dirs{}); repos != nil || err != nil {
		t.Errorf("got %+v (%v) from the current folder", repos, err)
	}
}
