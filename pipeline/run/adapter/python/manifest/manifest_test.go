package manifest

import (
	"fmt"
	"strings"
	"testing"
)

func TestManifestsReadTheSameHoweverTheyAreSaved(t *testing.T) {
	for file, c := range map[string]struct{ content, want string }{
		"requirements/base.txt": {`# pinned
-r other.txt
./local
git+https://example.com/tool.git
Foo_Bar[extra] == 1.0 \
    --hash=sha256:00
baz>=1,<2 ; os_name == "nt"  # why
direct @ https://example.com/direct.zip
`, ` [{foo-bar ==1.0 } {baz >=1,<2 os_name == "nt"} {direct  }] [baz direct foo-bar] map[]`},
		"pyproject.toml": {`[project]
name = "My.Shop"
dependencies = ["a (>=1)"]
optional-dependencies.x = ["b"]
[dependency-groups]
dev = ["c", {include-group = "docs"}]
`, "my-shop [{a >=1 }] [a b c] map[]"},
		"old/pyproject.toml": {`[tool.poetry]
name = "shop"
dependencies = {python = "^3.9", a = "^1", b = {version = "1", optional = true}}
group.dev.dependencies.c = "*"
`, "shop [{a  }] [a c] map[]"},
		"setup.cfg":    {"[metadata]\nversion = 1\nname = shop\n[options]\ninstall_requires =\n  a>=1\n  b\nzip_safe = no\n", "shop [{a >=1 } {b  }] [a b] map[]"},
		"setup.py":     {"setup(\n  author_name='x',\n  name='shop')", "shop [] [] map[]"},
		"Pipfile":      {"[packages]\na = '*'\n[dev-packages]\nb = '*'\n", " [{a  }] [a b] map[]"},
		"Pipfile.lock": {`{"default": {"A": {"version": "==1.0"}}}`, " [] [] map[a:[1.0]]"},
		"uv.lock":      {"[[package]]\nname = 'a'\nversion = '1'\n[[package]]\nname = 'a'\nversion = '2'\n", " [] [] map[a:[1 2]]"},
	} {
		for _, saved := range []string{c.content, "\uFEFF" + strings.ReplaceAll(c.content, "\n", "\r\n")} {
			f := ReaderOf(file)([]byte(saved))
			if got := fmt.Sprint(f.Project, " ", f.Required, f.Names(), f.Pins); got != c.want {
				t.Errorf("%s: got %s, want %s", file, got, c.want)
			}
		}
	}
}

func TestAMarkerAppliesOnlyIfItIsKnownToHold(t *testing.T) {
	variables := map[string]string{"python_version": "3.11", "sys_platform": "linux"}
	for marker, want := range map[string]bool{
		"":                            true,
		`python_version >= "3.9"`:     true,
		`python_version<'3.9'`:        false,
		`sys_platform not in "win32"`: true,
		`platform_release != "5"`:     false,
		`"3.9" <= python_version`:     false,
		`sys_platform == "win32" or (python_version > "3" and sys_platform != "darwin")`: true,
		`(sys_platform == "win32" or python_version > "3") and extra == "docs"`:          false,
	} {
		if got := (Requirement{Marker: marker}).Applies(func(name string) string { return variables[name] }); got != want {
			t.Errorf("%s: got %v", marker, got)
		}
	}
}

func TestVersionsAreComparedAsInstallersDo(t *testing.T) {
	for pair, want := range map[string]bool{
		"==2.1 2.1.0+cpu": true, ">=1 2.0rc1": true, "~=1.4 1.10": true, "==1.* 1.5": true, " 1": true, ">=1 ": true,
		">=1,<2 2.0": false, "==1.0 1.0.1": false,
	} {
		if specifier, version, _ := strings.Cut(pair, " "); Allows(specifier, version) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
