package job

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// noPrompts adds to source.Command's own. With them, and with no terminal, nothing can ask a person.
var noPrompts = []string{"GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}

var errNoCommit = &model.Problem{Cause: "its default branch has no commit", Remedy: "Push one, or make another branch the default."}

const fetchAttempts = 3

// passingTrouble is what git says of a failure that another attempt may not meet.
var passingTrouble = regexp.MustCompile(`error: (429|50[0234])|RPC failed|early EOF|Connection (reset|timed out)|Empty reply|Temporary failure`)

// remote runs a git command that uses the network.
func (w *work) remote(ctx context.Context, dir, input string, args ...string) (string, error) {
	options := append(w.gitOptions(), "-c", "gc.auto=0", "-c", "maintenance.auto=false")
	for attempt := 1; ; attempt++ {
		cmd := source.Command(ctx, dir, append(options, args...)...)
		cmd.Env, cmd.Stdin = append(append(cmd.Env, noPrompts...), w.Login.env()...), strings.NewReader(input)
		out, err := source.Output(cmd)
		failed, isGit := errors.AsType[*source.GitError](err)
		if !isGit {
			return string(out), err
		}
		if !passingTrouble.MatchString(failed.Stderr) || attempt == fetchAttempts {
			return "", &model.Problem{
				Cause:  "git could not fetch it: " + strings.TrimSuffix(strings.Join(strings.Fields(process.LastLines(failed.Stderr)), " "), "."),
				Remedy: "Check the address, and that git can fetch it without a prompt.",
			}
		}
		time.Sleep(time.Duration(attempt*attempt) * time.Second)
	}
}

// address is the repository's URL. With a plain path, git would copy all of it.
func (w *work) address() string {
	if w.IsURL() {
		return w.Location
	}
	return (&url.URL{Scheme: "file", Path: w.Location}).String()
}

// remoteCommit asks where a ref is, and fetches nothing.
func (w *work) remoteCommit(ctx context.Context, ref string) (string, error) {
	out, err := w.remote(ctx, "/", "", "ls-remote", "--", w.address(), ref)
	commit, _, _ := strings.Cut(out, "\t")
	return commit, err
}

// clone fetches the default branch into a folder that lasts until the job ends.
func (w *work) clone(ctx context.Context, options ...string) (repo *source.Repo, head string, err error) {
	// All fetched repositories share one shelf, so the cache holds no more of them than there are jobs at once.
	if w.private, err = workspace.Claim(w.Home, &source.Repo{Root: "fetched", CommonDir: "fetched"}); err != nil {
		return nil, "", err
	}
	// Some tools take a project's name from its folder.
	name := strings.Trim(strings.TrimSuffix(path.Base(strings.ReplaceAll(w.Location, ":", "/")), ".git"), "./")
	folder := filepath.Join(w.private.Scratch, "clone", cmp.Or(name, "repo"))
	args := append([]string{"clone", "--quiet", "--template=", "--origin=origin", "--single-branch"}, options...)
	if _, err = w.remote(ctx, w.private.Scratch, "", append(args, "--", w.address(), folder)...); err != nil {
		return nil, "", err
	}
	if repo, err = source.Open(ctx, folder); err != nil {
		return nil, "", err
	}
	if head, err = repo.Commit(ctx, "HEAD"); err == nil && head == "" {
		err = errNoCommit
	}
	return repo, head, err
}

// fetchBlobs adds files' contents to a clone that has none, as git itself would, but all in one exchange.
func (w *work) fetchBlobs(ctx context.Context, repo *source.Repo, blobs []string) error {
	_, err := w.remote(ctx, repo.Root, strings.Join(blobs, "\n")+"\n", "-c", "fetch.negotiationAlgorithm=noop",
		"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin", "origin")
	return err
}
