// Package scan holds the release gate's own steps: advisories, secrets, dangerous calls and the SBOM.
package scan

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/gate/step"
	"github.com/assay-gate/assay/rules"
)

type ruleFile struct {
	Lockfiles   []lockfileRule    `yaml:"lockfiles"`
	PackageURLs map[string]string `yaml:"package_urls"`
	Minor       []string          `yaml:"minor_severities"`
	Unpinned    []struct {
		Ecosystem string        `yaml:"ecosystem,required"`
		File      string        `yaml:"file,required"`
		When      compiler.Expr `yaml:"when,required"`
	} `yaml:"unpinned"`
	NotShipped []string          `yaml:"not_shipped"`
	Grammars   map[string]string `yaml:"grammars"`
	Calls      []callRule        `yaml:"calls"`
}

// A Scanner reads one project. Its steps may run side by side.
type Scanner struct {
	project   *step.Project
	rules     ruleFile
	languages func() (*language.Set, error)
	inventory func() inventory
	// declared holds the manifests that have dependencies.
	declared []source
}

// New prepares the scans of a project.
func New(project *step.Project) (*Scanner, error) {
	s := &Scanner{project: project, languages: sync.OnceValues(func() (*language.Set, error) { return language.Load(rules.Files) })}
	s.inventory = sync.OnceValue(s.readLockfiles)
	if err := catalog.Decode("release.yaml", &s.rules); err != nil {
		return nil, err
	}
	for _, dir := range project.Dirs() {
		for _, manifest := range s.rules.Unpinned {
			if project.In(dir).Holds(manifest.When) {
				s.declared = append(s.declared, source{manifest.Ecosystem, filepath.Join(dir, manifest.File)})
			}
		}
	}
	return s, project.In(".").Err
}

func (s *Scanner) read(file string) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(s.project.Root, file))
	return bytes.TrimPrefix(content, []byte("\uFEFF")), err
}

// isShipped is false for tests, their data, and other people's code.
func (s *Scanner) isShipped(file string) (bool, error) {
	languages, err := s.languages()
	if err != nil {
		return false, err
	}
	if code, _ := languages.Of(file); code != nil && code.IsTest(file) {
		return false, nil
	}
	return !language.MatchAny(s.rules.NotShipped, file), nil
}

// report records a finding, unless the settings allow it under one of its names.
func (s *Scanner) report(result *model.Step, blocks bool, finding model.Failure, aliases ...string) {
	allows := func(allowance model.Allowance) bool {
		named := allowance.Rule == finding.Rule || slices.Contains(aliases, allowance.Rule)
		return named && (len(allowance.Paths) == 0 || language.MatchAny(allowance.Paths, finding.File))
	}
	finding.Class, finding.Command = result.Kind, cmp.Or(finding.Command, "assay gate release --only "+result.ID)
	switch {
	case slices.ContainsFunc(s.project.Plan.Settings.Gate.Allow, allows):
	case blocks:
		result.Fail(finding)
	default:
		result.Warnings = append(result.Warnings, finding)
	}
}

func lineAt(content []byte, offset int) int { return 1 + bytes.Count(content[:offset], []byte("\n")) }
