package follow

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
)

// arguments are a tool's words, sorted into options and operands.
type arguments struct {
	tool      *compiler.Tool
	words     []string
	text      string
	operands  []int // indexes into words
	options   []option
	verb      string
	verbWords int // how many operands the verb takes
}

type option struct {
	name, value string
	from, to    int // its words
}

func scan(tool *compiler.Tool, words []string) *arguments {
	a := &arguments{tool: tool, words: words, text: strings.Join(words, " ")}
	valued := slices.Concat(tool.Valued, tool.Dir, tool.File, tool.Targets, tool.Filter)
	for i, ended := 0, false; i < len(words); i++ {
		name, value, joined := strings.Cut(words[i], "=")
		switch {
		case words[i] == "--" && !ended:
			ended = true
		case ended || !strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "+") || slices.Contains(tool.Words, words[i]):
			a.operands = append(a.operands, i)
		case !joined && i+1 < len(words) && slices.Contains(valued, name):
			a.options = append(a.options, option{name, words[i+1], i, i + 2})
			i++
		default:
			a.options = append(a.options, option{name, value, i, i + 1})
		}
	}
	return a
}

// match returns the first use that fits, and notes its verb.
func (a *arguments) match(rules *compiler.Rules) compiler.Use {
	for _, use := range a.tool.Uses {
		i := slices.IndexFunc(use.Verbs, a.startsWith)
		if (i >= 0 || len(use.Verbs) == 0) && (use.Args.Value == "" || rules.Regexp(use.Args).MatchString(a.text)) {
			if i >= 0 {
				a.verb, a.verbWords = use.Verbs[i], strings.Count(use.Verbs[i], " ")+1
			}
			return use
		}
	}
	return a.tool.Use
}

func (a *arguments) startsWith(verb string) bool {
	for i, word := range strings.Fields(verb) {
		if i >= len(a.operands) || path.Base(a.words[a.operands[i]]) != word {
			return false
		}
	}
	return true
}

// operandIndex returns where the nth operand after the verb is, or the end.
func (a *arguments) operandIndex(n int) int {
	if n += a.verbWords; n < len(a.operands) {
		return a.operands[n]
	}
	return len(a.words)
}

// own returns the options with these names that are the tool's, and not those of what it runs.
func (a *arguments) own(names []string, use compiler.Use) (options []option) {
	end := len(a.words)
	passesOn := use.Role.Value == model.RoleLaunch || use.Reader.Value != "" && use.Takes.Value != compiler.TakesTasks && !a.tool.Anywhere
	if passesOn {
		end = a.operandIndex(use.Skip)
	}
	for _, option := range a.options {
		if option.from < end && slices.Contains(names, option.name) {
			options = append(options, option)
		}
	}
	return options
}

func (a *arguments) values(names []string, use compiler.Use) (values []string) {
	for _, option := range a.own(names, use) {
		values = append(values, option.value)
	}
	return values
}

// take removes the first of these options, and returns their values.
func (a *arguments) take(names []string, use compiler.Use) []string {
	values := a.values(names, use)
	if len(values) > 0 {
		first := a.own(names, use)[0]
		rest := scan(a.tool, slices.Concat(a.words[:first.from], a.words[first.to:]))
		a.words, a.operands, a.options = rest.words, rest.operands, rest.options
	}
	return values
}

// Options returns the options of a call, each with its value.
func (f *Follower) Options(call *model.Invocation) (options [][]string) {
	if tool := f.rules.Tool(call.Tool); tool != nil {
		args := scan(tool, call.Argv[1:])
		for _, option := range args.options {
			options = append(options, args.words[option.from:option.to])
		}
	}
	return options
}

// Plain reports whether a call has nothing but its verb and options.
func (f *Follower) Plain(call *model.Invocation) bool {
	tool := f.rules.Tool(call.Tool)
	return tool != nil && len(scan(tool, call.Argv[1:]).operands) == len(strings.Fields(call.Verb))
}
