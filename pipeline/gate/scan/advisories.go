package scan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/advisory"
)

// staleAfter is the age of its newest advisory at which an ecosystem's data asks for a review.
const staleAfter = 30 * 24 * time.Hour

// Advisories holds every pinned package against the local OSV data.
func (s *Scanner) Advisories(result *model.Step, dirs home.Dirs) {
	all := s.inventory()
	var lacking []string
	problems := slices.Clone(all.unreadable)
	for _, ecosystem := range advisory.Ecosystems {
		packages := slices.DeleteFunc(slices.Clone(all.packages), func(p pin) bool { return p.ecosystem != ecosystem })
		if len(packages) == 0 {
			continue
		}
		var names []string
		for _, p := range packages {
			names = append(names, p.Name)
		}
		summary, known, err := advisory.Read(dirs, ecosystem, names)
		if err != nil {
			if lacking = append(lacking, ecosystem); errors.Is(err, fs.ErrNotExist) {
				err = errors.New("there is no advisory data for " + ecosystem)
			}
			problems = append(problems, err.Error())
			continue
		}
		for _, p := range packages {
			s.judge(result, p, known[advisory.Normal(ecosystem, p.Name)])
		}
		if time.Since(summary.Newest) > staleAfter {
			s.report(result, false, model.Failure{Rule: "stale-advisories", Command: "assay advisories update", Message: fmt.Sprintf(
				"the newest %s advisory is from %s; run `assay advisories update`", ecosystem, summary.Newest.Format(time.DateOnly))})
		}
	}
	for _, manifest := range s.declared {
		pins := func(lock source) bool {
			return lock.ecosystem == manifest.ecosystem && model.Below(manifest.file, path.Dir(lock.file))
		}
		if !slices.ContainsFunc(all.files, pins) {
			s.report(result, false, model.Failure{Rule: "unpinned", File: manifest.file, Message: "no lockfile pins these dependencies, so they were not scanned"})
		}
	}
	switch {
	case result.OK && len(lacking) > 0:
		result.CannotRun(strings.Join(problems, "; "), "assay advisories update --ecosystem "+strings.Join(lacking, ","))
	case result.OK && len(problems) > 0:
		result.CannotRun(strings.Join(problems, "; "))
	case len(problems) > 0:
		result.Problem = strings.Join(problems, "; ")
	}
}

// judge reports each flaw once, under the name of a database that rates it.
func (s *Scanner) judge(result *model.Step, p pin, advisories []advisory.Advisory) {
	slices.SortStableFunc(advisories, func(a, b advisory.Advisory) int {
		return cmp.Or(min(len(b.Severity), 1)-min(len(a.Severity), 1), strings.Compare(a.ID, b.ID))
	})
	var seen []string
	for _, a := range advisories {
		names := append([]string{a.ID}, a.Aliases...)
		affected, fixed, err := a.Affects(p.ecosystem, p.Version)
		if !affected && err == nil || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(seen, name) }) {
			continue
		}
		message := strings.TrimSuffix(fmt.Sprintf("%s %s has %s: %s", p.Name, p.Version, a.ID, a.Summary), ": ")
		if err != nil {
			message = fmt.Sprintf("%s %s may have %s, whose versions cannot be ordered: %v", p.Name, p.Version, a.ID, err)
		} else if seen = append(seen, names...); fixed != "" {
			message += " (fixed in " + fixed + ")"
		}
		minor := slices.Contains(s.rules.Minor, strings.ToUpper(a.Severity))
		s.report(result, affected && !minor, model.Failure{Rule: a.ID, Message: message, File: p.file, Line: p.Line}, a.Aliases...)
	}
}
