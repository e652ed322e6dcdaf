package syntax

import (
	"maps"
	"slices"
	"unsafe"

	golang "github.com/tree-sitter/tree-sitter-go/bindings/go"
)

var grammars = map[string]func() unsafe.Pointer{
	"go": golang.Language,
}

// Grammars lists the names that Compile accepts.
func Grammars() []string { return slices.Sorted(maps.Keys(grammars)) }
