package step

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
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
