package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/gofrs/flock"

	"github.com/assay-gate/assay/evidence/home"
)

// turnLength is how often a holder syncs its writes, and looks for a process that waits.
const turnLength = 100 * time.Millisecond

// A shared database stays open for as long as no other process wants it.
//
// Pebble admits one process. Whoever wants the database locks the queue file, then
// waits for the holder's lock. A holder that finds the queue locked closes the
// database, and joins the queue itself when it next needs it.
type shared struct {
	folder string
	fs     vfs.FS

	mutex    sync.RWMutex // read-locked while db is in use
	db       *pebble.DB
	unlock   func() error
	turn     *time.Timer
	unsynced atomic.Bool
	failure  error // of a sync or a close that no caller waited for
}

// use runs a transaction, first waiting for this process's turn if need be.
func (s *shared) use(ctx context.Context, transaction func(*pebble.DB) error) error {
	for {
		s.mutex.RLock()
		if s.db != nil {
			defer s.mutex.RUnlock()
			return transaction(s.db)
		}
		s.mutex.RUnlock()
		if err := s.take(ctx); err != nil {
			return err
		}
	}
}

func (s *shared) queueFile() string { return filepath.Join(s.folder, "queue.lock") }

func (s *shared) take(ctx context.Context) (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.db != nil || s.failure != nil {
		return s.failure
	}
	leaveQueue, err := home.Lock(ctx, s.queueFile())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, leaveQueue()) }()
	if s.unlock, err = home.Lock(ctx, filepath.Join(s.folder, "holder.lock")); err != nil {
		return err
	}
	const memTable = 4 << 20
	fs := vfs.OnDiskFull(s.fs, func() { gravely{}.Fatalf("the disk is full") }) // Pebble would try again without end
	if s.db, err = pebble.Open(filepath.Join(s.folder, "records"), options(fs, gravely{}, memTable)); err != nil {
		return errors.Join(err, s.unlock())
	}
	s.turn = time.AfterFunc(turnLength, s.endTurn)
	return nil
}

func (s *shared) endTurn() {
	queue := flock.New(s.queueFile())
	empty, _ := queue.TryLock()
	if _ = queue.Close(); !empty {
		_ = s.close() // the next use reports it
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.db == nil {
		return
	}
	if s.unsynced.Swap(false) {
		s.failure = errors.Join(s.failure, s.db.LogData(nil, pebble.Sync))
	}
	s.turn.Reset(turnLength)
}

// commit applies changes, whole or not at all. They reach the disk by the end of the turn.
func (s *shared) commit(ctx context.Context, fill func(*pebble.Batch) error) error {
	return s.use(ctx, func(db *pebble.DB) error {
		changes := db.NewBatch()
		defer s.unsynced.Store(true)
		err := fill(changes)
		if err == nil {
			err = changes.Commit(pebble.NoSync)
		}
		return errors.Join(s.failure, err, changes.Close())
	})
}

// close syncs, and lets the next process in.
func (s *shared) close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.db != nil {
		s.turn.Stop()
		s.failure, s.db = errors.Join(s.failure, s.db.Close(), s.unlock()), nil
	}
	return s.failure
}

// gravely is silence, but for the failures after which Pebble must not go on with user data, such as a full disk.
type gravely struct{ silence }

func (gravely) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "assay: the batch's store cannot be written: "+format+". Free some space, then run the batch again to resume it.\n", args...)
	os.Exit(2)
}
