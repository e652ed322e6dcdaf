package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-gate/assay/evidence/home"
)

// CacheStatus describes Assay's cache folder.
type CacheStatus struct {
	Folder string           `json:"folder"`
	Bytes  int64            `json:"bytes"`
	Parts  map[string]int64 `json:"parts"`       // bytes, by folder
	Bound  int64            `json:"bound_bytes"` // of the idle copies
}

// Status measures the cache.
func Status(dirs home.Dirs) CacheStatus {
	status := CacheStatus{Folder: dirs.Cache, Parts: map[string]int64{}, Bound: Bound()}
	entries, _ := os.ReadDir(dirs.Cache)
	for _, entry := range entries {
		if entry.IsDir() {
			status.Parts[entry.Name()] = Size(filepath.Join(dirs.Cache, entry.Name()))
			status.Bytes += status.Parts[entry.Name()]
		}
	}
	return status
}

// Clear empties the cache. It leaves the copies that a check is using, and lock files.
func Clear(dirs home.Dirs) error {
	err := removeEntries(dirs.Cache, func(path string) bool { return path == copiesFolder(dirs) || filepath.Ext(path) == lockSuffix })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return errors.Join(err, Trim(dirs, 0))
}
