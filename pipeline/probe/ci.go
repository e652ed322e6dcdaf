package probe

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/probe/follow"
)

// readCI reads the test workflows first, and then the others.
func (s *survey) readCI() {
	s.ci = ciEvidence{lines: map[string][]*ciLine{}, programs: map[string][]ciProgram{}}
	rules := s.rules.CI
	for _, file := range s.ciFiles(rules.Files) {
		if r := s.ciReader(file, compiler.TierCI); r.afford(0) {
			r.walk(s.files.Fact(file, extract.YAML).Data, ".", r.whole)
		}
	}
	for _, embedded := range rules.Embedded {
		for _, file := range s.ciFiles(embedded.Files) {
			s.ciReader(file, compiler.TierCI).embedded(s.files.Fact(file, extract.Text).Text, s.rules.Regexp(embedded.Match))
		}
	}
	for _, file := range s.ciFiles(rules.Containers) {
		r := s.ciReader(file, compiler.TierContainer)
		for _, key := range rules.CreateKeys {
			r.createCommand(s.files.Fact(file, extract.JSON).Data.Get(key))
		}
	}
	s.follower.Renew()
}

func (s *survey) ciFiles(globs []string) (files []string) {
	for _, glob := range globs {
		for entry := range s.files.Glob(".", glob) {
			files = append(files, entry.Path)
		}
	}
	var first, then, last []string
	for _, file := range files {
		switch {
		case s.rules.Regexp(s.rules.CI.ReadLast).MatchString(path.Base(file)):
			last = append(last, file)
		case s.rules.Regexp(s.rules.CI.ForTests).MatchString(file):
			first = append(first, file)
		default:
			then = append(then, file)
		}
	}
	return slices.Concat(first, then, last)
}

type ciReader struct {
	*survey
	file, tier string
	whole      *ciJob
}

func (s *survey) ciReader(file, tier string) ciReader {
	whole := &ciJob{runsTests: s.rules.Regexp(s.rules.CI.ForTests).MatchString(file)}
	return ciReader{s, file, tier, &ciJob{file: whole}}
}

// walk is one reading for every CI system: they differ in their keys, and little else.
func (r ciReader) walk(node *model.Value, dir string, job *ciJob) {
	if node == nil {
		return
	}
	if node.Kind == model.KindList {
		for _, item := range node.Items {
			r.walk(item, dir, job)
		}
	}
	rules := r.rules.CI
	if slices.ContainsFunc(rules.JobKeys, func(key string) bool { return node.Get(key) != nil }) {
		job = &ciJob{file: job.file}
	}
	for _, key := range rules.DirKeys {
		if given := node.Get(strings.Split(key, ".")...).String(); given != "" {
			dir = workingDirectory(given)
		}
	}
	for key, value := range node.Pairs() {
		onlyPrepares := slices.Contains(rules.SetupKeys, key)
		if slices.Contains(rules.SkippedKeys, key) {
			continue
		}
		if onlyPrepares || slices.Contains(rules.CommandKeys, key) {
			r.commands(value, dir, job, onlyPrepares)
		}
		r.walk(value, dir, job)
	}
}

// workingDirectory takes a path below the home folder to start at the checkout, as CircleCI's do.
func workingDirectory(given string) string {
	if below, fromHome := strings.CutPrefix(given, "~/"); fromHome {
		_, given, _ = strings.Cut(below, "/")
	}
	if strings.Contains(given, "$") {
		return shell.Unknown
	}
	return shell.Resolve(".", given)
}

// commands reads a list of lines, which share one shell.
func (r ciReader) commands(value *model.Value, dir string, job *ciJob, onlyPrepares bool) {
	for _, item := range value.List() {
		switch item.Kind {
		case model.KindList:
			r.commands(item, dir, job, onlyPrepares)
		case model.KindText:
			dir = r.script(item.Text, item.Line, dir, job, onlyPrepares)
		}
	}
}

func (r ciReader) embedded(text string, match *regexp.Regexp) {
	const mostSteps = 1_000
	for _, span := range match.FindAllStringSubmatchIndex(text, mostSteps) {
		for group := range slices.Chunk(span[2:], 2) {
			if group[0] >= 0 {
				r.script(text[group[0]:group[1]], 1+strings.Count(text[:group[0]], "\n"), ".", r.whole, false)
				break
			}
		}
	}
}

// createCommand reads text, a command as its words, or a map of either.
func (r ciReader) createCommand(value *model.Value) {
	for _, named := range value.Pairs() {
		r.createCommand(named)
	}
	if value == nil || value.Kind == model.KindMap {
		return
	}
	r.script(follow.ShellText(value), value.Line, ".", r.whole, true)
}

// endMarker is appended to a script, to learn the directory that it ends in.
const endMarker = "\ue002"

// script records a script's lines, and returns the directory that it leaves the shell in.
func (r ciReader) script(text string, line int, dir string, job *ciJob, onlyPrepares bool) string {
	if !r.afford(len(text) / bytesForACommand) {
		return dir
	}
	if expression := r.rules.CI.Expression; expression.Value != "" {
		text = r.rules.Regexp(expression).ReplaceAllLiteralString(text, "$?") // a value that only the run knows
	}
	calls, _ := shell.Read(text+"\n"+endMarker, shell.Setting{Dir: dir, Exists: r.files.Exists}) // PowerShell gives no lines
	for _, call := range calls {
		if call.Argv[0] == endMarker || !r.afford(1) {
			return call.Dir
		}
		if command := joinContinued(call.Text); call.Dir != shell.Unknown && printable(command) && r.files.Err() == nil {
			r.record(&ciLine{Invocation: r.follower.Call(call), command: command, tier: r.tier, file: r.file, line: line + call.Line - 1, job: job}, call, onlyPrepares)
		}
	}
	return dir
}

func (r ciReader) afford(commands int) bool {
	if r.ci.spent += commands; r.ci.spent > maxCICommands {
		r.files.Skip(r.file, fmt.Sprintf("the probe reads %d commands of CI in all", maxCICommands))
	}
	return r.ci.spent <= maxCICommands
}

func joinContinued(text string) string {
	parts := strings.Split(text, "\\\n")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return strings.Join(parts, " ")
}

func (r ciReader) record(line *ciLine, call shell.Call, onlyPrepares bool) {
	if line.Dir != call.Dir { // the line moves by an option, as in npm --prefix web test
		line.command = shell.Join(slices.Concat(line.Launcher, line.Argv))
	}
	rules := r.rules.CI.Lines
	if i := slices.IndexFunc(rules, func(rule compiler.LineRule) bool { return r.evaluator(".").HoldsFor(rule.When, line.Invocation) }); i >= 0 {
		line.kind, line.objection = rules[i].Is.Value, rules[i].Why
	}
	switch {
	case line.kind == "dropped":
		line.kind = ""
	case onlyPrepares && line.kind == kindTest, r.tier == compiler.TierContainer && line.kind == "":
		line.kind = kindSetup
	}
	r.ci.lines[line.Dir] = append(r.ci.lines[line.Dir], line)
	if r.tier != compiler.TierCI {
		return
	}
	for _, program := range model.Leaves(line.Invocation) {
		if program.Role == model.RoleTest || line.kind == kindTest {
			line.job.runsTests, line.job.file.runsTests = true, true
		}
		if program.Role != model.RoleQuiet {
			r.ci.programs[program.Dir] = append(r.ci.programs[program.Dir], ciProgram{program, line})
		}
	}
}
