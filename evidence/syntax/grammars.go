package syntax

import (
	"maps"
	"slices"
	"unsafe"

	golang "github.com/tree-sitter/tree-sitter-go/bindings/go"
	java "github.com/tree-sitter/tree-sitter-java/bindings/go"
	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

var grammars = map[string]func() unsafe.Pointer{
	"go":         golang.Language,
	"java":       java.Language,
	"javascript": javascript.Language,
	"python":     python.Language,
	"rust":       rust.Language,
	"tsx":        typescript.LanguageTSX,
	"typescript": typescript.LanguageTypescript,
}

// Grammars lists the names that Compile accepts.
func Grammars() []string { return slices.Sorted(maps.Keys(grammars)) }
