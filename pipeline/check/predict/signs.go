package predict

import (
	"math"
	"slices"
	"strconv"
)

// Signs returns what is known of each case before any is tried. Cases are in source order.
func Signs(cases []Case) [][]string {
	all := make([][]string, len(cases))
	for i, c := range cases {
		if c.Unchanged() {
			all[i] = []string{"unchanged"} // nothing else matters then, and it says nothing of the other signs
			continue
		}
		signs := slices.Concat([]string{"any"}, c.Traits, reachSigns(cases, i))
		// A sign seldom means the same for two operators.
		for _, sign := range signs {
			signs = append(signs, c.Operator+" "+sign)
		}
		all[i] = signs
	}
	return all
}

func reachSigns(cases []Case, i int) []string {
	reach := cases[i].Reach
	if reach == nil {
		return []string{"reach:unknown"}
	}
	signs := []string{"reach:" + size(reach.Tests), "reach:share:" + size(reach.Of/max(reach.Tests, 1)/2)}
	if reach.Loading {
		signs = append(signs, "reach:loading")
	}
	if reach.Named {
		signs = append(signs, "reach:named")
	}
	if changed := reach.Changed; changed != nil {
		signs = append(signs, "changed:"+size(*changed), "changed:share:"+size(reach.Tests / *changed / 2))
	}
	// Which tests go on to the next lines shows which values a condition took.
	for _, side := range []struct {
		name       string
		step, most int
	}{{"next", 1, 2}, {"previous", -1, 1}} {
		for j, line, seen := i, cases[i].Line, 0; seen < side.most; {
			if j += side.step; j < 0 || j == len(cases) || cases[j].Function != cases[i].Function {
				break
			}
			if other := cases[j]; other.Line != line && other.Reach != nil {
				line, seen = other.Line, seen+1
				signs = append(signs, side.name+strconv.Itoa(seen)+":"+compare(other.Reach.Tests, reach.Tests))
			}
		}
	}
	return signs
}

func compare(other, own int) string {
	switch {
	case other == 0:
		return "unreached"
	case other < own:
		return "fewer"
	case other > own:
		return "more"
	}
	return "same"
}

// Neighbourhoods name the ways in which two mutants can be alike.
var Neighbourhoods = []string{"line", "line and operator", "nearby lines", "other nearby lines", "same tests", "same tests and operator", "function", "function and operator", "file", "operator", "traits", "change"}

// keys returns a case's place in each of the Neighbourhoods.
func (c Case) keys() []string {
	line, tests := c.Function+strconv.Itoa(c.Line), c.Function
	if c.Reach != nil {
		tests += c.Reach.Group
	}
	alike := c.Operator
	for _, trait := range c.Traits {
		alike += trait
	}
	// Two grids, so that any two lines that are close share a cell in one.
	const cell = 4
	nearby, other := c.Function+strconv.Itoa(c.Line/cell), c.Function+strconv.Itoa((c.Line+cell/2)/cell)
	return []string{line, line + c.Operator, nearby, other, tests, tests + c.Operator, c.Function, c.Function + c.Operator, c.File, c.Operator, alike, ""}
}

// Surprises says, for each case and neighbourhood, how far the tried neighbours
// were missed more often than their odds foretold, on the scale of those odds.
// Going by surprise, and not by rate, allows for the likeliest being tried first.
func Surprises(cases []Case, logOdds []float64) [][]float64 {
	type place struct {
		neighbourhood int
		key           string
	}
	type tally struct{ excess, variance float64 }
	tallies, keys := map[place]tally{}, make([][]string, len(cases))
	for i, c := range cases {
		if keys[i] = c.keys(); !c.Outcome.Decided() || c.Unreached() || c.Unchanged() {
			continue
		}
		chance := Chance(logOdds[i])
		for n, key := range keys[i] {
			sum := tallies[place{n, key}]
			tallies[place{n, key}] = tally{sum.excess + c.Missed() - chance, sum.variance + chance*(1-chance)}
		}
	}
	const doubt = 0.5 // keeps a few neighbours from saying much
	surprises := make([][]float64, len(cases))
	for i := range cases {
		for n, key := range keys[i] {
			sum := tallies[place{n, key}]
			surprises[i] = append(surprises[i], math.Asinh(sum.excess/(sum.variance+doubt)))
		}
	}
	return surprises
}

// Chance turns log-odds into a probability.
func Chance(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
