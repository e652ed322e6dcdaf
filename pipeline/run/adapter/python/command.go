package python

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
)

// isPython is false for a configured command that starts the runner in a way of its own.
func isPython(program string) bool {
	return venv.IsInterpreter(program) || venv.Known().Modules[path.Base(program)] != "" || path.Ext(program) == ".py"
}

// rehome makes a command start in the copy's environment. find gives the path of a program there.
func rehome(argv []string, find func(name string) (string, bool)) []string {
	name := path.Base(argv[0])
	python, _ := find("python")
	script, installed := find(name)
	start, module := argv[:1], venv.Known().Modules[name]
	switch {
	case venv.IsInterpreter(name):
		start = []string{python}
	case module != "" && installed:
		start = []string{python, script} // unlike -m, it keeps the current folder off the import path
	case module != "":
		start = []string{python, "-m", module}
	case path.Ext(name) == ".py":
		start = []string{python, argv[0]}
	}
	return slices.Concat(start, argv[1:])
}

var (
	djangoOrder = regexp.MustCompile(`^--(parallel|shuffle)(=|$)`)
	djangoValue = regexp.MustCompile(`^(\d+|auto)$`)
)

// forDjango runs the tests in one process and one order, and replaces a database that a stopped run left.
func forDjango(argv []string) []string {
	var kept []string
	for i, arg := range argv {
		isValue := i > 0 && djangoOrder.MatchString(argv[i-1]) && !strings.Contains(argv[i-1], "=") && djangoValue.MatchString(arg)
		if !isValue && !djangoOrder.MatchString(arg) && arg != "--pdb" {
			kept = append(kept, arg)
		}
	}
	if i := slices.Index(kept, "test"); i >= 0 && isPython(kept[0]) {
		return slices.Insert(kept, i+1, "--noinput")
	}
	return kept
}
