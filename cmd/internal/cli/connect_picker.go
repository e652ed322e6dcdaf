package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/probe"
)

// A picker lets a person at a terminal choose among the root's candidates.
type picker struct {
	ctx     context.Context
	answers *bufio.Reader
	out     io.Writer
}

func newPicker(ctx context.Context, in io.Reader, out io.Writer) *picker {
	return &picker{ctx, bufio.NewReader(in), out}
}

// ask puts a question for each command that is still open.
func (p *picker) ask(proposal *model.Plan, choices probe.Choices) (_ probe.Choices, err error) {
	root := proposal.Dirs[0]
	if choices.Test == nil {
		choices.PickTest, choices.Test, err = p.choose("test", "Which command tests the root?", root.Test, root.Alternatives, checkTestCommand)
	}
	if choices.Setup == nil && err == nil {
		question := "Which command sets up the root? One that you type replaces the whole setup."
		choices.PickSetup, choices.Setup, err = p.choose("setup", question, root.Setup, root.Alternatives, func(string) error { return nil })
	}
	return choices, err
}

// choose returns an alternative that was picked or a command that was typed. With neither, the proposal stands.
func (p *picker) choose(kind, question string, proposed *model.Choice, others []model.Choice, check func(string) error) (picked string, typed *string, err error) {
	options := slices.DeleteFunc(slices.Clone(others), func(other model.Choice) bool { return other.Kind != kind || !other.Usable || other.Command == "" })
	byDefault := "leaves it open"
	if proposed != nil {
		options, byDefault = slices.Insert(options, 0, *proposed), "takes 1"
	}
	p.say("%s\n", question)
	for i, option := range options {
		p.say("  %d  %s  (%s:%d)\n", i+1, cmp.Or(option.Command, "none needed"), option.File, option.Line)
	}
	for {
		p.say("Type a number, a command, or - for none. Enter %s: ", byDefault)
		answer, err := p.readLine()
		number, notNumber := strconv.Atoi(answer)
		switch {
		case err != nil:
			return "", nil, err
		case answer == "" || number == 1 && proposed != nil:
			return "", nil, nil
		case answer == "-":
			return "", new(""), nil
		case number >= 1 && number <= len(options):
			return options[number-1].Command, nil, nil
		case notNumber == nil:
			p.say("There is no choice %d.\n", number)
		case check(answer) != nil:
			p.say("%v\n", check(answer))
		default:
			return "", &answer, nil
		}
	}
}

func (p *picker) say(format string, args ...any) {
	_, _ = io.WriteString(p.out, report.Printable(fmt.Sprintf(format, args...))) // a closed terminal fails the next read
}

// readLine gives up on an interrupt, which a blocked read would not notice.
func (p *picker) readLine() (string, error) {
	lines := make(chan string, 1)
	go func() {
		defer close(lines)
		if line, err := p.answers.ReadString('\n'); err == nil {
			lines <- line
		}
	}()
	select {
	case <-p.ctx.Done():
		return "", p.ctx.Err()
	case line, answered := <-lines:
		if !answered {
			return "", &model.Problem{Cause: "the question got no answer, so nothing was saved", Remedy: "Pass --yes to take the proposal."}
		}
		return strings.TrimSpace(line), nil
	}
}
