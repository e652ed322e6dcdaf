package extract

import (
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/assay-gate/assay/evidence/model"
)

// parseTOML works from the parser's expressions, because only they keep their places.
func parseTOML(text string) (model.Fact, error) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	b := &tomlBuilder{lineOf: lineIndex(text), index: mapIndex{}}
	root := &model.Value{Kind: model.KindMap, Line: 1}
	table := root
	for b.err == nil && parser.NextExpression() {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			b.assign(table, expression, 0)
		case unstable.Table:
			parent, key := b.descend(root, expression)
			table = b.table(parent, key)
		case unstable.ArrayTable:
			parent, key := b.descend(root, expression)
			list := b.index.get(parent, key)
			if list == nil || list.Kind != model.KindList {
				list = &model.Value{Kind: model.KindList, Line: b.line}
				b.index.set(parent, key, list)
			}
			table = &model.Value{Kind: model.KindMap, Line: b.line}
			list.Items = append(list.Items, table)
		}
	}
	if failed, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return model.Fact{}, fmt.Errorf("after line %d: %s", b.line, failed.Message)
	}
	return model.Fact{Data: root}, errors.Join(b.err, parser.Error())
}

type tomlBuilder struct {
	lineOf func(int) int
	index  mapIndex
	line   int // of the latest key
	err    error
}

// descend follows a dotted key, and returns its last part with the table that holds it.
func (b *tomlBuilder) descend(table *model.Value, expression *unstable.Node) (*model.Value, string) {
	key := ""
	for depth, parts := 0, expression.Key(); parts.Next(); depth++ {
		if depth > maxDepth {
			b.err = errTooDeep
			break
		}
		b.line = b.lineOf(int(parts.Node().Raw.Offset))
		if depth > 0 {
			table = b.table(table, key)
		}
		key = string(parts.Node().Data)
	}
	return table, key
}

// table returns the table that a key names. In an array of tables, that is the latest.
func (b *tomlBuilder) table(parent *model.Value, key string) *model.Value {
	table := b.index.get(parent, key)
	if table != nil && table.Kind == model.KindList && len(table.Items) > 0 {
		table = table.Items[len(table.Items)-1]
	}
	if table == nil || table.Kind != model.KindMap {
		table = &model.Value{Kind: model.KindMap, Line: b.line}
		b.index.set(parent, key, table)
	}
	return table
}

func (b *tomlBuilder) assign(table *model.Value, expression *unstable.Node, depth int) {
	parent, key := b.descend(table, expression)
	b.index.set(parent, key, b.value(expression.Value(), depth+1))
}

func (b *tomlBuilder) value(node *unstable.Node, depth int) *model.Value {
	value := &model.Value{Line: b.line}
	if depth > maxDepth {
		b.err = errTooDeep
		return value
	}
	switch node.Kind {
	case unstable.Array:
		value.Kind = model.KindList
		for items := node.Children(); items.Next(); {
			value.Items = append(value.Items, b.value(items.Node(), depth+1))
		}
	case unstable.InlineTable:
		value.Kind = model.KindMap
		for entries := node.Children(); entries.Next(); {
			b.assign(value, entries.Node(), depth)
		}
	case unstable.Bool:
		value.Kind, value.Text = model.KindBool, string(node.Data)
	case unstable.Integer, unstable.Float:
		value.Kind, value.Text = model.KindNumber, string(node.Data)
	default:
		value.Text = string(node.Data)
	}
	return value
}
