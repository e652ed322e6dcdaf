package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/assay-gate/assay/pipeline/check/predict"
)

// A budget says which of a change's mutants a check has had the time to try.
type budget struct {
	name     string
	share    float64
	atRandom bool // or else the likeliest misses first, as a check does
}

var budgets = []budget{
	{name: "None"}, {name: "The likeliest 5%", share: 0.05}, {name: "The likeliest 20%", share: 0.2}, {name: "The likeliest half", share: 0.5},
	{name: "A random half", share: 0.5, atRandom: true},
}

func (b budget) untried(c change, view int, logOdds []float64, random *rand.Rand) []int {
	open := c.open(view)
	if b.atRandom {
		random.Shuffle(len(open), func(i, j int) { open[i], open[j] = open[j], open[i] })
	} else {
		slices.SortStableFunc(open, func(i, j int) int { return cmp.Compare(logOdds[j], logOdds[i]) })
	}
	return open[int(b.share*float64(len(open))):]
}

// A guess is the chance that was given to an untried mutant, and the truth.
type guess struct {
	chance, missed float64
	unchanged      bool
}

// guesses plays each budget on a repo that the weights were not trained on.
func (r *repo) guesses(w predict.Weights) (all [2][][]guess) {
	random := rand.New(rand.NewPCG(3, 3))
	for view, changes := range r.changes {
		all[view] = make([][]guess, len(budgets))
		for _, c := range changes {
			logOdds := w.LogOdds(c.signs)
			for n, b := range budgets {
				untried := b.untried(c, view, logOdds, random)
				chances := w.Corrected(c.hiding(untried), logOdds)
				for _, i := range untried {
					all[view][n] = append(all[view][n], guess{chances[i], c.cases[i].Missed(), c.cases[i].Unchanged()})
				}
			}
		}
	}
	return all
}

// measure prints the accuracy, and returns the records of suspicions under the budgets that a check can have.
func measure(repos []*repo) (records predict.Model) {
	guesses := make([][2][][]guess, len(repos))
	var group sync.WaitGroup
	for i, r := range repos {
		group.Go(func() { guesses[i] = r.guesses(train(slices.Delete(slices.Clone(repos), i, i+1))) })
	}
	group.Wait()

	fmt.Println("| Repo | Mutants | Reached | Of those, missed | AUC, none tried | AUC, a random half tried |\n|---|--:|--:|--:|--:|--:|")
	for i, r := range repos {
		reached := guesses[i][traced]
		fmt.Printf("| %s `%.7s` | %d | %d | %.0f%% | %.2f | %.2f |\n", r.Name, r.Commit, len(r.Cases), len(reached[0]),
			100*missRate(reached[0]), auc(reached[0]), auc(reached[len(budgets)-1]))
	}
	for view, title := range []string{"Reached mutants, with a trace", "All mutants, without a trace"} {
		fmt.Printf("\n| %s. Tried: | Untried | Missed | AUC | Suspicions | Right | Of those, unchanged |\n|---|--:|--:|--:|--:|--:|--:|\n", title)
		for n, b := range budgets {
			var pooled []guess
			for i := range repos {
				pooled = append(pooled, guesses[i][view][n]...)
			}
			raised := slices.DeleteFunc(slices.Clone(pooled), func(g guess) bool { return g.chance < predict.Suspect })
			unchanged := slices.DeleteFunc(slices.Clone(raised), func(g guess) bool { return !g.unchanged })
			fmt.Printf("| %s | %d | %.0f%% | %.2f | %d | %d | %d |\n", b.name, len(pooled), 100*missRate(pooled), auc(pooled), len(raised), right(raised), right(unchanged))
			if record := []*predict.Record{&records.Traced, &records.Untraced}[view]; !b.atRandom {
				record.Raised += len(raised) - len(unchanged)
				record.Wrong += len(raised) - right(raised) - (len(unchanged) - right(unchanged))
			}
			if view == traced && b.share == 0 {
				records.Gauged = predict.Record{Raised: len(unchanged), Wrong: len(unchanged) - right(unchanged)}
			}
		}
	}
	return records
}

func right(suspicions []guess) int {
	return len(slices.DeleteFunc(slices.Clone(suspicions), func(g guess) bool { return g.missed == 0 }))
}

func missRate(guesses []guess) (rate float64) {
	for _, g := range guesses {
		rate += g.missed / float64(len(guesses))
	}
	return rate
}

// auc is the chance that a missed mutant is ranked above a caught one. A tie counts as half.
func auc(guesses []guess) float64 {
	var caught []float64
	for _, g := range guesses {
		if g.missed == 0 {
			caught = append(caught, g.chance)
		}
	}
	slices.Sort(caught)
	var wins float64
	for _, g := range guesses {
		below, _ := slices.BinarySearch(caught, g.chance)
		notAbove := below
		for notAbove < len(caught) && caught[notAbove] == g.chance {
			notAbove++
		}
		wins += g.missed * float64(below+notAbove) / 2
	}
	return wins / float64(len(caught)*(len(guesses)-len(caught)))
}
