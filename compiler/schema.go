package compiler

import "github.com/assay-gate/assay/evidence/yamlfile"

// An Expr is CEL text, with its place in a rule file.
type Expr = yamlfile.String

// A Template is shell text in which {name} stands for the quoted words of a definition.
type Template = yamlfile.String

// A Regex is in RE2's syntax.
type Regex = yamlfile.String

// A RuleFile is one layer of rules. The `doc` tags feed the JSON Schema and the reference.
type RuleFile struct {
	At         yamlfile.Position
	MaxDepth   *yamlfile.String  `yaml:"max_depth" doc:"How many levels below the root can hold a scope, from 0 to 4."`
	IgnoreDirs []string          `yaml:"ignore_dirs" doc:"Names or globs of directories that hold no project, in any case. Adds to the shipped names."`
	Disable    []yamlfile.String `yaml:"disable" doc:"Ids of detectors to turn off."`
	Define     map[string]Expr   `yaml:"define" doc:"Named CEL values, for conditions and for {name} in commands."`
	Detectors  []*Detector       `yaml:"detectors" doc:"A new id goes before the shipped ones. A shipped id is replaced in place."`

	Families  map[string]Family    `yaml:"families" doc:"What the toolchains of one language share."`
	TaskFiles map[string]*TaskFile `yaml:"task_files" doc:"Where each task runner keeps its tasks."`
	Tools     []*Tool              `yaml:"tools" doc:"What programs do. A name that is already known is replaced."`
	Traits    map[string]Regex     `yaml:"traits" doc:"Traits for any program whose line matches."`
	CI        *CI                  `yaml:"ci" doc:"How CI files are read. Replaces the shipped section."`

	Leftovers []Leftover `yaml:"leftovers" doc:"Files that a setup may leave behind without failing --verify."`

	Objections  []Objection  `yaml:"objections" doc:"Reasons never to choose a candidate."`
	Preferences []Preference `yaml:"preferences" doc:"How candidates are ranked: the first preference that tells two apart decides."`
	Amendments  []Amendment  `yaml:"amendments" doc:"Changes that make a candidate usable."`
}

// The tiers of evidence.
const (
	TierRunner    = "runner"
	TierToolchain = "toolchain"
	TierCI        = "ci"
	TierContainer = "container"
)

// A Detector proposes commands for the directories that hold one of its files.
type Detector struct {
	ID     yamlfile.String   `yaml:"id,required" doc:"Lower-case letters, digits, - and _."`
	Tier   yamlfile.String   `yaml:"tier,required" doc:"runner for the repository's own tasks, or toolchain for a default." enum:"runner,toolchain"`
	Family string            `yaml:"family" doc:"Toolchains of one family are alternatives. Those of different families all run."`
	Files  []yamlfile.String `yaml:"files,required" doc:"Globs from the directory. One must match."`
	When   Expr              `yaml:"when" doc:"A further CEL condition."`
	Reader yamlfile.String   `yaml:"reader" doc:"The entry of task_files in which steps look for their tasks."`

	Setup []Step `yaml:"setup" doc:"Ways to install dependencies. The first that holds and draws no objection is proposed."`
	Build []Step `yaml:"build" doc:"What the tests need after the install. Every step that holds is added to the setup."`
	Test  []Step `yaml:"test" doc:"Ways to run the tests. The first that holds and draws no objection is proposed."`

	Lockfile  []string `yaml:"lockfile" doc:"Files that pin the install. A workspace member with one installs on its own."`
	Workspace Expr     `yaml:"workspace" doc:"CEL for the globs of the members that this directory installs and tests. A leading ! excludes."`
	Wrap      Template `yaml:"wrap" doc:"How to run {command} when it calls the family's tools bare."`
	Venv      string   `yaml:"venv" doc:"The virtualenv that the setup makes. Commands that call Python bare run inside it."`
	Stop      *Stop    `yaml:"stop" doc:"Propose no test here, unless a task runner or another detector of the family has one."`

	Examples []Example `yaml:"examples" doc:"Small trees where the detector fires, and where it stays quiet."`
}

// A Step is one command that a Detector may propose.
type Step struct {
	When   Expr            `yaml:"when" doc:"A CEL condition."`
	Run    Template        `yaml:"run,required" doc:"Shell text. {task} is the task found, and {name} is a definition's words, quoted. Empty means that nothing is needed."`
	Tasks  []string        `yaml:"tasks" doc:"Task names to try, in order. The step holds for each that exists."`
	Reader yamlfile.String `yaml:"reader" doc:"Replaces the detector's reader for this step."`
	Doubt  string          `yaml:"doubt" doc:"Why this command may be wrong. It then ranks below what CI runs."`
}

