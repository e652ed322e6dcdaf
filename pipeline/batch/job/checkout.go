package job

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/probe/declared"
)

// A checkout is where a gate or a check runs.
type checkout struct {
	repo    *source.Repo
	home    home.Dirs
	target  string
	inputs  string
	fetched bool // nothing is installed in it yet
}

func (w *work) checkout(ctx context.Context) (at checkout, err error) {
	if w.IsURL() && !w.TrustURLs {
		return at, &model.Problem{
			Cause:  "a " + w.Kind + " of a URL runs that repository's setup and tests on this machine",
			Remedy: "Add --trust-urls if you would run its code.",
		}
	} else if w.IsURL() {
		return w.fetchCheckout(ctx, nil)
	}
	repo, err := w.open(ctx)
	if err != nil {
		return at, err
	} else if repo.Bare {
		return w.fetchCheckout(ctx, repo)
	}
	at = checkout{repo: repo, home: w.Home, target: w.Target}
	// Nothing names uncommitted work, so its record never stands.
	if changes, err := repo.Git(ctx, "status", "--porcelain"); err != nil || len(changes) > 0 {
		return at, err
	}
	refs, _ := repo.Git(ctx, "show-ref", "--head") // it fails if there are none
	at.inputs, err = w.inputs(string(refs))
	return at, err
}

// fetchCheckout clones a URL or a bare repository, with no more history than the target needs.
func (w *work) fetchCheckout(ctx context.Context, bare *source.Repo) (at checkout, err error) {
	at = checkout{target: w.Target, fetched: true}
	if at.target == "" && w.Kind == model.BatchCheck && !w.All {
		at.target = "HEAD~1" // a default branch has no change against itself
	}
	refs, err := w.remote(ctx, "/", "", "ls-remote", "--", w.address(), "HEAD", cmp.Or(at.target, "HEAD"))
	if err == nil {
		at.inputs, err = w.inputs(refs)
	}
	if err != nil {
		return at, err
	}
	var options []string
	if back := regexp.MustCompile(`^(HEAD(~(\d{1,6}))?)?$`).FindStringSubmatch(at.target); back != nil {
		commits, _ := strconv.Atoi(back[3])
		options = []string{fmt.Sprint("--depth=", commits+1)}
	}
	if at.repo, _, err = w.clone(ctx, options...); err != nil {
		return at, err
	}
	if known, _ := at.repo.Commit(ctx, at.target); known == "" && options == nil {
		if _, err := w.remote(ctx, at.repo.Root, "", "fetch", "--quiet", "--", "origin", at.target+":refs/remotes/origin/"+at.target); err != nil {
			return at, err
		}
	}
	if _, err := os.Lstat(filepath.Join(at.repo.Root, ".gitmodules")); err == nil {
		if _, err := w.remote(ctx, at.repo.Root, "", "submodule", "update", "--quiet", "--init", "--recursive", "--depth=1"); err != nil {
			return at, err
		}
	}
	at.home = home.Under(filepath.Join(w.private.Scratch, "home"))
	return at, w.furnish(ctx, at, bare)
}

// furnish gives a clone's own home the batch's rules and, if the bare repository is connected, its entry.
func (w *work) furnish(ctx context.Context, at checkout, bare *source.Repo) error {
	for _, layer := range w.Rules {
		if err := home.WriteFile(filepath.Join(at.home.Config, "detectors.yaml"), layer.Data); err != nil {
			return err
		}
	}
	if bare == nil {
		return nil
	}
	if entry, err := declared.Find(w.Home, bare); entry == nil {
		return err
	}
	entries, err := os.ReadFile(declared.ReposFile(w.Home))
	if err == nil {
		err = home.WriteFile(declared.ReposFile(at.home), entries)
	}
	if err == nil {
		_, err = declared.Save(ctx, at.home, bare, func(*declared.Repo) []declared.Field {
			return []declared.Field{{Key: "path", Value: at.repo.Root}, {Key: "target"}}
		})
	}
	return err
}
