// Package reference describes the rule language from the compiler's own types
// and the shipped rules, so that the description cannot drift from them.
package reference

import (
	"iter"
	"reflect"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// A key is one key of a mapping in a rule file.
type key struct {
	reflect.StructField
	name     string
	required bool
}

func keysOf(mapping reflect.Type) iter.Seq[key] {
	return func(yield func(key) bool) {
		for _, field := range reflect.VisibleFields(mapping) {
			name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			if name != "" && !yield(key{field, name, options == "required"}) {
				return
			}
		}
	}
}

type object = map[string]any

// Schema returns the JSON Schema of a rule file.
func Schema() map[string]any {
	definitions := object{}
	schema := mappingSchema(reflect.TypeFor[compiler.RuleFile](), definitions)
	schema["$schema"], schema["title"], schema["definitions"] = "http://json-schema.org/draft-07/schema#", "Assay detectors.yaml", definitions
	return schema
}

func mappingSchema(mapping reflect.Type, definitions object) object {
	properties, required := object{}, []string{}
	for key := range keysOf(mapping) {
		property := schemaOf(key.Type, definitions)
		if choices := key.Tag.Get("enum"); choices != "" {
			property = object{"enum": strings.Split(choices, ",")}
		}
		if property["description"], properties[key.name] = key.Tag.Get("doc"), property; key.required {
			required = append(required, key.name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func schemaOf(t reflect.Type, definitions object) object {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[yamlfile.String]() || kind == reflect.String:
		return object{"type": []string{"string", "number", "boolean"}} // any scalar is taken as its text
	case kind == reflect.Pointer:
		return schemaOf(t.Elem(), definitions)
	case kind == reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem(), definitions)}
	case kind == reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem(), definitions)}
	case kind == reflect.Bool:
		return object{"type": "boolean"}
	case kind == reflect.Int:
		return object{"type": "integer"}
	}
	definitions[t.Name()] = mappingSchema(t, definitions)
	return object{"$ref": "#/definitions/" + t.Name()}
}
