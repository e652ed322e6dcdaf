package jvm

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/adapter/warm"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A board holds compiled mutants, and runs them in a warm JVM for each step of tests.
type board struct {
	adapter.Stock
	*runner
	seen    *observation
	layout  *layout
	shim    shim
	troupes []*troupe

	mutants  []*model.Mutant   // by number
	switched []overlay         // the classes with woven mutants
	edits    map[int][]overlay // of the mutants that are not woven, in the order of the build
	// reshaped marks the edits to annotations or signatures. What scans class files does not see an overlay.
	reshaped map[string]bool
}

// A troupe is the workers of one launch, one in each copy.
type troupe struct {
	*launch
	warm.Board
	name    string
	added   string       // the folder of the classes that link the worker to JUnit
	started sync.Map     // the copies that have had a worker
	loaded  sync.Map     // whether it has each compilation's classes
	longest atomic.Value // a number, as text
	spawns  atomic.Bool  // its tests start processes
	reloads sync.Map     // the numbers of the mutants that need a new class loader
}

func (r *runner) newBoard(ctx context.Context, c *workspace.Copy, mutants []*model.Mutant) (_ *board, err error) {
	r.mu.Lock()
	b := &board{
		runner: r, seen: r.observed[c.Commit], layout: r.layouts[c.Commit], mutants: mutants,
		Stock: adapter.NewStock(), edits: map[int][]overlay{}, reshaped: map[string]bool{},
	}
	r.mu.Unlock()
	if b.seen == nil || len(b.seen.compilations) == 0 {
		return nil, &adapter.BuildError{Output: r.name + " was not seen to call javac"}
	}
	var affected []string
	for _, m := range mutants {
		affected = slices.Compact(slices.Sorted(slices.Values(append(affected, b.layout.affectedBy(m.File)...))))
	}
	if why := b.seen.obstacle(r, b.layout, affected); why != "" {
		return nil, &adapter.BuildError{Output: why}
	}
	b.Woven = maps.Clone(b.seen.products)
	for i, l := range b.seen.launches {
		if slices.Contains(affected, l.part) {
			b.addTroupe(l, strconv.Itoa(i))
		}
	}
	b.shim, err = r.shim(ctx, c)
	return b, err
}

func (b *board) addTroupe(l *launch, name string) {
	t := &troupe{launch: l, name: name}
	t.longest.Store("0")
	t.Numbers, t.Amend = b.Numbers, t.learn
	t.Command = func(_ context.Context, c *workspace.Copy) (process.Spec, error) {
		setup := records{{"mutants", strconv.Itoa(len(b.mutants))}, {"longest", t.longest.Load().(string)}}
		setup.addEach("woven", b.foldersFor(t, b.switched))
		if _, again := t.started.LoadOrStore(c, true); again {
			setup.add("mode", "restarted")
		}
		return l.command(b.seen, b.known.Fast, c, b.shim, t.added, setup)
	}
	t.Spell = func(_ *workspace.Copy, order *protocol.Order) {
		_, order.Reload = t.reloads.Load(order.Mutant)
		if edit, isReal := b.edits[order.Mutant]; isReal {
			order.Reload, order.Extra = true, b.foldersFor(t, edit)
		}
	}
	b.troupes = append(b.troupes, t)
	// The build tool makes these folders, and git holds no empty ones.
	for _, folder := range []string{l.folder(), l.property("java.io.tmpdir")} {
		if folder, inside := b.seen.relative(folder); inside && folder != l.unit {
			b.Woven[path.Join(folder, ".assay-keep")] = nil
		}
	}
}

// foldersFor returns the overlays that a troupe loads, the latest first.
func (b *board) foldersFor(t *troupe, overlays []overlay) []string {
	folders := []string{}
	for _, o := range slices.Backward(overlays) {
		loads, known := t.loaded.Load(o.of)
		if !known {
			loads, _ = t.loaded.LoadOrStore(o.of, b.seen.leadsTo(t.classPath, o.of))
		}
		if loads.(bool) {
			folders = append(folders, o.folder)
		}
	}
	return folders
}

