package verify

import (
	"cmp"
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/source"
)

// A Leftover is a path that a command added or changed, and that git does not ignore.
type Leftover struct {
	Path      string `json:"path"`
	Tolerated bool   `json:"tolerated"`
	Advice    string `json:"advice"`
}

// leftovers lists what has appeared since the last look.
func (t *trial) leftovers(ctx context.Context, kind string) ([]Leftover, error) {
	status, err := source.Output(t.copy.Git(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=dirty"))
	found := []Leftover{}
	add := func(state string, left Leftover) {
		if !t.seen[state+left.Path] {
			t.seen[state+left.Path], found = true, append(found, left)
		}
	}
	for record := range strings.SplitSeq(string(status), "\x00") {
		const untracked = "?? "
		if len(record) <= len(untracked) {
			continue
		}
		state, name := record[:len(untracked)], record[len(untracked):]
		if state != untracked {
			add(state, Leftover{Path: name, Advice: "The command changes this committed file. Commit the change, or use a command that makes none."})
			continue
		}
		names, err := t.parts(ctx, name)
		if err != nil {
			return found, err
		}
		for _, name := range names {
			if known := t.known(name); known != nil {
				add(state, Leftover{Path: name, Tolerated: kind == kindSetup, Advice: known.Advice})
			} else {
				add(state, Leftover{Path: name, Advice: "Add it to .gitignore, or commit it."})
			}
		}
	}
	return found, err
}

// parts splits a new folder, which git names as a whole, into the known leftovers in it. The folder itself stands for anything else.
func (t *trial) parts(ctx context.Context, name string) (parts []string, err error) {
	if !strings.HasSuffix(name, "/") || t.known(name) != nil {
		return []string{name}, nil
	}
	files, err := source.Output(t.copy.Git(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", ":(literal)"+name))
	for file := range strings.SplitSeq(strings.TrimSuffix(string(files), "\x00"), "\x00") {
		parts = append(parts, cmp.Or(t.outermostKnown(file), name))
	}
	return slices.Compact(parts), err
}

// outermostKnown returns the known leftover that is a file or holds it, or "".
func (t *trial) outermostKnown(file string) string {
	name := ""
	for part := range strings.SplitAfterSeq(file, "/") {
		if name += part; t.known(name) != nil {
			return name
		}
	}
	return ""
}

func (t *trial) known(name string) *compiler.Leftover {
	if i := slices.IndexFunc(t.Tolerated, func(known compiler.Leftover) bool { return t.is(known, name) }); i >= 0 {
		return &t.Tolerated[i]
	}
	return nil
}

func (t *trial) is(known compiler.Leftover, name string) bool {
	if known.Holds == "" {
		return path.Base(name) == known.Name
	}
	_, err := os.Lstat(t.copy.Path(path.Join(name, known.Holds)))
	return err == nil
}
