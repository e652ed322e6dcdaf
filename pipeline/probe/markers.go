package probe

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/compiler"
)

// A markerIndex finds the detectors that a name in a directory could mark, so
// that a directory costs its size and not the number of rules.
type markerIndex struct {
	literal map[string][]int
	wild    []wildMarker
}

type wildMarker struct {
	pattern, suffix string
	detector        int
}

func newMarkerIndex(detectors []*compiler.Detector) markerIndex {
	index := markerIndex{literal: map[string][]int{}}
	for i, detector := range detectors {
		for _, glob := range detector.Files {
			first, _, _ := strings.Cut(path.Clean(glob.Value), "/")
			if strings.Count(first, "{") != strings.Count(first, "}") {
				first = "*"
			}
			if last := strings.LastIndexAny(first, `*?]}\`); last >= 0 {
				index.wild = append(index.wild, wildMarker{first, first[last+1:], i})
			} else {
				index.literal[first] = append(index.literal[first], i)
			}
		}
	}
	return index
}

func (m markerIndex) add(marked []int, name string) []int {
	for _, wild := range m.wild {
		if strings.HasSuffix(name, wild.suffix) && doublestar.MatchUnvalidated(wild.pattern, name) {
			marked = append(marked, wild.detector)
		}
	}
	return append(marked, m.literal[name]...)
}
