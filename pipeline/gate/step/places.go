package step

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

var place = regexp.MustCompile(`((?:[\w@+%~/.-]|[^\x00-\x7f])+\.\w+)(?::(?:line )?|\(|", line )(\d+)`)

// locate finds the first of the repository's own places that an output names, and prefers those in the given file.
func (r *run) locate(file, unit, output string) (string, int) {
	first, firstLine := "", 0
	class := strings.Split(unit[strings.LastIndexByte(unit, '.')+1:], "$")[0]
	for _, match := range place.FindAllStringSubmatch(r.unrooted(output), mostFailures) {
		found := r.resolve(match[1], unit)
		line, _ := strconv.Atoi(match[2])
		if _, own := r.project.Files.Entry(found); !own {
			continue
		} else if found == file || file == "" && class != "" && strings.HasPrefix(path.Base(found), class+".") {
			return found, line
		} else if first == "" {
			first, firstLine = found, line
		}
	}
	return cmp.Or(first, file), firstLine
}

// unrooted spells the paths in an output from the job's directory, as a person there would.
func (r *run) unrooted(output string) string {
	up, _ := filepath.Rel(r.Dir, ".")
	if up += "/"; up == "./" {
		up = ""
	}
	address := (&url.URL{Scheme: "file", Path: r.Root}).String()
	return strings.NewReplacer(address+"/", up, r.Root+"/", up).Replace(output)
}

// relative returns a path from the root, or an absolute one if it lies outside.
func (r *run) relative(file string) string {
	if !filepath.IsAbs(file) {
		return path.Join(r.Dir, file)
	}
	resolved, _ := filepath.EvalSymlinks(file) // one that is gone stays as it is
	for _, spelling := range []string{file, resolved} {
		if relative, inside := model.From(r.Root, spelling); inside {
			return relative
		}
	}
	return file
}

// resolve also finds a file that a tool names from elsewhere: Go and Java give only its last part.
func (r *run) resolve(file, unit string) string {
	best, bestScore := r.relative(file), -1
	if _, own := r.project.Files.Entry(best); own || filepath.IsAbs(file) {
		return best
	}
	parts := strings.FieldsFunc(unit, func(c rune) bool { return c == '.' || c == '/' })
	for entry := range r.project.Files.All() {
		if !strings.HasSuffix("/"+entry.Path, "/"+path.Clean(file)) {
			continue
		}
		// The folders that the test's package also names count for it, and the others against.
		score := 1000
		for folder := range strings.SplitSeq(path.Dir(entry.Path), "/") {
			if slices.Contains(parts, folder) {
				score += 10
			} else if folder != "." {
				score--
			}
		}
		if score > bestScore {
			best, bestScore = entry.Path, score
		}
	}
	return best
}

// endOf finds the repository's file in a path from another machine.
func (p *Project) endOf(file string) string {
	for rest, more := file, path.IsAbs(file); more; _, rest, more = strings.Cut(rest, "/") {
		if _, own := p.Files.Entry(rest); own {
			return rest
		}
	}
	return file
}
