package follow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/ingest"
)

// numbered joins count copies of a format, each with its number and the next.
func numbered(count int, format, separator string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.NewReplacer("@", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(parts, separator)
}

// seen counts the programs that following saw, and says whether it gave up on any.
func seen(calls ...*model.Invocation) (programs int, gaveUp bool) {
	for _, leaf := range model.Leaves(calls...) {
		if leaf.Role == model.RoleUnknown || leaf.Has(model.TraitUncertain) {
			gaveUp = true
		} else {
			programs++
		}
	}
	return programs, gaveUp
}

func TestChainsAreFollowedToABound(t *testing.T) {
	includes := func(count int) ingest.Memory {
		tree := ingest.Memory{"Makefile": "include 1.mk", fmt.Sprint(count, ".mk"): "test:\n\ttrue"}
		for i := 1; i < count; i++ {
			tree[fmt.Sprint(i, ".mk")] = fmt.Sprint("include ", i+1, ".mk")
		}
		return tree
	}
	for name, c := range map[string]struct {
		most  int
		chain func(length int) (ingest.Memory, string)
	}{
		"launchers": {23, func(n int) (ingest.Memory, string) { return nil, strings.Repeat("nice ", n) + "true" }},
		"tasks": {24, func(n int) (ingest.Memory, string) {
			return ingest.Memory{"Makefile": numbered(n-1, "t@: t+\n", "") + fmt.Sprintf("t%d:\n\ttrue", n-1)}, "make t0"
		}},
		"included files": {63, func(n int) (ingest.Memory, string) { return includes(n), "make test" }},
	} {
		for _, length := range []int{c.most, c.most + 1} {
			tree, command := c.chain(length)
			if _, gaveUp := seen(newFollower(t, tree).Script(".", command)...); gaveUp != (length > c.most) {
				t.Errorf("a chain of %d %s: gave up is %t", length, name, gaveUp)
			}
		}
	}
}

func TestOneCommandCannotSpendEveryCall(t *testing.T) {
	follower := newFollower(t, ingest.Memory{"Makefile": "test:\n" + strings.Repeat("\t./hundred.sh\n", 60), "hundred.sh": strings.Repeat(":;", 100)})
	if programs, gaveUp := seen(follower.Script(".", "make test")...); programs < 4_900 || programs > 5_000 || !gaveUp {
		t.Errorf("%d programs were followed, and gave up is %t", programs, gaveUp)
	}
	if _, gaveUp := seen(follower.Script(".", "true")...); gaveUp {
		t.Error("the next command is not followed")
	}
}

func TestTheBoundOnAllCallsLastsUntilItIsRenewed(t *testing.T) {
	follower, call := newFollower(t, nil), shell.Call{Dir: ".", Argv: []string{"true"}}
	follower.followed = maxInAll - 1
	if programs, gaveUp := seen(follower.Call(call), follower.Call(call)); programs != 1 || !gaveUp {
		t.Errorf("%d programs were followed, want only the first", programs)
	}
	if follower.Renew(); follower.Call(call).Role != model.RoleQuiet {
		t.Error("nothing is followed after Renew")
	}
}

// Each tree needs few calls, and much work of another kind.
func TestOtherWorkCountsAsCalls(t *testing.T) {
	many := func(count int, name string, more ingest.Memory) ingest.Memory {
		for i := range count {
			more[fmt.Sprintf(name, i)] = fmt.Sprintf(`{"name": "m%d"}`, i)
		}
		return more
	}
	const workspace, test = `{"workspaces": ["p/*"]}`, `"scripts": {"test": "true"}}`
	turbo := func(needs, dependencies string) ingest.Memory {
		return ingest.Memory{
			"package.json": workspace, "turbo.json": `{"tasks": {"test": {"dependsOn": [` + needs + `]}}}`,
			"p/a/package.json": `{"name": "a", "dependencies": {` + dependencies + `}, ` + test,
		}
	}
	for name, c := range map[string]struct {
		tree    ingest.Memory
		command string
	}{
		"matching a glob": {many(200, "t/%d.js", ingest.Memory{}), "mocha t/*.js; true"},
		"picking members": {many(100, "p/%d/package.json", ingest.Memory{"package.json": workspace, "p/a/package.json": "{" + test}), "pnpm" + strings.Repeat(" -F p/a", 10) + " test"},
		"many variables":  {ingest.Memory{"Makefile": numbered(2_000, "V@=\n", "") + "t:\n\t:"}, "make t t t t"},
		"long variables":  {ingest.Memory{"Makefile": "A=" + strings.Repeat("x", 30_000) + "\nt: $(filter none,$(A))\n\t:"}, "make t; true"},
		"many needs":      {turbo(strings.Repeat(`"x", `, 1_000)+`"x"`, ""), "turbo test"},
		"many links":      {turbo(strings.Repeat(`"^x", `, 20)+`"x"`, numbered(500, `"d@": ""`, ",")), "turbo test"},
	} {
		for left, want := range map[int]bool{100: false, 10: true} {
			follower := newFollower(t, c.tree)
			follower.followed = maxInAll - left
			if _, gaveUp := seen(follower.Script(".", c.command)...); gaveUp != want {
				t.Errorf("%s, with %d calls left: gave up is %t", name, left, gaveUp)
			}
		}
	}
}

func TestAVariableThatGrowsWithoutEndIsUnknown(t *testing.T) {
	taskfile := "vars:\n  V0: x\n" + numbered(20, "  V+: '{{.V@}}{{.V@}}'\n", "") + "tasks: {small: ': {{.V3}}', huge: ': {{.V20}}'}"
	follower := newFollower(t, ingest.Memory{"Taskfile.yml": taskfile})
	for command, want := range map[string]bool{"task small": false, "task huge": true} {
		if _, gaveUp := seen(follower.Script(".", command)...); gaveUp != want {
			t.Errorf("%s: gave up is %t", command, gaveUp)
		}
	}
}

func TestAWorkspaceKeepsItsFirstWildcardsAndEveryPlainPath(t *testing.T) {
	workspace := NewWorkspace(strings.Fields(numbered(501, "w@/* p@", " ")))
	if !workspace.Has("w499/a") || workspace.Has("w500/a") || !workspace.Has("p500") {
		t.Error("it does not keep 500 wildcards and all plain paths")
	}
}

func TestAScriptThatCannotBeReadIsRecorded(t *testing.T) {
	follower := newFollower(t, ingest.Memory{"broken.sh": "if", "huge.sh": strings.Repeat("\n", ingest.MaxFileBytes+1)})
	programs, _ := seen(follower.Script(".", "./broken.sh; sh huge.sh; sh -c if")...)
	if skipped := follower.files.Skipped(); programs > 0 || len(skipped) != 2 || !strings.HasPrefix(skipped[0].Reason, "cannot be read as shell") {
		t.Errorf("%d programs were followed, and these skipped: %v", programs, skipped)
	}
}
