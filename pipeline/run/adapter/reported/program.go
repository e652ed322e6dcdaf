package reported

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
	"github.com/assay-gate/assay/pipeline/run/adapter/results"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

type program struct {
	*runner
	copy    *workspace.Copy
	control bool
}

func (p *program) Run(ctx context.Context, request adapter.Request) (report adapter.Report, err error) {
	started, err := p.now()
	if err := errors.Join(err, venv.Forget(p.copy)); err != nil {
		return report, err
	}
	spec := process.Spec{Argv: p.Suite.Argv, Dir: p.Suite.Dir, Env: p.Equip(p.copy, p.Suite.Dir, p.Env), Limits: request.Limits("")}
	finish := func() ([]adapter.Result, error) { return p.readFiles(started) }
	if p.Suite.Report.Path == "" {
		spec.Stdout, finish = p.readStream()
	}
	ended, err := p.copy.Run(ctx, spec)
	found, unread := finish()
	if err != nil {
		return report, err
	}
	if unread != nil || ended.Exceeded != "" {
		found = nil // what was cut short shows failures that no test had
	}
	namesFailure := slices.ContainsFunc(found, func(r adapter.Result) bool { return r.Status == adapter.Failed })
	switch {
	case ended.Exceeded != "":
	case p.control && unread != nil && ended.OK():
		return report, &model.Problem{
			Cause: fmt.Sprintf("`%s` passed, but its %s report (%s) cannot be used: %v",
				p.Suite.Written, p.Suite.Report.Format, cmp.Or(p.Suite.Report.Path, "standard output"), unread),
			Remedy: "In .assay/tests.yaml, make `command` write the report on every run, where `report` says.",
		}
	case !p.control && !namesFailure && (!ended.OK() || venv.MetCanary(p.copy)):
		return report, adapter.Objection(ended.Output, len(found) > 0)
	}
	for i := range found {
		results.Place(&found[i], p.copy.Root, p.Suite.Dir)
	}
	report.Add("", ended, found, adapter.Test{})
	return report, nil
}

// now reads the file system's clock, which lags behind the precise one.
func (p *program) now() (time.Time, error) {
	mark := filepath.Join(p.copy.Scratch, "report-started")
	if err := os.WriteFile(mark, []byte("started"), 0o600); err != nil {
		return time.Time{}, err
	}
	info, err := os.Stat(mark)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}

// readFiles reads only the reports that this run wrote.
func (p *program) readFiles(started time.Time) ([]adapter.Result, error) {
	names := slices.DeleteFunc(results.Find(p.copy.Root, path.Join(p.Suite.Dir, p.Suite.Report.Path)), func(name string) bool {
		info, err := os.Stat(name)
		return err != nil || info.ModTime().Before(started)
	})
	return results.ReadFiles(p.Suite.Report.Format, names)
}

// readStream reads a report as it is printed. finish ends the stream and returns what it held.
func (p *program) readStream() (_ io.Writer, finish func() ([]adapter.Result, error)) {
	reader, writer := io.Pipe()
	var found []adapter.Result
	done := make(chan error)
	go func() {
		var err error
		found, err = results.Readers[p.Suite.Report.Format](reader)
		done <- errors.Join(err, reader.Close())
	}()
	return writer, func() ([]adapter.Result, error) {
		err := errors.Join(writer.Close(), <-done)
		return found, err
	}
}
