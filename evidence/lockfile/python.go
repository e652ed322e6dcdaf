package lockfile

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

// readPythonLock reads the lockfiles of uv, Poetry and PDM.
func readPythonLock(text string) ([]Package, error) {
	return readTables(text, func(source any) bool {
		table, _ := source.(map[string]any)
		return table["editable"] == nil && table["virtual"] == nil && table["directory"] == nil && table["type"] != "directory"
	})
}

func readPipenv(text string) (packages []Package, err error) {
	var document map[string]map[string]json.RawMessage
	err = json.Unmarshal([]byte(text), &document)
	delete(document, "_meta")
	lines := keyLines(text)
	for _, section := range document {
		for name, encoded := range section {
			var pin struct{ Version string }
			if err = cmp.Or(err, json.Unmarshal(encoded, &pin)); pin.Version != "" {
				packages = append(packages, Package{Name: name, Version: strings.TrimLeft(pin.Version, "="), Line: lines[name]})
			}
		}
	}
	return packages, err
}

//nolint:unparam // any text is a list of requirements
func readRequirements(text string) (packages []Package, _ error) {
	exactPin := regexp.MustCompile(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*===?\s*([\w.!+-]+)\s*(?:$|[;#\\]|--)`)
	for i, line := range strings.Split(text, "\n") {
		if pin := exactPin.FindStringSubmatch(line); pin != nil {
			packages = append(packages, Package{Name: pin[1], Version: pin[2], Line: i + 1})
		}
	}
	return packages, nil
}
