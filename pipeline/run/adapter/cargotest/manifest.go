package cargotest

import (
	"bytes"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

type dependencyTables struct {
	Normal map[string]any `toml:"dependencies"`
	Dev    map[string]any `toml:"dev-dependencies"`
	Build  map[string]any `toml:"build-dependencies"`
}

func readManifest(content []byte) (name string, needs []string) {
	var manifest struct {
		dependencyTables
		Package   struct{ Name string }
		Workspace dependencyTables
		Target    map[string]dependencyTables
	}
	if toml.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), &manifest) != nil {
		return "", nil
	}
	needs = slices.Concat(manifest.packages(), manifest.Workspace.packages())
	for _, tables := range manifest.Target {
		needs = append(needs, tables.packages()...)
	}
	slices.Sort(needs)
	return manifest.Package.Name, slices.Compact(needs)
}

// packages returns each dependency's own name, which is not its key where it is renamed.
func (t dependencyTables) packages() (names []string) {
	for _, table := range []map[string]any{t.Normal, t.Dev, t.Build} {
		for name, value := range table {
			details, _ := value.(map[string]any)
			if original, renamed := details["package"].(string); renamed {
				name = original
			}
			names = append(names, name)
		}
	}
	return names
}
