package language

import (
	"testing"

	"github.com/assay-gate/assay/rules"
)

func TestTheCanaryLeavesAFileValid(t *testing.T) {
	for source, want := range map[string]string{
		"a\n":             "fail\na\n",
		"\uFEFFa\n":       "\uFEFFfail\na\n",
		"#!/bin/x\r\na\n": "#!/bin/x\r\nfail\na\n",
	} {
		if got := string((&Language{Canary: "fail"}).WithCanary([]byte(source))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFilesHaveALanguageOrAKind(t *testing.T) {
	set, err := Load(rules.Files)
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"a/b.go":              "go",
		"docs/serve.go":       "go",
		"vendor/x/y.go":       "third-party code",
		"a/testdata/x.go":     "test data",
		"sub/go.mod":          "build settings",
		"global.json":         "build settings",
		"src/global.json":     "build settings",
		"locales/global.json": "",
		".gitignore":          "CI and repository settings",
		".claude/x.json":      "editor, linter or agent settings",
		".assay/trust.yaml":   "Assay's settings",
		"LICENSE.txt":         "a licence or credits",
		"config/routes.yaml":  "",
	} {
		got := ""
		if l, kind := set.Of(file); l != nil {
			got = l.Name
		} else if kind != nil {
			got = kind.Reason
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
