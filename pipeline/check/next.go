package check

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/check/saved"
	"github.com/assay-gate/assay/rules"
)

// The policy says what to do next. This file makes the commands in it ones that can be pasted.

// noteRequest follows findChange, which has resolved the target and the paths.
func (r *run) noteRequest() {
	r.request = saved.Request{Target: r.Target, All: r.All, Paths: r.Paths, Isolated: r.Isolated}
	// A name such as HEAD~3 would move with the commit that adds the missing test.
	if r.Target == "HEAD" || strings.ContainsAny(r.Target, "~^@") {
		r.request.Target = fmt.Sprintf("%.12s", r.target.Commit)
	}
}

// adoptRequest lets --finding alone look where the newest check with that finding did.
func (r *run) adoptRequest(ctx context.Context) {
	if r.Finding == "" || r.Target != "" || r.All {
		return
	}
	for found := range saved.Open(r.Home, r.repo).Newest() {
		if !slices.ContainsFunc(found.Check.Findings, func(f *model.Finding) bool { return f.ID == r.Finding }) {
			continue
		}
		if _, err := change.FindTarget(ctx, r.repo, found.Request.Target); err == nil {
			r.Target = found.Request.Target
		}
		r.All, r.result.Extent.All, r.Paths = found.Request.All, found.Request.All, r.fromDir(ctx, found.Request.Paths...)
		return
	}
}

// prefix returns the folder that the user is in, from the repo's root.
func (r *run) prefix(ctx context.Context) (string, error) {
	out, err := source.Output(source.Command(ctx, r.Dir, "rev-parse", "--show-prefix"))
	return path.Clean(strings.TrimSuffix(string(out), "\n")), err
}

// fromDir spells paths from the root as the user would type them.
func (r *run) fromDir(ctx context.Context, paths ...string) (typed []string) {
	if len(paths) == 0 {
		return nil
	}
	prefix, _ := r.prefix(ctx)
	for _, file := range paths {
		if file, _ = filepath.Rel(prefix, file); strings.HasPrefix(file, "-") {
			file = "./" + file
		}
		typed = append(typed, file)
	}
	return typed
}

// spellNext gives each `assay check` in the next action the flags that reach the same code again.
func (r *run) spellNext(ctx context.Context) {
	const check, full = "`assay check", "a full `assay check`"
	verdict := &r.result.Verdict
	if len(verdict.Rules) > 0 && verdict.Rules[0] == "no_change" && r.repo != nil {
		verdict.NextAction = r.somethingToCheck(ctx)
		return
	}
	var flags []string
	if r.request.Target != "" {
		flags = append(flags, "--target", r.request.Target)
	}
	if r.request.Isolated {
		flags = append(flags, "--isolated")
	}
	spelt := func() string { return strings.TrimSpace(check + " " + shell.Join(flags)) }
	wholeChange := "a full " + spelt() + "`"
	if r.request.All {
		flags = slices.Concat(flags, []string{"--all"}, r.fromDir(ctx, r.request.Paths...))
	}
	verdict.NextAction = strings.NewReplacer(full, wholeChange, check, spelt()).Replace(verdict.NextAction)
}

// somethingToCheck advises a person whose branch holds no change, as in a fresh clone.
func (r *run) somethingToCheck(ctx context.Context) string {
	var choices []string
	if r.uncommitted {
		choices = append(choices, "`assay check --dirty` for the uncommitted work")
	}
	whole := "`assay check --all` for every file"
	if back, file := r.lastChangeToCode(ctx); back > 0 {
		choices = append(choices, fmt.Sprintf("`assay check --target HEAD~%d` for the last change to code", back))
		whole = "`assay check --all " + shell.Join(r.fromDir(ctx, file)) + "` for a whole file"
	}
	if len(choices) < 2 {
		choices = append(choices, whole)
	}
	return "Run " + strings.Join(choices, ", or ") + "."
}

// lastChangeToCode counts the commits back to before the newest one that changes code, and names a file of it.
// The very last commits are most often a release, or an edit to the docs.
func (r *run) lastChangeToCode(ctx context.Context) (back int, file string) {
	out, _ := r.repo.Git(ctx, "rev-list", "--first-parent", "--max-count=100", r.result.Base, "--")
	languages, err := language.Load(rules.Files)
	commits := strings.Fields(string(out))
	for back = 1; err == nil && back < len(commits); back++ {
		var changed []change.File
		changed, err = change.Between(ctx, r.repo, commits[back], commits[back-1])
		for _, f := range changed {
			l, kind := languages.Of(f.New.Path)
			if l != nil && kind == nil && !l.IsTest(f.New.Path) && f.New.Blob != f.Old.Blob && r.exists(ctx, commits[0], f.New.Path) {
				return back, f.New.Path
			}
		}
	}
	return 0, ""
}
