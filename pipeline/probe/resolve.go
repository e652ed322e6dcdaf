package probe

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/pipeline/probe/declared"
)

// Resolve returns the Plan that gate and check run. The first source that
// declares tests wins: the request's choices, the repository's tests.yaml, its
// entry among the connected repositories, and then the probe.
func Resolve(ctx context.Context, request Request) (*model.Plan, error) {
	entry, err := declared.Find(request.Home, request.Repo)
	if err != nil {
		return nil, err
	}
	entry = cmp.Or(entry, &declared.Repo{})
	request.Setup = cmp.Or(request.Setup, entry.SetupCommand)
	return within(ctx, request, func(s *survey, opened *session) (plan *model.Plan, err error) {
		s.everyModule = true
		tests, err := opened.testsFile(ctx, s)
		switch {
		case err != nil:
		case request.Test == nil && len(tests.Packages) > 0:
			plan, err = s.fromPackages(tests.Packages, request.Setup)
		case request.Test == nil && entry.Decided():
			plan = s.fromEntry(entry, request.Setup)
		default:
			plan, err = s.propose(request.Choices)
		}
		if err == nil {
			plan.Settings = tests.Over(entry.Over(model.Settings{}))
			plan.Settings.Gate = tests.Gate
		}
		return plan, err
	})
}

// UndeclaredSetup returns why a connected repository cannot be set up, or nil. It runs only what it declares, so nothing may be guessed.
func UndeclaredSetup(plan *model.Plan) *model.Problem {
	if plan.Source != model.SourceRepos || plan.SetupCommand != nil {
		return nil
	}
	return &model.Problem{
		Cause:  "the repository is connected, and its entry declares no setup command",
		Remedy: "Run `assay connect --setup-command COMMAND` in it, with '' if it needs none.",
	}
}

// ConnectedTarget returns the target branch that was saved for a repository, or "".
func ConnectedTarget(dirs home.Dirs, repo *source.Repo) (string, error) {
	entry, err := declared.Find(dirs, repo)
	if entry == nil {
		return "", err
	}
	return entry.Target, nil
}

func (s *session) testsFile(ctx context.Context, with *survey) (*declared.Tests, error) {
	files, err := s.settingsFile(ctx, ".assay/tests.yaml", ".commitscale/tests.yaml")
	if len(files) == 0 || err != nil {
		return &declared.Tests{}, err
	}
	return declared.ParseTests(files[0].Name, files[0].Data, slices.Collect(maps.Keys(with.rules.Runners())))
}

func (s *survey) fromEntry(entry *declared.Repo, setup *string) *model.Plan {
	plan := planOf(entry)
	plan.SetupCommand = setup
	for _, scope := range plan.TestScopes {
		var install command
		install.add(*cmp.Or(setup, new("")))
		install.add(scope.AreaSetup)
		plan.Suites = append(plan.Suites, s.suitesOf(model.Suite{
			Scope: scopeDir(scope.Command), Paths: scope.Paths, Declared: scope.Command, Setup: install.text, Source: plan.Source,
		}, nil)...)
	}
	plan.Suites = s.splitAtBorders(plan.Suites)
	return plan
}

// planOf returns what an entry declares, without reading the repository.
func planOf(entry *declared.Repo) *model.Plan {
	plan := newPlan()
	plan.Source, plan.SetupCommand, plan.TestScopes = model.SourceRepos, entry.SetupCommand, entry.Scopes()
	if plan.Settings = entry.Over(model.Settings{}); entry.TestCommand != nil {
		plan.TestCommand = &entry.TestCommand.Value
	}
	return plan
}

// scopeDir returns the directory that a command of the form sh -c 'cd web && ...' works in.
func scopeDir(command string) string {
	if argv, _ := shell.Split(command); len(argv) == 3 && argv[0] == "sh" && argv[1] == "-c" {
		if calls, _ := shell.Read(argv[2], shell.Setting{}); len(calls) > 0 && calls[0].Dir != shell.Unknown {
			return calls[0].Dir
		}
	}
	return "."
}

// fromPackages takes the tests from tests.yaml, which says nothing of setup. That still comes from the probe.
func (s *survey) fromPackages(packages []declared.Package, setup *string) (*model.Plan, error) {
	probed, err := s.propose(Choices{Setup: setup})
	if err != nil {
		return nil, err
	}
	plan := newPlan()
	plan.Source, plan.SetupCommand = model.SourceTests, probed.SetupCommand
	for _, declaration := range packages {
		dir := declaration.Root.Value
		if !s.files.Exists(dir) {
			plan.Warnings = append(plan.Warnings, declaration.Root.At.Errorf("this commit has no directory %s, so its tests are left out", dir).Error())
			continue
		}
		scope := model.Suite{
			Scope: dir, Paths: yamlfile.Values(declaration.Paths), Setup: *cmp.Or(plan.SetupCommand, new("")), Source: plan.Source,
			Declared: shell.Standalone(shell.In(dir, shell.Join(declaration.Command))),
		}
		if dir == "." {
			plan.TestCommand = cmp.Or(plan.TestCommand, &scope.Declared)
		}
		if len(scope.Paths) == 0 {
			scope.Paths = []string{everythingIn(dir)}
		}
		plan.TestScopes = append(plan.TestScopes, model.Scope{Paths: scope.Paths, Command: scope.Declared})
		plan.Suites = append(plan.Suites, s.suitesOfPackage(scope, declaration)...)
	}
	plan.Suites = s.splitAtBorders(plan.Suites)
	return plan, nil
}

// suitesOfPackage follows a package's command. Where that does not lead to its adapter, the adapter gets the command as written.
func (s *survey) suitesOfPackage(scope model.Suite, declaration declared.Package) []model.Suite {
	adapter := declaration.Adapter.Value
	suites := s.suitesOf(scope, nil)
	if adapter == "" {
		return suites
	}
	scope.Family = cmp.Or(s.rules.Runners()[adapter], suites[0].Family)
	if suites = slices.DeleteFunc(suites, func(suite model.Suite) bool { return suite.Runner != adapter }); len(suites) > 0 {
		return suites
	}
	scope.Command = model.Command{Dir: scope.Scope, Argv: declaration.Command}
	scope.Runner, scope.Written = adapter, shell.Join(declaration.Command)
	if report := declaration.Report; report != nil {
		scope.Report = &model.SuiteReport{Format: report.Format.Value, Path: report.Path}
	}
	return []model.Suite{scope}
}
