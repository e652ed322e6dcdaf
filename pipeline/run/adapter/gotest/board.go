package gotest

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A board is the test binaries, built once with every switchable mutant in them.
type board struct {
	adapter.Stock
	runner   *runner
	binaries []binary
	mutants  []*model.Mutant // by number
	variable string          // holds the active mutant's number, or the file to trace to
	stray    string          // where a process without the variable traces to
}

func (b *board) Nature() adapter.Nature { return adapter.Nature{} }

func (b *board) Close() error { return nil }

func (b *board) Program(c *workspace.Copy, id string) adapter.Program {
	number, held := b.Numbers[id]
	if !held {
		number = -1
	}
	setting := b.variable + "=" + strconv.Itoa(number)
	return &program{runner: b.runner, copy: c, binaries: b.binaries, extraEnv: func(int) string { return setting }}
}

func (b *board) Trace(ctx context.Context, c *workspace.Copy, request adapter.Request) (adapter.Report, adapter.Reach, error) {
	reach := adapter.Reach{Tests: map[string][]adapter.Test{}, Beyond: map[string]bool{}}
	file := func(index int) string { return filepath.Join(c.Scratch, "trace-"+strconv.Itoa(index)) }
	for i := range b.binaries {
		if err := os.WriteFile(file(i), nil, 0o600); err != nil {
			return adapter.Report{}, reach, err
		}
	}
	traced := &program{runner: b.runner, copy: c, binaries: b.binaries, extraEnv: func(i int) string { return b.variable + "=" + file(i) }}
	report, err := traced.Run(ctx, request)
	for i := 0; err == nil && i < len(b.binaries); i++ {
		err = b.readTrace(file(i), func(id, test string) {
			reach.Tests[id] = append(reach.Tests[id], adapter.Test{Unit: b.binaries[i].unit, Name: test})
		})
	}
	if err == nil {
		err = b.readTrace(b.stray, func(id, _ string) { reach.Beyond[id] = true })
	}
	return report, reach, err
}

// readTrace reads lines of "test PID LABEL NAME" and "site PID LABEL NUMBER".
func (b *board) readTrace(file string, each func(id, test string)) error {
	trace, err := os.ReadFile(file)
	tests := map[[2]string]string{}
	for line := range strings.Lines(string(trace)) {
		words := strings.Fields(line)
		if len(words) != 4 {
			continue
		}
		label := [2]string{words[1], words[2]}
		if words[0] == "test" {
			tests[label] = strings.Clone(words[3])
		} else if number, err := strconv.Atoi(words[3]); err == nil && number < len(b.mutants) {
			each(b.mutants[number].ID, tests[label])
		}
	}
	return err
}
