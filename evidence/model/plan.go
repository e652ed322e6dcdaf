package model

// Where a Plan's suites come from. The first source that declares any wins.
const (
	SourceFlags = "flags"
	SourceTests = "tests.yaml"
	SourceRepos = "repos.yaml"
	SourceProbe = "probe"
)

// A Plan says how a repository is set up and tested, and how that is known.
type Plan struct {
	Schema string `json:"schema"`
	Commit string `json:"commit"` // empty if the working copy was read
	Ref    string `json:"ref"`
	Source string `json:"source"`

	SetupCommand *string `json:"setup_command"` // shell text; nil is undeclared, and "" is none needed
	TestCommand  *string `json:"test_command"`  // the root's; nil is undeclared, and "" is no tests
	TestScopes   []Scope `json:"test_scopes"`

	Dirs     []Directory `json:"dirs"`
	Stop     *Stop       `json:"stop"`
	Skipped  []Skip      `json:"skipped"`
	Missing  []Missing   `json:"missing_programs"`
	Warnings []string    `json:"warnings"`

	// Suites are what an installed environment can run. A Stop does not limit them.
	Suites   []Suite  `json:"suites"`
	Settings Settings `json:"settings,omitzero"`

	Explanation []RuleOutcome `json:"explanation,omitempty"`
}

// Settings adjust how tests are run and what is checked.
type Settings struct {
	Exclude        []string          `json:"exclude,omitempty"`         // globs of files that are not mutated
	AridCalls      []string          `json:"arid_calls,omitempty"`      // calls that are not mutated
	Prepare        [][]string        `json:"prepare,omitempty"`         // commands to run in a private copy, from its root
	Env            map[string]string `json:"env,omitempty"`             // literal values
	EnvPassthrough []string          `json:"env_passthrough,omitempty"` // names inherited past the allowlist
	LocalFiles     []string          `json:"local_files,omitempty"`     // ignored files that a private copy needs
	Gate           GateSettings      `json:"gate,omitzero"`
}

// A Scope is a test command and the paths whose changes call for it.
type Scope struct {
	Paths   []string `json:"paths"`
	Command string   `json:"command"` // run from the root, with no shell

	TargetedCommand  string `json:"targeted_command,omitempty"`
	ConcurrencyGroup string `json:"concurrency_group,omitempty"`
	Area             string `json:"area,omitempty"`
	AreaSetup        string `json:"area_setup,omitempty"` // runs once, before the area's first scope
}

// A Directory holds what the probe found in one place. Its commands are as run inside Dir.
type Directory struct {
	Dir          string   `json:"dir"`
	Test         *Choice  `json:"test"`
	Setup        *Choice  `json:"setup"`
	Alternatives []Choice `json:"alternatives"`
}

// A Choice is a command with its evidence.
type Choice struct {
	Command string `json:"command"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
	Kind    string `json:"kind"` // "test", "setup" or "script"
	InCI    bool   `json:"ci_runs_it,omitempty"`
	WhyNot  string `json:"why_not,omitempty"`
	// Usable marks an alternative that only ranked lower, so a person may pick it.
	Usable bool `json:"usable,omitempty"`
}

// The reasons for a Stop that do not come from a detector.
const (
	StopNoTests          = "no-tests"
	StopRootWithoutTests = "root-project-without-tests"
)

// A Stop is why the probe proposes no test command.
type Stop struct {
	Reason string `json:"reason"`
	Dir    string `json:"dir"`
	Advice string `json:"advice"`
}

// A Skip is a file that is there but was not examined.
type Skip struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Missing is a program that a proposed command needs and PATH lacks.
type Missing struct {
	Program string `json:"program"`
	Dir     string `json:"dir"`
}

// What can become of a rule.
const (
	OutcomeWon   = "won"
	OutcomeLost  = "lost"
	OutcomeQuiet = "quiet"
)

// A RuleOutcome is what became of one rule in one directory.
type RuleOutcome struct {
	Dir     string `json:"dir"`
	Rule    string `json:"rule"`
	Outcome string `json:"outcome"`
	Kind    string `json:"kind,omitempty"` // "test", "setup", "script" or "stop"
	Command string `json:"command,omitempty"`
	Why     string `json:"why"`
}
