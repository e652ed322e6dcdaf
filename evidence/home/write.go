package home

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces path in one step, so that a crash leaves the old content
// or the new and never a part. It creates missing folders.
// Only the user can read them.
func WriteFile(path string, data []byte) error { return Explain(Write(path, data, 0o600), Elsewhere) }

// WriteJSON is WriteFile for an indented JSON document.
func WriteJSON(path string, document any) error {
	encoded, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(path, append(encoded, '\n'))
}

// WriteShared is WriteFile for a file in a checkout, which others may read.
func WriteShared(path string, data []byte) error {
	return Explain(Write(path, data, 0o644), "Run this in a checkout that you can write to.")
}

// Write is WriteFile with any mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	dir := filepath.Dir(path)
	// Whoever may read the file may enter its folder.
	if err := os.MkdirAll(dir, mode|mode&0o444>>2); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	// The new name is safe from a power cut only once its folder is synced.
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
