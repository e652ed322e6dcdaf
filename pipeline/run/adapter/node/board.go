package node

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/adapter/warm"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A board runs woven mutants in warm workers. What those cannot serve is cold,
// and gets a fresh process on the same woven files.
type board struct {
	warm.Board
	runner  *runner
	mutants []*model.Mutant
	woven   []string // the files that hold mutants
	stray   string   // where a process without Assay's variables lists the sites that it reaches
	// refusedOnceLoaded holds ts-jest's complaints, which it makes only of a file that the tests load.
	refusedOnceLoaded map[string]string

	logs        sync.Map // of each copy's last warm order
	coldUnits   sync.Map // the suite itself among them, if no worker can serve it
	coldMutants sync.Map // by id
}

func newBoard(r *runner, mutants []*model.Mutant, stray string) *board {
	b := &board{runner: r, mutants: mutants, stray: stray, refusedOnceLoaded: map[string]string{}}
	b.Stock = adapter.NewStock()
	b.Runs = adapter.Nature{UnitsShareState: len(eventsOf(&r.rehearsal.log, unitsShare)) > 0, Wears: r.wears, Leashes: true}
	// A worker is killed, so it would never tear down, and what was set up would pass from mutant to mutant.
	if len(eventsOf(&r.rehearsal.log, setsUpOnce)) > 0 {
		b.coldUnits.Store(adapter.Test{}, true)
	}
	b.Command = b.command
	b.Spell = func(c *workspace.Copy, order *protocol.Order) {
		order.Extra = extra{Borrowed: r.description.Borrowed, Temp: c.Temp, Woven: b.woven, Units: r.units()}
	}
	b.Amend = func(c *workspace.Copy, log *protocol.Log) error {
		b.logs.Store(c, log)
		return b.fresh(c).amend(log)
	}
	return b
}

// units lists the test files of the rehearsal. One that two projects run is there twice.
func (r *runner) units() (units []string) {
	for _, event := range eventsOf(&r.rehearsal.log, unitRuns) {
		units = append(units, event.Unit)
	}
	return units
}

// fresh returns a program whose every Node process has the switch.
func (b *board) fresh(c *workspace.Copy) *program {
	preload := `--require="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(shimPath(c, "preload.cjs")) + `"`
	return &program{runner: b.runner, copy: c, settings: []string{"NODE_OPTIONS=" + preload + " " + process.Getenv(b.runner.env, "NODE_OPTIONS")}}
}

func (b *board) command(_ context.Context, c *workspace.Copy) (process.Spec, error) {
	r := b.runner
	argv := r.worker(r.dialect, c, r.line)
	if argv == nil {
		return process.Spec{}, &adapter.WorkerError{}
	}
	return process.Spec{Argv: argv, Dir: r.suite.Dir, Env: slices.Concat(r.scriptEnv(c), b.fresh(c).settings, []string{"ASSAY_STARTING=1"})}, nil
}

// Holds also takes the mutants that ts-jest refuses, since only the trace tells whether it meets them.
func (b *board) Holds(id string) (bool, string) {
	if b.refusedOnceLoaded[id] != "" {
		return true, ""
	}
	return b.Board.Holds(id)
}

// Nature knows that fresh processes do not wear, and have no leash.
func (b *board) Nature() adapter.Nature {
	nature := b.Runs
	nature.Leashes = !b.isCold(adapter.Test{})
	nature.Wears = nature.Wears && nature.Leashes
	return nature
}

func (b *board) isCold(test adapter.Test) bool {
	_, cold := b.coldUnits.Load(adapter.Test{Unit: test.Unit})
	_, allCold := b.coldUnits.Load(adapter.Test{})
	return cold || allCold
}

// split divides a request between a warm worker and a fresh process. Either part may be nil.
func (b *board) split(request adapter.Request) (warmPart, coldPart *adapter.Request) {
	if b.isCold(adapter.Test{}) {
		return nil, &request
	}
	tests := request.Only
	if tests == nil || slices.Contains(tests, adapter.Test{}) {
		tests = nil
		for _, unit := range b.runner.units() {
			tests = append(tests, adapter.Test{Unit: unit})
		}
	}
	if !slices.ContainsFunc(tests, b.isCold) {
		return &request, nil
	}
	part := func(cold bool) *adapter.Request {
		own := request
		if own.Only = slices.DeleteFunc(slices.Clone(tests), func(test adapter.Test) bool { return b.isCold(test) != cold }); len(own.Only) == 0 {
			return nil
		}
		return &own
	}
	return part(false), part(true)
}

// Program runs the warm units first, since they are likelier to end the run soon.
func (b *board) Program(c *workspace.Copy, id string) adapter.Program { return switched{b, c, id} }

type switched struct {
	*board
	copy *workspace.Copy
	id   string
}

func (s switched) Run(ctx context.Context, request adapter.Request) (report adapter.Report, err error) {
	if complaint := s.refusedOnceLoaded[s.id]; complaint != "" {
		return report, &adapter.BuildError{Output: complaint}
	}
	warmPart, coldPart := s.split(request)
	if _, isCold := s.coldMutants.Load(s.id); isCold {
		warmPart, coldPart = nil, &request
	}
	if warmPart != nil {
		report, err = s.Board.Program(s.copy, s.id).Run(ctx, *warmPart)
		report = askedFor(report, request)
	}
	if err != nil || coldPart == nil || report.Exceeded != "" || request.StopEarly && len(report.Failures(request.Skip)) > 0 {
		return report, err
	}
	order := protocol.OrderFor(s.copy, *coldPart)
	if number, held := s.Numbers[s.id]; held {
		order.Mutant = number
	}
	rest, _, err := s.fresh(s.copy).carryOut(ctx, order, request.Limits)
	return joined(report, askedFor(rest, request)), err
}

func joined(first, second adapter.Report) adapter.Report {
	second.Results = slices.Concat(first.Results, second.Results)
	if second.Usage != nil {
		maps.Copy(second.Usage, first.Usage)
	}
	return second
}

// sitesIn reads a list of sites, and returns their mutants' ids.
func (b *board) sitesIn(file string) (ids []string, err error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	listed := slices.Compact(slices.Sorted(strings.FieldsSeq(string(text))))
	for id, number := range b.Numbers {
		if _, found := slices.BinarySearch(listed, strconv.Itoa(number)); found {
			ids = append(ids, id)
		}
	}
	return ids, err
}
