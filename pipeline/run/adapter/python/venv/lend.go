package venv

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

//go:embed assay_shim/*.py
var shim embed.FS

// prefix returns the copy's own environment. It lies where the checkout's does, for commands that name it.
func (e *Environment) prefix(c *workspace.Copy) string {
	if e.place != "" {
		return c.Path(e.place)
	}
	return filepath.Join(c.Scratch, "venv")
}

func (e *Environment) site(c *workspace.Copy) string {
	return filepath.Join(e.prefix(c), "lib", filepath.Base(e.fact("library")), "site-packages")
}

// Program returns the path of one of the copy's programs, such as python, and whether it has it.
func (e *Environment) Program(c *workspace.Copy, name string) (string, bool) {
	program := filepath.Join(e.prefix(c), "bin", name)
	return program, exists(program)
}

// Shim returns the path of one of the shim's files.
func (e *Environment) Shim(c *workspace.Copy, name string) string {
	return filepath.Join(e.site(c), "assay_shim", name)
}

// Activate returns env as it is once the copy's environment is active.
func (e *Environment) Activate(c *workspace.Copy, env []string) []string {
	prefix := e.prefix(c)
	env = process.WithList(env, "PATH", filepath.Join(prefix, "bin"), process.Getenv(env, "PATH"))
	return append(process.Unset(env, "PYTHONHOME", "PYTHONPYCACHEPREFIX"),
		"VIRTUAL_ENV="+prefix, "UV_PROJECT_ENVIRONMENT="+prefix, "PYTHONDONTWRITEBYTECODE=1")
}

// Lend makes the copy's environment.
func (e *Environment) Lend(ctx context.Context, c *workspace.Copy) error {
	own, err := e.redirect(ctx, c)
	if err != nil {
		return err
	}
	bytecode := filepath.Join(c.Keep, "python-"+e.Identity())
	ownBytecode := filepath.Join(c.Scratch, "python-bytecode")
	settings, err := json.Marshal(struct {
		redirects
		Sites     []string       `json:"sites"`
		Staying   []string       `json:"staying"`
		Bytecode  string         `json:"bytecode"`
		Own       string         `json:"own_bytecode"`
		Orders    string         `json:"orders"`
		Canary    string         `json:"canary"`
		Modules   string         `json:"modules"`
		Overrides map[string]any `json:"pytest_overrides"`
	}{
		own, append([]string{}, e.facts["sites"]...), append(e.Folders(), c.Root, e.fact("library")),
		bytecode, ownBytecode, string(protocol.FolderOf(c)), canaryMark(c), moduleList(c), Known().PytestOverrides,
	})
	if err != nil {
		return err
	}
	for _, old := range entriesOf(c.Keep, func(name string) bool { return strings.HasPrefix(name, "python-") }) {
		if old != bytecode {
			err = errors.Join(err, workspace.RemoveAll(old))
		}
	}
	prefix := e.prefix(c)
	if err := errors.Join(err, e.requireOwnPlace(c)); err != nil {
		return err
	}
	if err := errors.Join(workspace.RemoveAll(prefix), os.MkdirAll(bytecode, 0o700), os.MkdirAll(ownBytecode, 0o700),
		os.MkdirAll(filepath.Join(prefix, "bin"), 0o755)); err != nil {
		return err
	}
	config := "home = " + e.fact("home") + "\ninclude-system-site-packages = false\nversion = " + e.fact("python_full_version") + "\n"
	return errors.Join(
		os.CopyFS(e.site(c), shim),
		os.WriteFile(e.Shim(c, "settings.json"), settings, 0o644),
		os.WriteFile(filepath.Join(e.site(c), "assay.pth"), []byte("import sys; sys.dont_write_bytecode = True; import assay_shim.startup\n"), 0o644),
		os.WriteFile(filepath.Join(prefix, "pyvenv.cfg"), []byte(config), 0o644),
		os.WriteFile(filepath.Join(prefix, ".gitignore"), []byte("*\n"), 0o644),
		e.lendPrograms(c),
		e.lendData(prefix),
	)
}

// requireOwnPlace fails if a committed link would lead the copy's environment onto another.
func (e *Environment) requireOwnPlace(c *workspace.Copy) error {
	root, err := os.OpenRoot(c.Root)
	if err != nil {
		return err
	}
	return errors.Join(root.MkdirAll(filepath.Dir(e.place), 0o755), root.Close())
}

// Installers start a script with a line that names the interpreter, or with two where its path is long.
var pythonScript = regexp.MustCompile(`^#!(/bin/sh\n'''exec' )?[^\n]*/(python|pypy)[\d.]*t?\b`)

// lendPrograms makes the installed scripts start the copy's interpreter.
func (e *Environment) lendPrograms(c *workspace.Copy) (err error) {
	for _, name := range []string{"python", "python3", "python" + e.fact("python_version")} {
		link, _ := e.Program(c, name)
		err = errors.Join(err, os.Symlink(e.fact("program"), link))
	}
	python, _ := e.Program(c, "python")
	// To the shell this runs Python on the file, and to Python it is a string.
	header := "#!/bin/sh\n'''exec' " + shell.Quote(python) + ` "$0" "$@"` + "\n' '''\n"
	activate := "export VIRTUAL_ENV=" + shell.Quote(e.prefix(c)) + "\nexport PATH=\"$VIRTUAL_ENV/bin:$PATH\"\n"
	err = errors.Join(err, os.WriteFile(filepath.Join(filepath.Dir(python), "activate"), []byte(activate), 0o644))
	for _, folder := range e.facts["scripts"] {
		for _, installed := range entriesOf(folder, func(name string) bool { return !IsInterpreter(name) }) {
			own, taken := e.Program(c, filepath.Base(installed))
			if taken {
				continue
			}
			if script := e.readScript(installed); script != nil {
				err = errors.Join(err, os.WriteFile(own, slices.Concat([]byte(header), script), 0o755))
			} else if e.fact("virtual") != "" {
				err = errors.Join(err, os.Symlink(installed, own))
			}
		}
	}
	return err
}

// readScript returns a Python script of this environment, or nil for any other file.
func (e *Environment) readScript(file string) []byte {
	const largest = 256 << 10
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	content, _ := os.ReadFile(file)
	start := pythonScript.Find(content)
	ours := func(folder string) bool { return strings.Contains(string(start), folder+"/") }
	if start == nil || e.fact("virtual") == "" && !slices.ContainsFunc(e.facts["scripts"], ours) {
		return nil
	}
	return content
}

// lendData links what packages look for beside the interpreter, such as Jupyter's templates.
func (e *Environment) lendData(prefix string) (err error) {
	for _, name := range []string{"share", "etc", "include"} {
		installed := filepath.Join(e.fact("prefix"), name)
		if _, absent := os.Stat(installed); !errors.Is(absent, fs.ErrNotExist) {
			err = errors.Join(err, os.Symlink(installed, filepath.Join(prefix, name)))
		}
	}
	return err
}
