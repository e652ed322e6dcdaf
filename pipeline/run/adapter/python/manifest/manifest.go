// Package manifest reads the files in which a Python project lists its dependencies.
package manifest

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/assay-gate/assay/evidence/lockfile"
)

// A File is what a manifest or a lockfile says. One that cannot be read says nothing.
type File struct {
	Project    string // its normal name
	Required   []Requirement
	Optional   map[string][]Requirement // extras and groups
	Overridden []string                 // packages that are installed whatever range is declared
	Pins       map[string][]string      // a lockfile's versions of each package
	Installer  string                   // the tool that installs from this lockfile, as it signs its work
}

// Governing names the files that say what a folder's code needs, the most telling first.
var Governing = []string{"pyproject.toml", "setup.cfg", "setup.py", "Pipfile", "requirements.txt"}

var readers = map[string]func([]byte) File{
	"pyproject.toml": readPyproject, "setup.cfg": readSetupConfig, "setup.py": readSetupScript, "Pipfile": readPipfile,
	"uv.lock": lockOf("uv", "python"), "poetry.lock": lockOf("poetry", "python"), "pdm.lock": lockOf("pdm", "python"),
	"Pipfile.lock": lockOf("pip", "pipenv"),
}

var requirementsFile = regexp.MustCompile(`requirements([^/]*|/[^/]+)\.txt$`)

// ReaderOf returns the reader for a path, or nil if it is no manifest.
func ReaderOf(file string) func([]byte) File {
	read := readers[path.Base(file)]
	if requirementsFile.MatchString(file) {
		read = readRequirements
	}
	if read == nil {
		return nil
	}
	return func(content []byte) File {
		return read(bytes.ReplaceAll(bytes.TrimPrefix(content, []byte("\uFEFF")), []byte("\r\n"), []byte("\n")))
	}
}

// Folder returns the folder whose project a manifest speaks for.
func Folder(file string) string {
	if dir := path.Dir(file); path.Base(dir) != "requirements" {
		return dir
	}
	return path.Dir(path.Dir(file))
}

// Names returns every package that the file declares.
func (f File) Names() (names []string) {
	for _, r := range slices.Concat(append(slices.Collect(maps.Values(f.Optional)), f.Required)...) {
		names = append(names, r.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readRequirements(content []byte) File {
	return File{Required: parse(strings.Split(strings.ReplaceAll(string(content), "\\\n", " "), "\n")...)}
}

func readPyproject(content []byte) File {
	type table = map[string]any
	var document struct {
		Project struct {
			Name         string
			Dependencies []string
			Extras       map[string][]string `toml:"optional-dependencies"`
		}
		Groups map[string][]any `toml:"dependency-groups"`
		Tool   struct {
			UV struct {
				Dev       []string `toml:"dev-dependencies"`
				Overrides []string `toml:"override-dependencies"`
				Excluded  []string `toml:"exclude-dependencies"`
			}
			PDM    struct{ Resolution struct{ Overrides table } }
			Poetry struct {
				Name         string
				Dependencies table
				Dev          table `toml:"dev-dependencies"`
				Group        map[string]struct{ Dependencies table }
			}
		}
	}
	_ = toml.Unmarshal(content, &document)
	project, uv, poetry := document.Project, document.Tool.UV, document.Tool.Poetry
	f := File{
		Project: Normal(cmp.Or(project.Name, poetry.Name)), Required: parse(project.Dependencies...),
		Optional: map[string][]Requirement{"group dev": append(parse(uv.Dev...), keyed(poetry.Dev)...)},
	}
	if project.Dependencies == nil {
		f.Required = keyed(poetry.Dependencies)
	}
	for name, lines := range project.Extras {
		f.Optional["extra "+name] = parse(lines...)
	}
	for name, entries := range document.Groups {
		for _, entry := range entries {
			line, _ := entry.(string) // a table includes another group
			f.Optional["group "+name] = append(f.Optional["group "+name], parse(line)...)
		}
	}
	for name, group := range poetry.Group {
		f.Optional["group "+name] = append(f.Optional["group "+name], keyed(group.Dependencies)...)
	}
	f.Overridden = File{Required: append(parse(slices.Concat(uv.Overrides, uv.Excluded)...), keyed(document.Tool.PDM.Resolution.Overrides)...)}.Names()
	return f
}

// keyed reads the tables of Poetry and Pipenv. Their lockfiles have the versions,
// and an entry with details may be optional or for another platform.
func keyed(table map[string]any) (list []Requirement) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if _, plain := table[name].(string); plain && name != "python" {
			list = append(list, Requirement{Name: Normal(name)})
		}
	}
	return list
}

func readPipfile(content []byte) File {
	var document struct {
		Packages map[string]any
		Dev      map[string]any `toml:"dev-packages"`
	}
	_ = toml.Unmarshal(content, &document)
	return File{Required: keyed(document.Packages), Optional: map[string][]Requirement{"dev": keyed(document.Dev)}}
}

var (
	configName     = regexp.MustCompile(`(?m)^\[metadata\]\n(?:(?:[^\[\n].*)?\n)*?name\s*[=:]\s*(\S+)`)
	configRequires = regexp.MustCompile(`(?m)^install_requires\s*=[ \t]*((?:\n[ \t]+.*)+)`)
	scriptName     = regexp.MustCompile(`(?s)\bsetup\(.*?\bname\s*=\s*["']([\w.-]+)["']`)
)

func firstGroup(pattern *regexp.Regexp, content []byte) string {
	return string(pattern.Expand(nil, []byte("$1"), content, pattern.FindSubmatchIndex(content)))
}

func readSetupConfig(content []byte) File {
	return File{Project: Normal(firstGroup(configName, content)), Required: parse(strings.Split(firstGroup(configRequires, content), "\n")...)}
}

func readSetupScript(content []byte) File {
	return File{Project: Normal(firstGroup(scriptName, content))}
}

func lockOf(installer, format string) func([]byte) File {
	return func(content []byte) File {
		packages, _ := lockfile.Read(format, content)
		f := File{Installer: installer, Pins: map[string][]string{}}
		for _, p := range packages {
			f.Pins[Normal(p.Name)] = append(f.Pins[Normal(p.Name)], p.Version)
		}
		return f
	}
}
