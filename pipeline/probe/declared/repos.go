package declared

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// A Repo is one entry of repos.yaml.
type Repo struct {
	At           yamlfile.Position
	Path         yamlfile.String  `yaml:"path,required"`
	Target       string           `yaml:"target"`
	Enabled      *bool            `yaml:"enabled"`
	SetupCommand *string          `yaml:"setup_command"`
	TestCommand  *yamlfile.String `yaml:"test_command"`
	TestScopes   []Scope          `yaml:"test_scopes"`
	Areas        map[string]Area  `yaml:"areas"`
	Settings
}

// A Scope is a test command for some paths.
type Scope struct {
	At               yamlfile.Position
	Paths            []yamlfile.String `yaml:"paths"`
	Command          yamlfile.String   `yaml:"command,required"`
	TargetedCommand  yamlfile.String   `yaml:"targeted_command"`
	ConcurrencyGroup string            `yaml:"concurrency_group"`
}

// An Area is a part of a repository with its own setup and scopes.
type Area struct {
	At           yamlfile.Position
	Paths        []yamlfile.String `yaml:"paths"`
	Setup        string            `yaml:"setup"`
	Verification struct {
		TestScopes []Scope `yaml:"test_scopes"`
	} `yaml:"verification"`
}

// ReposFile returns where the connected repositories are kept.
func ReposFile(dirs home.Dirs) string { return filepath.Join(dirs.Config, "repos.yaml") }

// Repos returns the connected repositories.
func Repos(dirs home.Dirs) ([]Repo, error) {
	data, err := readRepos(dirs)
	if err != nil {
		return nil, err
	}
	return parseRepos(ReposFile(dirs), data)
}

func readRepos(dirs home.Dirs) ([]byte, error) {
	data, err := os.ReadFile(ReposFile(dirs))
	if errors.Is(err, fs.ErrNotExist) || dirs.Config == "" {
		return nil, nil
	}
	return data, err
}

func parseRepos(name string, data []byte) ([]Repo, error) {
	var file struct {
		Version yamlfile.String `yaml:"version"`
		Repos   []Repo          `yaml:"repos"`
	}
	err := yamlfile.Decode(name, data, &file)
	err = cmp.Or(yamlfile.RequireVersion(file.Version), err) // a newer version may have keys that this one does not know
	for i, repo := range file.Repos {
		if repo.At.Line == 0 {
			err = cmp.Or(err, yamlfile.Position{File: name, Line: 1, Column: 1}.Errorf("entry %d of repos is empty; remove its dash", i+1))
		} else if first := indexOf(file.Repos[:i], repo.Path.Value); first >= 0 {
			err = cmp.Or(err, repo.Path.At.Errorf("this repository is already on line %d; merge the two entries", file.Repos[first].At.Line))
		}
		err = cmp.Or(err, repo.check())
	}
	return file.Repos, err
}

func indexOf(repos []Repo, path string) int {
	return slices.IndexFunc(repos, func(repo Repo) bool { return filepath.Clean(repo.Path.Value) == filepath.Clean(path) })
}

// Home returns the path that a repository is connected under. All its worktrees share it.
func Home(repo *source.Repo) string {
	if filepath.Base(repo.CommonDir) == ".git" {
		return filepath.Dir(repo.CommonDir)
	}
	return repo.Root
}

// Find returns a repository's entry, or nil if it is not connected.
func Find(dirs home.Dirs, repo *source.Repo) (*Repo, error) {
	repos, err := Repos(dirs)
	if i := find(repos, Home(repo), repo.Root, repo.CommonDir); err == nil && i >= 0 {
		return &repos[i], nil
	}
	return nil, err
}

// find also takes an entry whose path leads to one of these through a symlink.
func find(repos []Repo, paths ...string) int {
	return slices.IndexFunc(repos, func(repo Repo) bool {
		resolved, _ := filepath.EvalSymlinks(repo.Path.Value) // a path that is gone can still match as written
		return slices.Contains(paths, filepath.Clean(repo.Path.Value)) || slices.Contains(paths, resolved)
	})
}

// IsEnabled reports whether batches of connected repositories include this one.
func (r *Repo) IsEnabled() bool { return r.Decided() && (r.Enabled == nil || *r.Enabled) }

// Decided reports whether the entry says how the repository is tested, or that it is not.
func (r *Repo) Decided() bool { return r.TestCommand != nil || len(r.Scopes()) > 0 }

// Scopes returns the entry's scopes, followed by its areas'. Without any of its own, test_command covers every path.
func (r *Repo) Scopes() []model.Scope {
	scopes := []model.Scope{}
	add := func(from []Scope, id string, area Area) {
		for _, scope := range from {
			paths := scope.Paths
			if len(paths) == 0 {
				paths = area.Paths
			}
			scopes = append(scopes, model.Scope{
				Paths: yamlfile.Values(paths), Command: scope.Command.Value, TargetedCommand: scope.TargetedCommand.Value,
				ConcurrencyGroup: scope.ConcurrencyGroup, Area: id, AreaSetup: area.Setup,
			})
		}
	}
	if add(r.TestScopes, "", Area{}); len(scopes) == 0 && r.TestCommand != nil && r.TestCommand.Value != "" {
		scopes = append(scopes, model.Scope{Paths: []string{"**"}, Command: r.TestCommand.Value})
	}
	for _, id := range r.areaIDs() {
		add(r.Areas[id].Verification.TestScopes, id, r.Areas[id])
	}
	return scopes
}

// areaIDs lists the areas in the order that they are written.
func (r *Repo) areaIDs() []string {
	return slices.SortedFunc(maps.Keys(r.Areas), func(a, b string) int {
		first, second := r.Areas[a].At, r.Areas[b].At
		return cmp.Or(first.Line-second.Line, first.Column-second.Column, cmp.Compare(a, b))
	})
}

func (r *Repo) check() error {
	if !filepath.IsAbs(r.Path.Value) {
		return r.Path.At.Errorf("%q is not an absolute path; start it with /", r.Path.Value)
	}
	err := cmp.Or(r.Settings.check(r.At), checkScopes(r.TestScopes, Area{At: r.At}))
	if r.TestCommand != nil && r.TestCommand.Value != "" {
		err = cmp.Or(err, checkCommand(*r.TestCommand))
	}
	for _, id := range r.areaIDs() {
		err = cmp.Or(err, checkPatterns(r.Areas[id].Paths), checkScopes(r.Areas[id].Verification.TestScopes, r.Areas[id]))
	}
	return err
}

func checkScopes(scopes []Scope, in Area) (err error) {
	for _, scope := range scopes {
		if len(scope.Paths)+len(in.Paths) == 0 {
			return cmp.Or(scope.At, in.At).Errorf(`a scope needs paths; write paths: ["**"] for all`)
		}
		if err = cmp.Or(err, checkPatterns(scope.Paths), checkCommand(scope.Command)); scope.TargetedCommand.Value != "" {
			err = cmp.Or(err, checkCommand(scope.TargetedCommand))
		}
	}
	return err
}

func checkCommand(command yamlfile.String) error {
	if _, err := shell.Split(command.Value); err != nil {
		return command.At.Errorf("a test command runs with no shell, but %v; write: sh -c %s", err, shell.Quote(command.Value))
	}
	return nil
}
