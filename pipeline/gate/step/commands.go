package step

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// Command is what the job runs last, as a person would write it.
func (j *Job) Command() string {
	command, tool := j.shown(slices.Concat(j.Suite.Meter, j.plain)), j.project.Rules.Tool(j.plain[0])
	if launcher := j.family().Launcher; launcher != "" && (j.Kind != catalog.Test || len(j.Suite.Meter) > 0 || tool != nil && tool.Project) {
		command = launcher + " " + command
	}
	return j.fromRoot(command)
}

// local spells a path from the root as the job's directory sees it.
func (j *Job) local(file string) string {
	if relative, err := filepath.Rel(j.Dir, file); err == nil {
		return asOperand(relative)
	}
	return file
}

// shown spells a command for a person in the job's directory, whose environment is not activated.
func (j *Job) shown(argv []string) string {
	argv = slices.Clone(argv)
	for i, word := range argv {
		if i == 0 && !strings.Contains(word, "/") {
			word = cmp.Or(j.ownProgram(word), word)
		}
		if inside, found := strings.CutPrefix(word, j.project.Root+"/"); found {
			word = j.local(inside)
		}
		argv[i] = word
	}
	return text(argv)
}

func (j *Job) fromRoot(command string) string {
	for _, pair := range slices.Backward(j.Suite.Env) {
		name, value, _ := strings.Cut(pair, "=")
		command = name + "=" + shell.Quote(value) + " " + command
	}
	return inDir(j.Dir, command)
}

var (
	placeholder = regexp.MustCompile(`\{\w+\}`)
	parameters  = regexp.MustCompile(`[(\[].*`)
)

// reproduce fills in the tool's command for one failure. Without all that it names, it gives the whole step's.
func (r *run) reproduce(test adapter.Test, file string) string {
	if len(r.plain) == 0 {
		return ""
	}
	if file != "" {
		file = r.local(file)
	}
	exactly := func(name string) string { return "^" + regexp.QuoteMeta(name) + "$" }
	levels := strings.Split(test.Name, "/")
	for i := range levels {
		levels[i] = exactly(levels[i])
	}
	module, _, _ := strings.Cut("./"+file, r.runner.Module.Above)
	values := map[string]string{"unit": test.Unit, "program": r.plain[0], "python": r.Python.Python, "verb": r.verb()}
	if file != "" {
		values["file"], values["folder"], values["module"] = file, path.Dir(file), module
		values["id"] = strings.TrimSuffix(file+"::"+test.Name, "::")
	}
	if test.Name != "" {
		values["name"], values["function"] = test.Name, parameters.ReplaceAllString(test.Name, "")
		values["pattern"], values["path_pattern"] = exactly(test.Name), strings.Join(levels, "/")
	}
	template := r.tool.One
	builds := func(dir string) bool { return r.project.Files.Exists(path.Join(r.Dir, dir, r.runner.Module.File)) }
	if r.runner.Module.File != "" && module != "." && file != "" && builds(".") && builds(module) {
		template += " " + r.runner.Module.Adds
	}
	var parts []string
	complete := template != ""
	for i, word := range strings.Fields(template) {
		filled := placeholder.ReplaceAllStringFunc(word, func(name string) string {
			value := values[strings.Trim(name, "{}")]
			complete = complete && (value != "" || name == "{command}" || name == "{options}" || name == "{build}")
			return value
		})
		switch {
		case word == "{build}":
			if last := len(r.Suite.Build) - 1; last >= 0 && r.Suite.Build[last].Dir == r.Dir {
				parts = append(parts, r.shown(r.Suite.Build[last].Argv), "&&")
			}
		case word == "{command}":
			parts = append(parts, r.shown(r.plain))
		case word == "{options}" && len(r.options()) > 0:
			parts = append(parts, shell.Join(r.options()))
		case word == "{options}":
		case i == 0 || word == "{python}":
			parts = append(parts, r.shown([]string{filled}))
		default:
			parts = append(parts, shell.Quote(filled))
		}
	}
	if !complete {
		return r.Command()
	}
	return r.fromRoot(strings.Join(parts, " "))
}

// inDir returns shell text that runs a command in dir, and then goes on from the root.
func inDir(dir, command string) string {
	if dir == "." {
		return command
	}
	return "(" + shell.In(dir, command) + ")"
}

// text spells a command for a shell, without the shell that it may already be wrapped in.
func text(argv []string) string {
	if len(argv) == 3 && argv[0] == "sh" && argv[1] == "-c" {
		return argv[2]
	}
	return shell.Join(argv)
}

// asOperand keeps a file's name from being read as an option.
func asOperand(file string) string {
	if strings.HasPrefix(file, "-") {
		return "./" + file
	}
	return file
}
