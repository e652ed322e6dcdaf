// Package declared reads what people have declared about a repository's tests:
// its own tests.yaml, and its entry among the connected repositories.
package declared

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/pattern"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// Settings are the keys that tests.yaml and a connected repository share.
type Settings struct {
	Exclude        []yamlfile.String `yaml:"exclude"`
	AridCalls      []string          `yaml:"arid_calls"`
	Prepare        [][]string        `yaml:"prepare"`
	Env            map[string]string `yaml:"env"`
	EnvPassthrough []string          `yaml:"env_passthrough"`
	LocalFiles     []yamlfile.String `yaml:"local_files"`
}

// Over adds these settings to others. Where both set a variable, these win.
func (s Settings) Over(under model.Settings) model.Settings {
	merged := model.Settings{
		Exclude:        slices.Concat(under.Exclude, yamlfile.Values(s.Exclude)),
		AridCalls:      slices.Concat(under.AridCalls, s.AridCalls),
		Prepare:        slices.Concat(under.Prepare, s.Prepare),
		EnvPassthrough: slices.Concat(under.EnvPassthrough, s.EnvPassthrough),
		LocalFiles:     slices.Concat(under.LocalFiles, yamlfile.Values(s.LocalFiles)),
		Env:            under.Env,
	}
	if len(s.Env) > 0 {
		merged.Env = map[string]string{}
		maps.Copy(merged.Env, under.Env)
		maps.Copy(merged.Env, s.Env)
	}
	return merged
}

func (s Settings) check(at yamlfile.Position) error {
	for _, glob := range s.Exclude {
		if !doublestar.ValidatePattern(glob.Value) {
			return glob.At.Errorf("%q is not a glob; close each [ and {", glob.Value)
		}
	}
	for _, file := range s.LocalFiles {
		if err := checkLocal(file); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(s.Prepare, func(argv []string) bool { return len(argv) == 0 }) {
		return at.Errorf("prepare holds an empty command; write each as its words, such as [make, generate]")
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(s.Env)), s.EnvPassthrough) {
		if name == "" || strings.ContainsAny(name, "= \x00") {
			return at.Errorf("%q cannot name a variable; give the name alone", name)
		}
	}
	return nil
}

func checkLocal(path yamlfile.String) error {
	if !filepath.IsLocal(path.Value) {
		return path.At.Errorf("%q is not inside the repository; give a path from its root, or . for the root", path.Value)
	}
	return nil
}

func checkPatterns(patterns []yamlfile.String) error {
	for _, text := range patterns {
		if _, err := pattern.Regexp(text.Value, 0); err != nil {
			return text.At.Errorf("%q is not a path pattern: %v", text.Value, err)
		}
	}
	return nil
}
