package python

import (
	"context"
	"maps"
	"path"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/adapter/warm"
	"github.com/assay-gate/assay/pipeline/run/adapter/weave"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// switchName is a built-in that the shim adds. A class does not mangle a name of this shape.
const switchName = "__assay__"

// A switcher is a runner whose command is understood, so that all that can fail it happens in the runner's process.
type switcher struct{ *runner }

// Switch weaves the mutants in. Each fault that the compiler finds costs the host nearest to it.
func (s switcher) Switch(ctx context.Context, c *workspace.Copy, sources map[string][]byte, mutants []*model.Mutant) (adapter.Switchboard, error) {
	board := &warm.Board{
		Stock: adapter.NewStock(), Runs: adapter.Nature{UnitsShareState: true, Wears: s.plugin != "", Forks: true},
		Command: func(_ context.Context, c *workspace.Copy) (process.Spec, error) { return s.command(c), nil },
		Spell:   func(_ *workspace.Copy, order *protocol.Order) { order.Extra = "woven" },
	}
	pending := map[string][]weave.Strand{}
	for number, m := range mutants {
		if len(m.Hosts) > 0 && path.Ext(m.File) == ".py" {
			pending[m.File] = append(pending[m.File], weave.Strand{Number: number, Mutant: m})
		}
	}
	const mostRounds = 30
	for round := 0; len(pending) > 0 && round < mostRounds; round++ {
		cloths := map[string]weave.Cloth{}
		for file, strands := range pending {
			cloth, err := weave.Weave(sources[file], strands, switchName)
			if err != nil {
				return nil, err
			}
			if err := c.Write(file, cloth.Text); err != nil {
				return nil, err
			}
			cloths[file] = cloth
		}
		refusals, err := s.Refusals(ctx, c, slices.Sorted(maps.Keys(pending)))
		if err != nil {
			return nil, err
		}
		again := map[string][]weave.Strand{}
		for _, refusal := range refusals {
			if rest := cloths[refusal.File].WithoutHostAt(refusal.Line, pending[refusal.File]); len(rest) > 0 {
				again[refusal.File] = rest
			}
			delete(pending, refusal.File)
			if err := c.Write(refusal.File, sources[refusal.File]); err != nil {
				return nil, err
			}
		}
		for file, strands := range pending {
			board.Woven[file] = cloths[file].Text
			for _, strand := range strands {
				board.Numbers[strand.ID] = strand.Number
			}
		}
		pending = again
	}
	return board, nil
}
