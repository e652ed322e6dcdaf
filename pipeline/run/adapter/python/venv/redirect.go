package venv

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// redirects tell the shim how to take the repository's own packages from the copy.
type redirects struct {
	Moves  map[string]string `json:"moves"`  // folders that editable installs lead to, and their counterparts
	Before []string          `json:"before"` // source folders that hide an installed wheel
	After  []string          `json:"after"`  // source folders of a project that is not installed
}

// An origin says where a distribution came from, if not from an index (PEP 610).
type origin struct {
	URL    string `json:"url"`
	Folder struct {
		Editable bool `json:"editable"`
	} `json:"dir_info"`
}

func (d distribution) origin() (o origin) {
	_ = json.Unmarshal(d.read("direct_url.json"), &o)
	return o
}

func (o origin) path() string {
	address, err := url.Parse(o.URL)
	if err != nil || address.Scheme != "file" {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(address.Path)
	return resolved
}

func (e *Environment) redirect(ctx context.Context, c *workspace.Copy) (redirects, error) {
	r := redirects{Moves: map[string]string{e.setup.Installed: c.Root}, Before: []string{}, After: []string{}}
	t, err := e.treeOf(ctx, c, c.Commit)
	if err != nil {
		return r, err
	}
	for _, name := range slices.Sorted(maps.Keys(e.installed)) {
		d := e.installed[name]
		origin := d.origin()
		dir, own := t.projects[name]
		if !own {
			dir, own = model.From(e.setup.Installed, origin.path())
		}
		switch {
		case !own:
		case !origin.Folder.Editable:
			if root, found := t.sourceRoot(dir, d.files()); found {
				r.Before = append(r.Before, c.Path(root))
				if err := d.lendProducts(ctx, c, root); err != nil {
					return r, err
				}
			}
		case origin.path() != "":
			r.Moves[origin.path()] = c.Path(dir) // it may be another worktree
		}
	}
	for _, name := range slices.Sorted(maps.Keys(t.projects)) {
		src := c.Path(path.Join(t.projects[name], "src"))
		if _, installed := e.installed[name]; !installed && exists(src) && slices.Contains(model.Upwards(e.setup.Suite.Dir), t.projects[name]) {
			r.After = append(r.After, src)
		}
	}
	return r, nil
}

// files lists what a wheel put among the packages.
func (d distribution) files() (files []string) {
	reader := csv.NewReader(bytes.NewReader(d.read("RECORD")))
	reader.FieldsPerRecord = -1
	rows, _ := reader.ReadAll()
	for _, row := range rows {
		if file := row[0]; filepath.IsLocal(file) && !strings.HasSuffix(file, ".pyc") && !strings.Contains(file, ".dist-info/") {
			files = append(files, file)
		}
	}
	return files
}

// sourceRoot returns the folder of a project that holds the most of a wheel's files.
func (t *tree) sourceRoot(project string, files []string) (root string, found bool) {
	packed := map[string]bool{}
	for _, file := range files {
		packed[file] = true
	}
	votes := map[string]int{}
	for _, file := range t.sources {
		for _, dir := range model.Upwards(path.Dir(file)) {
			if _, inProject := model.From(project, dir); inProject && packed[strings.TrimPrefix(file, dir+"/")] {
				if votes[dir]++; votes[dir] > votes[root] || votes[dir] == votes[root] && len(dir) < len(root) {
					root = dir
				}
			}
		}
	}
	return root, root != ""
}

// lendProducts gives the copy what building the wheel added to its source: extension modules and generated files.
func (d distribution) lendProducts(ctx context.Context, c *workspace.Copy, root string) error {
	absent := slices.DeleteFunc(d.files(), func(file string) bool { return exists(c.Path(path.Join(root, file))) })
	if len(absent) == 0 {
		return nil
	}
	// Any other absent file was deleted, and must stay so.
	query := source.Command(ctx, c.Path(root), "check-ignore", "-z", "--stdin")
	query.Stdin = strings.NewReader(strings.Join(absent, "\x00"))
	out, _ := query.Output() // it fails when none is ignored
	ignored := strings.Split(string(out), "\x00")
	for _, file := range absent {
		if !slices.Contains(ignored, file) && !strings.HasSuffix(file, ".so") && !strings.Contains(file, ".libs/") {
			continue
		}
		content, err := os.ReadFile(filepath.Join(filepath.Dir(d.info), file))
		if err == nil {
			err = c.Write(path.Join(root, file), content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
