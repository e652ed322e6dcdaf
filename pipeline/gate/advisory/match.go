package advisory

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/Masterminds/semver/v3"
	pep440 "github.com/aquasecurity/go-pep440-version"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
)

// An Advisory is one flaw in one package.
type Advisory struct {
	ID       string   `json:"id"`
	Aliases  []string `json:"aliases,omitempty"`
	Summary  string   `json:"summary,omitempty"`
	Severity string   `json:"severity,omitempty"` // as its database rates it, if it does
	Ranges   []Range  `json:"ranges,omitempty"`
	Versions []string `json:"versions,omitempty"`
}

// A Range is a timeline of versions. Each event has one key: introduced, fixed, last_affected or limit.
type Range struct {
	Type   string              `json:"type"`
	Events []map[string]string `json:"events"`
}

// Normal returns the spelling under which two names of a package are equal.
func Normal(ecosystem, name string) string {
	if ecosystem == PyPI {
		return manifest.Normal(name)
	}
	return name
}

// Read returns the advisories of the named packages, by their normal names. Without data the error is fs.ErrNotExist.
func Read(dirs home.Dirs, ecosystem string, names []string) (summary Summary, found map[string][]Advisory, err error) {
	content, err := os.ReadFile(fileOf(dirs, ecosystem))
	if err != nil {
		return summary, nil, err
	}
	header, rows, _ := bytes.Cut(content, []byte("\n"))
	wanted := map[string]string{}
	for _, name := range names {
		wanted[strconv.Quote(Normal(ecosystem, name))] = Normal(ecosystem, name)
	}
	found, err = map[string][]Advisory{}, json.Unmarshal(header, &summary)
	for row := range bytes.Lines(rows) {
		key, encoded, _ := bytes.Cut(row, []byte("\t"))
		if name, ok := wanted[string(key)]; ok {
			var advisory Advisory
			err = cmp.Or(err, json.Unmarshal(encoded, &advisory))
			found[name] = append(found[name], advisory)
		}
	}
	if err != nil {
		return summary, nil, fmt.Errorf("%s is damaged: %w", fileOf(dirs, ecosystem), err)
	}
	return summary, found, nil
}

// Affects follows OSV's evaluation of a version, and also returns the version that fixes it, if one does.
// A version that cannot be ordered is an error, unless the advisory lists it.
func (a Advisory) Affects(ecosystem, version string) (affected bool, fixed string, err error) {
	for _, r := range a.Ranges {
		if r.Type == "GIT" {
			continue
		}
		inside, fix, unordered := r.holds(ecosystem, version)
		if err = cmp.Or(err, unordered); inside {
			return true, fix, nil
		}
	}
	same := func(listed string) bool {
		order, err := compare(ecosystem, listed, version)
		return listed == version || err == nil && order == 0
	}
	if slices.ContainsFunc(a.Versions, same) {
		return true, "", nil
	}
	return false, "", err
}

func (r Range) holds(ecosystem, version string) (inside bool, fixed string, err error) {
	type event struct{ kind, version string }
	var events []event
	for _, one := range r.Events {
		for kind, at := range one {
			events = append(events, event{kind, at})
		}
	}
	order := func(a, b string) int {
		result, unordered := compare(ecosystem, a, b)
		err = cmp.Or(err, unordered)
		return result
	}
	slices.SortStableFunc(events, func(a, b event) int { return order(a.version, b.version) })
	limited, belowALimit := false, false
	for _, e := range events {
		switch place := order(version, e.version); {
		case e.kind == "limit":
			limited, belowALimit = true, belowALimit || place < 0
		case e.kind == "introduced" && place >= 0:
			inside = true
		case e.kind == "fixed" && place >= 0, e.kind == "last_affected" && place > 0:
			inside = false
		case e.kind == "fixed":
			fixed = cmp.Or(fixed, e.version)
		}
	}
	return err == nil && inside && (!limited || belowALimit), fixed, err
}

// compare orders two versions. In OSV, "0" is before every version and "*" after.
func compare(ecosystem, a, b string) (int, error) {
	ends := map[string]int{"0": -1, "*": 1}
	if ends[a] != 0 || ends[b] != 0 {
		return cmp.Compare(ends[a], ends[b]), nil
	}
	if ecosystem == PyPI {
		first, badFirst := pep440.Parse(a)
		second, badSecond := pep440.Parse(b)
		if err := cmp.Or(badFirst, badSecond); err != nil {
			return 0, err
		}
		return first.Compare(second), nil
	}
	first, badFirst := semver.NewVersion(a)
	second, badSecond := semver.NewVersion(b)
	if err := cmp.Or(badFirst, badSecond); err != nil {
		return 0, err
	}
	return first.Compare(second), nil
}
