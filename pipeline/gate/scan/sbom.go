package scan

import (
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/gate/advisory"
)

type component struct {
	Type    string `json:"type"`
	Ref     string `json:"bom-ref,omitempty"`
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	URL     string `json:"purl,omitempty"`
}

// SBOM lists the pinned packages in CycloneDX 1.6. The same lockfiles and commit give the same bytes.
func (s *Scanner) SBOM(commit string) ([]byte, error) {
	all := s.inventory()
	if len(all.unreadable) > 0 {
		return nil, errors.New(strings.Join(all.unreadable, "; "))
	}
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "%2F", "/") }
	byURL := map[string]component{}
	for _, p := range all.packages {
		address := "pkg:" + s.rules.PackageURLs[p.ecosystem] + "/" + escape(advisory.Normal(p.ecosystem, p.Name)) + "@" + escape(p.Version)
		byURL[address] = component{"library", address, p.Name, p.Version, address}
	}
	components := []component{}
	for _, address := range slices.Sorted(maps.Keys(byURL)) {
		components = append(components, byURL[address])
	}
	return json.MarshalIndent(map[string]any{
		"bomFormat": "CycloneDX", "specVersion": "1.6", "version": 1, "components": components,
		"metadata": map[string]any{"component": component{Type: "application", Name: filepath.Base(s.project.Root), Version: commit}},
	}, "", "  ")
}
