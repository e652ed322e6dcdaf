// Package modules lends a checkout's node_modules folders to a private copy,
// without ever writing to them. It reads the layouts of npm, pnpm, Yarn and Bun.
package modules

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/process"
)

const folderName = "node_modules"

// An Install is what a package manager has put in one tree.
type Install struct {
	root      string
	folders   []string // each package's node_modules, from root
	entangled func() map[string]bool
}

// Find looks beside each package.json of the repository at root.
func Find(ctx context.Context, root string) (*Install, error) {
	listed, err := source.Output(source.Command(ctx, root, "ls-files", "-z", "--cached", "--", ManifestName, "*/"+ManifestName))
	if err != nil {
		return nil, err
	}
	in := &Install{root: root}
	in.entangled = sync.OnceValue(in.findEntangled)
	for manifest := range strings.SplitSeq(string(listed), "\x00") {
		folder := path.Join(path.Dir(manifest), folderName)
		if !slices.Contains(in.folders, folder) && !isInstalled(manifest) && exists(filepath.Join(root, folder)) {
			in.folders = append(in.folders, folder)
		}
	}
	return in, nil
}

// Folders returns the installed folders, which nothing may write to.
func (in *Install) Folders() []string {
	folders := make([]string, len(in.folders))
	for i, folder := range in.folders {
		folders[i] = filepath.Join(in.root, folder)
	}
	return folders
}

// Identity changes when a package comes, goes or is replaced, and not when a tool writes its cache.
func (in *Install) Identity() string {
	var facts []string
	for _, folder := range in.folders {
		files := []string{npmRecord, pnpmRecord, yarnRecord, berryRecord}
		for _, entry := range packagesIn(filepath.Join(in.root, folder)) {
			files = append(files, entry.name)
			if entry.IsDir() {
				files = append(files, path.Join(entry.name, ManifestName))
			}
		}
		for _, file := range files {
			facts = append(facts, folder, file, model.Stamp(os.Lstat(filepath.Join(in.root, folder, file))))
		}
	}
	return model.Digest(facts...)
}

// WithBins puts the programs that a package script in dir would find at the front of PATH.
func WithBins(env []string, root, dir string) []string {
	var bins []string
	for _, ancestor := range model.Upwards(dir) {
		bins = append(bins, filepath.Join(root, ancestor, folderName, ".bin"))
	}
	return process.WithList(env, "PATH", append(bins, process.Getenv(env, "PATH"))...)
}

// An entry is a package's folder, or a link to it.
type entry struct {
	fs.DirEntry
	name string // with its scope
}

func packagesIn(folder string) (packages []entry) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		switch name := e.Name(); name[0] {
		case '.':
		case '@':
			for _, scoped := range packagesIn(filepath.Join(folder, name)) {
				packages = append(packages, entry{scoped.DirEntry, name + "/" + scoped.name})
			}
		default:
			packages = append(packages, entry{e, name})
		}
	}
	return packages
}

// locate finds a package as Node would from dir, and returns its real folder.
func locate(root, dir, name string) (string, bool) {
	for _, ancestor := range model.Upwards(dir) {
		link := filepath.Join(root, ancestor, folderName, name)
		if found, err := filepath.EvalSymlinks(link); err == nil {
			return found, true
		} else if _, err := os.Lstat(link); err == nil {
			return link, true // it leads to a folder that is yet to be built
		}
	}
	return "", false
}

func isInstalled(file string) bool { return slices.Contains(strings.Split(file, "/"), folderName) }

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
