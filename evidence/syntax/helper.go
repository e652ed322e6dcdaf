package syntax

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/syntax/wire"
)

const helperName = "assay-grammars"

// ErrNoHelper is the answer for a grammar whose program is missing, or is from another release.
var ErrNoHelper = errors.New("this language needs `" + helperName + "`, of the same release, beside `assay` or on PATH (`make build` builds both)")

// A helper is the running program. It starts when it is first needed, and ends when its input does.
type helper struct {
	mutex    sync.Mutex
	process  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
}

var shared helper

func compileInHelper(grammar, text string) (*Query, error) {
	reply, err := shared.ask(wire.Request{Grammar: grammar, Query: text})
	if err != nil {
		return nil, err
	}
	return &Query{reply.Patterns, func(source []byte) ([]Match, error) {
		reply, err := shared.ask(wire.Request{Grammar: grammar, Query: text, Source: source})
		return reply.Matches, err
	}}, nil
}

// HelperPath returns the program that holds the other grammars, or "".
func HelperPath() string {
	self, _ := os.Executable()
	self, _ = filepath.EvalSymlinks(self)
	for _, name := range []string{filepath.Join("/", filepath.Dir(self), helperName), helperName} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func (h *helper) start() error {
	cmd := exec.Command(HelperPath())
	var output io.Reader
	input, err := cmd.StdinPipe()
	if err == nil {
		output, err = cmd.StdoutPipe()
	}
	if cmp.Or(err, cmd.Start()) != nil {
		return ErrNoHelper
	}
	h.process, h.requests, h.replies = cmd, gob.NewEncoder(input), gob.NewDecoder(output)
	return nil
}

func (h *helper) stop() {
	_, _, h.process = h.process.Process.Kill(), h.process.Wait(), nil
}

func (h *helper) ask(request wire.Request) (reply wire.Reply, err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	// One that has waited may have been ended from outside, so a failure counts only in a new one.
	for fresh := false; !fresh; h.stop() {
		if fresh = h.process == nil; fresh {
			if err := h.start(); err != nil {
				return reply, err
			}
		}
		running := h.process.Process
		patience := 2 * wire.Patience
		if fresh || len(request.Source) == 0 {
			patience *= 10 // it compiles a query first, which takes seconds for Swift, and far longer on a busy machine
		}
		watchdog := time.AfterFunc(patience, func() { _ = running.Kill() })
		if err = h.requests.Encode(request); err == nil {
			err = h.replies.Decode(&reply)
		}
		if watchdog.Stop(); err == nil {
			return reply, refusal(reply)
		}
	}
	if len(request.Source) == 0 {
		return reply, ErrNoHelper
	}
	return reply, fmt.Errorf("%w, or it crashed the parser", ErrTooHard)
}

func refusal(reply wire.Reply) error {
	switch {
	case reply.Version != wire.Version:
		return ErrNoHelper
	case reply.Mistake != nil:
		return reply.Mistake
	case reply.TooHard:
		return ErrTooHard
	}
	return nil
}
