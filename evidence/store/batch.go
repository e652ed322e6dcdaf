package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/gofrs/flock"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
)

// batchFormat versions a batch's folder: its header, its keys, and the layout of a record's evidence.
const batchFormat = 1

// A record's parts lie under three keys, since most readers need only the first.
const (
	recordPrefix   = "record\x00"
	resultPrefix   = "result\x00"
	evidencePrefix = "evidence\x00"
)

// A Batch holds the latest record of each repository in a list. It is user data, so a damaged one is
// reported and never replaced. It is safe for concurrent use, also by several processes.
type Batch struct {
	// Header is as it was when the Batch was opened or claimed. It is zero but for the name in a new one.
	Header model.Batch
	shared
}

type headerFile struct {
	Format int `json:"format"`
	model.Batch
}

func batchesFolder(dirs home.Dirs) string { return filepath.Join(dirs.State, "batches") }

// OpenBatch returns the batch of this name. Nothing is written before its first use.
func OpenBatch(dirs home.Dirs, name string) (*Batch, error) {
	b := &Batch{Header: model.Batch{Name: name}, shared: shared{folder: filepath.Join(batchesFolder(dirs), name), fs: vfs.Default}}
	return b, b.readHeader()
}

// Batches lists the batches' headers, the latest started first. It leaves out those that OpenBatch would refuse, and returns why.
func Batches(dirs home.Dirs) (headers []model.Batch, unread error) {
	folders, err := os.ReadDir(batchesFolder(dirs))
	if !errors.Is(err, fs.ErrNotExist) {
		unread = err
	}
	for _, folder := range slices.DeleteFunc(folders, func(entry fs.DirEntry) bool { return !entry.IsDir() }) {
		if b, err := OpenBatch(dirs, folder.Name()); err != nil {
			unread = errors.Join(unread, err)
		} else if b.Header.Run != "" {
			headers = append(headers, b.Header)
		}
	}
	slices.SortFunc(headers, func(a, b model.Batch) int { return b.Started.Compare(a.Started) })
	return headers, unread
}

func (b *Batch) headerFile() string { return filepath.Join(b.folder, "batch.json") }

func (b *Batch) readHeader() error {
	data, err := os.ReadFile(b.headerFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var header headerFile
	if err = json.Unmarshal(data, &header); header.Format > batchFormat {
		return &model.Problem{
			Cause:  fmt.Sprintf("the batch %s has format %d, and this Assay reads up to %d", b.Header.Name, header.Format, batchFormat),
			Remedy: "Upgrade Assay, or give another --name.",
		}
	}
	if header.Name = b.Header.Name; err == nil {
		b.Header = header.Batch
	}
	return b.explain(err)
}

func (b *Batch) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return &model.Problem{
		Cause:  fmt.Sprintf("the batch in %s cannot be used: %v", b.folder, err),
		Remedy: "If it is damaged, restore the folder, or run `assay batch delete " + b.Header.Name + "`.",
	}
}

// SaveHeader writes the Header.
func (b *Batch) SaveHeader() error {
	return home.WriteJSON(b.headerFile(), headerFile{batchFormat, b.Header})
}

func (b *Batch) runLock() string { return filepath.Join(b.folder, "run.lock") }

// Claim makes this process the one that runs the batch, until release. It calls waiting if another does now.
func (b *Batch) Claim(ctx context.Context, waiting func()) (release func() error, err error) {
	if b.Running() {
		waiting()
	}
	if release, err = home.Lock(ctx, b.runLock()); err != nil {
		return nil, err
	}
	if err := b.readHeader(); err != nil {
		return nil, errors.Join(err, release())
	}
	return release, nil
}

// Running reports whether some process has claimed the batch.
func (b *Batch) Running() bool {
	lock := flock.New(b.runLock())
	free, err := lock.TryRLock()
	_ = lock.Close()
	return err == nil && !free
}

