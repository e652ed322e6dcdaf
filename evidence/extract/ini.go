package extract

import (
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// parseINI reads the dialect of tox.ini and setup.cfg, where indented lines go
// on with a value. Each value is the list of its lines.
func parseINI(text string) (model.Fact, error) {
	index, root := mapIndex{}, &model.Value{Kind: model.KindMap, Line: 1}
	var section, value *model.Value
	for number, line := range LogicalLines(text) {
		trimmed := strings.TrimSpace(line)
		switch separator := strings.IndexAny(trimmed, "=:"); {
		case trimmed == "" || trimmed[0] == '#' || trimmed[0] == ';':
			continue
		case line[0] == ' ' || line[0] == '\t':
		case line[0] == '[':
			section, value = &model.Value{Kind: model.KindMap, Line: number}, nil
			name, _, _ := strings.Cut(trimmed[1:], "]")
			index.set(root, name, section)
		case section != nil && separator > 0:
			value = &model.Value{Kind: model.KindList, Line: number}
			index.set(section, strings.TrimSpace(trimmed[:separator]), value)
			trimmed = strings.TrimSpace(trimmed[separator+1:])
		}
		if value != nil && trimmed != "" {
			value.Items = append(value.Items, &model.Value{Line: number, Text: trimmed})
		}
	}
	return model.Fact{Data: root}, nil
}
