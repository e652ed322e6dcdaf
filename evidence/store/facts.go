// Package store keeps extracted facts in Pebble, so that an unchanged file is parsed once.
package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/gofrs/flock"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
)

// lockPatience is how long to wait for another process. Past it, parsing again is quicker.
const lockPatience = 50 * time.Millisecond

// Facts is one short transaction on the store. Pebble admits one process at a time, so close it soon.
type Facts struct {
	db    *pebble.DB
	batch *pebble.Batch
	lock  *flock.Flock
}

// A Key names a fact by all that it depends on.
type Key struct {
	Blob      string
	Extractor string // with its version
}

// A Reading is a path of a commit, and the format that it was read in.
type Reading struct {
	Path   string `json:"path"`
	Format string `json:"format"`
}

// Open starts a transaction on the store in the cache folder. A damaged store is replaced by an empty one.
func Open(ctx context.Context, cache string) (*Facts, error) {
	// On a full disk Pebble tries its flush again without end.
	if err := cmp.Or(os.MkdirAll(cache, 0o700), home.RequireSpace(cache)); err != nil {
		return nil, err
	}
	dir := filepath.Join(cache, "facts")
	lock := flock.New(dir + ".lock")
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return nil, err
	}
	facts, err := open(vfs.Default, dir)
	if err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	facts.lock = lock
	return facts, nil
}

// options suit a small database that is opened often. A read reports damage, so no listener has to.
func options(fs vfs.FS, logger pebble.Logger, memTable uint64) *pebble.Options {
	return &pebble.Options{
		FS: fs, Logger: logger, FormatMajorVersion: pebble.FormatMinSupported,
		L0CompactionFileThreshold: 16, DisableTableStats: true, MemTableSize: memTable,
		EventListener: &pebble.EventListener{DataCorruption: func(pebble.DataCorruptionInfo) {}},
	}
}

func open(fs vfs.FS, dir string) (*Facts, error) {
	const memTable = 256 << 10
	db, err := pebble.Open(dir, options(fs, silence{}, memTable))
	if err != nil && fs.RemoveAll(dir) == nil {
		db, err = pebble.Open(dir, options(fs, silence{}, memTable))
	}
	if err != nil {
		return nil, err
	}
	return &Facts{db: db, batch: db.NewBatch()}, nil
}

// Fact returns a stored fact, or nil.
func (f *Facts) Fact(key Key) (fact *model.Fact) {
	if !f.get(key.bytes(), &fact) {
		return nil
	}
	return fact
}

// PutFact adds a fact to the transaction.
func (f *Facts) PutFact(key Key, fact *model.Fact) error { return f.put(key.bytes(), fact) }

// Readings returns what was last read from a commit of a repository.
func (f *Facts) Readings(repo, commit string) (readings []Reading) {
	if !f.get(indexKey(repo, commit), &readings) {
		return nil
	}
	return readings
}

// PutReadings adds a commit's index to the transaction.
func (f *Facts) PutReadings(repo, commit string, readings []Reading) error {
	if slices.Equal(readings, f.Readings(repo, commit)) {
		return nil // any write makes the next Open flush a table
	}
	return f.put(indexKey(repo, commit), readings)
}

// Close commits the transaction, whole or not at all, and lets the next process in.
func (f *Facts) Close() error {
	err := errors.Join(f.batch.Commit(pebble.NoSync), f.db.Close()) // closing syncs the log
	if f.lock != nil {
		err = errors.Join(err, f.lock.Unlock())
	}
	return err
}

func (k Key) bytes() []byte { return []byte("fact\x00" + k.Blob + "\x00" + k.Extractor) }

func indexKey(repo, commit string) []byte { return []byte("commit\x00" + repo + "\x00" + commit) }

// get takes a damaged record for a missing one, since it can be made again.
func (f *Facts) get(key []byte, into any) bool {
	record, closer, err := f.db.Get(key)
	return err == nil && errors.Join(json.Unmarshal(record, into), closer.Close()) == nil
}

func (f *Facts) put(key []byte, value any) error {
	record, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.batch.Set(key, record, nil)
}

// silence keeps Pebble off the terminal. A cache that fails must not end the process.
type silence struct{}

func (silence) Infof(string, ...any)  {}
func (silence) Errorf(string, ...any) {}
func (silence) Fatalf(string, ...any) {}
