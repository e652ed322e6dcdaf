package source

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
)

// Why a blob was not read.
var (
	ErrMissing  = errors.New("not in the repository")
	ErrTooLarge = errors.New("too large to read")
)

// Blobs reads many objects through one git process. It is not for concurrent use.
type Blobs struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// Blobs starts a reader, which the caller closes.
func (r *Repo) Blobs(ctx context.Context) (*Blobs, error) {
	cmd := r.Command(ctx, "cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Blobs{cmd, requests, bufio.NewReader(replies)}, cmd.Start()
}

// Read returns the object with this name, a blob id or COMMIT:PATH, if it has at most limit bytes.
func (b *Blobs) Read(name string, limit int) ([]byte, error) {
	if _, err := fmt.Fprintln(b.requests, name); err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	header, err := b.replies.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return nil, ErrMissing
	}
	if size > limit {
		if _, err := b.replies.Discard(size + 1); err != nil {
			return nil, fmt.Errorf("git cat-file: %w", err)
		}
		return nil, ErrTooLarge
	}
	content := make([]byte, size+1) // git ends each object with a newline
	if _, err := io.ReadFull(b.replies, content); err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	return content[:size], nil
}

// Close ends the git process.
func (b *Blobs) Close() error {
	return errors.Join(b.requests.Close(), b.cmd.Wait())
}
