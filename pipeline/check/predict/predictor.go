package predict

import (
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// Suspect is the chance of a miss from which an untried mutant is reported.
const Suspect = 0.8

// Weights are two logistic models. The first gives log-odds from a case's signs.
// The second corrects them by how its neighbours fared.
type Weights struct {
	Signs      map[string]float64 `json:"signs"`
	Bias       float64            `json:"bias"`
	Trust      float64            `json:"trust"` // in the first model
	Neighbours map[string]float64 `json:"neighbours"`
	Unchanged  float64            `json:"unchanged"` // the chance of an Unchanged case, whatever its neighbours did
}

// A Record says how suspicions fared in repos that were left out of training.
type Record struct {
	Raised int `json:"raised"`
	Wrong  int `json:"wrong"`
}

// A Model is the content of weights.json.
type Model struct {
	Languages []string `json:"languages"` // those that it was measured on
	Traced    Record   `json:"traced"`    // where the tests' reach is known
	Untraced  Record   `json:"untraced"`
	Gauged    Record   `json:"gauged"` // of Unchanged cases, which Traced leaves out
	Weights
}

// A Predictor is the shipped model, with the traits that it reads.
type Predictor struct {
	Model
	traits []trait
}

// Load reads rules/predictor.
func Load(rules fs.FS) (*Predictor, error) {
	var p Predictor
	var parts map[string]map[string]string
	traits, errTraits := fs.ReadFile(rules, "predictor/traits.yaml")
	weights, errWeights := fs.ReadFile(rules, "predictor/weights.json")
	err := errors.Join(errTraits, errWeights, yamlfile.Decode("rules/predictor/traits.yaml", traits, &parts), json.Unmarshal(weights, &p.Model))
	if err == nil {
		p.traits, err = compileTraits(parts)
	}
	return &p, err
}

// LogOdds applies the first model.
func (w Weights) LogOdds(signs [][]string) []float64 {
	logOdds := make([]float64, len(signs))
	for i := range signs {
		for _, sign := range signs[i] {
			logOdds[i] += w.Signs[sign]
		}
	}
	return logOdds
}

// Chances returns each case's chance of a miss. Cases are in source order. A tried one's chance means nothing.
func (w Weights) Chances(cases []Case) []float64 { return w.Corrected(cases, w.LogOdds(Signs(cases))) }

// Corrected applies the second model.
func (w Weights) Corrected(cases []Case, logOdds []float64) []float64 {
	chances := make([]float64, len(cases))
	for i, surprises := range Surprises(cases, logOdds) {
		sum := w.Bias + w.Trust*logOdds[i]
		for n, name := range Neighbourhoods {
			sum += w.Neighbours[name] * surprises[n]
		}
		switch {
		case cases[i].Unreached():
			chances[i] = 1
		case cases[i].Unchanged():
			chances[i] = w.Unchanged
		default:
			chances[i] = Chance(sum)
		}
	}
	return chances
}
