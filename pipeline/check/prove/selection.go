package prove

import (
	"cmp"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// A selection is the tests that one mutant meets, cheapest first.
type selection struct {
	likely   [][]adapter.Test // each is tried in turn, to find a kill sooner
	reaching []adapter.Test   // those that run its code, if that is known
	// enough stands in for affected if the reaching ones leave no state behind. It
	// holds them, and the tests that are known to leave some, which they may read.
	enough   []adapter.Test
	affected []adapter.Test // all that a miss must pass; nil for the whole suite
}

// isEnough reports whether each reaching test has run, and left nothing for the others to trip on.
func (s selection) isEnough(results []adapter.Result, excused []adapter.Test) bool {
	contained := map[adapter.Test]bool{}
	for _, result := range results {
		if was, seen := contained[result.Test]; was || !seen {
			contained[result.Test] = result.Contained
		}
	}
	return !slices.ContainsFunc(s.reaching, func(test adapter.Test) bool { return !contained[test] && !test.Among(excused) })
}

// selectFor chooses a switched mutant's tests. A mistake can spoil state that a
// later test reads without reaching it, so a miss must pass all that share that state.
func (s *switched) selectFor(m *model.Mutant) selection {
	chosen := selection{reaching: s.reach.Tests[m.ID]}
	chosen.affected = append([]adapter.Test{}, unitsOf(chosen.reaching)...)
	if len(chosen.reaching) == 0 {
		return chosen
	}
	if hinted := namedOf(chosen.reaching); s.reach.Gentler[m.ID] && len(hinted) > 0 {
		// Only the real edit can be missed, so this is only a search for a killer.
		return selection{reaching: chosen.reaching, likely: s.likelyKillers(m.File, hinted, false, 2*s.pace(hinted)), affected: []adapter.Test{}}
	}
	everywhere := slices.Contains(chosen.reaching, adapter.Test{})
	if everywhere || s.board.Nature().UnitsShareState {
		chosen.affected = nil
	}
	named := slices.DeleteFunc(slices.Clone(chosen.reaching), func(test adapter.Test) bool { return test == adapter.Test{} })
	if len(named) == len(chosen.reaching) && !slices.ContainsFunc(named, s.lingers) {
		chosen.enough = slices.Clone(named)
		for _, result := range s.traced {
			if result.Name != "" && !result.Contained && (chosen.affected == nil || result.Among(chosen.affected)) {
				chosen.enough = append(chosen.enough, result.Test)
			}
		}
	}

	wider := chosen.affected
	if chosen.enough != nil {
		wider = chosen.enough
	}
	chosen.likely = s.likelyKillers(m.File, named, everywhere, s.pace(wider))
	if killer, found := s.Killers[m.ID]; found && killer.Among(chosen.reaching) {
		chosen.likely = slices.Insert(chosen.likely, 0, []adapter.Test{killer})
	}
	return chosen
}

// likelyKillers returns the selections that are worth a run before the one that takes so long.
func (s *switched) likelyKillers(file string, reaching []adapter.Test, everywhere bool, decisive time.Duration) (likely [][]adapter.Test) {
	const mostGuesses, fewTests, brief = 3, 6, 100 * time.Millisecond
	var guesses []adapter.Test
	nature := s.board.Nature()
	switch {
	case everywhere:
		guesses = s.killersIn(file, nil, mostGuesses)
	case nature.Forks && nature.Wears:
		// A worn worker spares a fork, so it is always asked first: for the last killers, and a few tests far apart.
		guesses = s.killersIn(file, reaching, fewTests)
		for i := 0; i < len(reaching); i += (len(reaching) + fewTests - 1) / fewTests {
			if !slices.Contains(guesses, reaching[i]) {
				guesses = append(guesses, reaching[i])
			}
		}
	case len(reaching) > fewTests || len(reaching) > mostGuesses && s.pace(reaching) > brief:
		guesses = s.killersIn(file, reaching, mostGuesses)
	}
	if len(guesses) > 0 && 2*s.pace(guesses) <= decisive+brief {
		likely = append(likely, guesses)
	}
	if quick := s.quickest(reaching, min(s.pace(reaching), decisive)); len(quick) > 0 && len(quick) < len(reaching) {
		likely = append(likely, quick)
	}
	if (len(likely) == 0 || len(guesses) < len(reaching)) && len(reaching) > 0 && 2*s.pace(reaching) <= decisive {
		likely = append(likely, reaching)
	}
	return likely
}

// quickest returns as many tests as take a small part of a slow run. A few tests take most of a suite's time.
func (s *switched) quickest(tests []adapter.Test, run time.Duration) []adapter.Test {
	if run < time.Second {
		return nil
	}
	tests = namedOf(tests)
	pace := func(test adapter.Test) time.Duration { return s.pace([]adapter.Test{test}) }
	slices.SortStableFunc(tests, func(a, b adapter.Test) int { return cmp.Compare(pace(a), pace(b)) })
	room := run / 5
	for i, test := range tests {
		if room -= pace(test); room < 0 {
			return tests[:i]
		}
	}
	return tests
}

// lingers reports whether a test may leave state behind even without a mutant.
func (s *switched) lingers(test adapter.Test) bool {
	i, known := s.index[test]
	return !known || !s.traced[i].Contained
}

// pace estimates how long tests take, or the whole suite for nil.
func (s *switched) pace(tests []adapter.Test) (total time.Duration) {
	const overhead = 300 * time.Microsecond // of each test, beyond what runners time
	var units []adapter.Test
	for _, test := range tests {
		if i, known := s.index[test]; known && test.Name != "" {
			total += s.traced[i].Duration + overhead
		} else {
			units = append(units, adapter.Test{Unit: test.Unit})
		}
	}
	if tests == nil || len(units) > 0 {
		for _, result := range s.traced {
			if tests == nil || result.Among(units) {
				total += result.Duration + overhead
			}
		}
	}
	return total
}

func (s *Session) rememberKiller(file string, killer adapter.Test) {
	s.learning.Lock()
	defer s.learning.Unlock()
	const remembered = 64
	others := slices.DeleteFunc(s.killers[file], func(test adapter.Test) bool { return test == killer })
	s.killers[file] = append([]adapter.Test{killer}, others[:min(len(others), remembered-1)]...)
}

// killersIn returns the tests that last caught a mutant of this file, out of candidates unless that is nil.
func (s *Session) killersIn(file string, candidates []adapter.Test, most int) (killers []adapter.Test) {
	s.learning.Lock()
	defer s.learning.Unlock()
	for _, killer := range s.killers[file] {
		if len(killers) < most && killer != (adapter.Test{}) && (candidates == nil || killer.Among(candidates)) {
			killers = append(killers, killer)
		}
	}
	return killers
}
