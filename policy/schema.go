package policy

import (
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/assay-gate/assay/evidence/model"
)

// reports are the documents that a policy gets as its input.
var reports = []reflect.Type{reflect.TypeFor[model.Check](), reflect.TypeFor[model.Gate]()}

// InputSchema returns the JSON Schema of a policy's input. It is made from the
// reports' own types, so it cannot drift from them.
func InputSchema() (schema any, err error) {
	either := &jsonschema.Schema{Schema: "http://json-schema.org/draft-07/schema#", Title: "The input of an Assay policy"}
	for _, report := range reports {
		one, err := jsonschema.ForType(report, nil)
		if err != nil {
			return nil, err
		}
		either.AnyOf = append(either.AnyOf, one)
	}
	err = convert(either, &schema)
	return schema, err
}
