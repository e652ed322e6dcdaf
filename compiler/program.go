package compiler

import (
	"maps"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/checker"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/decls"
	"cel.dev/cel-go/common/types"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// CostLimit bounds one evaluation, in CEL's units of about one operation.
const CostLimit = 2_000_000

// A Read is a glob of files that an expression reads, and their format.
type Read struct{ Glob, Format string }

// A program is a checked expression.
type program struct {
	cel.Program
	result    *types.Type
	reads     []Read   // with those of the definitions that it uses
	variables []string // likewise
}

// programs compiles expressions on demand. A definition's type is inferred, so
// it is declared to the checker when the first expression that uses it is compiled.
type programs struct {
	*environment
	definitions map[string]Expr
	given       []Variable // to queries

	mutex     sync.Mutex
	checker   *checker.Env
	compiled  map[string]*program
	compiling []string // the definitions under way, to catch a cycle
}

func newPrograms(definitions map[string]Expr) (*programs, error) {
	base, err := baseEnvironment()
	if err != nil {
		return nil, err
	}
	scope, err := checker.NewEnv(base.Container, base.CELTypeProvider(), checker.ValidatedDeclarations(base.declarations))
	return &programs{
		environment: base, definitions: definitions, checker: scope, compiled: map[string]*program{},
	}, err
}

func (p *programs) program(expr Expr) (*program, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.compile(expr)
}

func (p *programs) compile(expr Expr) (*program, error) {
	if compiled := p.compiled[expr.Value]; compiled != nil {
		return compiled, nil
	}
	source := common.NewTextSource(expr.Value)
	parsed, issues := p.parser.Parse(source)
	if len(issues.GetErrors()) > 0 {
		return nil, p.explain(expr, issues)
	}
	compiled := &program{}
	var err error
	ast.PostOrderVisit(parsed.Expr(), ast.NewExprVisitor(func(node ast.Expr) {
		if err == nil {
			start := parsed.SourceInfo().GetStartLocation(node.ID())
			err = p.inspect(node, compiled, expr.Within(start.Line(), start.Column()+1))
		}
	}))
	if err != nil {
		return nil, err
	}
	checked, issues := checker.Check(parsed, source, p.checker)
	if len(issues.GetErrors()) > 0 {
		return nil, p.explain(expr, issues)
	}
	compiled.result = checked.GetType(checked.Expr().ID())
	compiled.Program, err = p.PlanProgram(checked, cel.CostLimit(CostLimit), cel.EvalOptions(cel.OptOptimize))
	if err != nil {
		return nil, expr.At.Errorf("%v", err)
	}
	p.compiled[expr.Value] = compiled
	return compiled, nil
}

// inspect declares the definitions that a node names, checks its literals and notes what it reads.
func (p *programs) inspect(node ast.Expr, into *program, at yamlfile.Position) error {
	name := node.AsIdent()
	if isVariable(name) {
		into.variables = append(into.variables, name)
	} else if _, defined := p.definitions[name]; defined {
		used, err := p.definition(name, at)
		if err != nil {
			return err
		}
		into.reads, into.variables = union(into.reads, used.reads), union(into.variables, used.variables)
	}
	if node.Kind() != ast.CallKind || node.AsCall().IsMemberFunction() {
		return nil
	}
	for _, function := range p.functions {
		if function.Name != node.AsCall().FunctionName() || len(function.Parameters) != len(node.AsCall().Args()) {
			continue
		}
		for i, argument := range node.AsCall().Args() {
			literal, isText := argument.AsLiteral().(types.String)
			if !isText {
				continue
			}
			if err := checkLiteral(function.Parameters[i], string(literal), at); err != nil {
				return err
			}
			if i == 0 && function.format != "" {
				into.reads = union(into.reads, []Read{{string(literal), function.format}})
			}
		}
	}
	return nil
}

func union[T comparable](have, more []T) []T {
	for _, item := range more {
		if !slices.Contains(have, item) {
			have = append(have, item)
		}
	}
	return have
}

func checkLiteral(parameter, literal string, at yamlfile.Position) error {
	switch parameter {
	case "regex":
		if _, err := syntax.Parse(literal, syntax.Perl); err != nil {
			return at.Errorf("%v; the syntax is RE2's", err)
		}
	case "glob":
		if !doublestar.ValidatePattern(literal) || strings.HasPrefix(literal, "/") {
			return at.Errorf("%q is not a glob from the directory; close each [ and {, and start with no /", literal)
		}
	}
	return nil
}

func (p *programs) definition(name string, usedAt yamlfile.Position) (*program, error) {
	if slices.Contains(p.compiling, name) {
		return nil, usedAt.Errorf("%s is defined in terms of itself: %s uses %s", name, strings.Join(p.compiling, " uses "), name)
	}
	p.compiling = append(p.compiling, name)
	compiled, err := p.compile(p.definitions[name])
	p.compiling = p.compiling[:len(p.compiling)-1]
	if err != nil {
		return nil, err
	}
	return compiled, p.checker.AddIdents(decls.NewVariable(name, compiled.result))
}

// explain puts CEL's first complaint at its place in the rule file, with the likely fix.
func (p *programs) explain(expr Expr, issues *common.Errors) error {
	first := issues.GetErrors()[0]
	at := expr.Within(max(first.Location.Line(), 1), max(first.Location.Column(), 0)+1)
	_, quoted, _ := strings.Cut(first.Message, "'")
	name, _, _ := strings.Cut(quoted, "'")
	switch {
	case strings.HasPrefix(first.Message, "undeclared reference"):
		known := slices.Collect(maps.Keys(p.definitions))
		for _, function := range p.functions {
			known = append(known, function.Name)
		}
		for _, variable := range append(Variables(), p.given...) {
			known = append(known, variable.Name)
		}
		known = append(known, "size", "matches", "contains", "startsWith", "endsWith")
		return at.Errorf("unknown name %q; %s", name, yamlfile.Suggest(name, slices.Compact(slices.Sorted(slices.Values(known)))))
	case strings.HasPrefix(first.Message, "undefined field"):
		return at.Errorf("unknown field %q; %s", name, yamlfile.Suggest(name, fieldNames()))
	case strings.HasPrefix(first.Message, "found no matching overload"):
		for _, function := range p.functions {
			if function.Name == name {
				return at.Errorf("%s; write %s", first.Message, function.Signature())
			}
		}
	}
	return at.Errorf("%s", first.Message)
}
