package gate

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
)

// Folder is where a checkout's latest gate and its diagnosis are kept. Each worktree has its own.
func Folder(dirs home.Dirs, root string) string {
	return filepath.Join(dirs.State, "gate", model.Digest(root))
}

func saveLatest(dirs home.Dirs, result *model.Gate) error {
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return home.WriteFile(filepath.Join(Folder(dirs, result.Root), "latest.json"), encoded)
}

// Latest returns the checkout's latest gate.
func Latest(dirs home.Dirs, root string) (*model.Gate, error) {
	content, err := os.ReadFile(filepath.Join(Folder(dirs, root), "latest.json"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &model.Problem{Cause: "no gate has run in this checkout", Remedy: "Run `assay gate fast` first."}
	} else if err != nil {
		return nil, err
	}
	result := &model.Gate{}
	return result, json.Unmarshal(content, result)
}
