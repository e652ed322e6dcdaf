package source

import (
	"bufio"
	"cmp"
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
	prepare  func() *exec.Cmd
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// Blobs starts a reader, which the caller closes.
func (r *Repo) Blobs(ctx context.Context) (*Blobs, error) {
	b := &Blobs{prepare: func() *exec.Cmd { return r.Command(ctx, "cat-file", "--batch") }}
	return b, b.start()
}

func (b *Blobs) start() (err error) {
	b.cmd = b.prepare()
	if b.requests, err = b.cmd.StdinPipe(); err != nil {
		return err
	}
	replies, err := b.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	b.replies = bufio.NewReader(replies)
	return b.cmd.Start()
}

// restart leaves an object behind without waiting for all of it.
func (b *Blobs) restart() error {
	_, _ = b.cmd.Process.Kill(), b.cmd.Wait() // it ends badly, as it was asked to
	return b.start()
}

// Read returns the object with this name, a blob id or COMMIT:PATH, if it has at most limit bytes.
func (b *Blobs) Read(name string, limit int) ([]byte, error) {
	_, content, err := b.ask(name, limit)
	return content, err
}

// Commit is Repo.Commit for a fixed name, at the cost of no further process.
func (b *Blobs) Commit(name string) (string, error) {
	const largest = 64 << 20
	id, _, err := b.ask(name+"^{commit}", largest)
	if errors.Is(err, ErrMissing) {
		return "", nil
	}
	return id, err
}

func (b *Blobs) ask(name string, limit int) (id string, content []byte, err error) {
	if _, err := fmt.Fprintln(b.requests, name); err != nil {
		return "", nil, fmt.Errorf("git cat-file: %w", err)
	}
	return b.reply(limit)
}

func (b *Blobs) reply(limit int) (id string, content []byte, err error) {
	header, err := b.replies.ReadString('\n')
	if errors.Is(err, io.EOF) { // git gives up on an object that a partial clone lacks
		return "", nil, cmp.Or(b.restart(), ErrMissing)
	} else if err != nil {
		return "", nil, fmt.Errorf("git cat-file: %w", err)
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return "", nil, ErrMissing
	}
	if size > limit {
		return "", nil, cmp.Or(b.restart(), ErrTooLarge)
	}
	content = make([]byte, size+1) // git ends each object with a newline
	if _, err := io.ReadFull(b.replies, content); err != nil {
		return "", nil, fmt.Errorf("git cat-file: %w", err)
	}
	id, _, _ = strings.Cut(header, " ")
	return id, content[:size], nil
}

// Close ends the git process.
func (b *Blobs) Close() error {
	return errors.Join(b.requests.Close(), b.cmd.Wait())
}
