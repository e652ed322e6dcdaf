package node

import (
	"context"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// checkSyntax refuses an edit that does not parse, which would otherwise fail
// every test that loads it and pass for a catch. It takes a full parser: a revert
// can leave `await` outside an async function, or a name declared twice.
// It cannot vet a dialect that only the repo's own tools read, such as Flow.
func checkSyntax(ctx context.Context, c *workspace.Copy, file string) (vetted bool, err error) {
	edited, err := os.ReadFile(c.Path(file))
	if err != nil {
		return false, err
	}
	complaint := syntaxError(file, edited)
	if complaint == "" {
		return true, nil
	}
	committed, err := source.Output(c.Git(ctx, "cat-file", "blob", c.Commit+":"+file))
	if err != nil || syntaxError(file, committed) != "" {
		return false, err
	}
	return true, &adapter.BuildError{Output: complaint}
}

// refusedByParser finds the complaint of the repo's own parser among the failures.
// A parser names the file before a colon. Code that throws a SyntaxError is named only in the stack.
func refusedByParser(file string, report adapter.Report) error {
	if file == "" {
		return nil
	}
	heading := regexp.MustCompile(`(?m)^\s*(\S*Error\S* )?` + regexp.QuoteMeta(file) + `:`)
	for _, failure := range report.Failures(nil) {
		if heading.MatchString(failure.Output) && strings.Contains(failure.Output, "SyntaxError") {
			return &adapter.BuildError{Output: failure.Output}
		}
	}
	return nil
}

var loaders = map[string]esbuild.Loader{
	".js": esbuild.LoaderJSX, ".mjs": esbuild.LoaderJSX, ".cjs": esbuild.LoaderJSX, ".jsx": esbuild.LoaderJSX,
	".ts": esbuild.LoaderTS, ".mts": esbuild.LoaderTS, ".cts": esbuild.LoaderTS, ".tsx": esbuild.LoaderTSX,
}

func syntaxError(file string, content []byte) string {
	result := esbuild.Transform(string(content), esbuild.TransformOptions{
		Sourcefile: file, Loader: loaders[path.Ext(file)], TsconfigRaw: `{"compilerOptions": {"experimentalDecorators": true}}`,
	})
	for _, message := range result.Errors {
		if message.Location != nil {
			return fmt.Sprintf("%s:%d: %s", file, message.Location.Line, message.Text)
		}
	}
	return ""
}
