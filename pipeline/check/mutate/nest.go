package mutate

import (
	"iter"
	"slices"
	"sort"

	"github.com/assay-gate/assay/evidence/model"
)

// A nest holds spans that, like the nodes of a tree, lie apart or one inside the other.
type nest[T any] struct {
	items  []nested[T]
	linked bool
}

type nested[T any] struct {
	span   model.Span
	value  T
	parent int // -1 for none
}

func (n *nest[T]) add(span model.Span, value T) {
	n.items, n.linked = append(n.items, nested[T]{span: span, value: value}), false
}

func (n *nest[T]) link() {
	slices.SortStableFunc(n.items, func(a, b nested[T]) int { return model.Outermost(a.span, b.span) })
	for i := range n.items {
		parent := i - 1
		for parent >= 0 && !n.items[parent].span.Contains(n.items[i].span) {
			parent = n.items[parent].parent
		}
		n.items[i].parent = parent
	}
	n.linked = true
}

// around yields the items that contain span, innermost first. A nil nest has none.
func (n *nest[T]) around(span model.Span) iter.Seq2[model.Span, T] {
	return func(yield func(model.Span, T) bool) {
		if n == nil {
			return
		}
		if !n.linked {
			n.link()
		}
		i := sort.Search(len(n.items), func(i int) bool { return n.items[i].span.Start > span.Start }) - 1
		for ; i >= 0; i = n.items[i].parent {
			if item := n.items[i]; item.span.Contains(span) && !yield(item.span, item.value) {
				return
			}
		}
	}
}

// innermost returns the smallest span that contains span.
func (n *nest[T]) innermost(span model.Span) (model.Span, bool) {
	for found := range n.around(span) {
		return found, true
	}
	return model.Span{}, false
}
