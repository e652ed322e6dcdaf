package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check/predict"
	"github.com/assay-gate/assay/rules"
)

// A repo is the outcomes that one check proved.
type repo struct {
	Name      string         `json:"name"`
	Commit    string         `json:"commit"`
	Languages []string       `json:"languages"`
	Cases     []predict.Case `json:"cases"`

	changes [2][]change // by view
}

func readCheck(file string) (check model.Check, err error) {
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &check)
	}
	return check, err
}

// add stores the outcomes of one check, with the values that another has gauged.
func add(name, clone, provedFile, gaugedFile string) error {
	ctx := context.Background()
	check, errProved := readCheck(provedFile)
	gauged, errGauged := readCheck(gaugedFile)
	predictor, errPredictor := predict.Load(rules.Files)
	languages, errLanguages := language.Load(rules.Files)
	git, errGit := source.Open(ctx, clone)
	if err := errors.Join(errProved, errGauged, errPredictor, errLanguages, errGit); err != nil {
		return err
	}
	changed := map[string]*int{}
	for _, m := range gauged.Mutants {
		if changed[m.ID] = nil; m.Reach != nil {
			changed[m.ID] = m.Reach.Changed
		}
	}
	check.Mutants = slices.DeleteFunc(check.Mutants, func(m *model.Mutant) bool {
		_, planned := changed[m.ID]
		return !planned
	})
	tests, err := predict.ReadTests(ctx, git, check.Head, "", languages)
	stored, sources := repo{Name: name, Commit: check.Head}, map[string][]byte{}
	for _, m := range check.Mutants {
		if err == nil && sources[m.File] == nil {
			sources[m.File], err = git.Git(ctx, "cat-file", "blob", check.Head+":"+m.File)
		}
		if err != nil {
			return err
		}
		if m.Reach != nil {
			m.Reach.Changed = changed[m.ID]
		}
		if l, _ := languages.Of(m.File); l != nil && m.Outcome.Decided() {
			stored.Cases = append(stored.Cases, predictor.Describe(m, sources[m.File], tests))
			if !slices.Contains(stored.Languages, l.Name) {
				stored.Languages = append(stored.Languages, l.Name)
			}
		}
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	file := filepath.Join(outcomesFolder, strings.ReplaceAll(name, "/", "+")+".json.gz")
	return errors.Join(json.NewEncoder(zipper).Encode(stored), zipper.Close(), os.WriteFile(file, packed.Bytes(), 0o644))
}

func loadRepos() (repos []*repo, err error) {
	files, _ := filepath.Glob(outcomesFolder + "/*.json.gz") // the pattern is sound
	for _, file := range files {
		packed, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		unzipped, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return nil, err
		}
		r := &repo{}
		if err := json.NewDecoder(unzipped).Decode(r); err != nil {
			return nil, err
		}
		r.cutIntoChanges()
		repos = append(repos, r)
	}
	if len(repos) < 2 {
		return nil, errors.New("there are no outcomes here; run this from the project's root")
	}
	return repos, nil
}

// The two views of a repo: as a fast path sees it, and as the plain path does.
const (
	traced = iota
	untraced
)

// A change is a stretch of one file, as if someone had just written it. Only its own mutants are neighbours.
type change struct {
	cases []predict.Case
	signs [][]string
}

const largestChange = 300

func (r *repo) cutIntoChanges() {
	for rest := r.Cases; len(rest) > 0; {
		n := 1
		for n < min(len(rest), largestChange) && rest[n].File == rest[0].File {
			n++
		}
		blind := slices.Clone(rest[:n])
		for i := range blind {
			blind[i].Reach = nil
		}
		r.changes[traced] = append(r.changes[traced], change{rest[:n], predict.Signs(rest[:n])})
		r.changes[untraced] = append(r.changes[untraced], change{blind, predict.Signs(blind)})
		rest = rest[n:]
	}
}

// open returns the mutants that are worth a guess in a view: in a trace, those that a test is known to reach.
func (c change) open(view int) (indexes []int) {
	for i, one := range c.cases {
		if view == untraced || one.Reach != nil && !one.Unreached() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// hiding returns the cases as a check would have them, had it not tried these.
func (c change) hiding(untried []int) []predict.Case {
	cases := slices.Clone(c.cases)
	for _, i := range untried {
		cases[i].Outcome = model.Untried
	}
	return cases
}
