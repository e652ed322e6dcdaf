package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/store"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/pipeline/ingest"
)

func TestProbesAtOnceAgreeWithOneAlone(t *testing.T) {
	repo, request := newRequest(t)
	repo.Save(with("uv web/npm", tree{workflow: steps("uv sync --extra all"), "web/deno.json": "{"}))
	alone, err := Propose(t.Context(), Request{Repo: request.Repo})
	if err != nil {
		t.Fatal(err)
	}
	request.Home.Cache = t.TempDir()
	var probes sync.WaitGroup
	for range 4 {
		probes.Go(func() {
			if plan, err := Propose(t.Context(), request); err != nil || !reflect.DeepEqual(plan, alone) {
				t.Errorf("got %+v (%v)\nwant %+v", plan, err, alone)
			}
		})
	}
	probes.Wait()
	facts, err := store.Open(t.Context(), request.Home.Cache)
	if err != nil {
		t.Fatal(err)
	}
	if readings := facts.Readings(repo.CommonDir, alone.Commit); len(readings) == 0 || facts.Close() != nil {
		t.Error("the store does not say what the next probe should read ahead")
	}
}

// outcome spells where a proposal was read from and what it is, or else its error.
func outcome(plan *model.Plan, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s %s: %s", plan.Ref, plan.Commit, summary(plan))
}

func TestWhichFilesAreRead(t *testing.T) {
	repo, request := newRequest(t)
	expect := func(rev string, working bool, want string) {
		t.Helper()
		request.Rev, request.Working = rev, working
		if got := outcome(Propose(t.Context(), request)); !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	repo.Write(with("go", nil))
	expect("", false, "working copy : go test")
	repo.Bare = true
	expect("", false, "HEAD names no commit in this bare repository")
	repo.Bare = false

	first, second := repo.Save(nil), repo.Save(tree{"Makefile": "test:\n\t./all"})
	repo.Write(tree{"justfile": "test:\n  ./all"})
	expect("", false, "HEAD "+second+": make test")
	expect("HEAD~1", false, "HEAD~1 "+first+": go test")
	expect("HEAD~1", true, "working copy : just test")
	expect("absent", false, `"absent" names no commit`)

	repo.Write(tree{".git/refs/remotes/origin/main": first})
	expect("", false, "origin/main "+first+": go test")
	repo.Write(tree{".git/refs/remotes/origin/trunk": second, ".git/refs/remotes/origin/HEAD": "ref: refs/remotes/origin/trunk"})
	expect("", false, "origin/trunk "+second+": make test")
}

func TestARepositorysRulesLieOverTheUsers(t *testing.T) {
	dirs := home.Dirs{Config: t.TempDir()}
	if err := os.WriteFile(filepath.Join(dirs.Config, "detectors.yaml"), []byte("{max_depth: 0, disable: [npm]}"), 0o600); err != nil {
		t.Fatal(err)
	}
	load := func(own ...compiler.Layer) (*compiler.Rules, error) { return LoadRules(dirs, own...) }
	for own, want := range map[string]string{
		"max_depth: 1": " : go test ./...; sh -c 'cd a && go test ./...' <-",
		"max_dept: 1":  `.assay/detectors.yaml:1:1: unknown key "max_dept"`,
		strings.Repeat("#", ingest.MaxFileBytes+1): ".assay/detectors.yaml was not read",
	} {
		if got := outcome(ProposeFrom(t.Context(), listed(t, with("go npm a/go", tree{RepoRules: own})), load)); !strings.HasPrefix(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	t.Chdir(dirs.Config)
	if layers, err := UserRules(home.Dirs{}); layers != nil || err != nil {
		t.Errorf("without a home, got %v (%v) from the current folder", layers, err)
	}
}

func listed(t *testing.T, files ingest.Source) *ingest.Snapshot {
	t.Helper()
	snapshot, err := ingest.List(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestAProbeFailsOnSettingsThatItCannotRead(t *testing.T) {
	repo, request := newRequest(t)
	expect := func(want string) {
		t.Helper()
		if got := outcome(Resolve(t.Context(), request)); !strings.Contains(got, want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	// Each mistake is met before those above it.
	repo.Write(tree{".assay/tests.yaml": "wrong: 1"})
	expect(".assay/tests.yaml:1:1")
	repo.Write(tree{".assay/tests.yaml": strings.Repeat("#", ingest.MaxFileBytes+1)})
	expect(".assay/tests.yaml was not read")
	repo.Write(tree{RepoRules: "wrong: 1"})
	expect(".assay/detectors.yaml:1:1")
	if err := os.Mkdir(filepath.Join(request.Home.Config, "detectors.yaml"), 0o700); err != nil {
		t.Fatal(err)
	}
	expect("detectors.yaml: is a directory")
	repo.Write(tree{RepoRules: strings.Repeat("#", ingest.MaxFileBytes+1)})
	expect(".assay/detectors.yaml was not read")
	request.RulesRev = strings.Repeat("1", 40)
	expect(request.RulesRev)
	declare(t, request, "wrong: 1")
	expect("repos.yaml:2")
	if _, err := ConnectedTarget(request.Home, request.Repo); err == nil {
		t.Error("a broken file gives a target")
	}
}

func TestEvaluateSeesADirectoryAndItsCI(t *testing.T) {
	repo, request := newRequest(t)
	repo.Write(with("web/npm", tree{workflow: steps("go vet", "cd web && echo && npm test")}))
	for _, c := range [][3]string{
		{"web", "[dir] + ci.map(s, s.tool)", "[web jest] <nil>"},
		{"web", `json("a").b`, "no such key"},
		{"absent", "dir", `the commit has no directory "absent"`},
	} {
		if got := fmt.Sprintln(Evaluate(t.Context(), request, c[0], yamlfile.Literal("expr", c[1]))); !strings.Contains(got, c[2]) {
			t.Errorf("%s in %s: got %swant %s", c[1], c[0], got, c[2])
		}
	}
}

func TestOnlyWhatRunsTheSuitesSearchesForEveryModule(t *testing.T) {
	plan, err := ProposeFrom(t.Context(), listed(t, with("go a/b/c/go", nil)), compiler.Load)
	if err != nil || spell(plan.Suites) != "go-test .: go test ./..." {
		t.Errorf("got %+v (%v)", plan, err)
	}
}
