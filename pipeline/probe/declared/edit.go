package declared

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// A Field is a key of an entry with its new value. A nil value removes the key.
type Field struct {
	Key   string
	Value any
}

// Save adds a repository's entry if it has none, and sets the fields that change
// returns for it. The rest of the file, comments included, stays.
func Save(ctx context.Context, dirs home.Dirs, repo *source.Repo, change func(*Repo) []Field) (saved *Repo, err error) {
	index := 0
	repos, err := edit(ctx, dirs, func(list *yaml.Node, repos []Repo) error {
		entry := &Repo{}
		if index = find(repos, Home(repo), repo.Root, repo.CommonDir); index >= 0 {
			entry = &repos[index]
		} else {
			index, list.Content = len(repos), append(list.Content, &yaml.Node{Kind: yaml.MappingNode})
			if err := yamlfile.Set(list.Content[index], "path", Home(repo)); err != nil {
				return err
			}
		}
		for _, field := range change(entry) {
			if err := yamlfile.Set(list.Content[index], field.Key, field.Value); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &repos[index], nil
}

// Remove deletes the entry that has one of these paths, and returns its path.
func Remove(ctx context.Context, dirs home.Dirs, paths ...string) (removed string, err error) {
	_, err = edit(ctx, dirs, func(list *yaml.Node, repos []Repo) error {
		i := find(repos, paths...)
		if i < 0 {
			return &model.Problem{Cause: paths[0] + " is not connected", Remedy: "Run `assay repos list` to see what is."}
		}
		removed, list.Content = repos[i].Path.Value, slices.Delete(list.Content, i, i+1)
		return nil
	})
	return removed, err
}

// edit changes the list of entries under a lock, and writes the file only if it still reads well.
func edit(ctx context.Context, dirs home.Dirs, change func(list *yaml.Node, repos []Repo) error) (_ []Repo, err error) {
	name := ReposFile(dirs)
	unlock, err := home.Lock(ctx, filepath.Join(dirs.Config, ".repos.lock"))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, unlock()) }()

	before, err := readRepos(dirs)
	if err != nil {
		return nil, err
	}
	repos, err := parseRepos(name, before)
	if err != nil {
		return nil, err
	}
	document, list, err := yamlfile.OpenList(name, before, "repos")
	if err != nil {
		return nil, err
	}
	unchanged, err := yamlfile.Render(document, before)
	if err = errors.Join(err, change(list, repos)); err != nil {
		return nil, err
	}
	after, err := yamlfile.Render(document, before)
	if err != nil || string(after) == string(unchanged) {
		return repos, err
	}
	if repos, err = parseRepos(name, after); err != nil {
		return nil, fmt.Errorf("%s was left as it is, since the change would break it: %w", name, err)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target // a file linked from someone's dotfiles stays linked
	}
	return repos, home.WriteFile(name, after)
}
