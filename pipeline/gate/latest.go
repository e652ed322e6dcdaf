package gate

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
)

// Folder is where a checkout's latest gate and its diagnosis are kept. Each worktree has its own.
func Folder(dirs home.Dirs, root string) string {
	return filepath.Join(dirs.State, "gate", model.Digest(root))
}

func latestFile(dirs home.Dirs, root string) string {
	return filepath.Join(Folder(dirs, root), "latest.json")
}

// Latest returns the checkout's latest gate.
func Latest(dirs home.Dirs, root string) (*model.Gate, error) {
	content, err := os.ReadFile(latestFile(dirs, root))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &model.Problem{Cause: "no gate has run in this checkout", Remedy: "Run `assay gate fast` first."}
	} else if err != nil {
		return nil, err
	}
	result := &model.Gate{}
	if json.Unmarshal(content, result) != nil || result.Schema != model.GateSchema || slices.Contains(result.Steps, nil) {
		return nil, &model.Problem{Cause: "the record of this checkout's latest gate is damaged", Remedy: "Run `assay gate fast` again."}
	}
	return result, nil
}

// reusable returns the steps of the gate that Reuse names.
func (s *Session) reusable() ([]*model.Step, error) {
	if s.Reuse == "" {
		return nil, nil
	}
	var earlier model.Gate
	content, err := os.ReadFile(s.Reuse)
	why := ""
	switch err = cmp.Or(err, json.Unmarshal(content, &earlier)); {
	case err != nil:
		why = err.Error()
	case earlier.Schema != model.GateSchema || slices.Contains(earlier.Steps, nil):
		why = "it is not the JSON of a gate"
	case !s.Provenance.Clean:
		why = "the checkout has uncommitted changes"
	case earlier.Provenance != s.Provenance:
		why = "it is of another commit, or of one with uncommitted changes"
	default:
		return earlier.Steps, nil
	}
	return nil, &model.Problem{
		Cause:  s.Reuse + " cannot be reused: " + why,
		Remedy: "Leave out --reuse-fast, or write the file with `assay gate fast --json --out FILE` on this commit, with nothing uncommitted.",
	}
}
