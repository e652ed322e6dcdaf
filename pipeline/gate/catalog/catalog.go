// Package catalog loads rules/gate: the gate's steps, and the classes of what they find.
package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/rules"
)

// A Catalog is the shipped rules of the gate. Nothing may change it.
type Catalog struct {
	Automation string             `yaml:"automation"`
	Rewrites   Pattern            `yaml:"rewrites"`
	Leavings   Pattern            `yaml:"leavings"`
	Python     Python             `yaml:"python"`
	Timestamp  Pattern            `yaml:"timestamp"`
	Preamble   Pattern            `yaml:"preamble"`
	Valued     Pattern            `yaml:"valued"`
	FileTypes  map[string]Pattern `yaml:"file_types"`
	Families   map[string]Family  `yaml:"families"`
	Linters    []Linter           `yaml:"linters"`
	Runners    []Runner           `yaml:"runners"`
	Classes    []Class            `yaml:"classes"`
	Health     []Health           `yaml:"health"`
}

// Load parses the rules, once.
var Load = sync.OnceValues(func() (*Catalog, error) {
	c := &Catalog{}
	return c, cmp.Or(Decode("steps.yaml", c), Decode("runners.yaml", c), Decode("classes.yaml", c), Decode("health.yaml", c))
})

// Decode reads one file of rules/gate.
func Decode(name string, into any) error {
	data, err := rules.Files.ReadFile("gate/" + name)
	return cmp.Or(err, yamlfile.Decode("rules/gate/"+name, data, into))
}

// A Family holds what all steps of one toolchain share.
type Family struct {
	Env          []string `yaml:"env"`
	CopyEnv      []string `yaml:"copy_env"` // only in a private copy; {keep} is its folder for build caches
	Launcher     string   `yaml:"launcher"` // how a person starts a tool that the project installs
	ForeignSetup Pattern  `yaml:"foreign_setup"`
	Setup        []Choice `yaml:"setup"`   // for when the Plan has no usable one
	Install      []Choice `yaml:"install"` // adds {packages} to the environment
	Probes       []Probe  `yaml:"probes"`
}

// Python holds the conventions by which the gate tells a Python project's faults from its environment's.
type Python struct {
	Made            string             `yaml:"made,required"`
	Packages        string             `yaml:"packages,required"`
	NamedIn         string             `yaml:"named_in,required"`
	Manifests       string             `yaml:"manifests,required"`
	Required        Pattern            `yaml:"required"`
	Implied         []Implied          `yaml:"implied"`
	Fixtures        map[string]Pattern `yaml:"fixtures"`
	ProvidedBy      []string           `yaml:"provided_by"`
	Stubs           Pattern            `yaml:"stubs"`
	Settings        map[string]string  `yaml:"settings"`
	ForeignSettings []string           `yaml:"foreign_settings"`
}

// Implied are the groups of dependencies that a setup installs without naming them.
type Implied struct {
	Setup  Pattern `yaml:"setup,required"`
	Groups Pattern `yaml:"groups,required"`
}

// A Choice is shell text with a condition. The first that holds is taken.
type Choice struct {
	When compiler.Expr     `yaml:"when"`
	Run  compiler.Template `yaml:"run,required"`
}

// A Probe asks the environment, after a failure, whether it is to blame. It runs none of the tests.
type Probe struct {
	Run     string  `yaml:"run,required"`
	Says    Pattern `yaml:"says"`    // without it, any failure of the probe counts
	Passive bool    `yaml:"passive"` // it writes nothing, so doctor may run it
	Problem string  `yaml:"problem,required"`
	Setup   string  `yaml:"setup"`
}

// A Tool is what linters and test runners have in common.
type Tool struct {
	ID         string    `yaml:"id,required"`
	Package    string    `yaml:"package"`
	Groups     Pattern   `yaml:"groups"`      // the extras, groups and requirements files that list what it needs
	Drop       Pattern   `yaml:"drop"`        // words to take out of the repository's own arguments
	DropValued Pattern   `yaml:"drop_valued"` // options to take out with their values
	Rejects    Pattern   `yaml:"rejects"`     // how it refuses an argument, which a group captures
	One        string    `yaml:"one"`         // reproduces one failure
	Heading    Pattern   `yaml:"heading"`
	Failures   []Pattern `yaml:"failures"`
	Probes     []Probe   `yaml:"probes"`
}

