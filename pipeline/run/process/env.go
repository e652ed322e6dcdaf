package process

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

// UserEnv is the environment for a repo's commands on a person's own machine:
// theirs, in CI mode, without git's location variables, an approval or a key of Assay's own.
func UserEnv() []string {
	return append(Unset(WithoutApproval(source.WithoutLocation(os.Environ())), withheld...), "CI=true")
}

var withheld []string

// Withhold keeps a variable from every repo's commands, whatever its settings ask for. Call it before any work starts.
func Withhold(name string) { withheld = append(withheld, name) }

// WithoutApproval returns env without the variables that carry a person's approval.
func WithoutApproval(env []string) []string {
	return Unset(env, "ASSAY_USER_APPROVAL", "ASSAY_USER_APPROVAL_FOR")
}

var allowedVariables = []string{
	"PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_ALL", "TERM", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR",
	"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy",
}

// CleanEnv is UserEnv cut down to a short allowlist and the names in passthrough.
func CleanEnv(passthrough []string) []string {
	return slices.DeleteFunc(UserEnv(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return name != "CI" && !slices.Contains(allowedVariables, name) && !slices.Contains(passthrough, name)
	})
}

// Unset returns env without these variables.
func Unset(env []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(names, name)
	})
}

// Pairs spells variables as NAME=value, in the order of their names.
func Pairs(variables map[string]string) (env []string) {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		env = append(env, name+"="+variables[name])
	}
	return env
}

// WithList returns env with a variable set to a list of folders. It leaves out an empty one, which would name the current folder.
func WithList(env []string, name string, folders ...string) []string {
	folders = slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return folder == "" })
	return append(Unset(env, name), name+"="+strings.Join(folders, string(filepath.ListSeparator)))
}

// Getenv returns the value that a child with this environment would see.
func Getenv(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// LookPath finds a program as a shell in dir, with this environment, would.
func LookPath(program, dir string, env []string) (string, error) {
	folders, where := filepath.SplitList(Getenv(env, "PATH")), "on PATH"
	if strings.ContainsRune(program, '/') {
		folders, where = []string{""}, "an executable file"
	}
	for _, folder := range folders {
		path := filepath.Join(folder, program)
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if found, err := exec.LookPath(path); err == nil {
			return found, nil
		}
	}
	return "", &model.Problem{
		Cause:  "`" + program + "` is not " + where,
		Remedy: "Install it, or add its folder to PATH, then run Assay again.",
	}
}
