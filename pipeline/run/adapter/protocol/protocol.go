// Package protocol is what Assay and a shim inside a test runner say to each
// other. It is the same for a process that runs once and for a warm worker.
//
// They share a folder, which the variable ASSAY_SHIM names. Assay writes an Order
// to its file `order`, as JSON. The shim appends Events to its file `events`, one
// line of JSON for each, in one write, so that a crash loses none.
package protocol

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// NoMutant is an Order's Mutant when the code is to run as it was written.
const NoMutant = -1

// An Order asks for one run of tests. A process that a test starts reads Mutant
// and Trace from the same file.
type Order struct {
	Root   string `json:"root"`   // of the copy
	Mutant int    `json:"mutant"` // the number to switch on
	Trace  bool   `json:"trace"`  // send `reach` events
	// Reload says that the mutant's code runs outside tests, so it must be on before any of the project loads.
	Reload    bool           `json:"reload"`
	Only      []adapter.Test `json:"only"` // null for all
	Skip      []adapter.Test `json:"skip"`
	StopEarly bool           `json:"stop_early"`
	// Fresh asks a worker that forks for a new fork. Any other is restarted instead.
	Fresh bool `json:"fresh"`
	// Inspect asks which tests leave no state behind. A shim that cannot tell ignores it.
	Inspect bool `json:"inspect"`
	// Confirm allows a `confirmed` event. A shim may ignore it.
	Confirm bool `json:"confirm"`
	// Leash, unless it is zero, is the seconds of processor time after which a shim may end a test, and send `stuck`.
	Leash float64 `json:"leash"`
	Extra any     `json:"extra,omitempty"` // an adapter's own
}

// OrderFor words a request, with no mutant.
func OrderFor(c *workspace.Copy, request adapter.Request) Order {
	return Order{
		Root: c.Root, Mutant: NoMutant, Only: request.Only, Skip: append([]adapter.Test{}, request.Skip...),
		StopEarly: request.StopEarly, Fresh: request.Fresh, Reload: request.Reload, Inspect: request.Inspect, Confirm: request.Confirm,
	}
}

// A Folder is where one copy's orders and events pass.
type Folder string

// FolderOf returns a copy's folder.
func FolderOf(c *workspace.Copy) Folder { return Folder(filepath.Join(c.Scratch, "orders")) }

// Variable returns the setting that leads a shim to the folder.
func (f Folder) Variable() string { return "ASSAY_SHIM=" + string(f) }

// Path returns the path of one of its files.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name) }

// Post puts an order in place, and empties the events. A shim may hold those open.
func (f Folder) Post(order Order) error {
	text, err := json.Marshal(order)
	return errors.Join(err, os.MkdirAll(string(f), 0o700), rewrite(f.Path("order"), text), rewrite(f.Path("events"), nil))
}

// rewrite writes before it truncates. Ext4 flushes a file to disk when it is emptied and then written.
func rewrite(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	text = append(text, '\n')
	_, err = file.Write(text)
	return errors.Join(err, file.Truncate(int64(len(text))), file.Close())
}
