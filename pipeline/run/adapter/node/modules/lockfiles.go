package modules

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Each installer leaves a record of its work in the top node_modules folder.
const (
	npmRecord   = ".package-lock.json"
	pnpmRecord  = ".pnpm/lock.yaml"
	yarnRecord  = ".yarn-integrity"
	berryRecord = ".yarn-state.yml"
)

// againstLockfile compares an install with the lockfile in dir, if that is its own
// installer's. It looks only at what is installed: an install may leave out
// optional packages, those for other platforms, and whole workspace members.
func againstLockfile(dir, folder string) (differences []string, compared bool) {
	for _, installer := range []struct {
		lockfile, record string
		compare          func(lockfile, record []byte, folder string) []string
	}{
		{"pnpm-lock.yaml", pnpmRecord, comparePnpm},
		{"yarn.lock", berryRecord, compareYarn},
		{"yarn.lock", yarnRecord, compareYarn},
		{"npm-shrinkwrap.json", npmRecord, compareNpm},
		{"package-lock.json", npmRecord, compareNpm},
	} {
		if lockfile, record := read(dir, installer.lockfile), read(folder, installer.record); lockfile != nil && record != nil {
			return installer.compare(lockfile, record, folder), true
		}
	}
	return nil, false
}

const theLockfile = "the lockfile"

// compareNpm does not trust the record, which `npm install --package-lock-only` rewrites.
func compareNpm(lockfile, _ []byte, folder string) (differences []string) {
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

type pnpmLock struct {
	Format    string                  `yaml:"lockfileVersion"`
	Importers map[string]pnpmImporter `yaml:"importers"`
	Packages  map[string]struct{}     `yaml:"packages"`
}

type pnpmImporter struct {
	Dependencies map[string]struct{ Version string } `yaml:"dependencies"`
	Dev          map[string]struct{ Version string } `yaml:"devDependencies"`
}

// version leaves out the peers that follow it in brackets.
func (i pnpmImporter) version(name string) string {
	version, _, _ := strings.Cut(i.Dependencies[name].Version+i.Dev[name].Version, "(")
	return version
}

func readPnpm(content []byte) (lock pnpmLock) {
	// The project's document comes last, after one for pnpm's own version.
	documents := bytes.Split(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\n---\n"))
	_ = yaml.Unmarshal(documents[len(documents)-1], &lock)
	return lock
}

func comparePnpm(lockfile, record []byte, _ string) (differences []string) {
	if bytes.Equal(lockfile, record) {
		return nil
	}
	wanted, has := readPnpm(lockfile), readPnpm(record)
	if wanted.Format != has.Format {
		return nil // the formats spell packages differently
	}
	for dir, importer := range has.Importers {
		for _, group := range []map[string]struct{ Version string }{importer.Dependencies, importer.Dev} {
			for name := range group {
				if version := wanted.Importers[dir].version(name); version != "" && version != importer.version(name) {
					differences = append(differences, differs(name, importer.version(name), theLockfile, version))
				}
			}
		}
	}
	if len(differences) > 0 {
		return differences
	}
	for id := range has.Packages {
		if _, locked := wanted.Packages[id]; !locked {
			differences = append(differences, id+" is installed, and is not in "+theLockfile)
		}
	}
	return differences
}

// yamlOverrides returns the names that a pnpm-workspace.yaml overrides.
func yamlOverrides(content []byte) (names []byte) {
	var settings struct{ Overrides map[string]string }
	_ = yaml.Unmarshal(content, &settings)
	for name := range settings.Overrides {
		names = append(names, name+" "...)
	}
	return names
}

// yarnEntry matches a block's ranges and its version, in the classic format and in the YAML one.
var yarnEntry = regexp.MustCompile(`(?m)^([^\s#].*):\r?\n(?: .*\n)*?  version:? "?([^"\s]+)`)

func compareYarn(lockfile, _ []byte, folder string) (differences []string) {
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
