package compiler

import (
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// Check compiles every rule, and returns every mistake that it finds.
func (r *Rules) Check() error {
	c := &check{Rules: r}
	c.ci(r.CI)
	c.ranking()
	c.regexes(r.Traits)
	for _, tool := range r.Tools {
		for _, use := range tool.allUses() {
			c.use(use)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Define)) {
		c.definition(name)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Families)) {
		c.expr(r.Families[name].Untested, cel.BoolType, "")
		c.steps(&Detector{}, r.Families[name].Direct)
	}
	for _, name := range slices.Sorted(maps.Keys(r.TaskFiles)) {
		c.taskFile(r.TaskFiles[name])
	}
	for _, detector := range r.Detectors {
		c.detector(detector)
	}
	return errors.Join(c.mistakes...)
}

type check struct {
	*Rules
	mistakes []error
}

// report keeps one copy of a mistake in a definition that many rules use.
func (c *check) report(err error) {
	if err != nil && !slices.ContainsFunc(c.mistakes, func(seen error) bool { return seen.Error() == err.Error() }) {
		c.mistakes = append(c.mistakes, err)
	}
}

func (c *check) definition(name string) {
	definition := c.Define[name]
	if !regexp.MustCompile(`^[a-z][a-z0-9_]*$`).MatchString(name) || isVariable(name) {
		c.report(definition.At.Errorf("%q cannot name a definition; use lower-case letters, digits and _, and no variable's name", name))
	}
	c.expr(definition, cel.DynType, "")
}

// expr checks an expression's type, and that it names no subject but the one that it is given.
func (c *check) expr(expr Expr, want *types.Type, subject string) {
	if expr.Value == "" {
		return
	}
	compiled, err := c.program(expr)
	if err != nil {
		c.report(err)
		return
	}
	for _, other := range []string{"candidate", "line"} {
		if other != subject && slices.Contains(compiled.variables, other) {
			c.report(expr.At.Errorf("there is no %s here; use dir, ci and the functions", other))
		}
	}
	if !fits(compiled.result, want) {
		c.report(expr.At.Errorf("this gives %s, but %s is needed here", compiled.result, want))
	}
}

// fits takes a type that is known only at run time to fit any.
func fits(got, want *types.Type) bool {
	return want.IsAssignableType(got) || got.IsAssignableType(want)
}

func (c *check) detector(d *Detector) {
	if !regexp.MustCompile(`^[a-z][a-z0-9_-]*$`).MatchString(d.ID.Value) {
		c.report(d.ID.At.Errorf("%q cannot be an id; start with a lower-case letter, then use those, digits, - and _", d.ID.Value))
	}
	if len(d.Files) == 0 {
		c.report(d.ID.At.Errorf("%s has no files, so it never fires; add a glob", d.ID.Value))
	}
	for _, glob := range d.Files {
		c.report(checkLiteral("glob", glob.Value, glob.At))
	}
	c.choices(*d)
	c.expr(d.When, cel.BoolType, "")
	c.expr(d.Workspace, cel.ListType(cel.StringType), "")
	c.steps(d, slices.Concat(d.Setup, d.Build, d.Test))
	c.wrapper(d.Wrap)
}

func (c *check) steps(d *Detector, steps []Step) {
	for _, step := range steps {
		c.expr(step.When, cel.BoolType, "")
		if len(step.Tasks) == 0 {
			c.template(step.Run, "")
			continue
		}
		c.template(step.Run, "task")
		c.reader(d.ReaderFor(step), step.Run.At)
	}
}

func (c *check) reader(name yamlfile.String, neededAt yamlfile.Position) {
	known := slices.Collect(maps.Keys(c.TaskFiles))
	if name.Value == "" {
		c.report(neededAt.Errorf("tasks need a reader; %s", yamlfile.Suggest("", known)))
	} else if c.TaskFiles[name.Value] == nil {
		c.report(name.At.Errorf("unknown reader %q; %s", name.Value, yamlfile.Suggest(name.Value, known)))
	}
}

func (c *check) wrapper(template Template) {
	if template.Value != "" && !strings.Contains(template.Value, "{command}") {
		c.report(template.At.Errorf("this must hold {command}"))
	}
	c.template(template, "command")
}

func (c *check) template(template Template, given string) {
	for _, span := range placeholder().FindAllStringIndex(template.Value, -1) {
		name, ours := placeholderName(template.Value[span[0]:span[1]])
		definition, defined := c.Define[name]
		switch at := template.Within(1, span[1]-len(name)-1); {
		case !ours || name == given:
		case name == "task":
			c.report(at.Errorf("{task} needs a list of tasks; add the key tasks"))
		case !defined:
			c.report(at.Errorf("unknown name %q; %s", name, yamlfile.Suggest(name, slices.Collect(maps.Keys(c.Define)))))
		default:
			compiled, err := c.program(definition) // its own mistakes are reported where it is defined
			if err == nil && !fits(compiled.result, cel.StringType) && !fits(compiled.result, cel.ListType(cel.StringType)) {
				c.report(at.Errorf("%s gives %s, but a command takes text or a list of it", name, compiled.result))
			}
		}
	}
	if _, err := shell.Read(template.Value, shell.Setting{}); err != nil {
		c.report(template.At.Errorf("this is not valid shell text: %v", err))
	}
}

// choices checks the fields of a rule that have an `enum` tag.
func (c *check) choices(rule any) {
	for field, value := range reflect.ValueOf(rule).Fields() {
		choices := strings.Split(field.Tag.Get("enum"), ",")
		if chosen, ok := value.Interface().(yamlfile.String); ok && len(choices) > 1 && chosen.At.Line > 0 && !slices.Contains(choices, chosen.Value) {
			key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			c.report(chosen.At.Errorf("unknown %s %q; %s", key, chosen.Value, yamlfile.Suggest(chosen.Value, choices)))
		}
	}
}

func (c *check) regex(pattern Regex) {
	if _, err := c.regexp(pattern.Value); err != nil {
		c.report(checkLiteral("regex", pattern.Value, pattern.At))
	}
}

func (c *check) regexes(patterns map[string]Regex) {
	for _, name := range slices.Sorted(maps.Keys(patterns)) {
		c.regex(patterns[name])
	}
}

func (c *check) use(use Use) {
	c.choices(use)
	c.regex(use.Args)
	c.regexes(use.Traits)
	if use.Role.Value == "task" || use.Reader.Value != "" {
		c.reader(use.Reader, use.Role.At)
	}
}

func (c *check) taskFile(file *TaskFile) {
	c.regex(file.Placeholder)
	c.expr(file.Members, cel.ListType(cel.StringType), "")
	if file.Graph != nil {
		c.expr(file.Graph.Infers, cel.BoolType, "")
	}
	for _, source := range file.Sources {
		c.choices(source)
		c.regexes(source.Declares)
	}
}

func (c *check) ranking() {
	for _, objection := range c.Objections {
		c.expr(objection.When, cel.BoolType, "candidate")
	}
	for _, preference := range c.Preferences {
		c.expr(preference.Prefer, cel.BoolType, "candidate")
	}
	for _, amendment := range c.Amendments {
		c.expr(amendment.When, cel.BoolType, "candidate")
		c.wrapper(amendment.Run)
	}
}

func (c *check) ci(ci *CI) {
	c.regex(ci.Expression)
	c.regex(ci.ForTests)
	c.regex(ci.ReadLast)
	for _, embedded := range ci.Embedded {
		c.regex(embedded.Match)
	}
	for _, line := range ci.Lines {
		c.choices(line)
		c.expr(line.When, cel.BoolType, "line")
	}
}
