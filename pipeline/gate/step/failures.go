package step

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A mention is a failure as a log spells it.
type mention struct {
	name, code, message, file string
	line                      int
}

// mentions finds what the patterns match, each test once. One without a file takes the heading above it.
func mentions(patterns []catalog.Pattern, heading catalog.Pattern, log string) (all []mention) {
	headings := heading.Regexp().FindAllStringSubmatchIndex(log, -1)
	for _, pattern := range patterns {
		regex := pattern.Regexp()
		for _, match := range regex.FindAllStringSubmatchIndex(log, mostFailures) {
			group := func(name string) string { return string(regex.ExpandString(nil, "${"+name+"}", log, match)) }
			found := mention{name: group("name"), code: group("code"), message: group("message"), file: group("file")}
			found.line, _ = strconv.Atoi(group("line"))
			for _, above := range headings {
				if above[0] < match[0] {
					found.file = log[above[2]:above[3]]
				}
			}
			if !slices.ContainsFunc(all, func(m mention) bool { return m == found || m.name != "" && m.name == found.name }) {
				all = append(all, found)
			}
		}
	}
	return all
}

func (p *Project) describe(m mention, class string) string {
	parts := slices.DeleteFunc([]string{m.name, m.code, p.brief(m.message)}, func(part string) bool { return part == "" })
	if len(parts) == 0 && class == catalog.Format {
		return "it is not formatted"
	}
	return strings.Join(parts, ": ")
}

// FailuresIn returns those that any of the catalog's tools or classes would name in a log. A linter's have its id as their rule.
func (p *Project) FailuresIn(log string) (failures []model.Failure) {
	r := &run{Job: Job{Dir: ".", project: p}, Site: Site{Root: p.Root}}
	log = p.Catalog.Timestamp.Regexp().ReplaceAllString(process.Uncoloured(log), "")
	add := func(patterns []catalog.Pattern, class string) {
		for _, failure := range r.found(patterns, class, log) {
			failure.File = p.endOf(failure.File)
			_, own := p.Files.Entry(failure.File)
			same := func(other model.Failure) bool { return own && other.File == failure.File && other.Line == failure.Line }
			// A linter's patterns are loose, so they count only where they name one of the repository's files.
			if failure.Rule = r.linter.ID; (own || r.linter.ID == "") && !slices.ContainsFunc(failures, same) {
				failures = append(failures, failure)
			}
		}
	}
	for _, class := range p.Catalog.Classes {
		add([]catalog.Pattern{class.Log}, class.ID)
	}
	for _, runner := range p.Catalog.Runners {
		add(runner.Failures, catalog.Test)
	}
	for _, linter := range p.Catalog.Linters {
		r.tool, r.linter = linter.Tool, linter
		add(linter.Failures, linter.Class)
	}
	for _, runner := range p.Catalog.Runners {
		r.tool, r.linter = runner.Tool, catalog.Linter{}
		add(runner.Errors, catalog.Build)
	}
	return failures
}

// endOf finds the repository's file in a path from another machine.
func (p *Project) endOf(file string) string {
	for rest, more := file, path.IsAbs(file); more; _, rest, more = strings.Cut(rest, "/") {
		if _, own := p.Files.Entry(rest); own {
			return rest
		}
	}
	return file
}

// found returns the failures that patterns name in a log.
func (r *run) found(patterns []catalog.Pattern, class, log string) (failures []model.Failure) {
	for _, m := range mentions(patterns, r.tool.Heading, log) {
		failure := model.Failure{Class: class, Message: r.project.describe(m, class), Line: m.line}
		if m.file != "" {
			failure.File = r.resolve(m.file, "")
		} else if class == catalog.Test {
			failure.File, failure.Line = r.locate("", "", log)
		}
		if !r.linter.Ignore.Matches(failure.File) {
			failure.Command = r.reproduce(adapter.Test{Name: m.name}, failure.File)
			failures = append(failures, failure)
		}
	}
	return failures
}

var place = regexp.MustCompile(`((?:[\w@+%~/.-]|[^\x00-\x7f])+\.\w+)(?::(?:line )?|\(|", line )(\d+)`)

// locate finds the first of the repository's own places that an output names, and prefers those in the given file.
func (r *run) locate(file, unit, output string) (string, int) {
	first, firstLine := "", 0
	class := strings.Split(unit[strings.LastIndexByte(unit, '.')+1:], "$")[0]
	for _, match := range place.FindAllStringSubmatch(r.unrooted(output), mostFailures) {
		found := r.resolve(match[1], unit)
		line, _ := strconv.Atoi(match[2])
		if _, own := r.project.Files.Entry(found); !own {
			continue
		} else if found == file || file == "" && strings.HasPrefix(path.Base(found), class+".") {
			return found, line
		} else if first == "" {
			first, firstLine = found, line
		}
	}
	return cmp.Or(first, file), firstLine
}

// unrooted spells the paths in an output from the job's directory, as a person there would.
func (r *run) unrooted(output string) string {
	up, _ := filepath.Rel(r.Dir, ".")
	if up += "/"; up == "./" {
		up = ""
	}
	address := (&url.URL{Scheme: "file", Path: r.Root}).String()
	return strings.NewReplacer(address+"/", up, r.Root+"/", up).Replace(output)
}

// relative returns a path from the root, or an absolute one if it lies outside.
func (r *run) relative(file string) string {
	if !filepath.IsAbs(file) {
		return path.Join(r.Dir, file)
	}
	resolved, _ := filepath.EvalSymlinks(file) // one that is gone stays as it is
	for _, spelling := range []string{file, resolved} {
		if relative, inside := model.From(r.Root, spelling); inside {
			return relative
		}
	}
	return file
}

// resolve also finds a file that a tool names from elsewhere: Go and Java give only its last part.
func (r *run) resolve(file, unit string) string {
	best, bestScore := r.relative(file), -1
	if _, own := r.project.Files.Entry(best); own || filepath.IsAbs(file) {
		return best
	}
	parts := strings.FieldsFunc(unit, func(c rune) bool { return c == '.' || c == '/' })
	for entry := range r.project.Files.All() {
		if !strings.HasSuffix("/"+entry.Path, "/"+path.Clean(file)) {
			continue
		}
		// The folders that the test's package also names count for it, and the others against.
		score := 1000
		for folder := range strings.SplitSeq(path.Dir(entry.Path), "/") {
			if slices.Contains(parts, folder) {
				score += 10
			} else if folder != "." {
				score--
			}
		}
		if score > bestScore {
			best, bestScore = entry.Path, score
		}
	}
	return best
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

// brief is the first line of a message that says anything.
func (p *Project) brief(message string) string {
	const longest = 300
	message = p.Catalog.Preamble.Regexp().ReplaceAllString(process.Uncoloured(message), "")
	line, rest, _ := strings.Cut(strings.TrimSpace(message), "\n")
	if line = strings.TrimSpace(line); strings.HasSuffix(line, ":") && !strings.Contains(line, " ") { // an exception's name alone
		next, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
		line += " " + next
	}
	if len(line) > longest {
		return strings.ToValidUTF8(line[:longest], "") + "..."
	}
	return strings.TrimSpace(line)
}
