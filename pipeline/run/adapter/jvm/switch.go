package jvm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A workshop compiles mutants without the build tool. Their classes go to folders
// outside the copy, which a worker lays over the classes of the control's build.
type workshop struct {
	*board
	*javac
	copy    *workspace.Copy
	sources map[string][]byte
	folders int // how many it has made
}

// An overlay is a folder of classes that take the place of some of a compilation's.
type overlay struct {
	of     *compilation
	folder string
}

// Switch weaves the mutants that it can, and compiles each of the others as a real edit.
func (r *runner) Switch(ctx context.Context, c *workspace.Copy, sources map[string][]byte, mutants []*model.Mutant) (adapter.Switchboard, error) {
	if !slices.ContainsFunc(mutants, func(m *model.Mutant) bool { return filepath.Ext(m.File) == ".java" }) {
		return nil, &adapter.BuildError{Output: "Kotlin and Scala need the build tool for each."}
	}
	b, err := r.newBoard(ctx, c, mutants)
	if err != nil {
		return nil, err
	}
	for name, content := range b.Files() {
		if err := c.Write(name, content); err != nil {
			return nil, err
		}
	}
	compiler, err := r.startJavac(ctx, c, b.shim, b.seen.compilations[0].home)
	if err != nil {
		return nil, err
	}
	defer compiler.close()
	w := &workshop{board: b, javac: compiler, copy: c, sources: sources}
	err = os.RemoveAll(scratch(c, "workshop"))
	for _, compiled := range b.seen.compilations {
		if err == nil {
			err = w.compileMutantsOf(compiled)
		}
	}
	if err == nil {
		err = w.compileFrameworks()
	}
	return b, cmp.Or(ctx.Err(), err)
}

func (w *workshop) compileMutantsOf(compiled *compilation) error {
	var files []string
	for _, file := range slices.Sorted(maps.Keys(w.sources)) {
		takes := func(c *compilation) bool { return slices.Contains(c.sources, filepath.Join(w.seen.root, file)) }
		// A file that is compiled twice is left to the build tool.
		if takers := slices.DeleteFunc(slices.Clone(w.seen.compilations), func(c *compilation) bool { return !takes(c) }); slices.Equal(takers, []*compilation{compiled}) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil
	}
	if err := w.rehearse(compiled, files); err != nil {
		return err
	}
	woven, err := w.weave(compiled, files)
	for number, m := range w.mutants {
		switch {
		case err != nil || !slices.Contains(files, m.File), m.IsGauged() && !woven[number]:
		case woven[number] && (m.IsGauged() || !w.needsWitness(m)):
			w.Numbers[m.ID] = number
		default:
			err = w.compileEdit(compiled, number, woven[number])
		}
	}
	return err
}

// rehearse is the workshop's control: from the unchanged files, it must make the very classes that the build did.
func (w *workshop) rehearse(compiled *compilation, files []string) error {
	texts := map[string][]byte{}
	for _, file := range files {
		texts[file] = w.sources[file]
	}
	made, err := w.compile(compiled, texts, nil)
	if err != nil {
		return err
	}
	if !made.answer.has("built") {
		return &adapter.BuildError{Output: "javac alone refuses the code: " + refusal(made.answer)}
	}
	built, _ := w.seen.relative(compiled.folder)
	return fs.WalkDir(os.DirFS(made.folder), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".class" {
			return err
		}
		class, err := os.ReadFile(filepath.Join(made.folder, name))
		if err == nil && !bytes.Equal(class, w.seen.products[filepath.Join(built, name)]) {
			return &adapter.BuildError{Output: "the build's " + name + " is not what javac alone makes of it"}
		}
		return err
	})
}

// An attempt is one call of the compiler.
type attempt struct {
	overlay
	answer records
	files  map[string]string // from the repo's root, by the path that the compiler was given
}

// compile compiles texts, by their files, against the earlier overlays. extra is added to the request.
func (w *workshop) compile(compiled *compilation, texts map[string][]byte, earlier []overlay, extra ...[]string) (made attempt, err error) {
	w.folders++
	home := scratch(w.copy, "workshop", strconv.Itoa(w.folders))
	made = attempt{overlay: overlay{compiled, filepath.Join(home, "classes")}, files: map[string]string{}}
	err = os.MkdirAll(made.folder, 0o700)
	for file, text := range texts {
		path := filepath.Join(home, "sources", file)
		made.files[path], err = file, errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600))
	}
	if err != nil {
		return made, err
	}
	first := []string{w.shim.worker()}
	for _, o := range slices.Backward(earlier) {
		if o.of == compiled || w.seen.leadsTo(compiled.classPath, o.of) {
			first = append(first, o.folder)
		}
	}
	request := append(compiled.request(made.folder, first, slices.Sorted(maps.Keys(made.files))), extra...)
	for i, record := range request {
		request[i] = w.seen.moved(w.copy, record...)
	}
	made.answer, err = w.ask(request)
	return made, err
}

// compileFrameworks compiles the worker's link to JUnit against each release that the tests use.
func (w *workshop) compileFrameworks() error {
	folders := map[string]string{}
	for _, t := range w.troupes {
		junit := slices.DeleteFunc(slices.Clone(t.classPath), func(entry string) bool { return !strings.Contains(filepath.Base(entry), "junit") })
		key := model.Digest(append(junit, t.framework())...)
		if t.added = folders[key]; t.added != "" {
			continue
		}
		t.added = scratch(w.copy, "workshop", key)
		folders[key] = t.added
		plain := &compilation{step: key, options: []string{"-proc:none", "-source", "8", "-target", "8"}, classPath: w.seen.moved(w.copy, t.classPath...)}
		if err := os.MkdirAll(t.added, 0o700); err != nil {
			return err
		}
		answer, err := w.ask(plain.request(t.added, []string{w.shim.worker()}, []string{w.shim.path("frameworks", t.framework()+".java")}))
		if err != nil {
			return err
		}
		if !answer.has("built") {
			return &adapter.BuildError{Output: "the worker does not fit this release of JUnit: " + refusal(answer)}
		}
	}
	return nil
}
