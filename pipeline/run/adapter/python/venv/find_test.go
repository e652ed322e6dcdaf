package venv

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

func TestTheNearestEnvironmentWins(t *testing.T) {
	root, home := t.TempDir(), t.TempDir()
	setup := adapter.Setup{
		Installed: root, Env: []string{"HOME=" + home},
		Suite: model.Suite{Command: model.Command{Dir: "api", Argv: []string{"env/bin/pytest"}}, Setup: "tox -e py --notest"},
	}
	if prefix, _ := ofProject(setup); interpreter(setup, prefix) != "python3" {
		t.Errorf("with no environment, got %s", interpreter(setup, prefix))
	}
	cache := map[bool]string{true: "Library/Caches", false: ".cache"}[runtime.GOOS == "darwin"]
	for _, better := range []string{
		filepath.Join(root, ".tox/py"),
		filepath.Join(home, ".local/share/virtualenvs", "shop-"+shortHash(filepath.Join(root, "Pipfile"))),
		filepath.Join(home, cache, "pypoetry/virtualenvs", "shop-"+shortHash(root)+"-py3.12"),
		filepath.Join(root, "venv"), filepath.Join(root, "api/.venv"), filepath.Join(root, "api/env"),
	} {
		if err := os.MkdirAll(better, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(better, "pyvenv.cfg"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if prefix, _ := ofProject(setup); prefix != better {
			t.Errorf("got %s, want %s", prefix, better)
		}
	}
}

func TestOnlyAModulesOwnSourceProvidesIt(t *testing.T) {
	repo := &tree{sources: []string{"src/shop/__init__.py"}}
	for pair, want := range map[[2]string]bool{
		{"src/shop/json.py", "shop.json"}: true, {"src/shop/__init__.py", "shop"}: true, {"six.py", "six"}: true,
		{"src/shop/six.py", "six"}: false, {"demos/six.py", "six"}: false, {"src/workshop/json.py", "shop.json"}: false,
	} {
		if repo.provides(pair[0], pair[1]) != want {
			t.Errorf("%v: want %v", pair, want)
		}
	}
}

func TestTheRemedyMendsTheEnvironmentInUse(t *testing.T) {
	for place, want := range map[string]string{".tox/py": "Run `tox", "venv": "virtual environment at venv"} {
		e := &Environment{place: place, facts: map[string][]string{"virtual": {place}}}
		e.setup.Suite.Setup = "tox -e py --notest"
		if remedy := e.Unprepared("").Remedy; !strings.Contains(remedy, want) {
			t.Errorf("%s: got %q", place, remedy)
		}
	}
}
