// Package policy judges observations. Every verdict and exit code comes from its Rego.
//
// The shipped Rego decides first. A team's own rules then see the whole report,
// and can only add reasons against it, which the shipped Rego weighs in turn.
package policy

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
)

//go:embed *.rego
var shippedFiles embed.FS

// A Policy is settings and own rules, ready to judge.
type Policy struct {
	Settings Settings
	own      []*ownRules
}

// Compile checks the layers and joins them. With none it gives the default policy.
func Compile(layers ...Layer) (*Policy, error) {
	p := &Policy{}
	var all []Settings
	for _, layer := range layers {
		if layer.Settings != nil {
			settings, err := parseSettings(layer.Settings.Name, layer.Settings.Data)
			if err != nil {
				return nil, err
			}
			all = append(all, settings)
		}
		if len(layer.Rego) > 0 {
			own, err := compileOwn(layer.Rego)
			if err != nil {
				return nil, err
			}
			p.own = append(p.own, own)
		}
	}
	if len(all) == 0 {
		var err error
		p.Settings, err = parseSettings(settingsName, nil)
		return p, err
	}
	p.Settings = all[0]
	for _, settings := range all[1:] {
		p.Settings.tighten(settings)
	}
	return p, nil
}

var shipped = sync.OnceValues(func() (*ast.Compiler, error) {
	files, err := shippedFiles.ReadDir(".")
	modules := map[string]string{}
	for _, file := range files {
		text, readErr := shippedFiles.ReadFile(file.Name())
		modules[file.Name()], err = string(text), errors.Join(err, readErr)
	}
	if err != nil {
		return nil, err
	}
	return ast.CompileModules(modules)
})

// Prepare compiles the shipped Rego ahead of its first use.
func Prepare() { _, _ = shipped() }

// objections are the messages of a team's own rules, and where each rule is written.
type objections struct {
	Deny   []string          `json:"deny"`
	Review []string          `json:"review"`
	Where  map[string]string `json:"where"`
}

// decide evaluates data.assay.NAME.decision, whose keys are those of the report that it settles.
func (p *Policy) decide(ctx context.Context, name string, report, decision any) error {
	var input map[string]any
	if err := convert(report, &input); err != nil {
		return err
	}
	raised := objections{Deny: []string{}, Review: []string{}, Where: map[string]string{}}
	decided, err := p.evaluate(ctx, name, input, raised)
	if err != nil {
		return err
	}
	judged := maps.Clone(input)
	maps.Copy(judged, decided)
	for _, own := range p.own {
		if err := own.raise(ctx, judged, &raised); err != nil {
			return err
		}
	}
	if len(raised.Deny)+len(raised.Review) > 0 {
		if decided, err = p.evaluate(ctx, name, input, raised); err != nil {
			return err
		}
	}
	return convert(decided, decision)
}

func (p *Policy) evaluate(ctx context.Context, name string, report map[string]any, raised objections) (map[string]any, error) {
	compiler, err := shipped()
	if err != nil {
		return nil, err
	}
	results, err := rego.New(
		rego.Compiler(compiler), rego.StrictBuiltinErrors(true),
		rego.Query(fmt.Sprintf("data.assay.%s.decision with data.settings as input.settings with data.assay.own as input.own with input as input.report", name)),
		rego.Input(map[string]any{"report": report, "settings": p.Settings, "own": raised}),
	).Eval(ctx)
	if err != nil {
		return nil, fmt.Errorf("the policy failed: %w", err)
	}
	if len(results) == 1 {
		if decision, ok := results[0].Expressions[0].Value.(map[string]any); ok {
			return decision, nil
		}
	}
	return nil, errors.New("the policy gave no decision")
}

// convert copies a value into another type by way of JSON.
func convert(from, into any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}
