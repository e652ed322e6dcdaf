package compiler

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/checker"
	"cel.dev/cel-go/common"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/decls"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/parser"

	"github.com/assay-gate/assay/evidence/model"
)

// A Variable is a value that the engine gives to expressions.
type Variable struct {
	Name, Doc string
	Type      *types.Type
}

// Variables lists what expressions can name, beyond definitions.
var Variables = sync.OnceValue(func() []Variable {
	invocation := cel.ObjectType("model.Invocation")
	return []Variable{
		{"dir", "The directory in hand, from the root. The root is `.`.", cel.StringType},
		{"ci", "The programs that CI runs in this directory, followed through tasks and scripts.", cel.ListType(invocation)},
		{"candidate", "The command being judged. Only in `objections`, `preferences` and `amendments`.", cel.ObjectType("model.Candidate")},
		{"line", "The CI line being sorted, past its launchers. Only in `ci.lines`.", invocation},
	}
})

func isVariable(name string) bool {
	return slices.ContainsFunc(Variables(), func(v Variable) bool { return v.Name == name })
}

// fieldNames lists the fields that the variables have.
func fieldNames() (names []string) {
	for _, fact := range []reflect.Type{reflect.TypeFor[model.Invocation](), reflect.TypeFor[model.Candidate]()} {
		for field := range fact.Fields() {
			if name := field.Tag.Get("json"); name != "-" {
				names = union(names, []string{name})
			}
		}
	}
	return names
}

// An environment is the language of rules, without any rule file's definitions.
type environment struct {
	*cel.Env
	functions    []Function
	overloads    map[string]Function
	parser       *parser.Parser
	declarations *checker.Env
}

// baseEnvironment drives the parser and checker itself, since cel.Env offers neither the
// hand-written parser, which starts several times faster, nor declarations added one at a time.
var baseEnvironment = sync.OnceValues(func() (*environment, error) {
	tags := types.ParseStructTag("json")
	options := []cel.EnvOption{
		cel.OptionalTypes(), ext.Strings(), ext.Lists(),
		cel.Types(cel.NativeTypeFor[model.Invocation](tags), cel.NativeTypeFor[model.Candidate](tags)),
	}
	functions, overloads := Functions(), map[string]Function{}
	for _, f := range functions {
		overloads[f.overload()] = f
		parameters := slices.Repeat([]*cel.Type{cel.StringType}, len(f.Parameters))
		if f.Parameters[0] == "value" {
			parameters[0] = cel.DynType
		}
		options = append(options, cel.Function(f.Name, cel.Overload(f.overload(), parameters, f.Result, cel.LateFunctionBinding())))
	}
	env, err := cel.NewEnv(options...)
	if err != nil {
		return nil, fmt.Errorf("the CEL environment: %w", err)
	}
	base := &environment{Env: env, functions: functions, overloads: overloads}
	base.parser, err = parser.NewParser(
		parser.EnablePrattParser(true), parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(true),
		parser.Macros(append(env.Macros(), parser.NewGlobalMacro(operators.Has, 1, deepHas))...))
	if err != nil {
		return nil, err
	}
	if base.declarations, err = checker.NewEnv(env.Container, env.CELTypeProvider()); err != nil {
		return nil, err
	}
	err = base.declarations.AddIdents(env.Variables()...)
	for _, variable := range Variables() {
		err = errors.Join(err, base.declarations.AddIdents(decls.NewVariable(variable.Name, variable.Type)))
	}
	for _, function := range env.Functions() {
		if !function.IsDeclarationDisabled() {
			err = errors.Join(err, base.declarations.AddFunctions(function))
		}
	}
	return base, err
})

// deepHas makes has(a.b.c) false when b is missing too, or is no map. In plain CEL that is an error.
func deepHas(helper parser.ExprHelper, _ ast.Expr, args []ast.Expr) (ast.Expr, *common.Error) {
	if args[0].Kind() != ast.SelectKind {
		return nil, helper.NewError(args[0].ID(), `has() takes a field, such as has(json("package.json").scripts.test); for a file, use exists()`)
	}
	var optional func(ast.Expr) ast.Expr
	optional = func(node ast.Expr) ast.Expr {
		if node.Kind() != ast.SelectKind {
			return node
		}
		field := helper.NewLiteral(types.String(node.AsSelect().FieldName()))
		return helper.NewCall(operators.OptSelect, optional(node.AsSelect().Operand()), field)
	}
	// Selecting from a list is an error even when optional. "Not strictly false" turns that into absence.
	absent := helper.NewCall(operators.LogicalNot, helper.NewMemberCall("hasValue", optional(args[0])))
	return helper.NewCall(operators.LogicalNot, helper.NewCall(operators.NotStrictlyFalse, absent)), nil
}
