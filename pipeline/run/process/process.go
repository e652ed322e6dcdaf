// Package process runs programs that cannot be trusted to end, to stay small or
// to clean up: it limits them, caps their output and reaps all that they start.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// A Spec describes one run. The program gets no input and no terminal.
type Spec struct {
	Argv   []string
	Dir    string
	Env    []string // the whole environment; its PATH finds Argv[0]
	Limits Limits
	Fence  *Fence // nil leaves writes unconfined
	// Watch, if set, sees standard output and standard error as they arrive.
	Watch io.Writer
	// Stdout, if set, takes standard output away from Watch and Result.Output.
	Stdout io.Writer
	// Files become the program's descriptors 3 and up.
	Files []*os.File
}

// A Result is how a run ended.
type Result struct {
	ExitCode int   // -1 after a signal
	Exceeded Limit // the limit that stopped it, if any
	Usage    Usage
	Output   string // the start and the end of what it printed
}

// OK reports whether the program ended by itself, and well.
func (r Result) OK() bool { return r.ExitCode == 0 && r.Exceeded == "" }

// drainTime bounds the wait for output that a process beyond our reach holds open.
const drainTime = time.Second

// Run runs a program to its end. It returns an error only if the program could
// not start or ctx ended. When it returns, the program's descendants are dead.
func Run(ctx context.Context, spec Spec) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	program, err := LookPath(spec.Argv[0], spec.Dir, spec.Env)
	if err != nil {
		return Result{}, err
	}
	cmd := &exec.Cmd{
		Path: program, Args: spec.Argv, Dir: spec.Dir, ExtraFiles: spec.Files,
		Env:         append(slices.Clone(spec.Env), "PWD="+spec.Dir),
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	var output Excerpt
	var streams pipes
	defer streams.close()
	if cmd.Stderr, err = streams.to(&output, spec.Watch); err != nil {
		return Result{}, err
	}
	cmd.Stdout = cmd.Stderr
	if spec.Stdout != nil {
		if cmd.Stdout, err = streams.to(spec.Stdout, nil); err != nil {
			return Result{}, err
		}
	}

	started := time.Now()
	family, err := families.start(cmd, spec.Fence)
	if err != nil {
		return Result{}, fmt.Errorf("cannot start %s: %w", spec.Argv[0], err)
	}
	streams.closeWriters()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	result, err := supervise(ctx, family, spec.Limits, started, exited)
	families.end(family)
	streams.drain(drainTime)

	if _, failed := errors.AsType[*exec.ExitError](err); err != nil && !failed {
		return Result{}, err
	}
	state := cmd.ProcessState
	result.ExitCode, result.Output = state.ExitCode(), output.String()
	result.Usage.CPU = max(result.Usage.CPU, state.UserTime()+state.SystemTime())
	return result, ctx.Err()
}

// supervise waits for the program, and kills it at a limit or when ctx ends.
func supervise(ctx context.Context, family *family, limits Limits, started time.Time, exited <-chan error) (Result, error) {
	var result Result
	for {
		// Look often at first: a runaway loop can take a gigabyte in a second.
		pause := min(20*time.Millisecond+time.Since(started)/50, 100*time.Millisecond)
		select {
		case err := <-exited:
			result.Usage.Wall = time.Since(started)
			return result, err
		case <-ctx.Done():
		case <-time.After(pause):
			cpu, memory := families.measure(family)
			result.Usage = Usage{time.Since(started), max(result.Usage.CPU, cpu), max(result.Usage.Memory, memory)}
			if result.Exceeded = limits.exceededBy(result.Usage); result.Exceeded == "" {
				continue
			}
		}
		family.kill()
		return result, <-exited
	}
}
