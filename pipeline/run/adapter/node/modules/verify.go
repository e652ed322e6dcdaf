package modules

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/assay-gate/assay/evidence/model"
)

// Verify returns a *model.Problem if the suite, in the copy at copyRoot, asks for
// other dependencies than those that were lent to it.
func (in *Install) Verify(copyRoot string, suite model.Suite) error {
	own := Owner(copyRoot, suite.Dir)
	used := append(own.Siblings(), own)
	var differences []string
	var overrides []byte
	for _, dir := range model.Upwards(own.Dir) {
		m := manifestIn(filepath.Join(copyRoot, dir))
		overrides = slices.Concat(overrides, m.Overrides, m.Resolutions, m.Pnpm, pnpmOverrides(read(copyRoot, dir, "pnpm-workspace.yaml")))
		if found, isTop := againstLockfile(filepath.Join(copyRoot, dir), filepath.Join(in.root, dir, folderName), membersFrom(dir, used)); isTop {
			differences = found
			break
		}
	}
	for _, p := range used {
		differences = append(differences, p.unmet(p.Dir == own.Dir, overrides)...)
	}
	if len(differences) == 0 {
		return nil
	}
	slices.Sort(differences)
	const most = 3
	differences = model.Abridge(slices.Compact(differences), most)
	return NotInstalled(suite, "the installed dependencies are not those that this commit asks for: "+strings.Join(differences, "; "))
}

// membersFrom returns the top folder and those of the packages, as a lockfile there names them.
func membersFrom(top string, packages []Package) []string {
	members := []string{"."}
	for _, p := range packages {
		member, _ := filepath.Rel(top, p.Dir)
		members = append(members, member)
	}
	return members
}

// NotInstalled is a problem that the suite's setup command mends.
func NotInstalled(suite model.Suite, cause string) *model.Problem {
	return &model.Problem{
		Cause:  cause,
		Remedy: "Run `" + cmp.Or(suite.Setup, "npm install") + "`, or let `assay check --isolated` do that in a copy.",
	}
}

// unmet compares the package's manifest with what its imports find. Optional and
// peer dependencies may be absent, and an override may choose any version. A name
// that is listed twice is left alone: installers disagree on which range counts.
func (p Package) unmet(withDev bool, overrides []byte) (differences []string) {
	for name, wanted := range p.manifest.needs(withDev) {
		_, optional := p.manifest.OptionalDependencies[name]
		_, needed := p.manifest.Dependencies[name]
		_, dev := p.manifest.DevDependencies[name]
		if optional || needed == dev || dev && !withDev || bytes.Contains(overrides, []byte(name)) {
			continue
		}
		folder, found := locate(p.root, p.Dir, name)
		if !found {
			differences = append(differences, name+" is not installed")
		} else if has := manifestIn(folder).Version; isInstalled(folder) && !satisfies(has, wanted) {
			differences = append(differences, differs(name, has, path.Join(p.Dir, ManifestName), wanted))
		}
	}
	return differences
}

// satisfies gives the benefit of the doubt to what is not a range: a tag, a URL, an alias or a catalog.
func satisfies(version, wanted string) bool {
	parsed, badVersion := semver.NewVersion(version)
	constraint, badRange := semver.NewConstraint(wanted)
	if badVersion != nil || badRange != nil {
		return true
	}
	constraint.IncludePrerelease = true
	return constraint.Check(parsed)
}

func differs(name, has, file, wanted string) string {
	return fmt.Sprintf("%s is %s, and %s wants %s", name, has, file, wanted)
}
