package verify

import (
	"context"
	"os"
	"path"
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
	for record := range strings.SplitSeq(string(status), "\x00") {
		const stateWidth = len("?? ")
		if len(record) <= stateWidth || t.seen[record] {
			continue
		}
		t.seen[record] = true
		left := Leftover{Path: record[stateWidth:], Advice: "The command changes this committed file. Commit the change, or use a command that makes none."}
		if strings.HasPrefix(record, "??") {
			left.Advice = "Add it to .gitignore, or commit it."
			for _, known := range t.Tolerated {
				if t.is(known, left.Path) {
					left.Tolerated, left.Advice = kind == kindSetup, known.Advice
				}
			}
		}
		found = append(found, left)
	}
	return found, err
}

func (t *trial) is(known compiler.Leftover, name string) bool {
	if known.Holds == "" {
		return path.Base(name) == known.Name
	}
	_, err := os.Lstat(t.copy.Path(path.Join(name, known.Holds)))
	return err == nil
}
