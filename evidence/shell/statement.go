package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

type reader struct {
	*state
	calls []Call
}

// An outcome is a statement's exit status, as far as reading can tell.
type outcome int

const (
	undecided outcome = iota
	succeeds
	fails
)

func outcomeOf(success bool) outcome {
	if success {
		return succeeds
	}
	return fails
}

func (r *reader) statements(statements []*syntax.Stmt, in circumstances) (last outcome) {
	for _, statement := range statements {
		last = r.statement(statement, in)
	}
	return last
}

func (r *reader) statement(statement *syntax.Stmt, in circumstances) outcome {
	if r.steps++; r.steps > maxStatements {
		return undecided
	}
	in.Piped = in.Piped || len(statement.Redirs) > 0
	first := len(r.calls)
	result := r.command(statement.Cmd, in)
	for _, redirect := range statement.Redirs {
		if first < len(r.calls) && (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) {
			r.calls[first].Writes = append(r.calls[first].Writes, r.word(redirect.Word))
		}
	}
	if statement.Negated && result != undecided {
		return outcomeOf(result == fails)
	}
	return result
}

func (r *reader) word(word *syntax.Word) string { return (&expansion{state: r.state}).single(word) }

func (r *reader) command(command syntax.Command, in circumstances) outcome {
	switch command := command.(type) {
	case *syntax.CallExpr:
		return r.call(command, in)
	case *syntax.BinaryCmd:
		return r.binary(command, in)
	case *syntax.Block:
		return r.statements(command.Stmts, in)
	case *syntax.Subshell:
		outer := r.state
		r.state = outer.clone()
		r.statements(command.Stmts, in)
		r.state = outer
	case *syntax.IfClause:
		r.branch(command, in)
	case *syntax.TestClause:
		return r.test(r.testWords(command.X))
	case *syntax.ForClause:
		r.loop(command, in)
	case *syntax.WhileClause:
		r.perhaps(in, func(in circumstances) { r.statements(command.Do, in) })
	case *syntax.CaseClause:
		in.CaseArm = true
		for _, arm := range command.Items {
			r.perhaps(in, func(in circumstances) { r.statements(arm.Stmts, in) })
		}
	case *syntax.FuncDecl:
		if command.Name != nil {
			r.functions[command.Name.Value] = command.Body
		}
	case *syntax.DeclClause:
		r.assign(r.state, command.Args, command.Variant.Value == "export", in)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			return r.statement(command.Stmt, in)
		}
	}
	return undecided
}

// perhaps reads statements that may not run.
func (r *reader) perhaps(in circumstances, read func(circumstances)) {
	dir := r.dir
	in.Conditional = true
	read(in)
	r.dir = dir
}

func (r *reader) binary(command *syntax.BinaryCmd, in circumstances) outcome {
	if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
		in.Piped = true
		r.statement(command.X, in)
		r.statement(command.Y, in)
		return undecided
	}
	switch left, and := r.statement(command.X, in), command.Op == syntax.AndStmt; {
	case left == outcomeOf(!and):
		return left
	case left != undecided:
		return r.statement(command.Y, in)
	case and:
		r.statement(command.Y, in)
	default:
		r.perhaps(in, func(in circumstances) { r.statement(command.Y, in) })
	}
	return undecided
}

func (r *reader) branch(clause *syntax.IfClause, in circumstances) {
	if clause == nil {
		return
	}
	condition := succeeds // an else has none
	if len(clause.Cond) > 0 {
		condition = r.statements(clause.Cond, in)
	}
	switch condition {
	case succeeds:
		r.statements(clause.Then, in)
	case fails:
		r.branch(clause.Else, in)
	case undecided:
		r.perhaps(in, func(in circumstances) { r.statements(clause.Then, in) })
		r.perhaps(in, func(in circumstances) { r.branch(clause.Else, in) })
	}
}

func (r *reader) loop(clause *syntax.ForClause, in circumstances) {
	over, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		r.perhaps(in, func(in circumstances) { r.statements(clause.Do, in) })
		return
	}
	items := expansion{state: r.state}
	items.addAll(over.Items)
	for _, item := range items.fields {
		if slices.Contains(items.globs, item) {
			item = Unknown
		}
		r.set(over.Name.Value, item, false)
		r.statements(clause.Do, in)
	}
}

