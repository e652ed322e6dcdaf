package compiler

import "github.com/assay-gate/assay/evidence/yamlfile"

// A Tool says what a program does with its arguments.
type Tool struct {
	At        yamlfile.Position
	Names     []string `yaml:"names,required" doc:"The program's file names, the usual one first. A version at the end is ignored."`
	Family    string   `yaml:"family" doc:"The toolchain family that it belongs to."`
	Project   bool     `yaml:"project" doc:"It comes from the project's environment, so a call without a launcher is bare."`
	Committed bool     `yaml:"committed" doc:"Repositories commit it as a script, which is not worth reading."`

	Valued  []string `yaml:"valued" doc:"Options that take the next word."`
	Words   []string `yaml:"words" doc:"Options that act as verbs."`
	Dir     []string `yaml:"dir" doc:"Options that name the directory to work in."`
	File    []string `yaml:"file" doc:"Options that name the task file."`
	Targets []string `yaml:"targets" doc:"Options that name tasks."`
	Every   []string `yaml:"every" doc:"Options that run a task in every workspace member."`
	Filter  []string `yaml:"filter" doc:"Options that pick workspace members."`

	Anywhere bool `yaml:"anywhere" doc:"Its own options may also come after a task's name."`

	Uses []Use `yaml:"uses" doc:"Ways to call it. The first that matches decides, and the tool's own role is the last."`
	Use
}

func (t *Tool) allUses() []Use { return append([]Use{t.Use}, t.Uses...) }

// A Use is one way to call a Tool.
type Use struct {
	Verbs  []string         `yaml:"verbs" doc:"The first words after the options. One must match."`
	Args   Regex            `yaml:"args" doc:"Must match the arguments, joined by spaces."`
	Role   yamlfile.String  `yaml:"role" doc:"What the call does." enum:"test,build,install,lint,system,quiet,unknown,task,shell,launch"`
	Runner string           `yaml:"runner" doc:"The adapter that can drive it."`
	Traits map[string]Regex `yaml:"traits" doc:"Traits that it has when its arguments match."`

	Reader yamlfile.String `yaml:"reader" doc:"The entry of task_files to look in. With a role other than task, that role applies when there is no such task."`
	Task   string          `yaml:"task" doc:"For a task: its name, when the arguments give none."`
	Takes  yamlfile.String `yaml:"takes" doc:"For a task: what the words after the verb are. By default, one task and its arguments." enum:"arguments,tasks,member"`
	Fans   bool            `yaml:"fans" doc:"For a task: it runs in every workspace member."`

	Becomes    []string `yaml:"becomes" doc:"For a launch: words to put before the rest of the line."`
	Skip       int      `yaml:"skip" doc:"For a launch: how many operands come before the program."`
	Selects    bool     `yaml:"selects" doc:"For a launch: it picks the project's environment."`
	Keeps      bool     `yaml:"keeps" doc:"For a launch: its own words stay part of the command, as in python -m."`
	OptionsEnv string   `yaml:"options_env" doc:"For a launch: the variable that can carry its options."`
}

// The values of Use.Takes.
const (
	TakesTasks  = "tasks"
	TakesMember = "member"
)

// A TaskFile says where a task runner keeps its tasks, and how it runs them.
type TaskFile struct {
	Sources     []TaskSource      `yaml:"sources" doc:"The first that exists and has tasks is read."`
	Executables bool              `yaml:"executables" doc:"Each executable file is a task, named by its path."`
	Call        []string          `yaml:"call" doc:"The words that run one task by name."`
	Before      string            `yaml:"before" doc:"The prefix of a task that runs before its namesake."`
	After       string            `yaml:"after" doc:"The prefix of a task that runs after its namesake."`
	ByName      bool              `yaml:"by_name" doc:"A line that starts with another task's name, or with @ and the name, calls it."`
	Appends     bool              `yaml:"appends" doc:"Arguments go on the end of the task's last line."`
	Provides    bool              `yaml:"provides" doc:"Tasks run with the project's own tools on PATH."`
	Placeholder Regex             `yaml:"placeholder" doc:"Matches a reference in a task. Group 1 is a variable, and group 2 its default."`
	Arguments   []string          `yaml:"arguments" doc:"Variables that stand for the caller's arguments."`
	Values      map[string]string `yaml:"values" doc:"Variables that the runner defines."`
	Keys        TaskKeys          `yaml:"keys" doc:"The keys of a task that is a table."`
	Members     Expr              `yaml:"members" doc:"CEL for the globs of a workspace's members."`
	Graph       *Graph            `yaml:"graph" doc:"Where the runner is told what a member's task depends on."`
}

// A Graph is an orchestrator's settings, in which a task's dependsOn lists what runs before it.
type Graph struct {
	Files     []string `yaml:"files,required" doc:"Names of its JSON settings, in the workspace's root or in a member."`
	Tables    []string `yaml:"tables,required" doc:"Keys that hold the table of tasks."`
	Separator string   `yaml:"separator,required" doc:"What joins a member's name to its task's."`
	RootName  string   `yaml:"root_name" doc:"The member's name that stands for the workspace's root."`
	Links     []string `yaml:"links" doc:"Keys of a member's manifests that name the members it depends on."`
	Projects  string   `yaml:"projects" doc:"A JSON file that makes any directory a member, and whose targets come before its scripts."`
	Infers    Expr     `yaml:"infers" doc:"CEL, in the root, that holds if a member may have tests which no file declares."`
}

// A TaskSource is a file, or a part of one, that holds tasks.
type TaskSource struct {
	Files    []string         `yaml:"files,required" doc:"Names from the directory."`
	Format   yamlfile.String  `yaml:"format,required" doc:"How to parse it." enum:"make,just,json,toml,yaml,ini,text"`
	At       []string         `yaml:"at" doc:"For data: the keys that lead to the table of tasks."`
	Declares map[string]Regex `yaml:"declares" doc:"For text: a task's name, which may use $1, and what declares it."`
}

// TaskKeys name the parts of a task in a data file.
type TaskKeys struct {
	Commands  []string `yaml:"commands" doc:"Keys that hold shell text."`
	Words     []string `yaml:"words" doc:"Keys that hold shell text, or one command as a list of its words."`
	Calls     []string `yaml:"calls" doc:"Keys that name a task to run in place."`
	Needs     []string `yaml:"needs" doc:"Keys that name the tasks to run first."`
	Dir       string   `yaml:"dir" doc:"The key for its directory."`
	Env       string   `yaml:"env" doc:"The key for its environment."`
	Variables string   `yaml:"variables" doc:"The key for its variables."`
}
