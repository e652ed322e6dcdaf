package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/evidence/syntax"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/check/meaning"
	"github.com/assay-gate/assay/pipeline/check/mutate"
	"github.com/assay-gate/assay/pipeline/check/predict"
	"github.com/assay-gate/assay/pipeline/check/prove"
)

// largestSource is the most that is parsed of one file. No one writes a larger one by hand.
const largestSource = 1 << 20

// A file is one changed path, and what becomes of it.
type file struct {
	change.File
	language *language.Language
	testable bool
	isTest   bool
	// hasRecipes says that its reason holds only while its commands stay the same.
	hasRecipes bool
	// changesTests says that tests which lived among the file's code have changed.
	changesTests bool
	// reason says why no mutant is due. It is empty for code, known or not.
	reason string
	// gap says why code that is due a mutant can get none.
	gap  string
	plan mutate.Plan
	// cases are the plan's mutants, as the predictor sees them.
	cases []predict.Case
	edit  *edit
	// attempted says that a suite got as far as trying its mutants.
	attempted bool
	// suites counts those that build the file.
	suites  int
	unbuilt string // why a suite does not
}

func (f *file) mutable() bool { return f.reason == "" && f.gap == "" }

func (r *run) wholeFiles(ctx context.Context) ([]change.File, error) {
	prefix, err := r.prefix(ctx)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(r.Paths))
	for i, given := range r.Paths {
		paths[i] = path.Join(prefix, given)
		if path.IsAbs(given) {
			paths[i], _ = filepath.Rel(r.repo.Root, given)
		}
	}
	r.Paths = paths
	return change.Whole(ctx, r.repo, r.result.Head, paths)
}

// classify decides, from names and modes alone, what each file is due.
func (r *run) classify(changed []change.File) {
	for _, c := range changed {
		f := &file{File: c, testable: true}
		var kind *language.FileKind
		f.language, kind = r.languages.Of(c.Path())
		// A file that leaves the code or the tests under a harmless name still changes them.
		_, oldKind := r.languages.Of(c.Old.Path)
		f.isTest = f.language != nil && f.language.IsTest(c.Path())
		switch {
		case kind != nil:
			f.reason, f.hasRecipes = kind.Reason, kind.Recipes && c.New.Mode.Regular() && !r.excluded(c.Path())
			f.testable = kind.RunTests || c.Old.Path != "" && (oldKind == nil || oldKind.RunTests)
		case c.New.Path == "":
			f.reason = "deleted"
		case c.New.Mode == model.ModeSubmodule:
			f.reason = "a submodule's commit"
		case c.New.Mode == model.ModeSymlink:
			f.reason = "a symbolic link"
		case f.isTest:
			f.reason = "a test"
		case c.New.Blob == c.Old.Blob && c.New.Path == c.Old.Path:
			f.reason = "only its mode changed"
		case c.New.Blob == c.Old.Blob:
			f.reason = "only moved"
		case r.excluded(c.Path()):
			f.reason = "excluded in tests.yaml"
		case f.language == nil:
			f.gap = "Assay has no mutation rules for this kind of file"
		}
		if !r.All || f.mutable() || slices.Contains(r.Paths, c.Path()) {
			r.files = append(r.files, f)
		}
	}
	if len(r.files) == 0 {
		r.addProblem(&model.Problem{Cause: "there is no code there in a language that Assay can mutate", Remedy: "Give --all the path of some source files."})
	}
}

func (r *run) excluded(file string) bool {
	globs := r.plan.Settings.Exclude
	for ; file != "."; file = path.Dir(file) {
		if language.MatchAny(globs, file) || language.MatchAny(globs, file+"/") {
			return true
		}
	}
	return false
}

// planMutants reads the changed code, and fills the result's list of mutants.
func (r *run) planMutants(ctx context.Context) (err error) {
	blobs, err := r.repo.Blobs(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, blobs.Close()) }()
	planner := mutate.NewPlanner(r.plan.Settings.AridCalls)
	r.sources = map[string]prove.Source{}
	for _, f := range r.files {
		// A deleted file is read too: its functions may have moved to another.
		if f.reason == "" || f.hasRecipes || f.New.Path == "" && f.language != nil && !f.isTest {
			if err := r.read(f, blobs, planner); err != nil {
				return err
			}
		}
	}
	for _, f := range r.files {
		if f.changesTests = planner.ChangesTests(f.Path()); f.mutable() {
			f.plan = planner.Plan(f.Path())
			f.reason = f.plan.Reason
		}
	}
	if r.Finding != "" {
		return r.narrowToFinding()
	}
	return nil
}

