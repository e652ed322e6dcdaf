// Package home locates the folders where Assay keeps its own files.
package home

import (
	"os"
	"path/filepath"

	"github.com/assay-gate/assay/evidence/model"
)

// Dirs are Assay's three folders. They may not exist yet.
type Dirs struct {
	Config string // what a person writes
	State  string // user data and saved results
	Cache  string // safe to delete at any time
}

// Find follows ASSAY_HOME, else the XDG base directory variables.
func Find() (Dirs, error) {
	if root := os.Getenv("ASSAY_HOME"); root != "" {
		root, err := filepath.Abs(root)
		return Under(root), err
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return Dirs{}, &model.Problem{
			Cause:  "Assay has nowhere to keep its files, because HOME is not set",
			Remedy: "Set ASSAY_HOME to a writable folder.",
		}
	}
	xdg := func(variable, fallback string) string {
		// The XDG specification says to ignore a relative path.
		if dir := os.Getenv(variable); filepath.IsAbs(dir) {
			return filepath.Join(dir, "assay")
		}
		return filepath.Join(user, fallback, "assay")
	}
	return Dirs{
		Config: xdg("XDG_CONFIG_HOME", ".config"),
		State:  xdg("XDG_STATE_HOME", ".local/state"),
		Cache:  xdg("XDG_CACHE_HOME", ".cache"),
	}, nil
}

// Under puts all three folders below root.
func Under(root string) Dirs {
	return Dirs{
		Config: filepath.Join(root, "config"),
		State:  filepath.Join(root, "state"),
		Cache:  filepath.Join(root, "cache"),
	}
}
