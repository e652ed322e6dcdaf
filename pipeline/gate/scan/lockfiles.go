package scan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/lockfile"
)

// A source is a lockfile or a manifest.
type source struct{ ecosystem, file string }

// A pin is a package, and where it is pinned.
type pin struct {
	lockfile.Package
	source
}

// An inventory is what a project's lockfiles pin, and why some could not be read.
type inventory struct {
	packages   []pin
	files      []source
	unreadable []string
}

type lockfileRule struct {
	Ecosystem  string   `yaml:"ecosystem,required"`
	Format     string   `yaml:"format,required"`
	Files      []string `yaml:"files,required"`
	MayBeLoose bool     `yaml:"may_be_loose"` // it is a lockfile only if it pins something
}

func (s *Scanner) readLockfiles() (all inventory) {
	for entry := range s.project.Files.All() {
		i := slices.IndexFunc(s.rules.Lockfiles, func(rule lockfileRule) bool { return language.MatchAny(rule.Files, entry.Path) })
		if i < 0 {
			continue
		}
		shipped, unloaded := s.isShipped(entry.Path)
		if !shipped && unloaded == nil {
			continue
		}
		rule := s.rules.Lockfiles[i]
		content, unread := s.read(entry.Path)
		packages, err := lockfile.Read(rule.Format, content)
		if err = cmp.Or(unloaded, unread, err); err != nil {
			all.unreadable = append(all.unreadable, fmt.Sprintf("%s cannot be read: %v", entry.Path, err))
		}
		from := source{rule.Ecosystem, entry.Path}
		if len(packages) > 0 || !rule.MayBeLoose {
			all.files = append(all.files, from)
		}
		for _, p := range packages {
			all.packages = append(all.packages, pin{p, from})
		}
	}
	return all
}
