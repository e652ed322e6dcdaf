// Package measure times whole processes, side by side.
package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A Sample is one run of a command.
type Sample struct {
	Wall     time.Duration
	PeakRSS  int64 // bytes, of the largest process in its tree
	ExitCode int
	Stdout   []byte
	Stderr   []byte
}

// Run times a command. A non-zero exit is not an error. An interruption ends all that the command has started.
func Run(cmd *exec.Cmd) (Sample, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &stdout, &stderr, &syscall.SysProcAttr{Setpgid: true}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return Sample{}, err
	}
	defer context.AfterFunc(interrupted, func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) })()
	err := cmd.Wait()
	sample := Sample{Wall: time.Since(started), Stdout: stdout.Bytes(), Stderr: stderr.Bytes()}
	if interrupted.Err() != nil {
		return sample, errors.New("interrupted")
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return sample, err
	}
	sample.ExitCode = cmd.ProcessState.ExitCode()
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		if sample.PeakRSS = usage.Maxrss; runtime.GOOS == "linux" {
			sample.PeakRSS <<= 10
		}
	}
	return sample, nil
}

// Passing returns a contender that runs in dir with one more variable. It refuses a run that fails, since its time would mean nothing.
func Passing(dir, variable string, argv ...string) func() (Sample, error) {
	return func() (Sample, error) {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), variable)
		sample, err := Run(cmd)
		if err == nil && sample.ExitCode != 0 {
			err = fmt.Errorf("%s exited with %d:\n%s%s", cmd, sample.ExitCode, sample.Stdout, sample.Stderr)
		}
		return sample, err
	}
}

// Alternate runs each contender once a round, so that a machine's drift falls on
// all alike. It returns each one's median run by wall time.
func Alternate(rounds int, contenders ...func() (Sample, error)) ([]Sample, error) {
	samples := make([][]Sample, len(contenders))
	for range rounds {
		for i, contender := range contenders {
			sample, err := contender()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]Sample, len(contenders))
	for i, runs := range samples {
		slices.SortFunc(runs, func(a, b Sample) int { return int(a.Wall - b.Wall) })
		medians[i] = runs[len(runs)/2]
	}
	return medians, nil
}