// learn reads the worker's own events:
//
//	reload   its sites fill a cache or initialise a class
//	spawns   a test starts a process, which would meet a mistake only as a real edit
//	longest  its output is the most steps that a test takes, which a later worker needs to know
func (t *troupe) learn(_ *workspace.Copy, log *protocol.Log) error {
	for _, event := range log.Own {
		if event.Kind == "longest" {
			t.longest.Store(event.Output)
		}
		if event.Kind == "spawns" {
			t.spawns.Store(true)
		}
		for _, site := range event.Sites {
			t.reloads.Store(site, true)
		}
	}
	return nil
}

func (b *board) Nature() adapter.Nature { return adapter.Nature{Wears: true} }

func (b *board) Close() (err error) {
	for _, t := range b.troupes {
		err = errors.Join(err, t.Close())
	}
	return err
}

func (b *board) Trace(ctx context.Context, c *workspace.Copy, request adapter.Request) (adapter.Report, adapter.Reach, error) {
	reach := adapter.Reach{Tests: map[string][]adapter.Test{}, Beyond: map[string]bool{}, Gentler: maps.Clone(b.reshaped)}
	report, err := b.tour(c, request, func(t *troupe, annex *workspace.Copy) (adapter.Report, error) {
		report, own, err := t.Trace(ctx, annex, request)
		affects := map[string]bool{}
		for id, number := range b.Numbers {
			file := b.mutants[number].File
			if _, known := affects[file]; !known {
				affects[file] = slices.Contains(b.layout.affectedBy(file), t.part)
			}
			if own.Beyond[id] && affects[file] {
				reach.Beyond[id] = true
			}
			if t.spawns.Load() && affects[file] {
				reach.Gentler[id] = true
			}
			reach.Tests[id] = append(reach.Tests[id], own.Tests[id]...)
			// A real edit has no switch to tell who reaches it.
			if len(b.foldersFor(t, b.edits[number])) > 0 {
				reach.Tests[id] = append(reach.Tests[id], adapter.Test{Unit: t.unit})
			}
		}
		return report, err
	})
	return report, reach, err
}

func (b *board) Program(c *workspace.Copy, id string) adapter.Program { return switched{b, c, id} }

type switched struct {
	*board
	copy *workspace.Copy
	id   string
}

func (s switched) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	return s.tour(s.copy, request, func(t *troupe, annex *workspace.Copy) (adapter.Report, error) {
		return t.Program(annex, s.id).Run(ctx, request)
	})
}

// ranAway is the status of a test that the worker itself stopped in a loop.
const ranAway adapter.Status = "runaway"

// mostResidents bounds the JVMs that wait in one copy.
const mostResidents = 6

// tour takes a request to each troupe that has some of its tests.
func (b *board) tour(c *workspace.Copy, request adapter.Request, run func(*troupe, *workspace.Copy) (adapter.Report, error)) (adapter.Report, error) {
	all := adapter.Report{Usage: map[string]process.Usage{}}
	for _, t := range b.troupes {
		wanted := func(test adapter.Test) bool {
			return test.Includes(adapter.Test{Unit: t.unit}) || test.Unit == t.unit && slices.Contains(t.tests, test.Name)
		}
		if request.Only != nil && !slices.ContainsFunc(request.Only, wanted) {
			continue
		}
		b.makeRoom(c, t)
		report, err := run(t, c.Annex(t.name))
		if err != nil {
			return all, err
		}
		all.Results, all.Exceeded = append(all.Results, report.Results...), report.Exceeded
		if slices.ContainsFunc(report.Results, func(r adapter.Result) bool { return r.Status == ranAway }) {
			all.Exceeded = process.CPUTime
		}
		for key, more := range report.Usage {
			sum := all.Usage[key]
			all.Usage[key] = process.Usage{Wall: sum.Wall + more.Wall, CPU: sum.CPU + more.CPU, Memory: max(sum.Memory, more.Memory)}
		}
		if all.Exceeded != "" || request.StopEarly && len(report.Failures(request.Skip)) > 0 {
			break
		}
	}
	return all, nil
}

// makeRoom stops the last of the other troupes' workers, since a tour asks for the first ones first.
func (b *board) makeRoom(c *workspace.Copy, next *troupe) {
	waiting := 0
	for _, t := range b.troupes {
		if annex := c.Annex(t.name); t != next && annex.Resident() != nil {
			if waiting++; waiting >= mostResidents {
				annex.Evict()
			}
		}
	}
}
