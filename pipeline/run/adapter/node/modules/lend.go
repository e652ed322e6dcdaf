package modules

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// A loan gives a copy node_modules folders of its own, which hold a link for
// each package. What a tool or an installer writes there stays in the copy: no
// link leads to a cache, to a store as a whole, or to an installer's records.
type loan struct {
	*Install
	copy   *os.Root
	copied map[string]bool // the packages for which a link will not do
}

// Lend furnishes the tree at copyRoot, where these build steps will run.
// Links to the repository's own packages end inside it.
func (in *Install) Lend(copyRoot string, steps ...model.Command) error {
	root, err := os.OpenRoot(copyRoot)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	l := loan{in, root, in.selfWriting(steps)}
	maps.Copy(l.copied, in.entangled())
	var folders []string
	for _, folder := range in.folders {
		if exists(filepath.Join(copyRoot, path.Dir(folder))) {
			folders = append(append(folders, folder), in.glob(folder, ".*", folderName)...)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(l.copied)) {
		if cell := storeCell.FindString(dir); cell != "" {
			folders = append(folders, cell+folderName)
		}
	}
	for _, folder := range folders {
		if err := l.mirror(folder); err != nil {
			return fmt.Errorf("cannot lend %s to the private copy: %w", folder, err)
		}
	}
	return nil
}

// glob matches patterns below a folder. Both the folder and the matches are from the root.
func (in *Install) glob(folder string, patterns ...string) []string {
	matches, _ := fs.Glob(os.DirFS(filepath.Join(in.root, folder)), path.Join(patterns...))
	for i, match := range matches {
		matches[i] = path.Join(folder, match)
	}
	return matches
}

func (l loan) mirror(folder string) error {
	// Yarn runs no script without its record.
	files := append(l.glob(folder, ".bin", "*"), l.glob(folder, berryRecord)...)
	for _, entry := range packagesIn(filepath.Join(l.root, folder)) {
		files = append(files, path.Join(folder, entry.name))
	}
	for _, file := range files {
		if _, err := l.copy.Lstat(file); err == nil {
			continue // it is committed
		}
		if err := errors.Join(l.copy.MkdirAll(path.Dir(file), 0o755), l.lend(file)); err != nil {
			return err
		}
	}
	return nil
}

func (l loan) lend(file string) error {
	original := filepath.Join(l.root, file)
	info, err := os.Lstat(original)
	switch {
	case err != nil:
		return err
	case l.copied[file]:
		return os.CopyFS(filepath.Join(l.copy.Name(), file), os.DirFS(original))
	case info.Mode().Type() == fs.ModeSymlink:
		target, err := os.Readlink(original)
		if err != nil {
			return err
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(original), target)
		}
		return l.copy.Symlink(l.place(target), file)
	case info.IsDir():
		return l.copy.Symlink(original, file)
	}
	content, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	return l.copy.WriteFile(file, []byte(l.relocate(string(content), filepath.Dir(original))), info.Mode().Perm())
}

// storeCell matches the folder in which pnpm or Bun keeps one package beside links to its dependencies.
var storeCell = regexp.MustCompile(`^(.*/)?node_modules/\.[^/]+/[^/]*@[^/]*/`)

// place returns where the copy finds a path of the checkout.
func (l loan) place(target string) string {
	file, inside := model.From(l.root, target)
	if !inside { // `npm link` goes by way of a global folder
		resolved, _ := filepath.EvalSymlinks(target)
		if file, inside = model.From(l.root, resolved); !inside {
			return target
		}
	}
	if storeCell.MatchString(file) && !slices.ContainsFunc(model.Upwards(file), func(dir string) bool { return l.copied[dir] }) {
		return target
	}
	return filepath.Join(l.copy.Name(), file)
}

var shimTarget = regexp.MustCompile(`"\$basedir/\.\./[^"]+"`)

// relocate mends one of pnpm's launch scripts, which names its program by a
// relative path, and puts folders of the checkout on NODE_PATH.
func (l loan) relocate(script, from string) string {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`").Replace
	script = regexp.MustCompile(regexp.QuoteMeta(l.root)+`/[^:"\n]*`).ReplaceAllStringFunc(script, func(folder string) string {
		return quote(l.place(folder))
	})
	return shimTarget.ReplaceAllStringFunc(script, func(word string) string {
		return `"` + quote(l.place(filepath.Join(from, strings.TrimPrefix(strings.Trim(word, `"`), "$basedir/")))) + `"`
	})
}
