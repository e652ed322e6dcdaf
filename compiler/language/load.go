package language

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// common is the folder that is no language, and that every language extends.
const common = "common"

// Load reads languages/files.yaml and languages/NAME/*.yaml.
func Load(rules fs.FS) (*Set, error) {
	var files struct {
		Kinds        []FileKind `yaml:"kinds"`
		Dependencies []string   `yaml:"dependencies"`
		Leavings     []string   `yaml:"leavings"`
	}
	if err := decode(rules, "languages/files.yaml", &files); err != nil {
		return nil, err
	}
	set := &Set{kinds: files.Kinds, Dependencies: files.Dependencies, Leavings: files.Leavings}
	for _, kind := range set.kinds {
		if err := checkGlobs(kind.Files); err != nil {
			return nil, err
		}
	}
	// Every check needs each language.yaml, and few need more than one language's other files.
	folders, err := readFolders(rules, "languages/*/language.yaml", map[string]ruleFile{})
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		if name == common {
			continue
		}
		file, err := inherit(folders, name)
		if err != nil {
			return nil, err
		}
		if err := checkGlobs(slices.Concat(file.Files, file.Tests)); err != nil {
			return nil, err
		}
		set.Languages = append(set.Languages, &Language{
			Name: name, Family: file.Family, Canary: file.Canary, Remark: file.Remark, Env: file.Env, UnsetEnv: file.UnsetEnv,
			Program: sync.OnceValues(func() (*Program, error) { return compileWhole(rules, folders, name) }),
			files:   yamlfile.Values(file.Files), tests: yamlfile.Values(file.Tests),
		})
	}
	return set, nil
}

// readFolders adds the files that fit a glob to their folders.
func readFolders(rules fs.FS, glob string, folders map[string]ruleFile) (map[string]ruleFile, error) {
	paths, err := fs.Glob(rules, glob)
	for _, file := range paths {
		var part ruleFile
		if err := decode(rules, file, &part); err != nil {
			return nil, err
		}
		name := path.Base(path.Dir(file))
		whole := folders[name]
		whole.add(part)
		folders[name] = whole
	}
	return folders, err
}

// compileWhole reads all the files of a language and of those that it extends.
func compileWhole(rules fs.FS, folders map[string]ruleFile, name string) (*Program, error) {
	names, _ := lineage(folders, name, len(folders)) // Load has checked it
	whole := map[string]ruleFile{}
	for _, ancestor := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if _, err := readFolders(rules, "languages/"+ancestor+"/*.yaml", whole); err != nil {
			return nil, err
		}
	}
	file, err := inherit(whole, name)
	if err != nil {
		return nil, err
	}
	return compile(name, file)
}

// inherit adds a language's own rules to those of all that it extends.
func inherit(folders map[string]ruleFile, name string) (whole ruleFile, err error) {
	names, err := lineage(folders, name, len(folders))
	for i, ancestor := range names {
		if !slices.Contains(names[:i], ancestor) {
			whole.add(folders[ancestor])
		}
	}
	whole.Files = folders[name].Files
	return whole, err
}

// lineage lists a language after its ancestors.
func lineage(folders map[string]ruleFile, name string, depth int) ([]string, error) {
	names := []string{common}
	for _, parent := range folders[name].Extends {
		if _, known := folders[parent.Value]; !known {
			return nil, parent.At.Errorf("unknown language %q; %s", parent, yamlfile.Suggest(parent.Value, slices.Collect(maps.Keys(folders))))
		} else if depth == 0 {
			return nil, parent.At.Errorf("these languages extend each other; remove one `extends`")
		}
		ancestors, err := lineage(folders, parent.Value, depth-1)
		if err != nil {
			return nil, err
		}
		names = append(names, ancestors...)
	}
	return append(names, name), nil
}

func decode(rules fs.FS, file string, into any) error {
	data, err := fs.ReadFile(rules, file)
	if err != nil {
		return err
	}
	return yamlfile.Decode(path.Join("rules", file), data, into)
}

func checkGlobs(globs []yamlfile.String) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob.Value) {
			return glob.At.Errorf("%q is not a glob; check its brackets and braces", glob)
		}
	}
	return nil
}

func compileRegexp(text yamlfile.String) (*regexp.Regexp, error) {
	compiled, err := regexp.Compile(text.Value)
	if err != nil {
		return nil, text.At.Errorf("%v; write it in RE2 syntax", err)
	}
	return compiled, nil
}
