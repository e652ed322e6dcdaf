// Package jvm drives Maven and Gradle. Each gets the repo's own command, with a
// shim inside it that lets through the steps that build, those that test or
// both, and that reports by structure what happened. The fast path then does
// without the tool: it compiles and runs tests as the control was seen to.
package jvm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A tool is what differs between Maven and Gradle.
type tool interface {
	// equip readies a fresh copy for the tool.
	equip(c *workspace.Copy) error
	// extension returns the folders of the tool's own Java shim, and the class path that it is compiled against.
	extension(ctx context.Context, c *workspace.Copy) (folders, classPath []string, err error)
	// command is the repo's own, with the shim in it.
	command(c *workspace.Copy, compiled shim) (argv, env []string)
}

type runner struct {
	tool
	toolKnowledge
	name        string // the tool's, for messages
	known       knowledge
	suite       model.Suite
	env         []string
	java        string // the real path of the launcher
	ownCache    bool
	description adapter.Description

	compiling sync.Mutex
	compiled  shim

	mu       sync.Mutex
	sprinted map[string]bool         // by commit
	layouts  map[string]*layout      // by commit
	observed map[string]*observation // by commit
	// stale holds, for a copy that has been built whole, the parts whose products are not its commit's.
	stale        map[*workspace.Copy][]string
	slowestBuild time.Duration
	steps        map[testClass][]string // that have run each class
}

// newRunner finds the tool and the JVM without starting either: a wrapper script may write to the folder that it is in.
func newRunner(name string, setup adapter.Setup) (r *runner, err error) {
	r = &runner{
		name: name, known: *loadKnowledge(), suite: setup.Suite, env: setup.Env,
		sprinted: map[string]bool{}, layouts: map[string]*layout{}, observed: map[string]*observation{},
		stale: map[*workspace.Copy][]string{}, steps: map[testClass][]string{},
	}
	java := "java"
	if home := process.Getenv(r.env, "JAVA_HOME"); home != "" {
		java = filepath.Join(home, "bin", "java")
	}
	if r.java, err = r.identify(java, "a JDK"); err != nil {
		return nil, err
	}
	// A wrapper is part of the commit, and so is the release that it names.
	if program := setup.Suite.Argv[0]; !isWrapper(program) {
		if _, err := r.identify(program, name); err != nil {
			return nil, err
		}
	}
	r.dependOn(process.Getenv(r.env, "JAVA_TOOL_OPTIONS"), process.Getenv(r.env, "JDK_JAVA_OPTIONS"))
	return r, nil
}

func isWrapper(program string) bool {
	return strings.ContainsRune(program, '/') && !filepath.IsAbs(program)
}

// identify returns a program's real path, and makes the program part of the identity.
func (r *runner) identify(program, product string) (string, error) {
	path, err := process.LookPath(program, "/", r.env)
	if err != nil {
		return "", &model.Problem{
			Cause:  fmt.Sprintf("`%s` cannot be found, so the %s tests cannot run", program, r.name),
			Remedy: "Install " + product + ", or mend PATH and JAVA_HOME, then run Assay again.",
		}
	}
	path, err = filepath.EvalSymlinks(path)
	r.dependOnFiles(path)
	return path, err
}

func (r *runner) dependOn(facts ...string) {
	r.description.Identity = model.Digest(append(facts, r.description.Identity)...)
}

func (r *runner) dependOnFiles(paths ...string) {
	for _, path := range paths {
		if stamp := model.Stamp(os.Stat(path)); stamp != "" {
			r.dependOn(path, stamp)
		}
	}
}

// shareCache lets runs write to the tool's cache of downloads. One that lies in
// the checkout, as some CI systems have it, is not ours to write to: each copy keeps its own.
func (r *runner) shareCache(folder, installed string) {
	_, inCheckout := model.From(installed, folder)
	if r.ownCache = !filepath.IsAbs(folder) || inCheckout; !r.ownCache {
		r.description.Caches = append(r.description.Caches, folder)
	}
}

func (r *runner) Describe() adapter.Description { return r.description }

// Furnish lends nothing: the build files say what the tool's shared cache must supply.
func (r *runner) Furnish(_ context.Context, c *workspace.Copy) error {
	r.forgetBuild(c)
	if err := errors.Join(workspace.RemoveAll(scratch(c)), os.MkdirAll(scratch(c, "memory"), 0o700)); err != nil {
		return err
	}
	return r.equip(c)
}

func scratch(c *workspace.Copy, names ...string) string {
	return filepath.Join(c.Scratch, "jvm", filepath.Join(names...))
}

// jvmGreeting is what each JVM prints about the options in its environment.
var jvmGreeting = regexp.MustCompile(`(?m)^Picked up JAVA_TOOL_OPTIONS: .*\n`)

// start runs the tool under these orders, and returns what the shim recorded.
func (r *runner) start(ctx context.Context, c *workspace.Copy, orders records, edit adapter.Edit, limits process.Limits) (records, process.Result, error) {
	compiled, err := r.shim(ctx, c)
	if err != nil {
		return nil, process.Result{}, err
	}
	channel := scratch(c, "channel")
	// The JVM cannot load an agent from such a path.
	if !strings.ContainsAny(compiled.spy()+channel, `="`) {
		orders.add("spy", compiled.spy())
	}
	orders.addEach("judge", patterns(r.Judges))
	orders.add("root", c.Root)
	orders.add("memory", scratch(c, "memory"))
	orders.add("jvm-options", strings.Join(r.known.JVMOptions, " "))
	orders.addEach("aside", patterns(r.Never))
	if err := orders.send(channel); err != nil {
		return nil, process.Result{}, err
	}
	argv, env := r.command(c, compiled)
	argv = slices.Concat(argv, r.Options, []string{"-Dassay.channel=" + channel})
	if edit.File != "" {
		// The control has fetched all that is needed.
		argv = append(argv, "--offline")
	}
	ended, err := c.Run(ctx, process.Spec{Argv: argv, Dir: r.suite.Dir, Env: env, Limits: limits})
	if err != nil {
		return nil, ended, err
	}
	ended.Output = c.Plain(jvmGreeting.ReplaceAllString(ended.Output, ""))
	ledger, err := readLedger(channel)
	if message, missing := ledger.causeAmong(r.Missing); missing {
		err = r.problem(fmt.Sprintf("%s cannot get what the tests need: %s", r.name, message))
	}
	return ledger, ended, err
}

func (r *runner) problem(cause string) error {
	return &model.Problem{Cause: cause, Remedy: "Run `" + r.suite.Declared + "` until it reaches the tests, then run Assay again."}
}
