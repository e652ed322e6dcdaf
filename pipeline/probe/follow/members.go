package follow

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/shell"
)

// Member reports whether a workspace's globs take in a directory, given from the workspace's root.
func Member(globs []string, dir string) (member bool) {
	for _, glob := range globs {
		pattern, excludes := strings.CutPrefix(glob, "!")
		if doublestar.MatchUnvalidated(path.Clean(pattern), dir) {
			if excludes {
				return false
			}
			member = true
		}
	}
	return member
}

// members lists the directories that the filters pick from the workspace around dir.
func (f *Follower) members(dir, reader string, filters []string) []string {
	file := f.rules.TaskFiles[reader]
	if dir == shell.Unknown || len(file.Sources) == 0 || len(file.Sources[0].Files) == 0 {
		return nil
	}
	root, manifest := dir, file.Sources[0]
	globs := f.evaluator(root).Words(file.Members)
	for len(globs) == 0 && root != "." {
		root = path.Dir(root)
		globs = f.evaluator(root).Words(file.Members)
	}
	key := taskSetKey{dir: root, reader: reader}
	if _, listed := f.workspaces[key]; !listed {
		f.workspaces[key] = nil
		for entry := range f.files.Glob(root, "*/**/"+manifest.Files[0]) {
			if member := path.Dir(entry.Path); Member(globs, strings.TrimPrefix(member, root+"/")) {
				f.workspaces[key] = append(f.workspaces[key], member)
			}
		}
	}
	if len(filters) == 0 {
		return f.workspaces[key]
	}
	return slices.DeleteFunc(slices.Clone(f.workspaces[key]), func(member string) bool {
		name := f.files.Fact(path.Join(member, manifest.Files[0]), manifest.Format.Value).Data.Get("name").String()
		return !picks(filters, name, strings.TrimPrefix(member, root+"/"))
	})
}

// picks matches a member by name or by place. It drops the marks that add a member's dependencies or dependants.
func picks(filters []string, name, dir string) bool {
	picked := !slices.ContainsFunc(filters, func(filter string) bool { return !strings.HasPrefix(filter, "!") })
	for _, filter := range filters {
		pattern, excludes := strings.CutPrefix(filter, "!")
		pattern = path.Clean(strings.Trim(strings.ReplaceAll(pattern, "...", ""), "^{}"))
		if slices.ContainsFunc([]string{name, path.Base(name), dir}, func(label string) bool { return doublestar.MatchUnvalidated(pattern, label) }) {
			if excludes {
				return false
			}
			picked = true
		}
	}
	return picked
}
