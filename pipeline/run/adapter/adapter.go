// Package adapter is the contract between the prover and a test runner. An
// adapter builds and runs tests, and reports what it saw. What to run, in what
// order, and what a result proves are the prover's business.
package adapter

import (
	"context"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A Kind is one test runner's adapter.
type Kind struct {
	// Open finds the toolchain and the installed environment. It runs before
	// every check, also one that is answered from a saved result, so it must be
	// quick. What is missing is a *model.Problem.
	Open func(context.Context, Setup) (Runner, error)
	// Manifest names the file that makes a folder a package, and ReadManifest
	// gives that package's name and the names of those that it needs. They tell
	// which suites depend on a changed package.
	Manifest     string
	ReadManifest func(content []byte) (name string, needs []string)
}

// Setup is what a Runner is opened with.
type Setup struct {
	Suite model.Suite
	// Installed is the root of the tree whose installed dependencies are
	// borrowed: the user's checkout, or an isolated install. It is read-only.
	Installed string
	// Base is the commit that the change starts from, if there is one. Every copy can read it.
	Base string
	// Env is the environment for every process, the suite's own included.
	Env []string
}

// A Runner drives one suite. Its methods are called for several copies at once.
type Runner interface {
	Describe() Description
	// Furnish lends the installed environment to a freshly checked out copy. If
	// that environment is not the one that the copy asks for, it returns a *model.Problem.
	Furnish(ctx context.Context, c *workspace.Copy) error
	// Build readies the tests for the copy's files as they are now. Code that
	// does not compile is a *BuildError. The Program lasts until the copy's next Build.
	Build(ctx context.Context, c *workspace.Copy, edit Edit) (Program, error)
}

// A Description holds the facts about a Runner that never change.
type Description struct {
	// Identity differs whenever the toolchain or the installed environment does.
	Identity string
	// Caches are the folders outside the copy where the toolchain must write.
	Caches []string
	// Borrowed are the installed folders that nothing may write to. Those in the
	// checkout are never carried into a copy.
	Borrowed []string
	// Serial says that the repo's own command forbids two runs at once.
	Serial bool
	// SwitchesAlone says that Switch and Trace need nothing from a control, so they may run beside it.
	SwitchesAlone bool
	// RunsBuildSteps says that Build runs the suite's own build steps, so the prover must not.
	RunsBuildSteps bool
	// Opaque says that the command is not understood. It might install things,
	// so it never runs with its writes unconfined.
	Opaque bool
}

// An Edit says how a copy differs from its commit. The zero Edit is the control,
// which is built as strictly as the repo's own command builds it.
type Edit struct {
	File string
	// Whole asks for every test. Otherwise those that File cannot affect may be left out.
	Whole bool
	// NotCode says that File is configuration or a script.
	NotCode bool
	// Canary says that File is broken on purpose, to see whether the tests load it.
	Canary bool
}

// A BuildError is a toolchain's refusal of the code.
type BuildError struct {
	Output string
	// Unsure says that tests ran all the same, so the code may well build.
	Unsure bool
}

// Objection is for a command that fails where no test does. A compiler, a linter or a
// coverage threshold may have objected, and none of them is a test.
func Objection(output string, testsRan bool) *BuildError {
	return &BuildError{Output: "The command fails, and reports no failed test.\n" + process.LastLines(output), Unsure: testsRan}
}

func (e *BuildError) Error() string { return "the code does not build:\n" + e.Output }

// A Program runs built tests.
type Program interface {
	Run(ctx context.Context, request Request) (Report, error)
}

// A Sprint is a Program that builds as it runs, to spare a slow tool its second
// start. What it builds is tidied away with what its tests leave, so it runs once.
type Sprint interface {
	Program
	RunsOnce()
}

// An Equipper is a Runner whose installed programs are found in the furnished copy.
type Equipper interface {
	// Equip returns env with those programs on PATH, for a build step in dir.
	Equip(c *workspace.Copy, dir string, env []string) []string
}

// A Forgiver is a Runner whose toolchain can take warnings for errors.
type Forgiver interface {
	// Forgive returns env for a build step on an edited copy, which no warning may fail.
	Forgive(c *workspace.Copy, env []string) []string
}

// A Surveyor is a Runner whose toolchain can say which files it builds.
type Surveyor interface {
	// Survey returns the reason for each of these files that the suite does not build.
	Survey(ctx context.Context, c *workspace.Copy, files []string) (map[string]string, error)
}

// A Tracker is a Runner whose tests might load another copy of a file.
type Tracker interface {
	// LoadsElsewhere is asked when the tests pass with file broken on purpose. It
	// returns a *model.Problem if they use an installed or built version of it
	// instead, and nil if they do not use it at all. carried lists the untracked
	// paths that were brought from the checkout.
	LoadsElsewhere(ctx context.Context, c *workspace.Copy, file string, carried []string) error
}

// A Switcher is a Runner with a fast path: it can try many mutants on one build.
type Switcher interface {
	// Switch readies the mutants, and may change the copy's files as it goes.
	// sources holds the blobs that the mutants edit. A *BuildError sends them all down the plain path.
	Switch(ctx context.Context, c *workspace.Copy, sources map[string][]byte, mutants []*model.Mutant) (Switchboard, error)
}

// A Switchboard holds mutants that can be turned on one at a time.
type Switchboard interface {
	// Files returns what each copy must hold, over its commit, to run the board.
	Files() map[string][]byte
	// Holds reports whether a mutant can be turned on. If its real edit is known
	// not to build, it returns the compiler's complaint instead.
	Holds(id string) (held bool, invalid string)
	// Trace runs the tests with no mutant, and records which of them reach each.
	Trace(ctx context.Context, c *workspace.Copy, request Request) (Report, Reach, error)
	// Program runs the tests with one mutant on, or with none if id is empty.
	Program(c *workspace.Copy, id string) Program
	// Nature is asked after Trace.
	Nature() Nature
	// Close ends any warm workers.
	Close() error
}

// A Stock is what a Switchboard holds. A board embeds it for Files and Holds.
type Stock struct {
	Woven   map[string][]byte // by path
	Numbers map[string]int    // of the mutants that it holds, by id
	Invalid map[string]string // the compiler's complaint, by id
}

// NewStock returns an empty Stock.
func NewStock() Stock {
	return Stock{Woven: map[string][]byte{}, Numbers: map[string]int{}, Invalid: map[string]string{}}
}

// Files returns the woven files.
func (s *Stock) Files() map[string][]byte { return s.Woven }

// Holds looks a mutant up in Numbers and Invalid.
func (s *Stock) Holds(id string) (bool, string) {
	_, held := s.Numbers[id]
	return held, s.Invalid[id]
}

// A Preparer is a Switchboard that may have to build in each copy.
type Preparer interface {
	// Prepare does that ahead of Trace, so that the copies' traces overlap as their later runs will.
	Prepare(ctx context.Context, c *workspace.Copy) error
}

// A Nature says how far apart a board keeps its tests and its runs.
type Nature struct {
	// UnitsShareState says that a test can leave state for one in another unit, as in one process.
	UnitsShareState bool
	// Wears says that a run can leave state for a later one, unless that asks to be Fresh.
	Wears bool
	// Forks says that a Fresh run costs little, and that the worker sees to it.
	Forks bool
	// Leashes says that the worker can end a loop in woven code by itself.
	Leashes bool
}

// A WorkerError says that a warm worker did not get ready. Its mutants go down the plain path.
type WorkerError struct {
	Output string
}

func (e *WorkerError) Error() string { return "a warm worker did not start:\n" + e.Output }

// Reach says where a traced run met each mutant, by the mutant's id.
type Reach struct {
	// Tests holds those that ran the mutant's code, or a whole unit or the whole
	// suite if no one test did. Which unit must be complete: a mutant that is absent
	// here is reported as missed without a run. Which test is a hint, unless it is Contained.
	Tests map[string][]Test
	// Beyond marks mutants whose code ran where the switch has no effect.
	Beyond map[string]bool
	// Gentler marks mutants whose real edit can break more than the switched one. Only the real edit can be missed.
	Gentler map[string]bool
}
