package policy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// The sets that own rules add to.
const (
	denySet   = "deny"
	reviewSet = "review"
)

// ownRules are one layer's Rego. Each layer is compiled alone, so none can redefine another's rules.
type ownRules struct {
	compiler  *ast.Compiler
	timeLimit time.Duration // for one evaluation
}

func isTest(file File) bool { return strings.HasSuffix(file.Name, "_test.rego") }

// capabilities leave out the network and whatever else could make two runs differ, apart from the clock.
func capabilities() *ast.Capabilities {
	allowed := ast.CapabilitiesForThisVersion()
	allowed.AllowNet = []string{}
	allowed.Builtins = slices.DeleteFunc(allowed.Builtins, func(b *ast.Builtin) bool {
		return b.Nondeterministic && b.Name != ast.NowNanos.Name
	})
	return allowed
}

func compileOwn(files []File) (*ownRules, error) {
	allowed := capabilities()
	modules := map[string]*ast.Module{}
	for _, file := range files {
		text := strings.TrimPrefix(string(file.Data), "\uFEFF")
		module, err := ast.ParseModuleWithOpts(file.Name, text, ast.ParserOptions{Capabilities: allowed, RegoVersion: ast.RegoV1})
		if err != nil {
			if _, oldErr := ast.ParseModuleWithOpts(file.Name, text, ast.ParserOptions{RegoVersion: ast.RegoV0}); oldErr == nil {
				return nil, located(file.Name, err, "; this is the syntax before Rego v1, which `opa fmt --v0-v1 --write` converts")
			}
			return nil, located(file.Name, err, "")
		}
		if err := checkPackage(file, module); err != nil {
			return nil, err
		}
		modules[file.Name] = module
	}
	schema, err := InputSchema()
	if err != nil {
		return nil, err
	}
	if err := checkWords(modules, schema); err != nil {
		return nil, err
	}
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, schema)
	compiler := ast.NewCompiler().WithCapabilities(allowed).WithStrict(true).WithSchemas(schemas)
	if compiler.Compile(modules); compiler.Failed() {
		return nil, located(files[0].Name, compiler.Errors, "")
	}
	return &ownRules{compiler, 5 * time.Second}, checkRules(compiler)
}

func (o *ownRules) query(ctx context.Context, query string, options ...func(*rego.Rego)) (rego.ResultSet, error) {
	limited, cancel := context.WithTimeout(ctx, o.timeLimit)
	defer cancel()
	results, err := rego.New(append(options, rego.Compiler(o.compiler), rego.Query(query), rego.StrictBuiltinErrors(true))...).Eval(limited)
	if err == nil || ctx.Err() != nil {
		return results, err
	}
	if limited.Err() != nil {
		err = fmt.Errorf("the rules ran for more than %v; make them cheaper", o.timeLimit)
	}
	return nil, located(slices.Min(slices.Collect(maps.Keys(o.compiler.Modules))), err, "")
}

// raise adds the rules' messages about a report.
func (o *ownRules) raise(ctx context.Context, report map[string]any, raised *objections) error {
	watcher := &ruleWatcher{fired: map[string]*ast.Location{}}
	for name, messages := range map[string]*[]string{denySet: &raised.Deny, reviewSet: &raised.Review} {
		results, err := o.query(ctx, "data.assay."+name+"[message]", rego.Input(report), rego.QueryTracer(watcher))
		if err != nil {
			return err
		}
		for _, result := range results {
			message, isText := result.Bindings["message"].(string)
			if !isText {
				return positionOf(watcher.notText).Errorf("%s must hold strings, and this rule adds something else; use sprintf", name)
			}
			*messages = append(*messages, message)
			raised.Where[message] = fmt.Sprintf("%s:%d", watcher.fired[message].File, watcher.fired[message].Row)
		}
	}
	return nil
}

// A ruleWatcher notes which rule gave each message.
type ruleWatcher struct {
	fired   map[string]*ast.Location
	notText *ast.Location
}

func (*ruleWatcher) Enabled() bool               { return true }
func (*ruleWatcher) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (w *ruleWatcher) TraceEvent(event topdown.Event) {
	rule, isRule := event.Node.(*ast.Rule)
	if event.Op != topdown.ExitOp || !isRule || !isVerdictSet(rule) {
		return
	}
	if message, isText := event.Plug(rule.Head.Key).Value.(ast.String); isText {
		w.fired[string(message)] = rule.Location
	} else {
		w.notText = rule.Location
	}
}
