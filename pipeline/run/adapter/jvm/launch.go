package jvm

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A launch is one step's test JVM, as the spy saw it. Its facts are:
//
//	option WORD
//	variable NAME VALUE
//	class-path ENTRY     as the JVM started, with the build tool's own jars
//	folder FOLDER
//	property NAME VALUE  as JUnit began to load
//	assertions           they are on
//	loaded CLASS         one of JUnit's ways in
type launch struct {
	part, step, unit string
	tests            []string // in the order in which they ran
	facts            records
	classPath        []string
}

func (o *observation) addLaunch(part, step, spied string, results []adapter.Result) {
	l := &launch{part: part, step: step, unit: results[0].Unit}
	named := map[string]bool{}
	for _, result := range results {
		if strings.Contains(result.Name, "#") && !named[result.Name] {
			l.tests, named[result.Name] = append(l.tests, result.Name), true
		}
	}
	// A step that shares its tests among JVMs sets them all up alike.
	jvms, _ := os.ReadDir(spied)
	for _, jvm := range jvms {
		if text, _ := os.ReadFile(filepath.Join(spied, jvm.Name())); !l.facts.has("loaded") {
			l.facts = parseRecords(text)
		}
	}
	for _, entry := range slices.Concat(filepath.SplitList(l.property("java.class.path")), l.facts.after("class-path")) {
		if entry = filepath.Clean(entry); filepath.IsAbs(entry) && !slices.Contains(l.classPath, entry) {
			l.classPath = append(l.classPath, entry)
		}
	}
	if len(l.tests) > 0 || slices.ContainsFunc(results, func(result adapter.Result) bool { return result.Status == adapter.Passed }) {
		o.launches = append(o.launches, l)
	}
}

func (l *launch) property(name string) string {
	return strings.Join(l.facts.after("property", name), "")
}

func (l *launch) folder() string { return strings.Join(l.facts.after("folder"), "") }

// framework names the class in shim/frameworks that runs the tests.
func (l *launch) framework() string {
	if slices.Contains(l.facts.after("loaded"), "org/junit/platform/launcher/core/DefaultLauncher") {
		return "Platform"
	}
	return "JUnit4"
}

// longestWord is under Linux's limit for one argument.
const longestWord = 120 << 10

func (l *launch) obstacle(o *observation, known fastKnowledge) string {
	options := l.facts.after("option")
	refused := slices.IndexFunc(options, func(option string) bool { return among(option, known.RefusedOptions) })
	_, inside := o.relative(l.folder() + "/x")
	switch tests := "the tests in " + l.unit; {
	case !l.facts.has("loaded"):
		return tests + " are not JUnit's, or have no JVM of their own"
	case len(l.tests) == 0:
		return tests + " report no method names"
	case slices.Contains(o.ledger.after("forks-anew"), l.step):
		return tests + " get a new JVM for each class"
	case refused >= 0:
		name, _, _ := strings.Cut(options[refused], "=")
		return tests + " run with " + name
	case !inside:
		return tests + " run in a folder outside the repo"
	case len(strings.Join(l.classPath, ":")) > longestWord:
		return tests + " have too long a class path"
	}
	return ""
}

// command starts a worker in c as the build tool started its JVM. The worker's
// own classes are in added, and it reads the rest of its setup from a file.
func (l *launch) command(o *observation, known fastKnowledge, c *workspace.Copy, s shim, added string, setup records) (process.Spec, error) {
	options := slices.DeleteFunc(l.facts.after("option"), func(option string) bool {
		return among(option, known.IdleOptions) || strings.HasPrefix(option, "-javaagent:"+s.spy())
	})
	if !slices.ContainsFunc(options, func(option string) bool { return among(option, known.Collectors) }) {
		options = append(options, known.Collector)
	}
	if l.facts.has("assertions") {
		options = slices.Insert(options, 0, "-ea")
	}
	setup = slices.Concat(setup, records{{"root", c.Root}, {"unit", l.unit}, {"framework", l.framework()}})
	setup.addEach("test", l.tests)
	setup.addEach("harmless", patterns(known.Harmless))
	setup.addEach("parameters", o.moved(c, o.ledger.after("parameters", l.step)...))
	for _, property := range l.facts.of("property", 2) {
		setup.add(o.moved(c, "property", property[0], property[1])...)
	}
	var env []string
	for _, variable := range l.facts.of("variable", 2) {
		if !slices.Contains(known.OptionVariables, variable[0]) {
			env = append(env, variable[0]+"="+variable[1])
		}
	}
	file := filepath.Join(c.Scratch, "setup")
	argv := slices.Concat(
		[]string{filepath.Join(l.property("java.home"), "bin", "java")}, known.WorkerOptions, o.moved(c, options...),
		[]string{"-javaagent:" + s.worker(), "-Dassay.setup=" + file},
		[]string{"-cp", strings.Join(append(o.moved(c, l.classPath...), added), ":"), "assay.Worker"},
	)
	folder, _ := filepath.Rel(o.root, l.folder())
	err := errors.Join(os.MkdirAll(c.Scratch, 0o700), os.WriteFile(file, setup.bytes(), 0o600))
	return process.Spec{Argv: argv, Dir: folder, Env: o.moved(c, env...)}, err
}
