package workspace

import (
	"path/filepath"

	"github.com/assay-gate/assay/pipeline/run/process"
)

// House starts a program that stays in the copy between runs, in place of any
// other. It has loaded the copy's files, so a change to them evicts it.
func (c *Copy) House(spec process.Spec) (err error) {
	c.Evict()
	c.resident, err = process.Launch(c.placed(spec))
	return err
}

// Resident returns the program that the copy houses, or nil.
func (c *Copy) Resident() *process.Process { return c.resident }

// Settle lets the resident keep the processes that it has started so far, and perhaps the files that it has made.
func (c *Copy) Settle(withFiles bool) (err error) {
	if c.resident.Settle(); withFiles {
		c.settled, err = c.snapshotOf(c.Root, c.Temp)
	}
	return err
}

// Annex returns a view of the copy with room for one more resident, for a suite
// that takes several kinds of process. Only the copy itself is written to and tidied.
func (c *Copy) Annex(name string) *Copy {
	if c.annexes == nil {
		c.annexes = map[string]*Copy{}
	}
	if c.annexes[name] == nil {
		c.annexes[name] = &Copy{Number: c.Number, Root: c.Root, Scratch: filepath.Join(c.Scratch, "annex", name), Keep: c.Keep, Temp: c.Temp}
	}
	annex := c.annexes[name]
	annex.Commit, annex.fence, annex.home = c.Commit, c.fence, c.home
	return annex
}

// Evict stops the resident, if there is one, and returns how it ended. Those of its annexes go with it.
func (c *Copy) Evict() (ended process.Result) {
	for _, annex := range c.annexes {
		annex.Evict()
	}
	if c.resident != nil {
		ended, _ = c.resident.Stop()
	}
	c.resident, c.settled = nil, nil
	return ended
}
