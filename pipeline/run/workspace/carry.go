package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Carry copies files or folders that git does not track from the checkout into
// the copy. It skips those that the checkout lacks, and overwrites nothing.
func (c *Copy) Carry(paths []string) error { return c.CarryFrom(c.repo.Root, paths) }

// CarryFrom is Carry from any tree of the repository.
func (c *Copy) CarryFrom(tree string, paths []string) error {
	root, err := os.OpenRoot(c.Root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, path := range paths {
		if !filepath.IsLocal(path) {
			return fmt.Errorf("cannot carry %s into the private copy: it is outside the repository", path)
		}
		err := filepath.WalkDir(filepath.Join(tree, path), func(from string, entry fs.DirEntry, err error) error {
			if err == nil {
				err = c.carryEntry(root, tree, from, entry)
			}
			if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist) {
				return nil
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("cannot carry %s into the private copy: %w", path, err)
		}
	}
	return nil
}

func (c *Copy) carryEntry(root *os.Root, tree, from string, entry fs.DirEntry) error {
	to, _ := filepath.Rel(tree, from)
	if err := root.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	switch {
	case entry.IsDir():
		return root.Mkdir(to, 0o755)
	case entry.Type() == fs.ModeSymlink:
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		if inside, ok := strings.CutPrefix(target, tree+"/"); ok {
			target = c.Path(inside)
		}
		return root.Symlink(target, to)
	case entry.Type().IsRegular():
		return copyFile(root, from, to)
	}
	return nil
}

func copyFile(root *os.Root, from, to string) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }()
	info, err := original.Stat()
	if err != nil {
		return err
	}
	duplicate, err := root.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(duplicate, original)
	// The old timestamp lets a build tool see that a carried product is stale.
	return errors.Join(err, duplicate.Close(), root.Chtimes(to, info.ModTime(), info.ModTime()))
}
