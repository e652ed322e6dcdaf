package source

import (
	"context"

	"github.com/assay-gate/assay/evidence/model"
)

// A File is a tree entry with its content, or the reason that it has none.
type File struct {
	model.Entry
	Data []byte
	Err  error
}

// ReadBelow lists a commit's entries at or below one path, and reads the wanted regular files among them.
func (r *Repo) ReadBelow(ctx context.Context, commit, path string, limit int, wanted func(path string) bool) ([]File, error) {
	entries, err := r.List(ctx, commit, path)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	blobs, err := r.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(entries))
	for i, entry := range entries {
		if files[i].Entry = entry; entry.Mode.Regular() && wanted(entry.Path) {
			files[i].Data, files[i].Err = blobs.Read(entry.Blob, limit)
		}
	}
	return files, blobs.Close()
}
