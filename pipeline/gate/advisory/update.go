// Package advisory keeps OSV advisories in a local folder, and says which affect a package.
package advisory

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
)

// The ecosystems, as OSV spells them.
const (
	PyPI   = "PyPI"
	NPM    = "npm"
	Go     = "Go"
	Crates = "crates.io"
)

// Ecosystems lists those whose lockfiles Assay reads.
var Ecosystems = []string{PyPI, NPM, Go, Crates}

// Official is where OSV publishes an archive for each ecosystem.
const Official = "https://osv-vulnerabilities.storage.googleapis.com"

// A Summary describes one ecosystem's data. It is the first line of its file, and
// each other line is a package's name, a tab, and one Advisory.
type Summary struct {
	Ecosystem  string    `json:"ecosystem"`
	Advisories int       `json:"advisories"`
	Newest     time.Time `json:"newest"`
}

func fileOf(dirs home.Dirs, ecosystem string) string {
	return filepath.Join(dirs.State, "advisories", ecosystem+".tsv")
}

// Update replaces the data of these ecosystems. from is an OSV archive, a folder
// of OSV files, or the address under which each ECOSYSTEM/all.zip lies.
func Update(ctx context.Context, dirs home.Dirs, from string, ecosystems []string) (updated []Summary, err error) {
	if !strings.HasPrefix(from, "https://") && !strings.HasPrefix(from, "http://") {
		return importPath(ctx, dirs, from, ecosystems)
	}
	for _, ecosystem := range ecosystems {
		archive, err := download(ctx, strings.TrimSuffix(from, "/")+"/"+ecosystem+"/all.zip")
		if err != nil {
			return updated, &model.Problem{
				Cause: fmt.Sprintf("the %s advisories could not be downloaded: %v", ecosystem, err), Remedy: "Fetch them elsewhere, and import them with --from.",
			}
		}
		one, err := importPath(ctx, dirs, archive, []string{ecosystem})
		if err = errors.Join(err, os.Remove(archive)); err != nil {
			return updated, err
		}
		updated = append(updated, one...)
	}
	return updated, nil
}

func download(ctx context.Context, address string) (file string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", err
	}
	response, err := (&http.Client{Timeout: 30 * time.Minute}).Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", errors.New("the server said " + response.Status)
	}
	archive, err := os.CreateTemp("", "assay-osv-*.zip")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(archive, response.Body)
	if err = errors.Join(err, archive.Close()); err != nil {
		return "", errors.Join(err, os.Remove(archive.Name()))
	}
	return archive.Name(), nil
}

func importPath(ctx context.Context, dirs home.Dirs, from string, ecosystems []string) (updated []Summary, err error) {
	files := os.DirFS(from)
	if info, err := os.Stat(from); err != nil || !info.IsDir() {
		archive, err := zip.OpenReader(from)
		if err != nil {
			return nil, &model.Problem{Cause: err.Error(), Remedy: "Give a zip archive or a folder of OSV advisories in JSON."}
		}
		defer func() { _ = archive.Close() }() // it was only read
		files = archive
	}
	tables := map[string]*table{}
	for _, ecosystem := range ecosystems {
		tables[ecosystem] = &table{Summary: Summary{Ecosystem: ecosystem}}
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil || entry.IsDir() || path.Ext(name) != ".json" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil || !bytes.Contains(content, []byte(`"affected"`)) {
			return err
		}
		var record record
		if err := json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), &record); err != nil {
			return &model.Problem{Cause: fmt.Sprintf("%s is not an OSV advisory: %v", name, err), Remedy: "Fetch the data again."}
		}
		return record.addTo(tables)
	})
	for _, ecosystem := range ecosystems {
		if t := tables[ecosystem]; err == nil && t.covered {
			header, _ := json.Marshal(t.Summary) // plain fields always encode
			err = home.WriteFile(fileOf(dirs, ecosystem), slices.Concat(header, []byte("\n"), t.rows.Bytes()))
			updated = append(updated, t.Summary)
		}
	}
	if err == nil && len(updated) == 0 {
		err = &model.Problem{Cause: "the data holds no advisory for " + strings.Join(ecosystems, ", "), Remedy: "Give OSV advisories in JSON."}
	}
	return updated, err
}

type table struct {
	Summary
	rows bytes.Buffer
	// covered is set by an advisory for this ecosystem alone. Another ecosystem's archive
	// also names a few of this one's packages, and those must not pass for all of its data.
	covered bool
}

// A record is the part of an OSV file that matters here.
type record struct {
	ID, Summary, Withdrawn string
	Aliases                []string
	Modified               time.Time
	Specific               struct{ Severity any } `json:"database_specific"`
	Affected               []struct {
		Package  struct{ Ecosystem, Name string }
		Ranges   []Range
		Versions []string
		Specific struct{ Informational any } `json:"database_specific"`
	}
}

func (r record) addTo(tables map[string]*table) error {
	named := map[string]bool{}
	for _, affected := range r.Affected {
		ecosystem := affected.Package.Ecosystem
		t := tables[ecosystem]
		if t != nil && r.Withdrawn == "" {
			severity, _ := r.Specific.Severity.(string)
			if affected.Specific.Informational != nil {
				severity = "INFORMATIONAL"
			}
			row, err := json.Marshal(Advisory{r.ID, r.Aliases, r.Summary, severity, affected.Ranges, affected.Versions})
			if err != nil {
				return err
			}
			fmt.Fprintf(&t.rows, "%q\t%s\n", Normal(ecosystem, affected.Package.Name), row)
			if !named[ecosystem] {
				t.Advisories++
			}
			if r.Modified.After(t.Newest) {
				t.Newest = r.Modified
			}
		}
		named[ecosystem] = true
	}
	for ecosystem := range named {
		if t := tables[ecosystem]; t != nil && len(named) == 1 && r.Withdrawn == "" {
			t.covered = true
		}
	}
	return nil
}
