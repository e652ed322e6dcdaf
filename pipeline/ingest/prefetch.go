package ingest

import (
	"cmp"
	"runtime"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/store"
)

const (
	// maxPrefetchBytes keeps work done ahead of need well inside the limits. The rest is read when asked for.
	maxPrefetchBytes = 2_000_000
	queueLength      = 16
)

// Prefetch readies facts on all cores, in three stages: read, extract and store.
func (s *Snapshot) Prefetch(readings []store.Reading) {
	wanted := map[store.Reading]model.Entry{}
	for _, reading := range readings {
		if entry, found := s.Entry(reading.Path); found && s.loaded[reading] == nil {
			wanted[reading] = entry
		}
	}
	read, extracted := make(chan *file, queueLength), make(chan *file, queueLength)
	var readErr error
	go func() {
		defer close(read)
		bytes := 0
		for reading, entry := range wanted {
			var next *file
			if next, readErr = s.read(entry, reading); readErr != nil {
				return
			}
			read <- next
			if bytes += len(next.content); bytes > maxPrefetchBytes || s.ctx.Err() != nil {
				return
			}
		}
	}()
	go func() {
		defer close(extracted)
		var workers sync.WaitGroup
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				for next := range read {
					next.extract()
					extracted <- next
				}
			})
		}
		workers.Wait()
	}()
	for next := range extracted {
		s.keep(next)
	}
	s.err = cmp.Or(s.err, readErr)
}
