// Package compiler turns rule files into checked CEL programs, and derives from
// them which of a repository's files to read.
package compiler

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/rules"
)

// A Layer is a rule file's name and content.
type Layer struct {
	Name string
	Data []byte
}

// Rules are the shipped rules, with any layers over them. They are safe for concurrent use.
type Rules struct {
	RuleFile
	Depth int

	tools   map[string]*Tool
	regexes sync.Map
	*programs
}

// shippedFiles parses the embedded files, once. Nothing may change them.
var shippedFiles = sync.OnceValues(func() ([]RuleFile, error) {
	names := []string{"detectors.yaml", "tools.yaml", "families.yaml", "tasks.yaml", "ci.yaml", "ranking.yaml"}
	files := make([]RuleFile, len(names))
	var parsing errgroup.Group
	for i, name := range names {
		parsing.Go(func() error { return decodeShipped(name, withoutExamples, &files[i]) })
	}
	return files, parsing.Wait()
})

func decodeShipped(name string, edit func([]byte) []byte, into *RuleFile) error {
	data, err := rules.Files.ReadFile(name)
	return cmp.Or(err, yamlfile.Decode("rules/"+name, edit(data), into))
}

var shippedRules = sync.OnceValues(func() (*Rules, error) { return build(nil) })

// Warm starts on the work that every probe needs, so that it overlaps with waiting for git.
var Warm = sync.OnceFunc(func() {
	go func() { _, _ = baseEnvironment() }()
	go func() {
		if r, err := shippedRules(); err == nil { // Load reports the errors
			c := &check{Rules: r}
			c.ci(r.CI)
			c.ranking()
		}
	}()
})

// Load returns the shipped rules with each layer, in turn, over them.
// With a layer, everything is checked at once. Without, an expression is
// compiled when it is first needed, since the shipped rules are known to pass Check.
func Load(layers ...Layer) (*Rules, error) {
	if len(layers) == 0 {
		return shippedRules()
	}
	r, err := build(layers)
	if err != nil {
		return nil, err
	}
	return r, r.Check()
}

func build(layers []Layer) (*Rules, error) {
	files, err := shippedFiles()
	if err != nil {
		return nil, err
	}
	for _, layer := range layers {
		var file RuleFile
		if err := yamlfile.Decode(layer.Name, layer.Data, &file); err != nil {
			return nil, err
		}
		files = append(slices.Clip(files), file)
	}
	r := &Rules{tools: map[string]*Tool{}, RuleFile: RuleFile{
		Define: map[string]Expr{}, Families: map[string]Family{}, TaskFiles: map[string]*TaskFile{}, Traits: map[string]Regex{},
	}}
	for _, file := range files {
		if err := r.apply(file); err != nil {
			return nil, err
		}
	}
	r.programs, err = newPrograms(r.Define)
	return r, err
}

func (r *Rules) apply(file RuleFile) error {
	if file.MaxDepth != nil {
		const deepest = 4
		depth, err := strconv.Atoi(file.MaxDepth.Value)
		if err != nil || depth < 0 || depth > deepest {
			return file.MaxDepth.At.Errorf("max_depth must be a whole number from 0 to %d", deepest)
		}
		r.Depth = depth
	}
	r.IgnoreDirs = append(r.IgnoreDirs, file.IgnoreDirs...)
	for name, definition := range file.Define {
		if r.Define[name] = definition; definition.Value == "" {
			return file.At.Errorf("the definition %s has no value; give it a CEL expression", name)
		}
	}
	maps.Copy(r.Families, file.Families)
	maps.Copy(r.TaskFiles, file.TaskFiles)
	maps.Copy(r.Traits, file.Traits)
	maps.DeleteFunc(r.TaskFiles, func(_ string, file *TaskFile) bool { return file == nil })
	r.CI = cmp.Or(file.CI, r.CI)
	r.Leftovers = slices.Concat(file.Leftovers, r.Leftovers)
	r.Objections = slices.Concat(file.Objections, r.Objections)
	r.Preferences = slices.Concat(file.Preferences, r.Preferences)
	r.Amendments = slices.Concat(file.Amendments, r.Amendments)
	for _, tool := range file.Tools {
		if tool == nil {
			continue
		}
		if len(tool.Names) == 0 {
			return tool.At.Errorf("a tool needs a name; list its program under names")
		}
		r.Tools = append(r.Tools, tool)
		for _, name := range tool.Names {
			r.tools[name] = tool
		}
	}
	return r.applyDetectors(file)
}

func (r *Rules) applyDetectors(file RuleFile) error {
	var added []*Detector
	lines, disabled := map[string]int{}, yamlfile.Values(r.Disable)
	for _, detector := range file.Detectors {
		if detector == nil {
			continue
		}
		id := detector.ID
		if line, repeated := lines[id.Value]; repeated {
			return id.At.Errorf("the id %q is already on line %d; rename or remove one", id.Value, line)
		}
		lines[id.Value] = id.At.Line
		if i := r.indexOf(id.Value); i >= 0 {
			r.Detectors[i] = detector
		} else {
			added = append(added, detector)
		}
	}
	r.Detectors = append(added, r.Detectors...)
	for _, id := range file.Disable {
		switch i := r.indexOf(id.Value); {
		case i >= 0:
			r.Detectors, disabled = slices.Delete(r.Detectors, i, i+1), append(disabled, id.Value)
		case !slices.Contains(disabled, id.Value):
			return id.At.Errorf("there is no detector %q to disable; %s", id.Value, yamlfile.Suggest(id.Value, r.IDs()))
		}
	}
	r.Disable = append(r.Disable, file.Disable...)
	return nil
}

func (r *Rules) indexOf(id string) int {
	return slices.IndexFunc(r.Detectors, func(d *Detector) bool { return d.ID.Value == id })
}
