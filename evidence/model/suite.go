package model

// A Command is one program run, with no shell around it.
type Command struct {
	Dir  string   `json:"dir"` // from the repo's root; "." is the root
	Argv []string `json:"argv"`
	Env  []string `json:"env,omitempty"` // NAME=value, set by the wrappers that lead to it
}

// A Suite is one run of a test runner, found by following a scope's test
// command through task runners, package scripts and wrappers.
type Suite struct {
	// Command starts at the runner's own program, as in "go test -race ./...",
	// "pytest -q", "python -m unittest" or "vitest run". Where Runner is empty,
	// it is the scope's command as declared.
	Command

	// Runner names the adapter that can drive Command, or is empty if the
	// command could not be followed to a known runner.
	Runner string `json:"runner"`
	// Written is the runner's line before its globs were matched against the
	// commit. Compare it between commits: a new test file changes only Argv.
	Written string `json:"written"`
	// Launcher holds the words that were peeled off to pick an environment,
	// such as "uv run" or "pnpm exec".
	Launcher []string `json:"launcher,omitempty"`
	// Build holds the steps that the wrappers run first and that the tests may
	// need: compiling and generating. Installs and linters are left out.
	Build []Command `json:"build,omitempty"`
	// Linters holds those that the scope's command runs beside the tests.
	Linters []Command `json:"linters,omitempty"`
	// Meter holds the words of a coverage tool that was peeled off, and may enforce a minimum.
	Meter []string `json:"meter,omitempty"`

	Family   string   `json:"family"`   // the toolchain family: go, python, js...
	Scope    string   `json:"scope"`    // the directory whose test command leads here
	Paths    []string `json:"paths"`    // the scope's path patterns
	Declared string   `json:"declared"` // the scope's test command, as a person runs it
	Setup    string   `json:"setup"`    // what installs its dependencies, run from the root
	Source   string   `json:"source"`   // "flags", "tests.yaml", "repos.yaml" or "probe"
	// Report says where a runner without an adapter leaves its results.
	Report *SuiteReport `json:"report,omitempty"`
}

// A SuiteReport is a results file that a test command writes.
type SuiteReport struct {
	Format string `json:"format"` // "junit" or "tap"
	Path   string `json:"path"`   // a glob from the suite's directory; empty for standard output
}
