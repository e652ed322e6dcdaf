package gotest

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

//go:embed switch.go.txt
var switchSource string

const (
	switchName = "assay_"
	// The go command's patterns pass over a folder that starts with an underscore.
	switchFolder = "_assay"
	mostRounds   = 20
)

// Switch weaves the mutants into their files and builds until the compiler is
// content. The compiler alone decides what is invalid: see wovenFile.
func (r *runner) Switch(ctx context.Context, c *workspace.Copy, sources map[string][]byte, mutants []*model.Mutant) (adapter.Switchboard, error) {
	packages, err := r.list(ctx, c)
	if err != nil {
		return nil, err
	}
	b := &board{
		runner: r, mutants: mutants, Stock: adapter.NewStock(),
		variable: "ASSAY_SWITCH_" + model.Digest(c.Root), stray: filepath.Join(c.Scratch, "stray"),
	}
	woven := map[string]*wovenFile{}
	for number, m := range mutants {
		owner := packages.owners[m.File]
		// The compiler sees a cgo file only after cgo has rewritten it.
		if len(m.Hosts) == 0 || owner == nil || owner.Module == nil || slices.Contains(owner.CgoFiles, path.Base(m.File)) {
			continue
		}
		if woven[m.File] == nil {
			if woven[m.File], err = newWovenFile(sources[m.File], b.addSwitch(owner)); err != nil {
				return nil, &adapter.BuildError{Output: err.Error()}
			}
		}
		woven[m.File].add(number, m)
	}
	if len(woven) == 0 {
		return b, nil
	}
	affected := packages.affectedBy(slices.Sorted(maps.Keys(woven)))
	if err := errors.Join(b.announceTests(c, affected), os.WriteFile(b.stray, nil, 0o600)); err != nil {
		return nil, err
	}
	flags := []string{"-vet=off"}
	for _, file := range slices.Sorted(maps.Keys(woven)) {
		// -e lists every error, and -L gives each its place in the woven file.
		if flag := "-gcflags=" + packages.owners[file].ImportPath + "=" + r.gcflags() + " -e -L"; !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for range mostRounds {
		if err := b.write(c, woven); err != nil {
			return nil, err
		}
		b.binaries, err = r.compile(ctx, c, "switched", affected, flags)
		refused, isRefusal := errors.AsType[*adapter.BuildError](err)
		if !isRefusal && err != nil {
			return nil, err
		}
		if isRefusal && !r.assignBlame(c, woven, refused.Output) {
			return nil, err
		}
		if !isRefusal {
			for _, file := range woven {
				file.tally(b)
			}
			return b, nil
		}
	}
	return nil, err
}

// addSwitch gives the package's module a switch, and returns its import path.
func (b *board) addSwitch(p *goPackage) string {
	b.Woven[path.Join(p.moduleDir, switchFolder, "switch.go")] = []byte(strings.NewReplacer(
		"COUNT", strconv.Itoa(len(b.mutants)), `"VARIABLE"`, strconv.Quote(b.variable), `"STRAY"`, strconv.Quote(b.stray),
	).Replace(switchSource))
	return p.Module.Path + "/" + switchFolder
}

// announceTests has each test say its name to the switch as it starts.
func (b *board) announceTests(c *workspace.Copy, packages []*goPackage) error {
	for _, p := range packages {
		for _, name := range p.testFiles() {
			file := path.Join(p.dir, name)
			source, err := os.ReadFile(c.Path(file))
			if err != nil {
				return err
			}
			if p.Module == nil {
				continue
			}
			if announced := announce(source, b.addSwitch(p)); announced != nil {
				b.Woven[file] = announced
			}
		}
	}
	return nil
}

func (b *board) write(c *workspace.Copy, woven map[string]*wovenFile) (err error) {
	for name, file := range woven {
		if b.Woven[name], err = file.weave(); err != nil {
			return err
		}
	}
	for name, content := range b.Woven {
		if err := c.Write(name, content); err != nil {
			return err
		}
	}
	return nil
}

// assignBlame hands each compile error to its file. It reports whether that changed anything.
func (r *runner) assignBlame(c *workspace.Copy, woven map[string]*wovenFile, output string) (changed bool) {
	// FILE:LINE:COLUMN: MESSAGE, with [FILE:LINE:COLUMN] added after a line directive.
	located := regexp.MustCompile(`(?m)^(\S.*?\.go):(\d+)(?::\d+)?(?:\[.*?\.go:(\d+)(?::\d+)?\])?: (.*)$`)
	complaints := map[*wovenFile][]complaint{}
	for _, match := range located.FindAllStringSubmatch(output, -1) {
		name := path.Join(r.dir, match[1])
		if filepath.IsAbs(match[1]) {
			name, _ = filepath.Rel(c.Root, match[1])
		}
		if file := woven[name]; file != nil {
			line, _ := strconv.Atoi(match[2])
			wovenLine, _ := strconv.Atoi(cmp.Or(match[3], match[2]))
			complaints[file] = append(complaints[file], complaint{line, wovenLine, match[4]})
		}
	}
	for file, list := range complaints {
		changed = file.blame(list) || changed
	}
	return changed
}

// gcflags returns the compiler flags that the repo's own command sets.
func (o *options) gcflags() (flags string) {
	for _, flag := range o.build {
		if name, value, _ := splitFlag(flag); name == "gcflags" {
			flags = strings.TrimPrefix(value, "all=")
		}
	}
	return flags
}
