package declared

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"go.yaml.in/yaml/v4"

	"github.com/assay-gate/assay/compiler/yamlfile"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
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
			if err := set(list.Content[index], Field{"path", Home(repo)}); err != nil {
				return err
			}
		}
		for _, field := range change(entry) {
			if err := set(list.Content[index], field); err != nil {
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
	if err := os.MkdirAll(dirs.Config, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dirs.Config, ".repos.lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	before, err := readRepos(dirs)
	if err != nil {
		return nil, err
	}
	repos, err := parseRepos(name, before)
	if err != nil {
		return nil, err
	}
	document, list, err := openDocument(name, before)
	if err != nil {
		return nil, err
	}
	unchanged, err := render(document, before)
	if err = errors.Join(err, change(list, repos)); err != nil {
		return nil, err
	}
	after, err := render(document, before)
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

// openDocument returns the file's nodes and its list of entries, which it adds if need be.
func openDocument(name string, data []byte) (document, list *yaml.Node, err error) {
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if document, err = yamlfile.Parse(name, []byte(text)); err != nil {
		return nil, nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode { // nothing but comments so far
		if document, err = yamlfile.Parse(name, []byte(strings.TrimPrefix(text+"\nversion: 1\n", "\n"))); err != nil {
			return nil, nil, err
		}
	}
	root := document.Content[0]
	if valueIndex(root, "version") < 0 {
		err = set(root, Field{"version", 1})
	}
	if valueIndex(root, "repos") < 0 {
		err = errors.Join(err, set(root, Field{"repos", []string{}}))
	}
	if list = root.Content[valueIndex(root, "repos")]; len(list.Content) == 0 {
		list.Kind, list.Style, list.Tag, list.Value = yaml.SequenceNode, 0, "", ""
	}
	return document, list, err
}

// render keeps the file's line endings.
func render(document *yaml.Node, before []byte) ([]byte, error) {
	text, err := yaml.Dump(document, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	if strings.Contains(string(before), "\r\n") {
		return []byte(strings.ReplaceAll(string(text), "\n", "\r\n")), err
	}
	return text, err
}

func valueIndex(mapping *yaml.Node, key string) int {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i + 1
		}
	}
	return -1
}

func set(mapping *yaml.Node, field Field) error {
	i, value := valueIndex(mapping, field.Key), &yaml.Node{}
	err := value.Encode(field.Value)
	switch {
	case field.Value == nil && i >= 0:
		mapping.Content = slices.Delete(mapping.Content, i-1, i+1)
	case field.Value == nil:
	case i >= 0:
		old := mapping.Content[i]
		value.Anchor, value.HeadComment, value.LineComment, value.FootComment = old.Anchor, old.HeadComment, old.LineComment, old.FootComment
		*old = *value
	default:
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: field.Key}, value)
	}
	return err
}
