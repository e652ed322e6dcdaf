package results

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// Find returns the files below a folder that fit a glob. It follows no link.
func Find(folder, glob string) []string {
	names, _ := doublestar.Glob(os.DirFS(folder), glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // a bad glob fits none
	for i, name := range names {
		names[i] = filepath.Join(folder, name)
	}
	return names
}

// ReadFiles reads one run's reports. There must be one at least.
func ReadFiles(format string, files []string) (all []adapter.Result, err error) {
	if len(files) == 0 {
		return nil, errors.New("this run did not write it")
	}
	for _, name := range files {
		found, err := ReadFile(format, name)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// ReadFile reads one report. With an error it returns the results that came before it.
func ReadFile(format, name string) ([]adapter.Result, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	found, err := Readers[format](file)
	if err := errors.Join(err, file.Close()); err != nil {
		return found, fmt.Errorf("%s: %w", filepath.Base(name), err)
	}
	return found, nil
}

// Place makes a result's name the same in every copy, for a suite in dir of the
// copy at root. A report's class is no unit: it need not be a path.
func Place(result *adapter.Result, root, dir string) {
	portable := strings.NewReplacer(root+"/", "", root, ".").Replace
	if result.Name != "" {
		result.Name = strings.TrimPrefix(result.Unit+"."+result.Name, ".")
	}
	result.Test, result.Output = adapter.Test{Name: portable(result.Name)}, portable(result.Output)
	if filepath.IsLocal(result.File) {
		result.File = path.Join(dir, result.File)
	} else if result.File = portable(result.File); !filepath.IsLocal(result.File) {
		result.File = ""
	}
}
