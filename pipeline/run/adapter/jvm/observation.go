package jvm

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// An observation is how the build tool compiled a commit and ran its tests. Its paths lie under root.
type observation struct {
	root         string
	ledger       records
	launches     []*launch
	compilations []*compilation    // in the order of the build
	products     map[string][]byte // what the build put on any class path, and the sources that it wrote, by the path from root
	lacks        string            // why the products could not be kept
}

// mostProducts bounds the bytes of classes and resources that are kept in memory.
const mostProducts = 48 << 20

// keep completes an observation, while the build's products are still there.
func (r *runner) keep(ctx context.Context, c *workspace.Copy, seen *observation) error {
	if seen == nil {
		return nil
	}
	seen.compilations = compilationsIn(seen.ledger, r.known)
	tracked, err := source.Output(c.Git(ctx, "ls-files", "-z"))
	if err != nil {
		return err
	}
	written := map[string]bool{}
	for file := range strings.SplitSeq(string(tracked), "\x00") {
		written[c.Path(file)] = true
	}
	var entries []string
	for _, l := range seen.launches {
		entries = append(entries, l.classPath...)
	}
	for _, compiled := range seen.compilations {
		entries = slices.Concat(entries, compiled.classPath, compiled.processorPath, compiled.sources)
	}
	slices.Sort(entries)
	err = seen.readProducts(slices.Compact(entries), written)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.observed[c.Commit] = seen
	return err
}

// readProducts reads the files at or below the entries, apart from those that people wrote.
func (o *observation) readProducts(entries []string, written map[string]bool) error {
	o.products = map[string][]byte{}
	var size int64
	for _, entry := range entries {
		if _, inside := o.relative(entry); !inside {
			continue
		}
		err := filepath.WalkDir(entry, func(path string, file fs.DirEntry, err error) error {
			if err != nil || file.IsDir() || written[path] {
				return err
			}
			info, err := file.Info()
			if err != nil {
				return err
			}
			if size += info.Size(); size > mostProducts || !info.Mode().IsRegular() {
				o.products, o.lacks = nil, fmt.Sprintf("the project's class path holds a link, or more than %d MB", mostProducts>>20)
				return fs.SkipAll
			}
			name, _ := o.relative(path)
			o.products[name], err = os.ReadFile(path)
			return err
		})
		if o.lacks != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// relative returns a path from the root, and whether it lies below that.
func (o *observation) relative(path string) (string, bool) {
	return strings.CutPrefix(filepath.Clean(path), o.root+"/")
}

// moved returns words with their paths in another copy.
func (o *observation) moved(c *workspace.Copy, words ...string) []string {
	moved := make([]string, len(words))
	for i, word := range words {
		moved[i] = strings.ReplaceAll(word, o.root, c.Root)
	}
	return moved
}

// stepAmong returns a step of these parts that has one of these names, or "".
func (o *observation) stepAmong(parts, names []string) string {
	for _, fields := range o.ledger.of("step", 2) {
		if slices.Contains(parts, fields[0]) && slices.ContainsFunc(fields[1:], func(name string) bool { return among(name, names) }) {
			return fields[1]
		}
	}
	return ""
}

// obstacle says why these parts' tests cannot run without the build tool, or returns "".
func (o *observation) obstacle(r *runner, l *layout, parts []string) string {
	for _, fields := range o.ledger.of("beside-tests", 2) {
		if !among(fields[1], r.Bystanders) {
			return "the step " + fields[1] + " runs beside the tests"
		}
	}
	if step := o.stepAmong(parts, r.Opaque); step != "" {
		return "the step " + step + " may run or rewrite the project's classes"
	}
	for file := range o.products {
		inPart := func(part string) bool { return l.folders[part] == "." || strings.HasPrefix(file, l.folders[part]+"/") }
		if strings.Contains(file, "/META-INF/") && among(file, r.known.Fast.RunByBuilds) && slices.ContainsFunc(parts, inPart) {
			return "the build may run the code that " + file + " names"
		}
	}
	for _, started := range o.launches {
		if why := started.obstacle(o, r.known.Fast); why != "" && slices.Contains(parts, started.part) {
			return why
		}
	}
	return o.lacks
}

// leadsTo reports whether a class path has a compilation's classes, in their folder or in a jar.
func (o *observation) leadsTo(classPath []string, compiled *compilation) bool {
	if slices.Contains(classPath, compiled.folder) {
		return true
	}
	folder, _ := o.relative(compiled.folder)
	return slices.ContainsFunc(classPath, func(entry string) bool {
		name, _ := o.relative(entry)
		jar, err := zip.NewReader(bytes.NewReader(o.products[name]), int64(len(o.products[name])))
		return err == nil && slices.ContainsFunc(jar.File, func(file *zip.File) bool {
			class, built := o.products[folder+"/"+file.Name]
			return built && strings.HasSuffix(file.Name, ".class") && crc32.ChecksumIEEE(class) == file.CRC32
		})
	})
}
