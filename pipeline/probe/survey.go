package probe

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/store"
	"github.com/assay-gate/assay/pipeline/ingest"
	"github.com/assay-gate/assay/pipeline/probe/follow"
)

// A survey applies rules to one snapshot.
type survey struct {
	rules      *compiler.Rules
	files      *ingest.Snapshot
	follower   *follow.Follower
	evaluators map[string]*compiler.Evaluator
	ci         ciEvidence
	// everyModule searches the whole repository for modules that no scope tests. Only what runs the suites needs that.
	everyModule bool
}

func newSurvey(rules *compiler.Rules, files *ingest.Snapshot) *survey {
	s := &survey{rules: rules, files: files, evaluators: map[string]*compiler.Evaluator{}}
	s.follower = follow.New(rules, files, s.evaluator)
	return s
}

func (s *survey) evaluator(dir string) *compiler.Evaluator {
	if s.evaluators[dir] == nil {
		s.evaluators[dir] = s.rules.In(s.files, dir)
		s.evaluators[dir].CI = func() []*model.Invocation { return s.ci.programsIn(dir) }
	}
	return s.evaluators[dir]
}

// finish adds what was left unexamined to a plan, and reports any failure that cut the survey short.
func (s *survey) finish(plan *model.Plan) error {
	err := s.files.Err()
	if plan == nil {
		return err
	}
	plan.Skipped = s.files.Skipped()
	for _, dir := range slices.Sorted(maps.Keys(s.evaluators)) {
		err = cmp.Or(err, s.evaluators[dir].Err)
		for _, expr := range s.evaluators[dir].OverLimit {
			plan.Warnings = append(plan.Warnings, fmt.Sprintf("The rule at %s ran past its cost limit in %s, so it does not hold there.", expr.At, dir))
		}
	}
	return cmp.Or(err, checkSize(plan))
}

// places returns the root and the directories below it that could hold a project, each before those inside it.
func (s *survey) places() []*place {
	markers := newMarkerIndex(s.rules.Detectors)
	var places []*place
	var visit func(dir string, depth int)
	visit = func(dir string, depth int) {
		var marked []int
		var below []string
		for name, isDir := range s.files.Children(dir) {
			marked = markers.add(marked, name)
			switch child := path.Join(dir, name); {
			case !isDir || depth == s.rules.Depth || s.rules.Ignores(name):
			case !printable(name):
				s.files.Skip(child, "its name holds a control character, or is not UTF-8")
			default:
				below = append(below, child)
			}
		}
		here := &place{survey: s, dir: dir}
		for _, i := range slices.Compact(slices.Sorted(slices.Values(marked))) {
			if marker := s.firstMatch(dir, s.rules.Detectors[i]); marker != "" {
				here.marked = append(here.marked, &finding{Detector: s.rules.Detectors[i], marker: marker})
			}
		}
		places = append(places, here)
		s.files.Expect(below...)
		for _, child := range below {
			visit(child, depth+1)
		}
	}
	visit(".", 0)
	return places
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
}

func (s *survey) firstMatch(dir string, detector *compiler.Detector) string {
	for _, glob := range detector.Files {
		for entry := range s.files.Glob(dir, glob.Value) {
			if entry.Mode != model.ModeSubmodule {
				return entry.Path
			}
		}
	}
	return ""
}

// compileAhead compiles the detectors that the root has a file for. Their errors come when they are used.
func (s *survey) compileAhead() {
	for _, detector := range s.rules.Detectors {
		if s.firstMatch(".", detector) != "" {
			_, _ = s.rules.ReadPlan(detector)
		}
	}
}

// prefetch parses, on all cores, the CI files and what the marked detectors' read plans name.
// Text needs no parsing, and a condition often settles before it gets to a large lockfile.
func (s *survey) prefetch(places []*place, ciFiles ...string) error {
	var readings []store.Reading
	want := func(dir string, read compiler.Read) {
		for entry := range s.files.Glob(dir, read.Glob) {
			readings = append(readings, store.Reading{Path: entry.Path, Format: read.Format})
		}
	}
	for _, glob := range ciFiles {
		want(".", compiler.Read{Glob: glob, Format: extract.YAML})
	}
	plans := map[*compiler.Detector][]compiler.Read{}
	for _, place := range places {
		for _, found := range place.marked {
			if _, planned := plans[found.Detector]; !planned {
				var err error
				if plans[found.Detector], err = s.rules.ReadPlan(found.Detector); err != nil {
					return err
				}
			}
			for _, read := range plans[found.Detector] {
				if read.Format != extract.Text {
					want(place.dir, read)
				}
			}
		}
	}
	s.files.Prefetch(readings)
	return nil
}
