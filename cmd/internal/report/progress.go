package report

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Progress shows what a long job is doing: a line for each step, and a count
// that a terminal redraws and a log gets now and then.
type Progress struct {
	mutex    sync.Mutex
	out      io.Writer
	terminal bool
	step     string
	shown    time.Time
	counting bool // a count is on the terminal's last line
}

// NewProgress writes to w.
func NewProgress(w io.Writer) *Progress { return &Progress{out: w, terminal: isTerminal(w)} }

// Step announces what comes next.
func (p *Progress) Step(text string) {
	p.End()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if text != p.step {
		_, _ = fmt.Fprintln(p.out, Printable(text)+"...")
	}
	p.step, p.shown = text, time.Now()
}

// Count says how far the step is.
func (p *Progress) Count(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	pause, format := 15*time.Second, "  %d of %d\n"
	if p.terminal {
		pause, format = 100*time.Millisecond, "\r\x1b[K  %d of %d"
	}
	if time.Since(p.shown) >= pause {
		_, _ = fmt.Fprintf(p.out, format, done, total)
		p.shown, p.counting = time.Now(), p.terminal
	}
}

// End wipes the count from a terminal.
func (p *Progress) End() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.counting {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K")
		p.counting = false
	}
}