func (r *reader) assign(into *state, assignments []*syntax.Assign, export bool, in circumstances) {
	for _, assignment := range assignments {
		if assignment.Name == nil {
			continue
		}
		name, words := assignment.Name.Value, expansion{state: r.state}
		value := words.single(assignment.Value)
		switch {
		case assignment.Naked:
			value = r.variables[name]
		case in.Conditional && into == r.state && r.variables[name] != value:
			value = Unknown
		case assignment.Array != nil || assignment.Append:
			value = Unknown
		}
		into.set(name, value, export)
	}
}

func (r *reader) call(command *syntax.CallExpr, in circumstances) outcome {
	words := expansion{state: r.state}
	words.addAll(command.Args)
	argv := words.fields
	if len(argv) == 0 {
		r.assign(r.state, command.Assigns, false, in)
		return undecided
	}
	if body, defined := r.functions[argv[0]]; defined {
		outer := r.args
		delete(r.functions, argv[0]) // so that recursion ends
		r.args = argv[1:]
		r.statement(body, in)
		r.args, r.functions[argv[0]] = outer, body
		return undecided
	}
	switch argv[0] {
	case "[", "test":
		return r.test(slices.DeleteFunc(argv[1:], func(word string) bool { return word == "]" }))
	case "cd", "pushd", "popd":
		r.changeDir(argv)
		return succeeds
	}
	scope := r.state
	if len(command.Assigns) > 0 {
		scope = r.clone()
		r.assign(scope, command.Assigns, true, in)
	}
	call := Call{
		Dir: r.dir, Argv: argv, Env: scope.environment(), Globs: words.globs, Line: int(command.Pos().Line()),
		Variable: words.variable, QuotedSyntax: words.quotedSyntax, circumstances: in,
	}
	if from, to := command.Args[0].Pos().Offset(), command.End().Offset(); from <= to && int(to) <= len(r.text) {
		call.Text = r.text[from:to]
	}
	r.calls = append(r.calls, call)
	return undecided
}

func (r *reader) changeDir(argv []string) {
	switch target := argv[len(argv)-1]; {
	case (argv[0] == "popd" || target == "-") && len(r.previous) > 0:
		r.dir, r.previous = r.previous[len(r.previous)-1], r.previous[:len(r.previous)-1]
	case len(argv) == 1:
		r.dir = Unknown
	default:
		r.dir, r.previous = Resolve(r.dir, target), append(r.previous, r.dir)
	}
}

// testWords spells a [[ ]] condition as the arguments of test.
func (r *reader) testWords(condition syntax.TestExpr) []string {
	switch condition := condition.(type) {
	case *syntax.Word:
		return []string{r.word(condition)}
	case *syntax.UnaryTest:
		return append([]string{condition.Op.String()}, r.testWords(condition.X)...)
	case *syntax.BinaryTest:
		return slices.Concat(r.testWords(condition.X), []string{condition.Op.String()}, r.testWords(condition.Y))
	}
	return []string{Unknown}
}

func (r *reader) test(words []string) outcome {
	switch {
	case strings.ContainsAny(strings.Join(words, ""), Unknown+"*"):
	case len(words) < 2:
		return outcomeOf(len(words) == 1 && words[0] != "")
	case words[0] == "!":
		if inner := r.test(words[1:]); inner != undecided {
			return outcomeOf(inner == fails)
		}
	case len(words) == 2 && (words[0] == "-z" || words[0] == "-n"):
		return outcomeOf((words[1] == "") == (words[0] == "-z"))
	case len(words) == 2 && slices.Contains([]string{"-e", "-f", "-d", "-x"}, words[0]):
		if file := Resolve(r.dir, words[1]); file != Unknown && r.exists != nil {
			return outcomeOf(r.exists(file))
		}
	case len(words) == 3 && slices.Contains([]string{"=", "==", "-eq"}, words[1]):
		return outcomeOf(words[0] == words[2])
	case len(words) == 3 && slices.Contains([]string{"!=", "-ne"}, words[1]):
		return outcomeOf(words[0] != words[2])
	}
	return undecided
}
