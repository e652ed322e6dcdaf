package modules

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

type files = map[string]string

// tree writes files to a new folder. Content that starts with "-> " makes a link.
func tree(t *testing.T, all ...files) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for _, some := range all {
		for name, content := range some {
			file := filepath.Join(root, name)
			must(t, os.MkdirAll(filepath.Dir(file), 0o755))
			if target, isLink := strings.CutPrefix(content, "-> "); isLink {
				must(t, os.Symlink(target, file))
			} else {
				must(t, os.WriteFile(file, []byte(strings.ReplaceAll(content, "ROOT", root)), 0o644))
			}
		}
	}
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// lent returns an install, and a copy of the committed files that has borrowed it.
func lent(t *testing.T, committed, installed files, steps ...model.Command) (in *Install, copyRoot string) {
	t.Helper()
	root, copyRoot := tree(t, committed, installed), tree(t, committed)
	must(t, exec.Command("git", "-C", root, "init", "-q").Run())
	must(t, exec.Command("git", "-C", root, "add", "--", ".", ":!*node_modules*").Run())
	in, err := Find(t.Context(), root)
	must(t, err)
	must(t, in.Lend(copyRoot, steps...))
	return in, copyRoot
}

func TestALoanLeadsToTheCopysOwnPackages(t *testing.T) {
	const store = "node_modules/.pnpm/"
	in, copyRoot := lent(t, files{"package.json": "{}", "app/package.json": "{}", "lib/package.json": `{"name": "@x/lib"}`}, files{
		store + "lock.yaml":                             "",
		store + "tool@1/node_modules/tool/cli.js":       "",
		store + "node_modules/@x/lib":                   "-> ../../../../lib",
		store + "plug@1/node_modules/plug/package.json": `{"peerDependencies": {"@x/lib": "*"}}`,
		store + "plug@1/node_modules/@x/lib":            "-> ../../../../../lib",
		"node_modules/.cache/old":                       "",
		"node_modules/plain/index.js":                   "",
		"app/node_modules/tool":                         "-> ../../" + store + "tool@1/node_modules/tool",
		"app/node_modules/plug":                         "-> ../../" + store + "plug@1/node_modules/plug",
		"app/node_modules/@x/lib":                       "-> ../../../lib",
		"app/node_modules/.bin/tool":                    `NODE_PATH="ROOT/` + store + `node_modules" node "$basedir/../../../` + store + `tool@1/node_modules/tool/cli.js"`,
	})
	for link, want := range (files{
		"node_modules/plain":              in.root + "/node_modules/plain",
		"app/node_modules/tool":           in.root + "/" + store + "tool@1/node_modules/tool",
		"app/node_modules/@x/lib":         copyRoot + "/lib",
		"app/node_modules/plug/../@x/lib": copyRoot + "/lib",
		store + "node_modules/@x/lib":     copyRoot + "/lib",
		store + "lock.yaml":               "",
		store + "tool@1":                  "",
		"node_modules/.cache":             "",
	}) {
		if got, _ := filepath.EvalSymlinks(copyRoot + "/" + link); got != want {
			t.Errorf("%s leads to %q, want %q", link, got, want)
		}
	}
	want := `NODE_PATH="` + copyRoot + "/" + store + `node_modules" node "` + in.root + "/" + store + `tool@1/node_modules/tool/cli.js"`
	if got := string(read(copyRoot, "app/node_modules/.bin/tool")); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAPackageThatABuildStepRewritesIsCopied(t *testing.T) {
	_, copyRoot := lent(t, files{"package.json": `{"dependencies": {"a": "1", "b": "1"}}`}, files{
		"node_modules/a/package.json": `{"bin": {"switch": "x.js"}, "scripts": {"postinstall": "x.js"}}`,
		"node_modules/b/package.json": `{"bin": {"compile": "x.js"}}`,
	}, model.Command{Dir: ".", Argv: []string{"switch"}}, model.Command{Dir: ".", Argv: []string{"compile"}})
	for name, wantLink := range map[string]bool{"a": false, "b": true} {
		if info, err := os.Lstat(filepath.Join(copyRoot, folderName, name)); err != nil || info.IsDir() == wantLink {
			t.Errorf("%s: got %v, %v", name, info, err)
		}
	}
}

func TestIdentityFollowsPackagesAndNotCaches(t *testing.T) {
	in, _ := lent(t, files{"package.json": "{}"}, files{"node_modules/@x/a/package.json": `{"version": "1.0.0"}`})
	before := in.Identity()
	must(t, os.Mkdir(filepath.Join(in.root, "node_modules/.vite"), 0o755))
	if in.Identity() != before {
		t.Error("a cache changed the identity")
	}
	must(t, os.WriteFile(filepath.Join(in.root, "node_modules/@x/a/package.json"), []byte(`{"version": "1.0.10"}`), 0o644))
	if in.Identity() == before {
		t.Error("a new version left the identity as it was")
	}
}

func TestVerifyRefusesOnlyARealDifference(t *testing.T) {
	pnpm := func(a, b string) string {
		return "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a: {version: " + a + "}\nsnapshots:\n  a@" + a + ": {dependencies: {b: " + b + "}}\n"
	}
	installed := files{
		"node_modules/a/package.json": `{"name": "a", "version": "1.2.0"}`,
		"node_modules/" + npmRecord:   "{}", "node_modules/" + yarnRecord: "{}", "node_modules/" + pnpmRecord: "",
		"node_modules/a/node_modules/b/package.json": `{"version": "1.0.0"}`,
	}
	for _, c := range []struct{ file, content, want string }{
		{"package.json", "\uFEFF" + `{"dependencies": {"a": "^2 || >=3"}}`, "a is 1.2.0, and package.json wants ^2 || >=3"},
		{"package.json", `{"devDependencies": {"b": "*"}}`, "b is not installed"},
		{"package.json", `{"dependencies": {"a": "1.x"}, "optionalDependencies": {"b": "1"}, "peerDependencies": {"c": "1"}}`, ""},
		{"package.json", `{"dependencies": {"a": "catalog:"}}`, ""},
		{"package.json", `{"dependencies": {"a": "2"}, "resolutions": {"a": "1.2.0"}}`, ""},
		{"package-lock.json", `{"packages": {"node_modules/a": {"version": "1.3.0"}}}`, "a is 1.2.0, and the lockfile wants 1.3.0"},
		{"package-lock.json", `{"dependencies": {"a": {"version": "1.3.0"}}}`, "wants 1.3.0"},
		{"package-lock.json", `{"packages": {"": {"version": "9.0.0"}, "node_modules/a": {"version": "1.2.0"}, "node_modules/mac": {"version": "1.0.0"}}}`, ""},
		{"pnpm-lock.yaml", pnpm("1.3.0", "1.0.0"), "a is 1.2.0, and the lockfile wants 1.3.0"},
		{"pnpm-lock.yaml", pnpm("1.2.0(c@1.0.0)", "1.1.0"), "b is 1.0.0, and the lockfile wants 1.1.0"},
		{"pnpm-lock.yaml", "---\npackages:\n  pnpm@11.0.0: {}\n---\n" + pnpm("1.2.0", "1.0.0") + "  mac@1.0.0: {}\n", ""},
		{"yarn.lock", "a@^1.0.0, a@^1.1.0:\r\n  version \"1.3.0\"\r\n", "a is 1.2.0, and the lockfile wants 1.3.0"},
		{"yarn.lock", "\"a@npm:^2\":\n  version: 2.0.0\n", "wants 2.0.0"},
		{"yarn.lock", "\"a@npm:^1\":\n  version: 1.2.0\n\n\"a@npm:^2\":\n  version: 2.0.0\n", ""},
	} {
		committed := files{"package.json": "{}"}
		maps.Copy(committed, files{c.file: c.content})
		in, copyRoot := lent(t, committed, installed)
		err := in.Verify(copyRoot, model.Suite{Command: model.Command{Dir: "."}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: got %v, want %q", c.file, c.content, err, c.want)
		}
	}
}
