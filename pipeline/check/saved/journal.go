package saved

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

const keptJournals = 200 // for each repo

// A Journal records one suite's proofs as they are made, so that an interrupted check can go on.
type Journal struct {
	Proofs   map[string]model.Proof // from earlier runs, by mutant id
	Unstable []adapter.Test
	file     *os.File
}

type entry struct {
	Mutant   string         `json:"mutant,omitempty"`
	Proof    *model.Proof   `json:"proof,omitempty"`
	Unstable []adapter.Test `json:"unstable,omitempty"`
}

// Journal opens the journal with this key. A line that a crash cut short is passed over.
func (s Shelf) Journal(key string) (*Journal, error) {
	if err := os.MkdirAll(s.progress, 0o700); err != nil {
		return nil, err
	}
	keepNewest(s.progress, keptJournals)
	path := filepath.Join(s.progress, key+".jsonl")
	j := &Journal{Proofs: map[string]model.Proof{}}
	data, _ := os.ReadFile(path)
	for line := range bytes.Lines(data) {
		var e entry
		if json.Unmarshal(line, &e) != nil {
			continue
		}
		if j.Unstable = append(j.Unstable, e.Unstable...); e.Proof != nil {
			j.Proofs[e.Mutant] = *e.Proof
		}
	}
	var err error
	j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	return j, err
}

// A lost entry costs only the time to prove it again.
func (j *Journal) append(e entry) {
	if line, err := json.Marshal(e); err == nil {
		_, _ = j.file.Write(append([]byte{'\n'}, line...))
	}
}

// Record adds a proof.
func (j *Journal) Record(mutant string, proof model.Proof) {
	j.append(entry{Mutant: mutant, Proof: &proof})
}

// Close ends the journal with the tests that proved unstable.
func (j *Journal) Close(unstable []adapter.Test) error {
	j.append(entry{Unstable: unstable})
	return j.file.Close()
}
