package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/assay-gate/assay/pipeline/check/predict"
)

// An example has a value for each of some named inputs.
type example struct {
	inputs         []string
	values         []float64 // nil if all are 1
	missed, weight float64
}

// fit finds the weights of a logistic model by AdaGrad. It leaves out the inputs that fewer examples have than fewest.
func fit(examples []example, fewest int, decay float64) map[string]float64 {
	const passes, rate = 6, 0.08
	counts, slots := map[string]int{}, map[string]int{}
	for _, e := range examples {
		for _, input := range e.inputs {
			if counts[input]++; counts[input] == fewest {
				slots[input] = len(slots)
			}
		}
	}
	type term struct {
		slot  int
		value float64
	}
	terms := make([][]term, len(examples))
	for i, e := range examples {
		for j, input := range e.inputs {
			if slot, kept := slots[input]; kept && e.values == nil {
				terms[i] = append(terms[i], term{slot, 1})
			} else if kept {
				terms[i] = append(terms[i], term{slot, e.values[j]})
			}
		}
	}
	weights, squares := make([]float64, len(slots)), make([]float64, len(slots))
	random := rand.New(rand.NewPCG(1, 1))
	for range passes {
		for _, i := range random.Perm(len(examples)) {
			var logOdds float64
			for _, t := range terms[i] {
				logOdds += weights[t.slot] * t.value
			}
			wrong := examples[i].weight * (predict.Chance(logOdds) - examples[i].missed)
			for _, t := range terms[i] {
				slope := wrong*t.value + decay*examples[i].weight*weights[t.slot]
				squares[t.slot] += slope * slope
				weights[t.slot] -= rate * slope / math.Sqrt(squares[t.slot]+1)
			}
		}
	}
	named := map[string]float64{}
	for input, slot := range slots {
		if rounded := math.Round(weights[slot]*1000) / 1000; rounded != 0 {
			named[input] = rounded
		}
	}
	return named
}

// weight keeps a large repo from drowning the others.
func (r *repo) weight() float64 { return min(1, 700/float64(len(r.Cases))) }

func trainSigns(repos []*repo) predict.Weights {
	var examples []example
	for _, r := range repos {
		for view, changes := range r.changes {
			for _, c := range changes {
				for _, i := range c.open(view) {
					examples = append(examples, example{inputs: c.signs[i], missed: c.cases[i].Missed(), weight: r.weight()})
				}
			}
		}
	}
	return predict.Weights{Signs: fit(examples, 40, 0.01)}
}

// train fits the second model on odds from repos that the first has not seen, as they will be in use.
func train(repos []*repo) predict.Weights {
	const folds = 3
	inputs := append([]string{"bias", "trust"}, predict.Neighbourhoods...)
	random := rand.New(rand.NewPCG(2, 2))
	var examples []example
	for fold := range folds {
		var parts [2][]*repo
		for i, r := range repos {
			part := min((i+fold)%folds, 1)
			parts[part] = append(parts[part], r)
		}
		first := trainSigns(parts[1])
		for _, r := range parts[0] {
			for view, changes := range r.changes {
				for _, c := range changes {
					logOdds := first.LogOdds(c.signs)
					for _, b := range []budget{{share: random.Float64() * 0.6}, {share: random.Float64() * 0.8, atRandom: true}} {
						untried := b.untried(c, view, logOdds, random)
						surprises := predict.Surprises(c.hiding(untried), logOdds)
						for _, i := range slices.DeleteFunc(untried, func(i int) bool { return c.cases[i].Unchanged() }) {
							examples = append(examples, example{inputs, append([]float64{1, logOdds[i]}, surprises[i]...), c.cases[i].Missed(), r.weight()})
						}
					}
				}
			}
		}
	}
	weights, second := trainSigns(repos), fit(examples, 1, 0)
	weights.Bias, weights.Trust, weights.Neighbours = second["bias"], second["trust"], second
	weights.Unchanged = unchangedChance(repos)
	delete(second, "bias")
	delete(second, "trust")
	return weights
}

// unchangedChance counts one case more of each outcome, so that it is never certain.
func unchangedChance(repos []*repo) float64 {
	missed, all := 1.0, 2.0
	for _, r := range repos {
		for _, c := range r.Cases {
			if c.Unchanged() {
				missed, all = missed+c.Missed(), all+1
			}
		}
	}
	return math.Round(1000*missed/all) / 1000
}
