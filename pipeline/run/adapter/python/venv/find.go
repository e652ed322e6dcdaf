package venv

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/process"
)

var interpreterName = regexp.MustCompile(`^(python|pypy)[\d.]*t?$`)

// IsInterpreter reports whether a command's first word names Python itself.
func IsInterpreter(program string) bool { return interpreterName.MatchString(path.Base(program)) }

// Wanted reports whether a command that is not understood may run the repository's Python.
func Wanted(setup adapter.Setup) bool {
	prefix, _ := ofProject(setup)
	declares := func(name string) bool { return exists(filepath.Join(setup.Installed, setup.Suite.Dir, name)) }
	return prefix != "" || setup.Suite.Family == "python" || setup.Suite.Family == "" && slices.ContainsFunc(manifest.Governing, declares)
}

// Locate returns the folder of the project's own virtual environment, or "". It starts no process.
func Locate(setup adapter.Setup) string {
	prefix, _ := ofProject(setup)
	return prefix
}

// ofProject returns the virtual environment that belongs to the suite's project,
// and the folder of the repository that it belongs to. Both are empty if there is none.
func ofProject(setup adapter.Setup) (prefix, owner string) {
	variable := func(name string) string { return process.Getenv(setup.Env, name) }
	named := func(dir string) []string {
		if bin := filepath.Dir(setup.Suite.Argv[0]); filepath.Base(bin) == "bin" {
			return []string{from(dir, filepath.Dir(bin))}
		}
		return nil
	}
	inPlace := func(dir string) []string {
		return []string{from(dir, cmp.Or(variable("UV_PROJECT_ENVIRONMENT"), ".venv")), from(dir, ".venv"), from(dir, "venv")}
	}
	managed := func(dir string) []string { return slices.Concat(ofPoetry(dir, variable), ofPipenv(dir, variable)) }
	// What the setup would make serves too, unless a person has activated another.
	made := func(dir string) []string {
		switch words := strings.Fields(setup.Suite.Setup); {
		case variable("VIRTUAL_ENV") != "":
		case slices.Contains(words, "tox"):
			return []string{filepath.Join(dir, ".tox", "py")}
		case slices.Contains(words, "nox"):
			return entriesOf(filepath.Join(dir, ".nox"), func(name string) bool { return strings.HasPrefix(name, "test") })
		}
		return nil
	}
	for _, candidates := range []func(string) []string{named, inPlace, managed, made} {
		for _, owner := range model.Upwards(setup.Suite.Dir) {
			for _, prefix := range candidates(filepath.Join(setup.Installed, owner)) {
				if exists(filepath.Join(prefix, "pyvenv.cfg")) {
					return prefix, owner
				}
			}
		}
	}
	return "", ""
}

// interpreter returns the program to ask about the environment, which may still have to be found on PATH.
func interpreter(setup adapter.Setup, prefix string) string {
	if prefix = cmp.Or(prefix, process.Getenv(setup.Env, "VIRTUAL_ENV")); prefix != "" {
		return filepath.Join(prefix, "bin", "python")
	}
	if program := setup.Suite.Argv[0]; IsInterpreter(program) {
		if found, err := process.LookPath(program, filepath.Join(setup.Installed, setup.Suite.Dir), setup.Env); err == nil {
			return found
		}
	}
	return "python3"
}

// ofPoetry works out what `poetry env info` would take half a second to say.
func ofPoetry(dir string, variable func(string) string) []string {
	config := filepath.Join(cmp.Or(variable("XDG_CONFIG_HOME"), filepath.Join(variable("HOME"), ".config")), "pypoetry")
	cache := filepath.Join(cmp.Or(variable("XDG_CACHE_HOME"), filepath.Join(variable("HOME"), ".cache")), "pypoetry")
	if runtime.GOOS == "darwin" {
		config = filepath.Join(variable("HOME"), "Library", "Application Support", "pypoetry")
		cache = filepath.Join(variable("HOME"), "Library", "Caches", "pypoetry")
	}
	var settings struct {
		Cache       string `toml:"cache-dir"`
		Virtualenvs struct{ Path string }
	}
	readTOML(filepath.Join(cmp.Or(variable("POETRY_CONFIG_DIR"), config), "config.toml"), &settings)
	readTOML(filepath.Join(dir, "poetry.toml"), &settings)
	shelf := cmp.Or(variable("POETRY_VIRTUALENVS_PATH"), settings.Virtualenvs.Path, "{cache-dir}/virtualenvs")
	shelf = strings.ReplaceAll(shelf, "{cache-dir}", cmp.Or(variable("POETRY_CACHE_DIR"), settings.Cache, cache))
	if rest, atHome := strings.CutPrefix(shelf, "~"); atHome {
		shelf = variable("HOME") + rest
	}
	// A project has one environment for each Python that it was used with.
	var chosen map[string]struct{ Minor string }
	readTOML(filepath.Join(shelf, "envs.toml"), &chosen)
	mark := "-" + shortHash(dir) + "-py"
	return entriesOf(shelf, func(name string) bool {
		project, minor, found := strings.Cut(name, mark)
		return found && minor == cmp.Or(chosen[project+"-"+shortHash(dir)].Minor, minor)
	})
}

func ofPipenv(dir string, variable func(string) string) []string {
	data := cmp.Or(variable("XDG_DATA_HOME"), filepath.Join(variable("HOME"), ".local", "share"))
	mark := "-" + shortHash(filepath.Join(dir, "Pipfile"))
	return entriesOf(cmp.Or(variable("WORKON_HOME"), filepath.Join(data, "virtualenvs")), func(name string) bool { return strings.Contains(name, mark) })
}

// shortHash is how both Poetry and Pipenv name an environment after a path.
func shortHash(path string) string {
	sum := sha256.Sum256([]byte(path))
	return base64.URLEncoding.EncodeToString(sum[:6])
}

func readTOML(file string, into any) {
	content, _ := os.ReadFile(file)
	_ = toml.Unmarshal(content, into)
}

// entriesOf returns the paths of a folder's entries that fit, and none if it cannot be read.
func entriesOf(folder string, fits func(name string) bool) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if fits(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}
