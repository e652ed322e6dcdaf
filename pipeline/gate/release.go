package gate

import (
	"context"
	"path/filepath"
	"time"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/scan"
)

// ownSteps names the steps that Assay performs itself, in either profile.
var ownSteps = []string{"doctor", "doctor_release", "advisories", "secrets", "dangerous_calls", "sbom"}

func (s *Session) ownTasks() ([]Task, error) {
	if s.Profile != Release {
		return []Task{s.doctorTask("doctor", false)}, nil
	}
	scanner, err := scan.New(s.Project)
	return []Task{
		s.doctorTask("doctor_release", true),
		scanTask("advisories", "vulnerability", func(_ context.Context, result *model.Step) error {
			scanner.Advisories(result, s.Home)
			return nil
		}),
		scanTask("secrets", "secret", scanner.Secrets),
		scanTask("dangerous_calls", "dangerous_call", scanner.Calls),
		scanTask("sbom", "sbom", func(_ context.Context, result *model.Step) error {
			document, err := scanner.SBOM(s.Provenance.Head)
			if err != nil {
				return err
			}
			result.Artifact = filepath.Join(Folder(s.Home, s.Repo.Root), "sbom.cdx.json")
			return home.WriteFile(result.Artifact, append(document, '\n'))
		}),
	}, err
}

// scanTask makes a scan that could not finish NOT_RUN, unless it has found something already.
func scanTask(id, kind string, work func(context.Context, *model.Step) error) Task {
	return Task{ID: id, Kind: kind, run: func(ctx context.Context) (*model.Step, error) {
		result, started := model.NewStep(id, kind, "."), time.Now()
		if err := work(ctx, result); err != nil && result.OK {
			result.CannotRun(err.Error())
		}
		result.Duration = time.Since(started).Milliseconds()
		return result, ctx.Err()
	}}
}
