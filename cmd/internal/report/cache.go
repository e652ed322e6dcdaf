package report

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// Cache writes the cache's size for a person.
func Cache(w io.Writer, status workspace.CacheStatus) error {
	megabytes := func(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20)) }
	p := newPage(w)
	p.line(plain, "%s holds %s.", status.Folder, megabytes(status.Bytes))
	for _, part := range slices.Sorted(maps.Keys(status.Parts)) {
		p.line(plain, "  %-10s %s", part, megabytes(status.Parts[part]))
	}
	p.line(plain, "Past %s, the least recently used copies go. ASSAY_CACHE_MB sets that bound.", megabytes(status.Bound))
	return p.flush()
}
