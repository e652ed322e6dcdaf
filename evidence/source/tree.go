package source

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// List returns the paths of a commit in git's order: all, or only the given ones.
func (r *Repo) List(ctx context.Context, commit string, only ...string) ([]model.Entry, error) {
	out, err := r.Git(ctx, append([]string{"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit}, only...)...)
	if err != nil {
		return nil, err
	}
	listing := string(out)
	entries := make([]model.Entry, 0, strings.Count(listing, "\x00"))
	for listing != "" {
		var record string
		record, listing, _ = strings.Cut(listing, "\x00")
		header, path, ok := strings.Cut(record, "\t")
		if !ok || len(header) < len(model.ModeFile) {
			return nil, fmt.Errorf("git ls-tree printed %q, which is not a tree entry", record)
		}
		entries = append(entries, model.Entry{
			Path: path,
			Mode: model.Mode(header[:len(model.ModeFile)]),
			Blob: header[strings.LastIndexByte(header, ' ')+1:],
		})
	}
	return entries, nil
}