func (r *run) read(f *file, blobs *source.Blobs, planner *mutate.Planner) error {
	var versions [2][]byte
	for i, entry := range []model.Entry{f.Old, f.New} {
		if !entry.Mode.Regular() {
			continue
		}
		var err error
		switch versions[i], err = blobs.Read(entry.Blob, largestSource); {
		case errors.Is(err, source.ErrTooLarge):
			f.gap = fmt.Sprintf("it is larger than %d MB", largestSource>>20)
			return nil
		case errors.Is(err, source.ErrMissing):
			return &model.Problem{Cause: "this partial clone lacks the content of " + entry.Path, Remedy: "Run `git diff " + r.result.Base + " HEAD` once to fetch it."}
		case err != nil:
			return err
		}
	}
	old, head := versions[0], versions[1]
	switch isBinary := bytes.ContainsRune(head, 0); {
	case f.hasRecipes:
		return r.readRecipes(f, old, head)
	case f.language == nil && isBinary:
		f.reason, f.gap = "a binary file", ""
	case f.language == nil:
		return r.readMeaning(f, old, head)
	case isBinary:
		f.gap = "it holds NUL bytes, as UTF-16 does; save it as UTF-8"
	default:
		r.sources[f.Path()] = prove.Source{Content: head, Language: f.language}
		err := planner.Add(mutate.Input{Path: f.Path(), Language: f.language, Old: old, New: head})
		if !errors.Is(err, syntax.ErrTooHard) && !errors.Is(err, syntax.ErrNoHelper) {
			return err
		}
		f.gap = err.Error()
	}
	return nil
}

// readRecipes treats a task file as a script if its commands have changed, and otherwise as the settings that it is.
func (r *run) readRecipes(f *file, old, head []byte) error {
	reason := f.reason
	// A new file is held against an empty one, since it may have no commands either.
	err := r.readMeaning(f, append([]byte{}, old...), head)
	if f.edit != nil && f.edit.Effect == meaning.Behaviour {
		f.reason, f.gap = "", "Assay has no mutation rules for its commands"
	} else {
		f.reason, f.edit = reason, nil
	}
	return err
}

// narrowToFinding keeps only the one line or region that --finding names.
func (r *run) narrowToFinding() error {
	for _, f := range r.files {
		mutants := slices.DeleteFunc(slices.Clone(f.plan.Mutants), func(m *model.Mutant) bool { return m.Finding != r.Finding })
		regions := slices.DeleteFunc(slices.Clone(f.plan.Regions), func(region mutate.Region) bool { return region.ID != r.Finding })
		for _, region := range regions {
			mutants = append(mutants, region.Mutants...)
		}
		if len(mutants)+len(regions) > 0 || f.gapID() == r.Finding || f.hasSuspicion(r.Finding) {
			f.plan.Mutants, f.plan.Regions, r.files = mutants, regions, []*file{f}
			r.suites = slices.DeleteFunc(r.suites, func(s *suite) bool { return !s.files[f] })
			return nil
		}
	}
	for found := range r.shelf.Newest() {
		for _, finding := range found.Check.Findings {
			r.aboutTests = r.aboutTests || finding.ID == r.Finding && !slices.Contains([]string{model.ProvenMiss, model.Suspicion, model.Unchecked}, finding.Kind)
		}
	}
	if r.aboutTests {
		for _, f := range r.files {
			f.plan, f.edit, f.reason = mutate.Plan{}, nil, cmp.Or(f.reason, "only the tests were run")
		}
		return nil
	}
	return &model.Problem{
		Cause:  fmt.Sprintf("no changed line has the finding id %q; an id lapses when its statement changes", r.Finding),
		Remedy: "Run `assay check` for the current ids.",
	}
}

// gapID is the id of the finding about a whole file. It lapses with any edit to the file.
func (f *file) gapID() string { return model.Digest("file", f.Path(), f.New.Blob) }
