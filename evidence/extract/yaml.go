package extract

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/assay-gate/assay/evidence/model"
)

// parseYAML gives a file of several documents as a list of them.
func parseYAML(text string) (model.Fact, error) {
	loader, err := yaml.NewLoader(strings.NewReader(text))
	b := &yamlBuilder{index: mapIndex{}}
	documents := &model.Value{Kind: model.KindList, Line: 1}
	for err == nil && b.err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err == nil && len(document.Content) > 0 {
			if value := b.value(document.Content[0], 0); value.Kind != model.KindNull {
				documents.Items = append(documents.Items, value)
			}
		}
	}
	if failed, ok := errors.AsType[*yaml.LoadError](err); ok {
		return model.Fact{}, fmt.Errorf("line %d: %s", failed.Mark.Line, failed.Message)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	if len(documents.Items) == 1 {
		documents = documents.Items[0]
	}
	return model.Fact{Data: documents, Nodes: b.nodes}, errors.Join(err, b.err)
}

type yamlBuilder struct {
	index mapIndex
	nodes int
	bytes int
	err   error
}

// maxExpanded bounds the text that aliases of one long scalar can stand for.
const maxExpanded = 8 << 20

func (b *yamlBuilder) value(node *yaml.Node, depth int) *model.Value {
	value := &model.Value{Line: node.Line}
	b.nodes += 1 + strings.Count(node.Value, "\n")
	b.bytes += len(node.Value)
	switch {
	case b.nodes > MaxYAMLNodes || b.bytes > maxExpanded:
		b.err = tooMany(MaxYAMLNodes)
	case depth > maxDepth:
		b.err = errTooDeep
	case b.err != nil:
	case node.Kind == yaml.AliasNode:
		return b.value(node.Alias, depth+1)
	case node.Kind == yaml.SequenceNode:
		value.Kind = model.KindList
		for _, item := range node.Content {
			value.Items = append(value.Items, b.value(item, depth+1))
		}
	case node.Kind == yaml.MappingNode:
		value.Kind = model.KindMap
		for entry := range slices.Chunk(node.Content, 2) {
			b.nodes++
			b.add(value, entry[0].Value, b.value(entry[1], depth+1))
		}
	default:
		value.Text = node.Value
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			value.Line++ // the text starts below its header
		}
		switch node.ShortTag() {
		case "!!null":
			value.Kind, value.Text = model.KindNull, ""
		case "!!bool":
			value.Kind = model.KindBool
		case "!!int", "!!float":
			value.Kind = model.KindNumber
		}
	}
	return value
}

func (b *yamlBuilder) add(mapping *model.Value, key string, item *model.Value) {
	if key != "<<" {
		b.index.set(mapping, key, item)
		return
	}
	for _, merged := range item.List() {
		for key, inherited := range merged.Pairs() {
			if b.index.get(mapping, key) == nil {
				b.index.set(mapping, key, inherited)
			}
		}
	}
}
