package policy

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// In Rego a misspelt name is merely undefined, and its rule never fires. The
// checks in this file, with the type checker, make each such slip an error.

const ownPackage = "data.assay"

func checkPackage(file File, module *ast.Module) error {
	name := module.Package.Path.String()
	if name == ownPackage || strings.HasPrefix(name, "data.lib.") || isTest(file) && name == ownPackage+"_test" {
		return nil
	}
	return positionOf(module.Package.Location).Errorf(
		"nothing reads the package %s; write `package assay`, or `package lib.NAME` for helpers", strings.TrimPrefix(name, "data."))
}

func nameOf(rule *ast.Rule) string { return rule.Head.Ref()[0].Value.String() }

func isVerdictSet(rule *ast.Rule) bool {
	return rule.Module.Package.Path.String() == ownPackage && (nameOf(rule) == denySet || nameOf(rule) == reviewSet)
}

func rulesOf(compiler *ast.Compiler) iter.Seq[*ast.Rule] {
	return func(yield func(*ast.Rule) bool) {
		for _, file := range slices.Sorted(maps.Keys(compiler.Modules)) {
			for _, rule := range compiler.Modules[file].Rules {
				if !yield(rule) {
					return
				}
			}
		}
	}
}

// checkRules refuses a rule that cannot affect a verdict, and a reference to one that is not there.
func checkRules(compiler *ast.Compiler) (err error) {
	tests := map[string]bool{}
	for rule := range rulesOf(compiler) {
		at, name := positionOf(rule.Location), nameOf(rule)
		switch path := rule.Ref().String(); {
		case isVerdictSet(rule):
			if rule.Head.RuleKind() != ast.MultiValue || len(rule.Head.Ref()) > 1 || isTest(File{Name: at.File}) {
				return at.Errorf("%[1]s is a set of messages, kept outside the tests; write `%[1]s contains message if { ... }`", name)
			}
		case strings.HasPrefix(name, "test_"):
			if tests[path] {
				return at.Errorf("another test is named %s, and either passing would hide the other; rename one", name)
			}
			tests[path] = true
		case !strings.HasPrefix(path, "data.lib.") && !isUsed(compiler, rule):
			return at.Errorf("no rule uses %s, so it decides nothing; %s", name, yamlfile.Suggest(name, []string{denySet, reviewSet}))
		}
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			if err == nil && ref.HasPrefix(ast.DefaultRootRef) && len(compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{})) == 0 {
				err = at.Errorf("%s is not a rule of this policy; check its spelling", ref.ConstantPrefix())
			}
			return err != nil
		})
	}
	return err
}

// isUsed does not count a test's use of a rule of the policy itself: a misspelt deny may well have a passing test.
func isUsed(compiler *ast.Compiler, rule *ast.Rule) bool {
	for user := range compiler.Graph.Dependents(rule) {
		if other, ok := user.(*ast.Rule); ok && (isTest(File{Name: rule.Location.File}) || !strings.HasPrefix(nameOf(other), "test_")) {
			return true
		}
	}
	return false
}