// Delete removes the batch, whatever its format or state.
func (b *Batch) Delete() error {
	if _, err := os.Stat(b.folder); err != nil {
		return &model.Problem{Cause: "there is no batch named " + b.Header.Name, Remedy: "Run `assay batch list` to see the names."}
	} else if b.Running() {
		return &model.Problem{Cause: "the batch " + b.Header.Name + " is running", Remedy: "Stop it first."}
	}
	return os.RemoveAll(b.folder)
}

// Close makes every write durable.
func (b *Batch) Close() error { return b.explain(b.close()) }

// Put stores a record with its result and evidence, in place of any earlier one.
func (b *Batch) Put(ctx context.Context, record *model.Record) error {
	parts := map[string][]byte{resultPrefix: record.Result, evidencePrefix: record.Evidence}
	return b.explain(b.commit(ctx, func(changes *pebble.Batch) (err error) {
		parts[recordPrefix], err = json.Marshal(record)
		for prefix, part := range parts {
			err = errors.Join(err, changes.Set([]byte(prefix+record.Location), part, nil))
		}
		return err
	}))
}

// Record returns the record of a location without its result and evidence, or nil.
func (b *Batch) Record(ctx context.Context, location string) (record *model.Record, err error) {
	data, err := b.get(ctx, recordPrefix+location)
	if data != nil {
		record = &model.Record{Location: location}
		err = b.explain(json.Unmarshal(data, record))
	}
	return record, err
}

// Result returns the JSON document of a location's record, or nil.
func (b *Batch) Result(ctx context.Context, location string) ([]byte, error) {
	return b.get(ctx, resultPrefix+location)
}

// Evidence returns the evidence of a location's record, or nil.
func (b *Batch) Evidence(ctx context.Context, location string) ([]byte, error) {
	return b.get(ctx, evidencePrefix+location)
}

func (b *Batch) get(ctx context.Context, key string) (value []byte, err error) {
	err = b.use(ctx, func(db *pebble.DB) error {
		borrowed, closer, err := db.Get([]byte(key))
		if errors.Is(err, pebble.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		value = append(value, borrowed...)
		return closer.Close()
	})
	return value, b.explain(err)
}

// Pages yields the records past a location, in order and some at a time, without results and evidence.
// Other processes have their turns between pages.
func (b *Batch) Pages(ctx context.Context, after string) iter.Seq2[[]*model.Record, error] {
	return func(yield func([]*model.Record, error) bool) {
		for {
			page, err := b.page(ctx, after)
			if len(page) == 0 && err == nil || !yield(page, b.explain(err)) || err != nil {
				return
			}
			after = page[len(page)-1].Location
		}
	}
}

func (b *Batch) page(ctx context.Context, after string) (page []*model.Record, err error) {
	const size = 256
	err = b.use(ctx, func(db *pebble.DB) error {
		records, err := db.NewIter(&pebble.IterOptions{LowerBound: []byte(recordPrefix + after + "\x00"), UpperBound: []byte("record\x01")})
		if err != nil {
			return err
		}
		for records.First(); records.Valid() && len(page) < size && err == nil; records.Next() {
			record := &model.Record{Location: string(records.Key()[len(recordPrefix):])}
			err = json.Unmarshal(records.Value(), record)
			page = append(page, record)
		}
		return errors.Join(err, records.Close(), ctx.Err())
	})
	return page, err
}

// Prune removes the records whose locations are no longer listed, and makes all writes durable.
func (b *Batch) Prune(ctx context.Context, listed func(location string) bool) error {
	for page, err := range b.Pages(ctx, "") {
		if err != nil {
			return err
		}
		for _, record := range page {
			if listed(record.Location) {
				continue
			}
			err := b.commit(ctx, func(changes *pebble.Batch) (err error) {
				for _, prefix := range []string{recordPrefix, resultPrefix, evidencePrefix} {
					err = errors.Join(err, changes.Delete([]byte(prefix+record.Location), nil))
				}
				return err
			})
			if err != nil {
				return b.explain(err)
			}
		}
	}
	return b.Close()
}
