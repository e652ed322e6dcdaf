package job

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/ingest"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/policy"
)

// ownVariables are those by which Assay finds its folders, beside ASSAY_HOME.
var ownVariables = []string{"ASSAY_CACHE_MB", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"}

// judge runs `assay gate` or `assay check` in a process that has only the allowed variables, so no step can see more.
func (w *work) judge(ctx context.Context) (model.Record, error) {
	at, err := w.checkout(ctx)
	if err != nil {
		return model.Record{}, err
	}
	head, err := at.repo.Commit(ctx, "HEAD")
	if err != nil {
		return model.Record{}, err
	}
	// Settings that cannot be read are for the command to report.
	plan, _ := w.plan(ctx, at, head)
	plan = cmp.Or(plan, &model.Plan{})
	if problem := probe.UndeclaredSetup(plan); problem != nil {
		record, err := w.notRun(ctx, *problem, head)
		record.Commit = head
		return record, err
	}
	env := process.CleanEnv(slices.Concat(ownVariables, w.Env, plan.Settings.EnvPassthrough))
	if at.fetched || os.Getenv("ASSAY_HOME") != "" {
		env = append(env, "ASSAY_HOME="+filepath.Dir(at.home.Config)) // a relative one would lie in the checkout
	}
	if at.fetched {
		env = append(env, "TMPDIR="+w.private.Temp)
		if err := setUp(ctx, at.repo.Root, plan, env); err != nil {
			return model.Record{}, err
		}
	}
	if os.Getenv("CI") == "" {
		env = process.Unset(env, "CI") // the policy reads it, and the command sets it for its own children
	}
	record, err := w.runCommand(ctx, at, env)
	record.Commit, record.Inputs = head, at.inputs
	if head != "" {
		record.Evidence = w.readAndClose(ctx, ingest.Commit(at.repo, head)).evidence
	}
	return record, err
}

// plan is the one that the command will find: a gate's settings are the working tree's, and a check's are the target's.
func (w *work) plan(ctx context.Context, at checkout, head string) (*model.Plan, error) {
	request := probe.Request{Repo: at.repo, Home: at.home, Rev: head, Working: w.Kind == model.BatchGate}
	if w.Kind == model.BatchCheck {
		connected, _ := probe.ConnectedTarget(at.home, at.repo) // Resolve reports the same error
		target, _ := change.FindTarget(ctx, at.repo, cmp.Or(at.target, connected))
		request.RulesRev = target.Commit
	}
	return probe.Resolve(ctx, request)
}

// notRun is the record of a command that a problem keeps from starting.
func (w *work) notRun(ctx context.Context, problem model.Problem, head string) (model.Record, error) {
	shipped, err := policy.Compile()
	if err != nil {
		return model.Record{}, err
	}
	var result any
	if w.Kind == model.BatchCheck {
		check := model.NewCheck()
		check.Head, check.Problems = head, []model.Problem{problem}
		result, err = check, shipped.JudgeCheck(ctx, check)
	} else {
		gate := model.NewGate("fast")
		gate.Problems = []model.Problem{problem}
		result, err = gate, shipped.JudgeGate(ctx, gate)
	}
	if err != nil {
		return model.Record{}, err
	}
	document, err := json.Marshal(result)
	record, _ := recordOf(document, true)
	return record, err
}

// setUp runs the whole setup command, or where there is none, that of each suite.
func setUp(ctx context.Context, root string, plan *model.Plan, env []string) error {
	commands := []string{*cmp.Or(plan.SetupCommand, new(""))}
	for _, scope := range plan.TestScopes {
		commands = append(commands, scope.AreaSetup)
	}
	for _, suite := range plan.Suites {
		if plan.SetupCommand == nil {
			commands = append(commands, suite.Setup)
		}
	}
	env = slices.Concat(env, process.Pairs(plan.Settings.Env))
	for i, command := range commands {
		if command == "" || slices.Contains(commands[:i], command) {
			continue
		}
		ended, err := process.Run(ctx, process.Spec{Argv: []string{"sh", "-c", command}, Dir: root, Env: env})
		if err != nil {
			return err
		} else if !ended.OK() {
			return &model.Problem{
				Cause:  fmt.Sprintf("its setup, `%s`, failed: %s", command, process.LastLines(ended.Output)),
				Remedy: "Install what it needs, or pass its variables on with --env.",
			}
		}
	}
	return nil
}

func (w *work) runCommand(ctx context.Context, at checkout, env []string) (model.Record, error) {
	argv := slices.Concat([]string{w.Assay, w.Kind}, w.Flags, []string{"--json"})
	if at.target != "" {
		argv = append(argv, "--target="+at.target)
	}
	if w.All {
		argv = append(argv, "--all")
	}
	if w.Kind == model.BatchCheck {
		argv = append(argv, "--no-model") // nothing would bound the requests of a whole batch
	}
	var printed bytes.Buffer
	ended, err := process.Run(ctx, process.Spec{Argv: argv, Dir: at.repo.Root, Env: env, Stdout: &printed})
	if err != nil {
		return model.Record{}, err
	}
	record, isVerdict := recordOf(printed.Bytes(), !ended.OK())
	if !isVerdict {
		return model.Record{}, fmt.Errorf("the %s gave no verdict: %s", w.Kind, strings.TrimPrefix(LastWords(ended), "assay: "))
	}
	return record, nil
}

func recordOf(printed []byte, failed bool) (record model.Record, isVerdict bool) {
	var document bytes.Buffer
	var result struct{ Verdict model.Verdict }
	if json.Compact(&document, printed) != nil || json.Unmarshal(document.Bytes(), &result) != nil {
		return record, false
	}
	return model.Record{
		Status: result.Verdict.Decision, Failed: failed, Reasons: result.Verdict.Reasons, Advice: result.Verdict.NextAction,
		Result: document.Bytes(),
	}, true
}

// LastWords says in one line why a process of Assay's ended early.
func LastWords(ended process.Result) string {
	if ended.Exceeded != "" {
		return "it ran past the limit on " + string(ended.Exceeded)
	}
	said := regexp.MustCompile(`(?m)^(panic: |fatal error: |assay: |SIG[A-Z]+: ).*`).FindString(ended.Output)
	return cmp.Or(said, "it was killed, perhaps for want of memory")
}
