package workspace

import (
	"errors"
	"os"
	"path/filepath"
)

// Loosen lets later runs write anywhere but in the protected folders. A fence around those also closes
// every folder above them to new entries, so the runs get a home of their own, which links to all in the user's.
func (c *Copy) Loosen(protected []string, userHome string) error {
	if c.Unconfine(); len(protected) > 0 {
		c.Confine([]string{"/"}, protected)
	}
	entries, err := os.ReadDir(userHome)
	if err != nil {
		return nil //nolint:nilerr // the tests meet the same lack of a home as the user's would
	}
	c.home = filepath.Join(c.Scratch, "home")
	err = errors.Join(RemoveAll(c.home), os.Mkdir(c.home, 0o700))
	for _, entry := range entries {
		err = errors.Join(err, os.Symlink(filepath.Join(userHome, entry.Name()), filepath.Join(c.home, entry.Name())))
	}
	return err
}
