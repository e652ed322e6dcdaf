package lockfile

import (
	"fmt"
	"testing"
)

func TestLockfilesGivePublishedPackagesWithTheirLines(t *testing.T) {
	for _, c := range []struct{ format, text, want string }{
		{"python", "[[package]]\nname = \"own\"\nversion = \"1\"\nsource = { editable = \".\" }\n[[package]]\nname = \"a\"\nversion = \"2\"\n", "a 2 6"},
		{"cargo", "[[package]]\nname = \"own\"\nversion = \"1\"\n[[package]]\nname = \"a\"\nversion = \"2\"\nsource = \"registry+x\"\n", "a 2 5"},
		{"pipenv", "{\"_meta\": {\"pipfile-spec\": 6}, \"default\": {\n\"a\": {\"version\": \"==2\"}}}", "a 2 2"},
		{"requirements", "b>=1\n# c==1\nd==1.*\na[x] == 2.0 ; os_name == 'posix'", "a 2.0 4"},
		{"npm", "{\"packages\": {\"\": {\"version\": \"1.0.0\"}, \"node_modules/own\": {\"link\": true},\n\"node_modules/b/node_modules/@s/a\": {\"version\": \"2.0.0\"}}}", "@s/a 2.0.0 2"},
		{"npm", "{\"dependencies\": {\"b\": {\"version\": \"file:b\", \"dependencies\": {\n\"alias\": {\"version\": \"npm:a@2.0.0\"}}}}}", "a 2.0.0 2"},
		{"pnpm", "packages:\n  '@s/a@2.0.0(b@1.0.0)':\n    dev: true\n", "@s/a 2.0.0 2"},
		{"pnpm", "packages:\n  /a/2.0.0_b@1.0.0:\n    dev: true\n", "a 2.0.0 2"},
		{"yarn", "# yarn lockfile v1\n\"@s/a@^1\", \"@s/a@^2\":\n  version \"2.0.0\"\n", "@s/a 2.0.0 2"},
		{"yarn", "__metadata:\n  version: 8\n\"own@workspace:.\":\n  version: 0.0.0-use.local\n\"alias@npm:a@^2\":\n  version: 2.0.0\n", "a 2.0.0 5"},
		{"bun", "{\"packages\": {\n\"a\": [\"a@2.0.0\", \"\", {}],\n\"own\": [\"own@workspace:own\"],}}", "a 2.0.0 2"},
		{"go", "module m\nrequire x.org/a v1.0.0\nrequire x.org/own v0.1.0\nreplace x.org/a => x.org/fork v1.1.0\nreplace x.org/own => ./own\n", "x.org/fork v1.1.0 2"},
	} {
		packages, err := Read(c.format, []byte(c.text))
		if err != nil || len(packages) != 1 || fmt.Sprint(packages[0].Name, " ", packages[0].Version, " ", packages[0].Line) != c.want {
			t.Errorf("%s: got %v, %v; want %s", c.format, packages, err, c.want)
		}
		if _, err := Read(c.format, []byte("<<<<<<< ours\n: [")); err == nil && c.format != "requirements" {
			t.Errorf("%s: a broken file reads as clean", c.format)
		}
	}
}
