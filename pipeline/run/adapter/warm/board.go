package warm

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// UsageKey is an order's key in a Report's Usage. It leaves out the worker's start.
const UsageKey = "warm"

// A Board is an adapter.Switchboard whose tests run in warm workers, one in each copy.
type Board struct {
	adapter.Stock
	Runs adapter.Nature

	// Command returns how to start a worker in a copy that holds the woven files.
	Command func(context.Context, *workspace.Copy) (process.Spec, error)
	// Spell, if set, puts an order in the shim's terms.
	Spell func(*workspace.Copy, *protocol.Order)
	// Amend, if set, puts a log in the prover's terms.
	Amend func(*workspace.Copy, *protocol.Log) error

	workers  sync.Map // by copy
	reloaded sync.Map // the numbers of the mutants whose code runs outside tests
}

// Nature returns Runs.
func (b *Board) Nature() adapter.Nature { return b.Runs }

// Close stops the workers.
func (b *Board) Close() error {
	for _, w := range b.workers.Range {
		w.(*worker).stop()
	}
	b.workers.Clear()
	return nil
}

// Trace runs the tests as any later order will, so it is their control too.
func (b *Board) Trace(ctx context.Context, c *workspace.Copy, request adapter.Request) (adapter.Report, adapter.Reach, error) {
	order := protocol.OrderFor(c, request)
	order.Trace, order.Inspect = true, true
	reach := adapter.Reach{Tests: map[string][]adapter.Test{}, Beyond: map[string]bool{}}
	report, log, err := b.run(ctx, c, order, request.Limits)
	if err != nil {
		return report, reach, err
	}
	beyond := map[int]bool{}
	for _, number := range log.Beyond {
		beyond[number] = true
	}
	for id, number := range b.Numbers {
		tests := log.Reached[number]
		if len(tests) > 0 {
			reach.Tests[id] = tests
		}
		if beyond[number] {
			reach.Beyond[id] = true
		}
		if slices.Contains(tests, adapter.Test{}) {
			b.reloaded.Store(number, true)
		}
	}
	return report, reach, nil
}

// Program runs the tests with one mutant on, or with none if id is empty.
func (b *Board) Program(c *workspace.Copy, id string) adapter.Program {
	number, held := b.Numbers[id]
	if !held {
		number = protocol.NoMutant
	}
	return program{b, c, number}
}

type program struct {
	board  *Board
	copy   *workspace.Copy
	mutant int
}

func (p program) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	order := protocol.OrderFor(p.copy, request)
	order.Mutant = p.mutant
	if _, atLoad := p.board.reloaded.Load(p.mutant); atLoad {
		order.Reload = true
	}
	limits := request.Limits
	if p.board.Runs.Leashes && request.StopEarly && p.mutant != protocol.NoMutant {
		order.Leash = cmp.Or(request.Haste, limits(UsageKey).CPU).Seconds()
		limits = func(key string) process.Limits {
			bounds := request.Limits(key)
			bounds.CPU += bounds.CPU / 2 // so that the leash comes first
			return bounds
		}
	}
	report, _, err := p.board.run(ctx, p.copy, order, limits)
	return report, err
}

func (b *Board) run(ctx context.Context, c *workspace.Copy, order protocol.Order, limits func(string) process.Limits) (adapter.Report, *protocol.Log, error) {
	if order.Fresh && !b.Runs.Forks {
		c.Evict()
	}
	wasWarm := c.Resident() != nil
	w, err := b.workerIn(ctx, c)
	if err != nil {
		return adapter.Report{}, nil, err
	}
	bounds := limits(UsageKey)
	if whole := limits(""); order.Reload { // it loads as a process of its own does, and then runs woven code
		bounds = process.Limits{Wall: bounds.Wall + whole.Wall, CPU: bounds.CPU + whole.CPU, Memory: max(bounds.Memory, whole.Memory)}
	}
	ended, err := w.carryOut(ctx, b.spelt(c, order), bounds)
	if err != nil {
		return adapter.Report{}, nil, err
	}
	log, err := w.folder.Read()
	if err != nil {
		return adapter.Report{}, nil, err
	}
	if diedIdle := wasWarm && c.Resident() == nil && ended.Exceeded == "" && !log.Started && len(log.Results) == 0; diedIdle {
		return b.run(ctx, c, order, limits)
	}
	if b.Amend != nil {
		err = b.Amend(c, log)
	}
	return log.Report(UsageKey, ended), log, err
}

func (b *Board) spelt(c *workspace.Copy, order protocol.Order) protocol.Order {
	if b.Spell != nil {
		b.Spell(c, &order)
	}
	return order
}

func (b *Board) workerIn(ctx context.Context, c *workspace.Copy) (*worker, error) {
	if w, found := b.workers.Load(c); found && c.Resident() != nil {
		return w.(*worker), nil
	} else if found {
		b.workers.Delete(c)
		w.(*worker).stop()
	}
	spec, err := b.Command(ctx, c)
	if err != nil {
		return nil, err
	}
	w, err := start(ctx, c, spec, b.spelt(c, protocol.OrderFor(c, adapter.Request{})), process.Limits{Wall: longestStart})
	if err == nil {
		b.workers.Store(c, w)
	}
	return w, err
}