// A Stop is a Detector's reason to propose nothing.
type Stop struct {
	Reason string `yaml:"reason,required" doc:"A short id for programs."`
	Advice string `yaml:"advice,required" doc:"What a person should do."`
}

// An Example is a tree, and what the probe must make of its root.
type Example struct {
	At    yamlfile.Position
	Files map[string]string `yaml:"files,required" doc:"Paths and their text. A file that starts with #! is executable."`
	Test  *string           `yaml:"test" doc:"The test command that must be proposed."`
	Setup *string           `yaml:"setup" doc:"The setup command that must be proposed."`
	Stop  string            `yaml:"stop" doc:"The reason that the probe must stop for."`
	Quiet bool              `yaml:"quiet" doc:"The detector must give neither the test command nor a stop."`
}

// A Family is what the toolchains of one language share.
type Family struct {
	Untested    Expr     `yaml:"untested" doc:"CEL that holds where the directory has the family's code and no test."`
	Border      string   `yaml:"border" doc:"A file that starts a module which the runner above it does not enter."`
	RelativeEnv []string `yaml:"relative_env" doc:"Variables that still work when a path in them is made relative."`
	Direct      []Step   `yaml:"direct" doc:"What an installed environment can run, when no command can be followed to a runner."`
}

// A Leftover is something that an install writes and that a repository should commit or ignore.
type Leftover struct {
	Name   string `yaml:"name" doc:"The file or folder's name."`
	Holds  string `yaml:"holds" doc:"Instead of a name: a file that such a folder holds."`
	Advice string `yaml:"advice,required" doc:"What a person should do about it."`
}

// An Objection keeps a candidate from being chosen.
type Objection struct {
	When Expr   `yaml:"when,required" doc:"CEL over candidate."`
	Why  string `yaml:"why,required" doc:"The reason, as it is shown."`
}

// A Preference ranks the candidates for which it holds above the others.
type Preference struct {
	Prefer Expr   `yaml:"prefer,required" doc:"CEL over candidate."`
	Why    string `yaml:"why,required" doc:"Shown for a candidate that loses here."`
}

// An Amendment rewrites a candidate's command.
type Amendment struct {
	When Expr     `yaml:"when,required" doc:"CEL over candidate."`
	Run  Template `yaml:"run,required" doc:"Shell text that holds {command}."`
}

// CI says where CI systems and dev containers keep their commands, and which lines count.
type CI struct {
	Files       []string   `yaml:"files" doc:"Globs of YAML files."`
	Embedded    []Embedded `yaml:"embedded" doc:"Files of other formats, with shell text in them."`
	Containers  []string   `yaml:"containers" doc:"Globs of dev container files."`
	CreateKeys  []string   `yaml:"create_keys" doc:"A dev container's keys for its create commands."`
	CommandKeys []string   `yaml:"command_keys" doc:"Keys that hold shell text."`
	SetupKeys   []string   `yaml:"setup_keys" doc:"Keys that hold shell text which only prepares."`
	SkippedKeys []string   `yaml:"skipped_keys" doc:"Keys that hold no commands."`
	DirKeys     []string   `yaml:"dir_keys" doc:"Dotted keys that give the working directory."`
	JobKeys     []string   `yaml:"job_keys" doc:"Keys whose presence makes a mapping one job."`
	Expression  Regex      `yaml:"expression" doc:"Matches what the CI system replaces before a shell sees the text."`
	ForTests    Regex      `yaml:"for_tests" doc:"Matches the path of a file that is named for tests."`
	ReadLast    Regex      `yaml:"read_last" doc:"Matches the name of a file that is read after the others."`
	Lines       []LineRule `yaml:"lines" doc:"The first rule that holds decides. A line that none takes is dropped."`
}

// Embedded finds shell text in a file that is code.
type Embedded struct {
	Files []string `yaml:"files,required" doc:"Globs."`
	Match Regex    `yaml:"match,required" doc:"Its first group that matches is the shell text."`
}

// A LineRule sorts a line of CI.
type LineRule struct {
	When Expr            `yaml:"when,required" doc:"CEL over line."`
	Is   yamlfile.String `yaml:"is,required" doc:"What the line is." enum:"test,setup,script,dropped"`
	Why  string          `yaml:"why" doc:"If given, the line is listed with this reason, and never chosen."`
}
