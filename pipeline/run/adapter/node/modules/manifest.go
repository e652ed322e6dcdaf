package modules

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// ManifestName is the file that makes a folder a package.
const ManifestName = "package.json"

type manifest struct {
	Name, Version                                                         string
	Main, Exports, Bin                                                    any
	Scripts                                                               map[string]string
	Dependencies, DevDependencies, OptionalDependencies, PeerDependencies map[string]string
	Overrides, Resolutions, Pnpm                                          json.RawMessage
}

// decode fills what it can: published manifests hold all sorts of things, in any field.
func decode(content []byte, into any) {
	_ = json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), into)
}

func manifestIn(folder string) (m manifest) {
	decode(read(folder, ManifestName), &m)
	return m
}

// read returns nothing for a file that is not there.
func read(parts ...string) []byte {
	content, _ := os.ReadFile(filepath.Join(parts...))
	return content
}

// ReadManifest returns a package's name, and the names of those that it needs.
func ReadManifest(content []byte) (name string, needs []string) {
	var m manifest
	decode(content, &m)
	return m.Name, slices.Sorted(maps.Keys(m.needs(true)))
}

// needs maps names to version ranges.
func (m manifest) needs(withDev bool) map[string]string {
	all := map[string]string{}
	maps.Copy(all, m.PeerDependencies)
	maps.Copy(all, m.OptionalDependencies)
	maps.Copy(all, m.Dependencies)
	if withDev {
		maps.Copy(all, m.DevDependencies)
	}
	return all
}

// A Package is one of the repository's own.
type Package struct {
	Dir      string // from the repo's root
	manifest manifest
	root     string
}

// Owner returns the package that holds dir in the tree at root.
func Owner(root, dir string) Package {
	for _, dir = range model.Upwards(dir) {
		if exists(filepath.Join(root, dir, ManifestName)) {
			break
		}
	}
	return Package{Dir: dir, manifest: manifestIn(filepath.Join(root, dir)), root: root}
}

// Siblings returns the repository's packages that p needs, each after those that it needs itself.
func (p Package) Siblings() (ordered []Package) {
	seen := map[string]bool{p.Dir: true}
	var visit func(Package)
	visit = func(from Package) {
		for _, name := range slices.Sorted(maps.Keys(from.manifest.needs(from.Dir == p.Dir))) {
			found, _ := locate(p.root, from.Dir, name)
			if dir, inside := model.From(p.root, found); inside && !isInstalled(dir) && !seen[dir] {
				seen[dir] = true
				sibling := Owner(p.root, dir)
				visit(sibling)
				ordered = append(ordered, sibling)
			}
		}
	}
	visit(p)
	return ordered
}

// Entries returns the scripts, from the repo's root, that an import of the package may load.
func (p Package) Entries() (entries []string) {
	var collect func(any)
	collect = func(value any) {
		switch value := value.(type) {
		case string:
			if strings.HasSuffix(path.Ext(value), "js") {
				entries = append(entries, path.Join(p.Dir, value))
			} else if path.Ext(value) == "" {
				entries = append(entries, path.Join(p.Dir, value, "index.js"), path.Join(p.Dir, value+".js"))
			}
		case map[string]any:
			collect(slices.Collect(maps.Values(value)))
		case []any:
			for _, item := range value {
				collect(item)
			}
		}
	}
	collect([]any{p.manifest.Main, p.manifest.Exports})
	return entries
}

// HasBuild reports whether the package has a build script.
func (p Package) HasBuild() bool { return p.manifest.Scripts["build"] != "" }

// AwaitsBuild reports whether the package has a build script, and nothing to import until that has run.
func (p Package) AwaitsBuild() bool {
	entries := p.Entries()
	return p.HasBuild() && len(entries) > 0 && !slices.ContainsFunc(entries, func(entry string) bool {
		return exists(filepath.Join(p.root, entry))
	})
}

// HoldsCopyOf reports whether the install gave p a copy of the other package, where a link was meant.
func (p Package) HoldsCopyOf(other Package) bool {
	wanted := p.manifest.needs(true)[other.manifest.Name]
	found, installed := locate(p.root, p.Dir, other.manifest.Name)
	return installed && isInstalled(found) && (strings.HasPrefix(wanted, "file:") || strings.HasPrefix(wanted, "workspace:"))
}

// Variables returns what every package manager tells the package's scripts about it.
func (p Package) Variables() []string {
	return []string{"npm_package_name=" + p.manifest.Name, "npm_package_version=" + p.manifest.Version}
}
