package extract

import (
	"errors"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/assay-gate/assay/evidence/model"
)

// parseJSON takes comments and trailing commas too, as Deno and dev containers do.
func parseJSON(text string) (model.Fact, error) {
	root, err := hujson.Parse([]byte(text + "\n")) // a last comment needs its line break
	if err != nil {
		return model.Fact{}, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	data, err := jsonBuilder{lineIndex(text), mapIndex{}}.value(root, 0)
	return model.Fact{Data: data}, err
}

type jsonBuilder struct {
	lineOf func(int) int
	index  mapIndex
}

func (b jsonBuilder) value(from hujson.Value, depth int) (*model.Value, error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	value := &model.Value{Line: b.lineOf(from.StartOffset)}
	switch from := from.Value.(type) {
	case *hujson.Object:
		value.Kind = model.KindMap
		for _, member := range from.Members {
			item, err := b.value(member.Value, depth+1)
			if err != nil {
				return nil, err
			}
			b.index.set(value, member.Name.Value.(hujson.Literal).String(), item)
		}
	case *hujson.Array:
		value.Kind = model.KindList
		for _, element := range from.Elements {
			item, err := b.value(element, depth+1)
			if err != nil {
				return nil, err
			}
			value.Items = append(value.Items, item)
		}
	case hujson.Literal:
		value.Text = from.String()
		switch from.Kind() {
		case 'n':
			value.Kind, value.Text = model.KindNull, ""
		case 't', 'f':
			value.Kind = model.KindBool
		case '0':
			value.Kind = model.KindNumber
		}
	}
	return value, nil
}