// A Linter is a check that reads the code.
type Linter struct {
	Tool
	Class  string `yaml:"class,required"`
	Family string `yaml:"family,required"`

	When          compiler.Expr `yaml:"when,required"`
	Configured    compiler.Expr `yaml:"configured"`
	Invoked       Pattern       `yaml:"invoked"`
	OnlyIfInvoked bool          `yaml:"only_if_invoked"`
	Each          bool          `yaml:"each"` // a run in one directory does not cover the projects below it

	OwnTargets compiler.Expr `yaml:"own_targets"`
	Hooks      []string      `yaml:"hooks"`
	HookFiles  Pattern       `yaml:"hook_files"`
	HookArgs   string        `yaml:"hook_args"` // the published hook's, for one that gives none
	HookAdds   string        `yaml:"hook_adds"`
	Tox        bool          `yaml:"tox"`
	Script     *Pattern      `yaml:"script"`
	Targets    compiler.Expr `yaml:"targets"`
	Strict     struct {
		Invoked Pattern `yaml:"invoked"`
		Adds    string  `yaml:"adds"`
	} `yaml:"strict"`

	Run       string            `yaml:"run,required"`
	TakesVerb bool              `yaml:"takes_verb"` // its targets start with one
	After     string            `yaml:"after"`
	Borrowed  string            `yaml:"borrowed"` // for a program from outside the Python environment
	Setup     string            `yaml:"setup"`
	Fix       string            `yaml:"fix"`
	FixVerbs  map[string]string `yaml:"fix_verbs"` // for {verb} in Fix, where the targets' own cannot write
	FixID     string            `yaml:"fix_id"`
	FixesAll  bool              `yaml:"fixes_all"` // Fix takes no files

	Lists      bool    `yaml:"lists"` // it names the faulty files, and exits 0
	Ignore     Pattern `yaml:"ignore"`
	Unresolved Pattern `yaml:"unresolved"` // a failure's message, when an import was not found; its group is the module

	Examples []Example `yaml:"examples"`
}

// An Example is a tree where a linter runs a command, or stays quiet.
type Example struct {
	Files map[string]string `yaml:"files,required"`
	Cmd   string            `yaml:"cmd"`
	Quiet bool              `yaml:"quiet"`
}

// A Runner says how to get results from a test runner.
type Runner struct {
	Tool
	Step    string  `yaml:"step"`
	Command Pattern `yaml:"command"`

	Program  Pattern           `yaml:"program"`  // a word that ends the command's start
	Starts   string            `yaml:"starts"`   // what stands in for that start
	Launched bool              `yaml:"launched"` // it keeps its launcher, as in `bundle exec`
	Bins     string            `yaml:"bins"`     // the folder where the project installs it
	Observes string            `yaml:"observes"` // what stands in for the interpreter
	Adds     string            `yaml:"adds"`
	After    string            `yaml:"after"` // the word that Adds follow; by default the last
	Targets  string            `yaml:"targets"`
	Verbs    Pattern           `yaml:"verbs"`  // words, anywhere, that say what to do
	Valued   Pattern           `yaml:"valued"` // options whose value may look like a test's path
	Files    map[string]string `yaml:"files"`  // written to {scratch}

	// Offline keeps it from fetching. If it then Says so, the Probes tell whether the setup has been run.
	Offline struct {
		Adds   string  `yaml:"adds"`
		Says   Pattern `yaml:"says"`
		Probes []Probe `yaml:"probes"`
	} `yaml:"offline"`
	// Refusal is how it exits on an option that it does not know, and the packages that add options.
	Refusal struct {
		Code    int     `yaml:"code"`
		Plugins Pattern `yaml:"plugins"`
	} `yaml:"refusal"`

	// Module is the part of a failure's path that is Above its sources. If that folder holds this File, One gains Adds.
	Module struct {
		Above string `yaml:"above"`
		File  string `yaml:"file"`
		Adds  string `yaml:"adds"`
	} `yaml:"module"`

	Report Report    `yaml:"report"`
	Passed Pattern   `yaml:"passed"`
	None   Pattern   `yaml:"none"`
	Errors []Pattern `yaml:"errors"` // the compiler's
}

// A Report is where a runner leaves its results: a glob, or standard output.
type Report struct {
	Format   string `yaml:"format"`
	Path     string `yaml:"path"`
	NoTests  int    `yaml:"no_tests"` // the runner's exit code when it finds no test, if not 0
	Optional bool   `yaml:"optional"` // there is no report when there is no test
}

// A Class is a kind of failure.
type Class struct {
	ID     string  `yaml:"id,required"`
	File   Pattern `yaml:"file"`
	Log    Pattern `yaml:"log"`
	Advice string  `yaml:"advice,required"`
}

// The classes that Go gives by itself.
const (
	Build       = "build"
	Dependency  = "dependency"
	Test        = "test"
	Timeout     = "timeout"
	Lint        = "lint"
	Format      = "formatter_only"
	Unknown     = "unknown"
	Setup       = "setup"
	Environment = "environment"
)

// Rank is a class's place in the order of urgency.
func (c *Catalog) Rank(class string) int {
	return slices.IndexFunc(c.Classes, func(known Class) bool { return known.ID == class })
}

// A Health check is a condition on a repository's files.
type Health struct {
	ID        string        `yaml:"id,required"`
	Severity  string        `yaml:"severity,required"`
	GraveWhen compiler.Expr `yaml:"grave_when"`
	In        string        `yaml:"in"`
	Release   bool          `yaml:"release"`
	Fails     compiler.Expr `yaml:"fails,required"`
	Problem   string        `yaml:"problem,required"`
	Remedy    string        `yaml:"remedy,required"`
}

// A Pattern is a regular expression in which ^ and $ match at each line. The empty one matches nothing.
type Pattern string

var compiled sync.Map

// Regexp compiles the pattern when it is first needed. A test has compiled every shipped one.
func (p Pattern) Regexp() *regexp.Regexp {
	if known, ok := compiled.Load(p); ok {
		return known.(*regexp.Regexp)
	}
	made := regexp.MustCompile("(?m)" + cmp.Or(string(p), `[^\s\S]`))
	compiled.Store(p, made)
	return made
}

// Matches reports whether text holds a match.
func (p Pattern) Matches(text string) bool { return p != "" && p.Regexp().MatchString(text) }
