package policy

import (
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

func positionOf(location *ast.Location) yamlfile.Position {
	return yamlfile.Position{File: location.File, Line: location.Row, Column: location.Col}
}

// located gives one of OPA's errors the form of Assay's own.
func located(file string, err error, advice string) error {
	at, message := yamlfile.Position{File: file, Line: 1, Column: 1}, err.Error()
	first, _ := errors.AsType[*ast.Error](err)
	if all, ok := errors.AsType[ast.Errors](err); ok && len(all) > 0 {
		first = all[0]
	}
	var location *ast.Location
	if failed, ok := errors.AsType[*topdown.Error](err); ok {
		location, message = failed.Location, failed.Message
	} else if first != nil {
		location, message = first.Location, first.Message
		if details, ok := first.Details.(*ast.RefErrInvalidDetail); ok && len(details.OneOf) > 0 {
			known := make([]string, len(details.OneOf))
			for i, value := range details.OneOf {
				known[i] = strings.Trim(value.String(), `"`)
			}
			name := strings.Trim(details.Ref[details.Pos].String(), `"`)
			message = fmt.Sprintf("there is no field %q here; %s", name, yamlfile.Suggest(name, known))
		}
	}
	if location != nil && location.File != "" {
		at = positionOf(location)
	}
	return at.Errorf("%s%s", message, advice)
}
