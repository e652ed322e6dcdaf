package cargotest

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A board is the test binaries, built once with every switchable mutant in them.
type board struct {
	adapter.Stock
	*runner
	home     *workspace.Copy // where they were built
	first    build
	portable bool            // every copy can run them; otherwise each builds its own
	mutants  []*model.Mutant // by number
	variable string          // holds the active mutant's number, or the file to trace to
	stray    string          // where a build, or a process without the variable, traces to

	// mayExpectRefusal is set for a doc test that must not compile. The switch in a const fn could be all that stops it.
	mayExpectRefusal atomic.Bool

	built  sync.Map // *workspace.Copy to its []*launch
	traces traces
}

func newBoard(r *runner, c *workspace.Copy, mutants []*model.Mutant) *board {
	return &board{
		runner: r, home: c, mutants: mutants, Stock: adapter.NewStock(),
		variable: "ASSAY_SWITCH_" + model.Digest(c.Root), stray: filepath.Join(c.Scratch, "stray"),
	}
}

func (b *board) Nature() adapter.Nature { return adapter.Nature{} }

func (b *board) Close() error { return nil }

// setting turns one mutant on, or none if the board does not hold it.
func (b *board) setting(id string) string {
	number, held := b.Numbers[id]
	if !held {
		number = capacity
	}
	return b.variable + "=" + strconv.Itoa(number)
}

func (b *board) Program(c *workspace.Copy, id string) adapter.Program { return switchedOn{b, c, id} }

type switchedOn struct {
	*board
	copy *workspace.Copy
	id   string
}

func (s switchedOn) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	p, err := s.programIn(ctx, s.copy, s.setting(s.id))
	if err != nil {
		// It must not pass for a refusal of the mutant.
		return adapter.Report{}, fmt.Errorf("the switched code builds in only some of the private copies: %s", err.Error())
	}
	if number, held := s.Numbers[s.id]; held {
		p.edit.File = s.mutants[number].File
		// A file's unit has a process for each of its doc tests, and they share nothing.
		p.launches = slices.DeleteFunc(slices.Clone(p.launches), func(l *launch) bool {
			return s.traces.misses(l, number) && p.named(l, request.Only) == nil
		})
	}
	return p.Run(ctx, request)
}

func (b *board) Prepare(ctx context.Context, c *workspace.Copy) (err error) {
	if _, found := b.built.Load(c); found {
		return nil
	}
	var tests build
	if b.portable {
		tests.launches, err = b.borrow(c)
	} else {
		tests, err = b.build(ctx, c)
	}
	if err == nil {
		b.built.Store(c, tests.launches)
	}
	return err
}

func (b *board) programIn(ctx context.Context, c *workspace.Copy, setting string) (*program, error) {
	if err := b.Prepare(ctx, c); err != nil {
		return nil, err
	}
	launches, _ := b.built.Load(c)
	p := &program{runner: b.runner, copy: c, edit: wovenEdit, launches: launches.([]*launch), extraEnv: []string{setting}}
	// Printing a panic's backtrace takes longer than most test binaries do. The code's own backtraces stay as they were.
	if wanted := process.Getenv(b.Env, "RUST_BACKTRACE"); wanted != "" {
		p.extraEnv = append(p.extraEnv, "RUST_BACKTRACE=0", "RUST_LIB_BACKTRACE="+cmp.Or(process.Getenv(b.Env, "RUST_LIB_BACKTRACE"), wanted))
	}
	return p, nil
}
