package model

import (
	"path/filepath"
	"strings"
)

// Below reports whether a clean path is folder, or lies in it. The folder "." holds every path.
func Below(path, folder string) bool {
	return folder == "." || path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

// Upwards returns a clean path and the folders above it, the nearest first.
func Upwards(path string) []string {
	paths := []string{path}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		paths = append(paths, filepath.Dir(path))
	}
	return paths
}

// From returns path as seen from folder, and whether it lies there. It follows no link.
func From(folder, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}
