// Package workspace makes private copies of a commit, outside the checkout.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A Copy is one worker's own clone. Its path is the same from one check to the
// next, which keeps toolchain caches warm and small.
type Copy struct {
	Number  int
	Commit  string // of the last Checkout
	Root    string // the commit's files, in a repository of their own
	Scratch string // for builds and reports; emptied when the copy is claimed
	Keep    string // for build caches; lasts between checks
	Temp    string // the TMPDIR of its processes; emptied by Tidy
	// MissingSubmodules lists those that the last Checkout could not fill.
	MissingSubmodules []string
	// Volatile names the folders that a build tool rewrites at every start. Until the next Checkout, they are never tidied.
	Volatile []string

	repo  *source.Repo
	slot  string
	lock  *flock.Flock
	fence *process.Fence
	home  string // the HOME of its processes, if that is not the user's

	resident *process.Process
	annexes  map[string]*Copy
	settled  *Snapshot // the copy and its temp folder, once the resident was ready
	alarm    alarm
	matched  *Snapshot // what the copy was when the alarm was last asked
}

// Claim takes the repo's first copy that no one is using. Call Checkout to fill it.
func Claim(dirs home.Dirs, repo *source.Repo) (*Copy, error) { return claim(dirs, repo, "") }

// ClaimInstall takes a copy that is set apart for the install with this key. It
// reports whether an earlier holder finished that install and called MarkFilled.
func ClaimInstall(dirs home.Dirs, repo *source.Repo, key string) (c *Copy, filled bool, err error) {
	if c, err = claim(dirs, repo, "install-"+key+"-"); err != nil {
		return nil, false, err
	}
	_, notFilled := os.Stat(filepath.Join(c.Keep, filledMark))
	return c, notFilled == nil, nil
}

// MarkFilled records that the copy's install is whole.
func (c *Copy) MarkFilled() error { return os.WriteFile(filepath.Join(c.Keep, filledMark), nil, 0o600) }

func claim(dirs home.Dirs, repo *source.Repo, prefix string) (*Copy, error) {
	shelf := filepath.Join(copiesFolder(dirs), repo.ID())
	if err := os.MkdirAll(shelf, 0o700); err != nil {
		return nil, cmp.Or(home.RequireSpace(dirs.Cache), unwritable(dirs, err))
	}
	// Toolchains report real paths, and ours must compare equal to theirs.
	shelf, err := filepath.EvalSymlinks(shelf)
	if err != nil {
		return nil, err
	}
	if err := home.RequireSpace(shelf); err != nil {
		return nil, err
	}
	for number := 0; ; number++ {
		slot := filepath.Join(shelf, prefix+strconv.Itoa(number))
		lock := flock.New(slot + lockSuffix)
		if free, err := lock.TryLock(); err != nil {
			return nil, unwritable(dirs, err)
		} else if !free {
			continue
		}
		c := &Copy{
			Number: number, repo: repo, slot: slot, lock: lock,
			// Some tools take a project's name from its folder.
			Root:    filepath.Join(slot, "tree", filepath.Base(repo.Root)),
			Scratch: filepath.Join(slot, "scratch"),
			Keep:    filepath.Join(slot, "keep"),
		}
		if err := c.clear(); err != nil {
			return nil, errors.Join(unwritable(dirs, err), lock.Unlock())
		}
		return c, nil
	}
}

// clear removes what a killed run left, and makes the working folders.
func (c *Copy) clear() (err error) {
	if err := errors.Join(removeWorkFolders(c.slot), os.MkdirAll(c.Scratch, 0o700), os.MkdirAll(c.Keep, 0o700)); err != nil {
		return err
	}
	// The system's temp folder, because a socket's path may hold only about 100 bytes.
	if c.Temp, err = os.MkdirTemp("", tempPrefix); err != nil {
		return err
	}
	if c.Temp, err = filepath.EvalSymlinks(c.Temp); err != nil {
		return err
	}
	return os.Symlink(c.Temp, filepath.Join(c.slot, tempLink))
}

// Release gives the copy back. Its files stay, for the next check to update.
func (c *Copy) Release() error {
	c.Evict()
	c.alarm.close()
	return errors.Join(removeWorkFolders(c.slot), recordSize(c.slot), c.lock.Unlock())
}

// Path returns where a path from the repo's root lies in the copy.
func (c *Copy) Path(path string) string { return filepath.Join(c.Root, path) }

// Plain takes the colours and the copy's path out of what a program said in it.
func (c *Copy) Plain(output string) string {
	return strings.NewReplacer("file://"+c.Root+"/", "", c.Root+"/", "").Replace(process.Uncoloured(output))
}

// Confine keeps later runs' writes to this copy and the shared folders, and out
// of the protected ones, where the system can. It reports whether it can.
func (c *Copy) Confine(shared, protected []string) bool {
	c.fence = process.NewFence(process.Area{Own: []string{c.slot, c.Temp}, Shared: shared, Protected: protected})
	return c.fence != nil
}

// Unconfine undoes Confine and Loosen.
func (c *Copy) Unconfine() { c.fence, c.home = nil, "" }

// Run runs a program in the copy. spec.Dir is taken from the repo's root.
func (c *Copy) Run(ctx context.Context, spec process.Spec) (process.Result, error) {
	result, err := process.Run(ctx, c.placed(spec))
	if err == nil && !result.OK() {
		err = c.RequireSpace()
	}
	return result, err
}

func (c *Copy) placed(spec process.Spec) process.Spec {
	spec.Dir, spec.Fence = c.Path(spec.Dir), c.fence
	spec.Env = append(spec.Env[:len(spec.Env):len(spec.Env)], "TMPDIR="+c.Temp, "ASSAY_WORKER="+strconv.Itoa(c.Number))
	if c.home != "" {
		spec.Env = append(spec.Env, "HOME="+c.home)
	}
	return spec
}

// RequireSpace is for a run that failed: if it was for want of space, that says nothing about the code.
func (c *Copy) RequireSpace() error {
	return errors.Join(home.RequireSpace(c.Scratch), home.RequireSpace(c.Temp))
}

// Write replaces one file with a new one, so no link leads the write elsewhere
// and every build tool sees a new timestamp.
func (c *Copy) Write(path string, content []byte) error {
	return c.alter(func(root *os.Root) error {
		mode := fs.FileMode(0o644)
		if info, err := root.Lstat(path); err == nil && info.Mode().IsRegular() {
			mode = info.Mode().Perm()
		}
		if err := errors.Join(root.RemoveAll(path), root.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
			return fmt.Errorf("cannot write %s in the private copy: %w", path, err)
		}
		return root.WriteFile(path, content, mode)
	})
}

// Remove takes one file out.
func (c *Copy) Remove(path string) error {
	return c.alter(func(root *os.Root) error { return root.RemoveAll(path) })
}

func (c *Copy) alter(edit func(*os.Root) error) error {
	c.Evict()
	root, err := os.OpenRoot(c.Root)
	if err != nil {
		return err
	}
	return errors.Join(edit(root), root.Close())
}
