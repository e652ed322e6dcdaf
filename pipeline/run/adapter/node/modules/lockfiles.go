package modules

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Each installer leaves a record of its work in the top node_modules folder. It says
// who installed, and not reliably what: `npm install --package-lock-only` rewrites it.
const (
	npmRecord   = ".package-lock.json"
	pnpmRecord  = ".pnpm/lock.yaml"
	yarnRecord  = ".yarn-integrity"
	berryRecord = ".yarn-state.yml"
)

// againstLockfile compares an install with the lockfile in dir, if that is its own
// installer's. It looks only at what is installed: an install may leave out
// optional packages, those for other platforms, and whole workspace members.
func againstLockfile(dir, folder string, members []string) (differences []string, compared bool) {
	for _, pair := range [][2]string{
		{"pnpm-lock.yaml", pnpmRecord}, {"yarn.lock", berryRecord}, {"yarn.lock", yarnRecord},
		{"npm-shrinkwrap.json", npmRecord}, {"package-lock.json", npmRecord},
	} {
		switch lockfile := read(dir, pair[0]); {
		case lockfile == nil || !exists(filepath.Join(folder, pair[1])):
		case pair[1] == pnpmRecord:
			return comparePnpm(lockfile, filepath.Dir(folder), members), true
		case pair[1] == npmRecord:
			return compareNpm(lockfile, folder), true
		default:
			return compareYarn(lockfile, folder), true
		}
	}
	return nil, false
}

const theLockfile = "the lockfile"

func compareNpm(lockfile []byte, folder string) (differences []string) {
	type locked = map[string]struct{ Version string }
	wanted := struct{ Packages, Dependencies locked }{Packages: locked{}}
	decode(lockfile, &wanted)
	if len(wanted.Packages) == 0 { // the first format
		for name, dependency := range wanted.Dependencies {
			wanted.Packages[path.Join(folderName, name)] = dependency
		}
	}
	for dir, dependency := range wanted.Packages {
		if has := manifestIn(filepath.Join(folder, "..", dir)); isInstalled(dir) && !satisfies(has.Version, dependency.Version) {
			differences = append(differences, differs(has.Name, has.Version, theLockfile, dependency.Version))
		}
	}
	return differences
}

// yarnEntry matches a block's ranges and its version, in the classic format and in the YAML one.
var yarnEntry = regexp.MustCompile(`(?m)^([^\s#].*):\r?\n(?: .*\n)*?  version:? "?([^"\s]+)`)

func compareYarn(lockfile []byte, folder string) (differences []string) {
	locked := map[string][]string{}
	for _, entry := range yarnEntry.FindAllStringSubmatch(string(lockfile), -1) {
		for wanted := range strings.SplitSeq(strings.ReplaceAll(entry[1], `"`, ""), ", ") {
			if at := strings.Index(wanted[min(1, len(wanted)):], "@"); at >= 0 {
				locked[wanted[:at+1]] = append(locked[wanted[:at+1]], entry[2])
			}
		}
	}
	for _, entry := range packagesIn(folder) {
		has, versions := manifestIn(filepath.Join(folder, entry.name)).Version, locked[entry.name]
		if entry.IsDir() && len(versions) > 0 && !slices.ContainsFunc(versions, func(version string) bool { return satisfies(has, version) }) {
			differences = append(differences, differs(entry.name, has, theLockfile, strings.Join(slices.Compact(versions), " or ")))
		}
	}
	return differences
}
