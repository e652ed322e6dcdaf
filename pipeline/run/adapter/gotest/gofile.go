package gotest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// A goFile is source as the Go parser sees it.
type goFile struct {
	source []byte
	tree   *ast.File
	// qualifiers holds each use of a name that may be an import.
	qualifiers map[string][]model.Span
}

func parseGo(source []byte) (*goFile, error) {
	tree, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil {
		return nil, err
	}
	f := &goFile{source: source, tree: tree, qualifiers: map[string][]model.Span{}}
	for node := range ast.Preorder(tree) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			// The parser resolves every local name, which is all that is asked of it here.
			if name, ok := selector.X.(*ast.Ident); ok && name.Obj == nil {
				f.qualifiers[name.Name] = append(f.qualifiers[name.Name], f.span(name))
			}
		}
	}
	return f, nil
}

func (f *goFile) span(node ast.Node) model.Span {
	return model.Span{Start: int(node.Pos() - f.tree.FileStart), End: int(node.End() - f.tree.FileStart)}
}

func (f *goFile) afterPackage() int { return f.span(f.tree.Name).End }

// importClause goes on the package clause's line, so that no line moves.
func importClause(importPath string) string {
	return "; import " + switchName + " " + strconv.Quote(importPath)
}

// lostNames returns the names that an edit uses less often than the original did.
func lostNames(original, replacement string) (lost []string) {
	uses := map[string]int{}
	for text, weight := range map[*string]int{&original: 1, &replacement: -1} {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(*text)), []byte(*text), nil, 0)
		for _, kind, name := s.Scan(); kind != token.EOF; _, kind, name = s.Scan() {
			if kind == token.IDENT && name != "true" && name != "false" {
				uses[name] += weight
			}
		}
	}
	for name, fewer := range uses {
		if fewer > 0 {
			lost = append(lost, name)
		}
	}
	return lost
}

// mayOrphanImport reports whether span may hold an import's only uses.
func (f *goFile) mayOrphanImport(span model.Span, lost []string) bool {
	if slices.ContainsFunc(f.tree.Imports, func(spec *ast.ImportSpec) bool { return spec.Name != nil && spec.Name.Name == "." }) {
		return true
	}
	return slices.ContainsFunc(lost, func(name string) bool {
		uses := f.qualifiers[name]
		return len(uses) > 0 && span.Contains(uses[0]) && span.Contains(uses[len(uses)-1])
	})
}

// nodeAt returns the function or the top-level specification around span.
func (f *goFile) nodeAt(span model.Span) ast.Node {
	for _, declaration := range f.tree.Decls {
		if !f.span(declaration).Contains(span) {
			continue
		}
		if group, ok := declaration.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if f.span(spec).Contains(span) {
					return spec
				}
			}
		}
		return declaration
	}
	return f.tree
}

func (f *goFile) declarationAt(span model.Span) model.Span { return f.span(f.nodeAt(span)) }

// witnessFor returns the declaration around a mutant, mutated and without its name.
func (f *goFile) witnessFor(m *model.Mutant) string {
	after := func(name *ast.Ident, node ast.Node) string {
		return string(m.Within(model.Span{Start: f.span(name).End, End: f.span(node).End}, f.source))
	}
	switch node := f.nodeAt(m.Span).(type) {
	case *ast.FuncDecl:
		return string(f.source[f.span(node).Start:f.span(node.Name).Start]) + "_" + after(node.Name, node)
	case *ast.ValueSpec:
		// Inside a function that no one calls, the value is checked and never computed.
		return fmt.Sprintf("func _() { var _%s%s }", strings.Repeat(", _", len(node.Names)-1), after(node.Names[len(node.Names)-1], node))
	}
	return ""
}

// announce returns a test file in which each test first tells the switch its
// name, or nil if the file has no test.
func announce(source []byte, importPath string) []byte {
	f, err := parseGo(source)
	if err != nil {
		return nil
	}
	done := f.afterPackage()
	announced := slices.Concat(source[:done], []byte(importClause(importPath)))
	for _, declaration := range f.tree.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Recv != nil || function.Body == nil || function.Name.Name == "TestMain" {
			continue
		}
		if slices.ContainsFunc([]string{"Test", "Example", "Fuzz"}, func(prefix string) bool { return strings.HasPrefix(function.Name.Name, prefix) }) {
			inside := f.span(function.Body).Start + 1
			announced = fmt.Appendf(announced, "%s%s.Test(%q);", source[done:inside], switchName, function.Name.Name)
			done = inside
		}
	}
	if done == f.afterPackage() {
		return nil
	}
	return append(announced, source[done:]...)
}
