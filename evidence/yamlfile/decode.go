// Package yamlfile decodes the YAML that people write for Assay. It is strict,
// and each error gives the file, line, column and likely fix.
package yamlfile

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"
)

// maxValues bounds what aliases may expand to.
const maxValues = 1_000_000

// Decode fills the value that into points to. File names the data in errors.
//
// A struct takes the keys that its fields' `yaml` tags name, and no other.
// The tag "name,required" refuses a mapping without that key, and an embedded
// struct lends its fields. A field of type Position receives the mapping's own
// place. An empty file or a null leaves the value as it was.
func Decode(file string, data []byte, into any) error {
	document, err := Parse(file, data)
	if err != nil || len(document.Content) == 0 {
		return err
	}
	d := &decoder{
		file:   file,
		lines:  sync.OnceValue(func() []string { return strings.Split(string(data), "\n") }),
		fields: map[reflect.Type]map[string]field{},
	}
	return d.decode("the file", document.Content[0], reflect.ValueOf(into).Elem())
}

// Parse returns the file's one document, with its comments. An empty file's has no content.
func Parse(file string, data []byte) (*yaml.Node, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	document, second := &yaml.Node{Kind: yaml.DocumentNode}, &yaml.Node{}
	if err = loader.Load(document); err == nil {
		err = loader.Load(second)
	}
	failed, located := errors.AsType[*yaml.LoadError](err)
	switch {
	case errors.Is(err, io.EOF):
		return document, nil
	case located:
		at := Position{file, max(failed.Mark.Line, 1), max(failed.Mark.Column, 1)}
		return nil, at.Errorf("not valid YAML: %s; check the indentation and quotes here", failed.Message)
	case err != nil:
		return nil, Position{file, 1, 1}.Errorf("not valid YAML: %v", err)
	case len(second.Content) == 0 || isNull(second.Content[0]):
		return document, nil
	}
	return nil, Position{file, second.Line, second.Column}.Errorf("a second YAML document starts here; remove the ---")
}

type decoder struct {
	file   string
	lines  func() []string
	fields map[reflect.Type]map[string]field
	values int
}

type field struct {
	index    []int
	required bool
}

// ownPosition is the key of a struct's Position field, which no YAML key can name.
const ownPosition = "\x00"

func (d *decoder) at(node *yaml.Node) Position { return Position{d.file, node.Line, node.Column} }

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// resolve follows an alias, and counts the value against maxValues.
func (d *decoder) resolve(node *yaml.Node) (*yaml.Node, error) {
	if d.values++; d.values > maxValues {
		return nil, d.at(node).Errorf("aliases expand to more than %d values; write them out", maxValues)
	}
	if node.Kind == yaml.AliasNode {
		return node.Alias, nil
	}
	return node, nil
}

func (d *decoder) decode(name string, node *yaml.Node, into reflect.Value) error {
	node, err := d.resolve(node)
	if err != nil || isNull(node) {
		return err
	}
	mismatch := func(want string) error { return d.at(node).Errorf("%s must be %s", name, want) }
	switch kind := into.Kind(); {
	case into.Type() == reflect.TypeFor[String]() || kind == reflect.String:
		if node.Kind != yaml.ScalarNode {
			return mismatch("text; put quotes around it")
		}
		if kind == reflect.String {
			into.SetString(node.Value)
		} else {
			into.Set(reflect.ValueOf(d.text(node)))
		}
	case into.Type() == reflect.TypeFor[*regexp.Regexp]():
		expression, err := regexp.Compile(node.Value)
		if err != nil || node.Kind != yaml.ScalarNode {
			return mismatch("a regular expression in RE2 syntax")
		}
		into.Set(reflect.ValueOf(expression))
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.decode(name, node, into.Elem())
	case into.Type() == reflect.TypeFor[Strings]() && node.Kind == yaml.ScalarNode:
		into.Set(reflect.ValueOf(Strings{d.text(node)}))
	case kind == reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return mismatch("a list, such as [a, b]")
		}
		into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
		for i, item := range node.Content {
			if err := d.decode("each item of "+name, item, into.Index(i)); err != nil {
				return err
			}
		}
	case kind == reflect.Struct || kind == reflect.Map:
		if node.Kind != yaml.MappingNode {
			return mismatch("a mapping of `key: value` lines")
		}
		return d.mapping(node, into)
	case node.Decode(into.Addr().Interface()) == nil:
	case kind == reflect.Bool:
		return mismatch("true or false")
	case into.CanFloat():
		return mismatch("a number")
	default:
		return mismatch("a whole number")
	}
	return nil
}

