package advisory

import (
	"archive/zip"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/home"
)

func TestAVersionIsPlacedAmongTheEvents(t *testing.T) {
	for _, c := range []struct {
		ecosystem, events, version string
		affected                   bool
		fixed                      string
	}{
		{PyPI, "introduced=0 fixed=1.10", "1.9", true, "1.10"},
		{PyPI, "introduced=0 fixed=1.10", "1.10.0", false, ""},
		{PyPI, "introduced=0 fixed=1.10", "1.10rc1", true, "1.10"},
		{NPM, "fixed=2.1.0 introduced=2.0.0 fixed=1.5.0 introduced=1.0.0", "1.7.0", false, ""},
		{NPM, "fixed=2.1.0 introduced=2.0.0 fixed=1.5.0 introduced=1.0.0", "2.0.0", true, "2.1.0"},
		{Crates, "introduced=1.0.0 last_affected=1.2.0", "1.2.0", true, ""},
		{Crates, "introduced=1.0.0 last_affected=1.2.0", "1.2.1", false, ""},
		{NPM, "introduced=0 limit=2.0.0", "2.0.0", false, ""},
		{Go, "introduced=0 fixed=0.0.0-20220906165146-f3363e06e74c", "v0.0.0-20210101000000-aaaaaaaaaaaa", true, "0.0.0-20220906165146-f3363e06e74c"},
	} {
		var r Range
		for event := range strings.FieldsSeq(c.events) {
			kind, version, _ := strings.Cut(event, "=")
			r.Events = append(r.Events, map[string]string{kind: version})
		}
		affected, fixed, err := Advisory{Ranges: []Range{r}}.Affects(c.ecosystem, c.version)
		if err != nil || affected != c.affected || fixed != c.fixed {
			t.Errorf("%s in %s: got %v, %q, %v", c.version, c.events, affected, fixed, err)
		}
	}
}

func TestADownloadFillsOnlyItsOwnEcosystemAndAFailureKeepsIt(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path != "/PyPI/all.zip" {
			http.NotFound(w, request)
			return
		}
		archive := zip.NewWriter(w)
		for name, packages := range map[string]string{
			"A": `{"package": {"ecosystem": "PyPI", "name": "Some_Name"}, "versions": ["1"]}`,
			"B": `{"package": {"ecosystem": "PyPI", "name": "b"}}, {"package": {"ecosystem": "npm", "name": "b"}}`,
		} {
			file, _ := archive.Create(name + ".json")
			_, _ = file.Write([]byte(`{"id": "` + name + `", "affected": [` + packages + `]}`))
		}
		_ = archive.Close()
	}))
	defer server.Close()
	dirs := home.Under(t.TempDir())
	if updated, err := Update(t.Context(), dirs, server.URL, Ecosystems); len(updated) != 1 || err == nil || !strings.Contains(err.Error(), "404") {
		t.Fatalf("got %v, %v", updated, err)
	}
	if summary, found, err := Read(dirs, PyPI, []string{"some.name"}); err != nil || summary.Advisories != 2 || len(found["some-name"]) != 1 {
		t.Errorf("got %v, %v, %v", summary, found, err)
	}
	if _, _, err := Read(dirs, NPM, nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("npm has data: %v", err)
	}
}
