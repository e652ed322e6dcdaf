package diagnose

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate"
)

// The choices that a person has.
const (
	Approve = "approve"
	Reject  = "reject"
)

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func idOf(card model.Card) string {
	card.ID = ""
	encoded, _ := json.Marshal(card) // plain fields always encode
	return digest(encoded)
}

// CardFile is where a checkout's latest card is kept.
func CardFile(dirs home.Dirs, root string) string {
	return filepath.Join(gate.Folder(dirs, root), "decision-card.json")
}

func save(dirs home.Dirs, card *model.Card) (string, error) {
	card.ID = idOf(*card)
	file := CardFile(dirs, card.Repository)
	return file, home.WriteJSON(file, card)
}

// Decide records a person's choice on a card, if the card and its patch are as they were written.
func Decide(dirs home.Dirs, file string, decision model.Decision) (*model.Decision, error) {
	const again = "Run `assay diagnose run --prove` for a new one."
	var card model.Card
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, &model.Problem{Cause: "there is no card at " + file, Remedy: again}
	}
	if json.Unmarshal(content, &card) != nil || card.ID != idOf(card) {
		return nil, &model.Problem{Cause: file + " is not a card as Assay wrote it", Remedy: again}
	}
	if !slices.Contains(card.Options, decision.Choice) {
		return nil, &model.Problem{Cause: fmt.Sprintf("the card's outcome is %s, so it has no proven fix to approve", card.Outcome), Remedy: card.Verdict.NextAction}
	}
	if decision.Choice == Approve {
		if patch, err := os.ReadFile(card.Proposal.Patch); err != nil || digest(patch) != card.Proposal.SHA256 {
			return nil, &model.Problem{Cause: card.Proposal.Patch + " is not the patch that was proven", Remedy: again}
		}
		decision.Next = card.Proposal.Apply
	}
	now := time.Now().UTC()
	decision.Card, decision.Time = card.ID, now.Format(time.RFC3339)
	name := fmt.Sprintf("%.16s-%d.json", card.ID, now.UnixNano())
	return &decision, home.WriteJSON(filepath.Join(gate.Folder(dirs, card.Repository), "decisions", name), decision)
}
