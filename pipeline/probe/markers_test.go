package probe

import (
	"slices"
	"testing"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

func TestTheIndexFindsEachDetectorThatANameCouldMark(t *testing.T) {
	globs := []string{"./go.mod", "script/test", "*.sln", "{T,t}ask?.yml", "{a/b,c}"}
	var detectors []*compiler.Detector
	for _, glob := range globs {
		detectors = append(detectors, &compiler.Detector{Files: []yamlfile.String{{Value: glob}}})
	}
	const always = "{a/b,c}" // its first name cannot be told apart
	for name, want := range map[string][]string{
		"go.mod": {always, "./go.mod"}, "script": {always, "script/test"}, "a.sln": {"*.sln", always},
		"task1.yml": {"{T,t}ask?.yml", always}, "other.yml": {always},
	} {
		var got []string
		for _, i := range newMarkerIndex(detectors).add(nil, name) {
			got = append(got, globs[i])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
