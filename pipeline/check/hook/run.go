package hook

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check"
)

// TimeLimit bounds a whole push. Git connects before it runs the hook, and a
// server drops a connection that idles for a few minutes more than this.
const TimeLimit = 220 * time.Second

// A Push is one ref on its way to a remote.
type Push struct {
	RemoteRef     string
	Local, Remote string // object ids; all zeros where there is none
}

// ReadPushes reads the lines that git gives a pre-push hook, as githooks(5) describes them.
func ReadPushes(input io.Reader) ([]Push, error) {
	var pushes []Push
	lines := bufio.NewScanner(input)
	for lines.Scan() {
		// The local ref comes first, as it was typed, and may hold spaces.
		if words := strings.Fields(lines.Text()); len(words) >= 4 {
			words = words[len(words)-3:]
			pushes = append(pushes, Push{Local: words[0], RemoteRef: words[1], Remote: words[2]})
		} else if len(words) > 0 {
			return nil, fmt.Errorf("%q is not a line from git push", lines.Text())
		}
	}
	// The pre-commit framework reads the input itself, and passes on the first ref.
	if local := os.Getenv("PRE_COMMIT_TO_REF"); pushes == nil && local != "" {
		pushes = []Push{{RemoteRef: os.Getenv("PRE_COMMIT_REMOTE_BRANCH"), Local: local, Remote: os.Getenv("PRE_COMMIT_FROM_REF")}}
	}
	return pushes, lines.Err()
}

// Run checks each commit that is pushed, within limit in all, and reports whether
// the policy stops the push. It passes over deletions, and commits that the target has.
func Run(ctx context.Context, options check.Options, pushes []Push, limit time.Duration, show func(Push, *model.Check) error) (stop bool, err error) {
	repo, err := source.Open(ctx, options.Dir)
	if err != nil {
		return false, err
	}
	options.Until = time.Now().Add(limit)
	// Without a target each check says so itself.
	target, _ := check.FindTarget(ctx, options.Home, repo, options.Target)
	// Commits on a local target have not been judged yet, so the remote's branch stands in for it.
	for _, remote := range []string{"refs/remotes/origin/" + target.Name, target.Name + "@{upstream}"} {
		if commit, _ := repo.Commit(ctx, remote); commit != "" && target.Name != "" {
			options.Target, target.Commit = strings.TrimPrefix(remote, "refs/remotes/"), commit
			break
		}
	}
	var done [][2]string
	for i, push := range pushes {
		one, against := options, target.Commit
		if one.Head, err = repo.Commit(ctx, push.Local); err != nil {
			return stop, err
		}
		// The target itself is on its way, and would be its own judge.
		if push.RemoteRef == "refs/heads/"+target.Name {
			if known, _ := repo.Commit(ctx, push.Remote); known != "" {
				one.Target, against = known, known
			} else {
				against = ""
			}
		}
		if one.Head == "" || slices.Contains(done, [2]string{one.Head, against}) || against != "" && isAncestor(ctx, repo, one.Head, against) {
			continue
		}
		done = append(done, [2]string{one.Head, against})
		// Each ref gets its share, less the time to finish the mutants that have started.
		one.Budget = max(time.Until(options.Until)*3/4/time.Duration(len(pushes)-i), 1)
		result, err := check.Run(ctx, one)
		if err == nil {
			err = show(push, result)
		}
		if err != nil {
			return stop, err
		}
		stop = stop || result.Verdict.StopsPush
	}
	return stop, nil
}

func isAncestor(ctx context.Context, repo *source.Repo, commit, of string) bool {
	_, err := repo.Git(ctx, "merge-base", "--is-ancestor", commit, of)
	return err == nil
}
