package process

import "os/exec"

// A Fence keeps a program's writes inside an Area. There is none on macOS.
type Fence struct{}

// NewFence returns nil: macOS has no supported way for a process to confine its children.
func NewFence(Area) *Fence { return nil }

func (*Fence) start(cmd *exec.Cmd) error { return cmd.Start() }