func (d *decoder) mapping(node *yaml.Node, into reflect.Value) error {
	pairs, err := d.pairs(node, 0)
	if err != nil {
		return err
	}
	if into.Kind() == reflect.Struct {
		return d.structure(node, pairs, into)
	}
	into.Set(reflect.MakeMapWithSize(into.Type(), len(pairs)))
	for _, pair := range pairs {
		key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		if err := errors.Join(d.decode("a key", pair.key, key), d.decode(pair.key.Value, pair.value, value)); err != nil {
			return err
		}
		into.SetMapIndex(key, value)
	}
	return nil
}

func (d *decoder) structure(node *yaml.Node, pairs []pair, into reflect.Value) error {
	fields := d.fieldsOf(into.Type())
	if own, ok := fields[ownPosition]; ok {
		into.FieldByIndex(own.index).Set(reflect.ValueOf(d.at(node)))
	}
	for _, pair := range pairs {
		field, ok := fields[pair.key.Value]
		if !ok {
			known := slices.DeleteFunc(slices.Collect(maps.Keys(fields)), func(key string) bool { return key == ownPosition })
			return d.at(pair.key).Errorf("unknown key %q; %s", pair.key.Value, Suggest(pair.key.Value, known))
		}
		if err := d.decode(pair.key.Value, pair.value, into.FieldByIndex(field.index)); err != nil {
			return err
		}
	}
	var missing []string
	for key, field := range fields {
		if field.required && !slices.ContainsFunc(pairs, func(p pair) bool { return p.key.Value == key && !isNull(p.value) }) {
			missing = append(missing, key)
		}
	}
	if missing != nil {
		return d.at(node).Errorf("the key %q is missing; add it", slices.Min(missing))
	}
	return nil
}

func (d *decoder) fieldsOf(structure reflect.Type) map[string]field {
	if fields, ok := d.fields[structure]; ok {
		return fields
	}
	fields := map[string]field{}
	for _, member := range reflect.VisibleFields(structure) {
		key, options, _ := strings.Cut(member.Tag.Get("yaml"), ",")
		if member.Type == reflect.TypeFor[Position]() {
			key = ownPosition
		}
		if key != "" && key != "-" {
			fields[key] = field{member.Index, strings.Contains(options, "required")}
		}
	}
	d.fields[structure] = fields
	return fields
}

type pair struct{ key, value *yaml.Node }

// pairs lists a mapping's entries, followed by those that its merge key (<<) adds.
func (d *decoder) pairs(node *yaml.Node, depth int) ([]pair, error) {
	const maxMergeDepth = 32
	if node.Kind != yaml.MappingNode || depth > maxMergeDepth {
		return nil, d.at(node).Errorf("<< must name other mappings")
	}
	var pairs []pair
	var merged []*yaml.Node
	seen := map[string]int{}
	for entry := range slices.Chunk(node.Content, 2) {
		key, value := entry[0], entry[1]
		switch line, repeated := seen[key.Value]; {
		case repeated:
			return nil, d.at(key).Errorf("the key %q is already on line %d; remove one", key.Value, line)
		case key.ShortTag() != "!!merge":
			pairs = append(pairs, pair{key, value})
		case value.Kind == yaml.SequenceNode:
			merged = value.Content
		default:
			merged = []*yaml.Node{value}
		}
		seen[key.Value] = key.Line
	}
	for _, source := range merged {
		source, err := d.resolve(source)
		if err != nil {
			return nil, err
		}
		inherited, err := d.pairs(source, depth+1)
		if err != nil {
			return nil, err
		}
		for _, entry := range inherited {
			if _, overridden := seen[entry.key.Value]; !overridden {
				pairs, seen[entry.key.Value] = append(pairs, entry), entry.key.Line
			}
		}
	}
	return pairs, nil
}
