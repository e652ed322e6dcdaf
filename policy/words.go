package policy

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// choices lists the values of the fields that have only a few.
var choices = map[string][]string{
	"kind":     append([]string{model.FailingTest, model.BrokenBuild}, model.Acceptable...),
	"outcome":  {string(model.Caught), string(model.Missed), string(model.Timeout), string(model.Invalid), string(model.Untried)},
	"decision": {"SHIP", "REVIEW", "NOT_RUN", "NO_SHIP"},
	"by":       {model.Person, model.Agent},
}

// checkWords covers what the type checker cannot see: a field of a function's
// argument, and a field compared with a value that it never has.
func checkWords(modules map[string]*ast.Module, schema any) (err error) {
	fields, literals := map[string]bool{}, map[string]bool{}
	collectFields(schema, fields)
	for _, module := range modules {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if object, ok := term.Value.(ast.Object); ok && !isTest(File{Name: module.Package.Location.File}) {
				for _, key := range object.Keys() {
					literals[strings.Trim(key.String(), `"`)] = true
				}
			}
			return false
		})
	}
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		for _, rule := range modules[file].Rules {
			arguments := rule.Head.Args.Vars()
			ast.WalkTerms(rule, func(term *ast.Term) bool {
				if ref, isRef := term.Value.(ast.Ref); isRef && startsAtOneOf(ref, arguments) {
					for _, part := range ref[1:] {
						if name, ok := part.Value.(ast.String); ok && err == nil && !fields[string(name)] && !literals[string(name)] {
							err = positionOf(term.Location).Errorf("no input has a field %s; %s", name, yamlfile.Suggest(string(name), slices.Collect(maps.Keys(fields))))
						}
					}
				}
				return false
			})
			ast.WalkExprs(rule, func(expr *ast.Expr) bool {
				if err == nil && expr.IsCall() && len(expr.Operands()) == 2 && slices.Contains([]string{"equal", "neq", "eq"}, expr.Operator().String()) {
					err = checkChoice(expr.Operand(0), expr.Operand(1), literals)
				}
				return false
			})
		}
	}
	return err
}

func startsAtOneOf(ref ast.Ref, variables ast.VarSet) bool {
	root, isVariable := ref[0].Value.(ast.Var)
	return isVariable && variables.Contains(root)
}

func checkChoice(field, value *ast.Term, ownFields map[string]bool) error {
	ref, isRef := field.Value.(ast.Ref)
	text, isText := value.Value.(ast.String)
	if !isRef || !isText {
		return nil
	}
	name := strings.Trim(ref[len(ref)-1].String(), `"`)
	if known := choices[name]; known != nil && !ownFields[name] && !slices.Contains(known, string(text)) {
		return positionOf(value.Location).Errorf("%s is never %s; %s", name, text, yamlfile.Suggest(string(text), known))
	}
	return nil
}

func collectFields(schema any, fields map[string]bool) {
	switch node := schema.(type) {
	case []any:
		for _, item := range node {
			collectFields(item, fields)
		}
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for name := range properties {
			fields[name] = true
		}
		for _, value := range node {
			collectFields(value, fields)
		}
	}
}
