package lockfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v4"
)

type npmEntry struct {
	Name, Version string
	Dependencies  json.RawMessage
}

func readNPM(text string) (packages []Package, err error) {
	var document struct {
		Packages     map[string]npmEntry
		Dependencies json.RawMessage
	}
	err = json.Unmarshal([]byte(text), &document)
	lines := keyLines(text)
	for key, entry := range document.Packages {
		if at := strings.LastIndex(key, "node_modules/"); at >= 0 {
			packages = appendSpec(packages, cmp.Or(entry.Name, key[at+len("node_modules/"):])+"@"+entry.Version, lines[key])
		}
	}
	// The first version of the format has only a tree.
	for trees := []json.RawMessage{document.Dependencies}; len(trees) > 0 && document.Packages == nil; trees = trees[1:] {
		var entries map[string]npmEntry
		if trees[0] != nil {
			err = cmp.Or(err, json.Unmarshal(trees[0], &entries))
		}
		for name, entry := range entries {
			packages, trees = appendSpec(packages, name+"@"+entry.Version, lines[name]), append(trees, entry.Dependencies)
		}
	}
	return packages, err
}

// npmSpec takes NAME@VERSION, with an alias before it or peers after it. Old pnpm has a slash for the @.
var npmSpec = regexp.MustCompile(`^/?(?:.*@npm:)?((?:@[^/@]+/)?[^/@]+)[@/](\d+\.\d+\.\d+[^(_]*)`)

func appendSpec(packages []Package, spec string, line int) []Package {
	if parts := npmSpec.FindStringSubmatch(spec); parts != nil {
		return append(packages, Package{Name: parts[1], Version: parts[2], Line: line})
	}
	return packages
}

func readPNPM(text string) (packages []Package, err error) {
	lines := keyLines(text)
	// pnpm may put its own dependencies in a first document.
	for part := range strings.SplitSeq(text, "\n---\n") {
		var document struct{ Packages map[string]yaml.Node }
		err = cmp.Or(err, yaml.Unmarshal([]byte(part), &document))
		for key := range document.Packages {
			packages = appendSpec(packages, key, lines[key])
		}
	}
	return packages, err
}

func readYarn(text string) (packages []Package, err error) {
	entry := regexp.MustCompile(`(?m)^"?(@?[^@\s"]+)@(?:npm:(@?[^@\s",:]+)@)?([^,\n]*).*:\n +version:? "?([^"\s]+)`)
	line, counted := 1, 0
	for _, match := range entry.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(match[2*n], 0):max(match[2*n+1], 0)] }
		line, counted = line+strings.Count(text[counted:match[0]], "\n"), match[0]
		if protocol, _, _ := strings.Cut(group(3), ":"); !slices.Contains([]string{"workspace", "link", "portal", "file"}, protocol) {
			packages = appendSpec(packages, cmp.Or(group(2), group(1))+"@"+group(4), line)
		}
	}
	if !strings.Contains(text, "yarn lockfile v1") && !strings.Contains(text, "__metadata:") && len(packages) == 0 {
		err = errors.New("it is in no format of Yarn's")
	}
	return packages, err
}

func readBun(text string) (packages []Package, err error) {
	var document struct{ Packages map[string][]any }
	standard, err := hujson.Standardize([]byte(text))
	err = cmp.Or(err, json.Unmarshal(standard, &document))
	lines := keyLines(text)
	for key, entry := range document.Packages {
		if len(entry) > 0 {
			packages = appendSpec(packages, fmt.Sprint(entry[0]), lines[key])
		}
	}
	return packages, err
}

func refuseBinaryBun(string) ([]Package, error) {
	return nil, errors.New("it is binary; convert it to bun.lock")
}
