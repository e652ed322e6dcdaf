# The shipped detectors. Their order breaks ties. See docs/rules.md.

max_depth: 2
ignore_dirs: [node_modules, vendor, third_party, third-party, external, deps, example, examples, doc, docs, benchmark, benchmarks, bench,
  support, samples, fixtures, testdata, test, tests, __tests__, spec, dist, build, target, out,
  sample, demo, demos, tutorial, tutorials, playground, playgrounds, templates, fuzz, e2e, "_*", "*_test", "*-tests", "*_tests", "*-examples"]

define:
  # Python
  pyproject: toml("pyproject.toml")
  python_locked: exists("{uv.lock,poetry.lock,pdm.lock,Pipfile}")
  python_project: has(pyproject.project) || has(pyproject.tool.poetry) || has(pyproject.`build-system`) && !exists("setup.py")
  names_pytest: >-
    exists("{pytest.ini,conftest.py,tests/conftest.py,test/conftest.py}") ||
    grep("pyproject.toml", r'^(([^#\n]|[^\s#]#)*[^\w#\n-])?pytest') || grep("{setup.cfg,tox.ini}", r'^\[(tool:)?pytest\]|^\s+pytest') ||
    grep("{*requirements*.txt,requirements/*.txt,Pipfile}", '^"?pytest') || grep("setup.py", r'^([^#\n]|[^\s#]#)*["\x27]pytest') ||
    grep("{uv,poetry,pdm}.lock", '^name = "pytest"') || grep("Pipfile.lock", '"pytest" *:')
  django_tests: exists("manage.py")
  unittest_tests: grep("{test*.py,test/test*.py,tests/test*.py}", '^(import|from) unittest')
  unittest_arguments: >-
    exists("{test*.py,test/__init__.py,tests/__init__.py}") ? [] : ["discover", "-s", exists("tests/**") ? "tests" : "test"]
  test_names: '["test", "tests", "testing", "dev"]'
  groups: pyproject.?`dependency-groups`.orValue({})
  extras: pyproject.?project.?`optional-dependencies`.orValue({})
  test_groups: >-
    (test_names.filter(g, g in groups) + groups.map(g, string(g)).sort()).filter(g, mentions(groups[g], r'^pytest\b'))
  test_extras: >-
    (test_names.filter(e, e in extras) + extras.map(e, string(e)).sort()).filter(e, mentions(extras[e], r'^pytest\b'))
  uv_default_groups: pyproject.?tool.?uv.?`default-groups`.orValue(["dev"])
  uv_group: >-
    test_groups == [] || dyn(uv_default_groups) == "all" ||
    uv_default_groups.exists(d, d in test_groups || test_groups.exists(g, mentions(groups[?d], "^" + g + "$")))
    ? [] : ["--group", test_groups[0]]
  uv_extras: >-
    test_extras == [] ? [] : has(pyproject.tool.uv.conflicts) ? ["--extra", test_extras[0]] : ["--all-extras"]
  poetry_groups: pyproject.?tool.?poetry.?group.orValue({})
  poetry_options: >-
    poetry_groups.map(g, string(g)).sort().filter(g, poetry_groups[g].?optional.orValue(false) == true && has(poetry_groups[g].dependencies.pytest))
      .map(g, ["--with", g]).flatten() +
    (test_extras != [] || mentions(pyproject.?tool.?poetry.?extras, '^pytest$') ? ["--all-extras"] : [])
  pdm_options: 'test_extras == [] ? [] : ["-G", test_extras[0]]'
  dev_requirements: >-
    glob("{requirements{-,_}{dev,test,tests,testing},{dev,test}{-,_}requirements,requirements/{dev,test,tests,testing},{test,tests}/requirements}.txt")
  requirement_files: >-
    (dev_requirements.exists(f, grep(f, r'^-r *(\./|\.\./)?requirements\.txt')) ? [] : glob("requirements.txt")) + dev_requirements
  setup_extras: captures("setup.py", r'["\x27](tests?|testing)["\x27]\s*:') + captures("setup.cfg", '^(tests?|testing) *=')
  pip_project: >-
    !(python_project || exists("setup.py")) || requirement_files.exists(f, grep(f, r'^(-e )?\.(\[|\s|$)')) ? [] :
    ["-e", test_extras != [] ? ".[" + test_extras[0] + "]" : setup_extras != [] ? ".[" + setup_extras[0] + "]" : "."]
  pip_test_tools: >-
    !names_pytest || test_extras != [] || setup_extras != [] || requirement_files.exists(f, grep(f, '^(pytest|-r )')) ? [] :
    test_groups != [] ? groups[test_groups[0]].filter(r, type(r) == string) : ["pytest"]
  pip_arguments: pip_project + requirement_files.map(f, ["-r", f]).flatten() + pip_test_tools

  # JavaScript
  manifest: json("package.json")
  js_locks: >-
    (exists("bun.{lock,lockb}") ? ["bun"] : []) + (exists("pnpm-lock.yaml") ? ["pnpm"] : []) +
    (exists("yarn.lock") ? ["yarn"] : []) + (exists("{package-lock,npm-shrinkwrap}.json") ? ["npm"] : [])
  # What the manifest declares, then the lockfile that CI installs from, then any lockfile.
  js_manager: >-
    (["bun", "pnpm", "yarn", "npm"].filter(m, mentions(manifest.?packageManager, "^" + m + "@")) +
     (js_locks.size() > 1 ? js_locks.filter(m, ci.exists(s, s.tool == m && s.role == "install")) : []) +
     js_locks + [exists("pnpm-workspace.yaml") || above("pnpm-workspace.yaml") ? "pnpm" : "npm"])[0]
  yarn_berry: text(".yarnrc.yml").trim() != "" || mentions(manifest.?packageManager, r'^yarn@([2-9]|\d\d)')
  js_members: >-
    js_manager == "pnpm" ? yaml("pnpm-workspace.yaml").?packages.orValue([]) :
    has(manifest.workspaces.packages) ? manifest.workspaces.packages :
    has(manifest.workspaces) ? manifest.workspaces :
    exists("lerna.json") ? json("lerna.json").?packages.orValue(["packages/*"]) :
    exists("{nx,turbo,rush}.json") ? ["**"] : []
  js_once: >-
    mentions(manifest.?scripts.?test, '--watchAll') ? ["--watchAll=false"] :
    mentions(manifest.?scripts.?test, 'ng test|(jest|vitest|mocha).* --watch') ? ["--watch=false"] : []
  js_orchestrator: >-
    exists("nx.json") ? ["nx", "run-many", "-t", "test"] : grep("turbo.json", '[#"]test"') || exists("turbo.json") && !grep("turbo.json", '"build"') ? ["turbo", "run", "test"] : []
  vitest_watches_without_a_terminal: mentions(manifest.?devDependencies.?vitest, r'^\D*([012]|3\.0)\.')
  js_test_scripts: >-
    manifest.?scripts.orValue({}).filter(name, name in ["test", "pretest", "test:ci", "prepare", "postinstall"]).map(name, manifest.scripts[name])
  js_members_import_dist: >-
    js_members != [] && grep("packages/*/package.json", r'"workspace:|"@[\w-]+/[\w-]+": "\*"') && !exists("packages/*/dist/**") &&
    glob("packages/*/package.json").exists(p, mentions(json(p).?exports.or(json(p).?main), r'^(\./)?dist/')) &&
    !grep("{vitest,vite,jest}.config.*", 'alias|conditions|moduleNameMapper|tsconfigPaths')
  js_tests_import_build: >-
    ["dist", "lib", "build"].exists(out, !exists(out + "/**") &&
      grep("{test,tests}/*.{js,mjs,cjs,ts}", r'(from |require\()["\x27]\.\./' + out + r'[/"\x27]'))
  # The tests load what the build writes, and no script or orchestrator builds it for them.
  js_needs_build: >-
    has(manifest.scripts.build) && !mentions(js_test_scripts, r'\b(build|turbo|nx|stub)\b') &&
    (has(manifest.napi) || js_members_import_dist || js_tests_import_build)
  env_example: >-
    exists(".env.example") && !exists(".env") && grep(".gitignore", r'^/?\.env\*?$') && ci.exists(s, s.text.matches(r'^(cp|mv) \.env\.example \.env$'))

  # Others
  cargo_workspace: has(toml("Cargo.toml").workspace)
  cargo_features: >-
    (grep("Cargo.toml", '^required-features') || grep("tests/*.rs", r'^#!\[cfg\(.*feature')) &&
    ci.exists(s, s.runner == "cargo-test" && "--all-features" in s.argv && !s.text.contains("+nightly")) ? ["--all-features"] : []
  go_work_modules: >-
    captures("go.work", r'^\s*(?:use\s+)?(\.(?:/\S*)?)\s*(?://.*)?$')
  go_work_packages: >-
    go_work_modules.filter(m, exists(m + "/**/*_test.go") && !m.matches('/examples?(/|$)')).map(m, m.endsWith("/") ? m + "..." : m + "/...")
  gradle: 'exists("gradlew") ? "./gradlew" : "gradle"'
  gradle_android: grep("{,*/}build.gradle{,.kts}", r'com\.android|plugins\.android')
  gradle_multiplatform: grep("{,*/}build.gradle{,.kts}", r'(?i)kotlin\W{0,2}multiplatform')
  gradle_members: >-
    grep("settings.gradle*", r'\binclude') ? ["**"] : ["buildSrc", "build-logic"]
  maven: 'exists("mvnw") ? "./mvnw" : "mvn"'
  maven_modules: grep("pom.xml", '<modules>')
  solutions: glob("*.{sln,slnx}")
  # dotnet refuses to guess when a directory holds more than one solution or project.
  dotnet_target: >-
    glob("*.{sln,slnx,slnf,csproj,fsproj,vbproj,proj}").size() > 1 && solutions != [] ? [solutions.sortBy(s, s.size())[0]] : []
  rspec: exists(".rspec") || exists("spec/**/*_spec.rb") || grep("Gemfile.lock", '^ +rspec-core ') && !exists("test/**/*_test.rb")
  # A C build file beside another language's manifest is nearly always there to package it.
  other_build: exists("{Cargo.toml,go.mod,Package.swift,pom.xml,gradlew,pubspec.yaml}")
  cmake_switches: >-
    captures("CMakeLists.txt", r'(?i)^\s*option\s*\(\s*(\w*(?:BUILD|ENABLE|WITH)_(?:UNIT_?)?TEST(?:S|ING)?|[A-Za-z0-9]+_TESTS?)\s+"[^"]*"\s*(?:OFF|FALSE)?\s*\)')
      .distinct().map(o, "-D" + o + "=ON")
  cmake_preset: >-
    ["default", "dev", "test", "debug"].filter(name, ["configurePresets", "buildPresets", "testPresets"].all(kind,
      json("CMakePresets.json")[?kind].orValue([]).exists(p, p.name == name && !has(p.hidden) && !has(p.condition))))
  cmake_preset_name: cmake_preset[0]
  builds_submodules: submodules("**").exists(s, ["CMakeLists.txt", "configure.ac", "Makefile.am"].exists(f, text(f).contains(s)))
  clojure_test_flag: >-
    grep("deps.edn", r'(?s):test\s*\{.*:exec-fn') ? "-X:test" : "-M:test"

detectors:
  # Task runners

  - id: just
    tier: runner
    files: [justfile, Justfile, .justfile, JUSTFILE]
    reader: just
    test: [{tasks: &test_tasks [test, tests, check], run: "just {task}"}]
    setup: [{tasks: &setup_tasks [setup, bootstrap, deps], run: "just {task}"}]
    examples:
      - {files: {justfile: "deps:\n  ./get\ntest *args:\n  ./check {{args}}"}, test: just test, setup: just deps}
      - {files: {justfile: "fmt:\n  gofmt -w ."}, quiet: true}

  - id: make
    tier: runner
    files: [GNUmakefile, makefile, Makefile]
    reader: make
    test: [{tasks: *test_tasks, run: "make {task}"}]
    setup: [{tasks: *setup_tasks, run: "make {task}"}]
    examples:
      - {files: {Makefile: "test:\n\t./check"}, test: make test}
      - {files: {Makefile: "check:\n\truff check ."}, quiet: true}

  - id: taskfile
    tier: runner
    files: ["{T,t}askfile{,.dist}.{yml,yaml}"]
    reader: taskfile
    test: [{tasks: *test_tasks, run: "task {task}"}]
    setup: [{tasks: *setup_tasks, run: "task {task}"}]
    examples:
      - {files: {Taskfile.yml: "tasks: {test: {cmds: [./check]}}"}, test: task test}
      - {files: {Taskfile.yml: "tasks: {build: ./build}"}, quiet: true}

  - id: mise
    tier: runner
    files: [mise.toml, .mise.toml, mise/config.toml, .config/mise.toml]
    reader: mise
    when: grep("{mise.toml,.mise.toml,mise/config.toml,.config/mise.toml}", r'^[\s\[]*tasks\b')
    test: [{tasks: *test_tasks, run: "mise run {task}"}]
    setup: [{tasks: *setup_tasks, run: "mise run {task}"}]
    examples:
      - {files: {mise.toml: "[tasks.test]\nrun = './check'"}, test: mise run test}
      - {files: {mise.toml: "tasks.test = './check'"}, test: mise run test}
      - {files: {mise.toml: "tasks = {test = {run = './check'}}"}, test: mise run test}
      - {files: {mise.toml: "[tools]\nnode = '22'"}, quiet: true}

  - id: scripts-to-rule-them-all
    tier: runner
    files: ["script/{test,test.sh,bootstrap,setup}", "scripts/{test,test.sh,bootstrap,setup}"]
    reader: script
    test: [{tasks: [script/test, scripts/test, script/test.sh, scripts/test.sh], run: "./{task}"}]
    setup: [{tasks: [script/bootstrap, script/setup, scripts/bootstrap, scripts/setup], run: "./{task}"}]
    examples:
      - {files: {script/test: "#!/bin/sh\nbats t", script/bootstrap: "#!/bin/sh\n./get"}, test: ./script/test, setup: ./script/bootstrap}
      - {files: {script/test: "bats t"}, quiet: true}

  - id: bin-scripts
    tier: runner
    files: [bin/test, bin/setup]
    when: '!exists("bin/rails")'
    reader: script
    test: [{tasks: [bin/test], run: "./{task}"}]
    setup: [{tasks: [bin/setup], run: "./{task}"}]
    examples:
      - {files: {bin/test: "#!/bin/sh\nbats t"}, test: ./bin/test}
      - {files: {bin/test: "#!/bin/sh\nbats t", bin/rails: ""}, quiet: true}

  - id: mage
    tier: runner
    files: [magefile.go, mage.go, Magefile.go, magefiles/magefile.go]
    reader: mage
    test: [{tasks: [test], run: mage test}]
    examples:
      - {files: {magefile.go: "func Test() error {}"}, test: mage test}
      - {files: {magefile.go: "func Build() error {}"}, quiet: true}

  # Python

  - id: uv
    tier: toolchain
    family: python
    files: [uv.lock]
    lockfile: [uv.lock]
    workspace: pyproject.?tool.?uv.?workspace.?members.orValue([])
    wrap: uv run {uv_group} {command}
    setup:
      - when: has(pyproject.tool.uv.workspace)
        run: uv sync --all-packages {uv_extras} {uv_group}
      - run: uv sync {uv_extras} {uv_group}
    test:
      - {reader: poe, tasks: [test], run: uv run poe test}
      - {when: names_pytest, run: "uv run {uv_group} pytest"}
      - {when: django_tests, run: uv run python manage.py test}
      - {when: unittest_tests, run: "uv run python -m unittest {unittest_arguments}"}
    examples:
      - {files: {uv.lock: "", pytest.ini: ""}, test: uv run pytest, setup: uv sync}
      - {files: {uv.lock: "", pyproject.toml: "[dependency-groups]\nqa = ['pytest>=8']"}, test: uv run --group qa pytest, setup: uv sync --group qa}
      - {files: {uv.lock: "", pyproject.toml: "[project.optional-dependencies]\nt = ['pytest']"}, setup: uv sync --all-extras}
      - {files: {uv.lock: "", pyproject.toml: "[project]\ndependencies = ['flake8-pytest-style']"}, quiet: true}
      - {files: {uv.lock: "", pyproject.toml: "[project]\n## no pytest here\nname = 'a' # nor 'pytest' here"}, quiet: true}
      - {files: {uv.lock: "", pyproject.toml: "[project]\ndependencies = ['a @ git+https://a/b#c', 'pytest']"}, test: uv run pytest}

  - id: poetry
    tier: toolchain
    family: python
    files: [poetry.lock]
    lockfile: [poetry.lock]
    wrap: poetry run {command}
    setup: [{run: "poetry install {poetry_options}"}]
    test:
      - {reader: poe, tasks: [test], run: poetry run poe test}
      - {when: names_pytest, run: poetry run pytest}
      - {when: django_tests, run: poetry run python manage.py test}
      - {when: unittest_tests, run: "poetry run python -m unittest {unittest_arguments}"}
    examples:
      - {files: {poetry.lock: 'name = "pytest"'}, test: poetry run pytest, setup: poetry install}
      - {files: {poetry.lock: "", pyproject.toml: "[tool.poetry.group.qa]\noptional = true\ndependencies.pytest = '*'"}, setup: poetry install --with qa}
      - {files: {poetry.lock: ""}, quiet: true}

  - id: pdm
    tier: toolchain
    family: python
    files: [pdm.lock]
    lockfile: [pdm.lock]
    wrap: pdm run {command}
    setup: [{run: "pdm install {pdm_options}"}]
    test:
      - {reader: pdm, tasks: [test], run: pdm run test}
      - {when: names_pytest, run: pdm run pytest}
      - {when: django_tests, run: pdm run python manage.py test}
      - {when: unittest_tests, run: "pdm run python -m unittest {unittest_arguments}"}
    examples:
      - {files: {pdm.lock: "", pyproject.toml: "[tool.pdm.scripts]\ntest = 'pytest -q'"}, test: pdm run test, setup: pdm install}
      - {files: {pdm.lock: ""}, quiet: true}

  - id: pipenv
    tier: toolchain
    family: python
    files: [Pipfile.lock, Pipfile]
    lockfile: [Pipfile.lock]
    wrap: pipenv run {command}
    setup:
      - {when: exists("Pipfile.lock"), run: pipenv sync --dev}
      - {run: pipenv install --dev}
    test:
      - {when: names_pytest, run: pipenv run pytest}
      - {reader: pipenv, tasks: [test, tests], run: "pipenv run {task}"}
      - {when: django_tests, run: pipenv run python manage.py test}
    examples:
      - {files: {Pipfile: "[dev-packages]\npytest = '*'", Pipfile.lock: "{}"}, test: pipenv run pytest, setup: pipenv sync --dev}
      - {files: {Pipfile: "", Pipfile.lock: '{"develop": {"pytest": {}}}'}, test: pipenv run pytest}
      - {files: {Pipfile: "[packages]"}, quiet: true}

  - id: hatch
    tier: toolchain
    family: python
    files: [pyproject.toml]
    when: has(pyproject.tool.hatch.envs) && !python_locked
    wrap: &hatch_wrap hatch run {command}
    setup: &hatch_setup [{run: hatch env create}]
    test: &hatch_test
      - {reader: hatch, tasks: [test], run: hatch run test}
      - when: has(pyproject.tool.hatch.envs.test.scripts.test) || has(toml("hatch.toml").envs.test.scripts.test)
        run: hatch run test:test
      - {run: hatch test}
    examples:
      - {files: {pyproject.toml: "[project]\n[tool.hatch.envs.default]"}, test: hatch test, setup: hatch env create}
      - {files: {pyproject.toml: "[project]\n[tool.hatch.version]"}, quiet: true}

  - id: hatch-toml
    tier: toolchain
    family: python
    files: [hatch.toml]
    when: '!python_locked && (dir == "." || exists("**/*.py"))'
    wrap: *hatch_wrap
    setup: *hatch_setup
    test: *hatch_test
    examples:
      - {files: {hatch.toml: "[envs.default.scripts]\ntest = 'pytest {args:tests}'"}, test: hatch run test}
      - {files: {hatch.toml: "", uv.lock: ""}, quiet: true}

  - id: pyproject-poetry
    tier: toolchain
    family: python
    files: [pyproject.toml]
    when: has(pyproject.tool.poetry) && !python_locked
    stop:
      reason: python-no-lockfile
      advice: This Poetry project has no lockfile. Run `poetry lock`, commit poetry.lock, and connect again.
    wrap: poetry run {command}
    setup: [{run: "poetry install {poetry_options}"}]
    test: [{when: names_pytest, run: poetry run pytest}]
    examples:
      - {files: {pyproject.toml: "[tool.poetry]"}, stop: python-no-lockfile}
      - {files: {pyproject.toml: "[tool.poetry]", poetry.lock: ""}, quiet: true}

  - id: pyproject-pdm
    tier: toolchain
    family: python
    files: [pyproject.toml]
    when: has(pyproject.tool.pdm) && !python_locked
    stop:
      reason: python-no-lockfile
      advice: This PDM project has no lockfile. Run `pdm lock`, commit pdm.lock, and connect again.
    venv: .venv
    setup: &venv_setup
      - run: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install {pip_arguments}
    test: &venv_test
      - {when: names_pytest, run: .venv/bin/python -m pytest}
      - {when: django_tests, run: .venv/bin/python manage.py test}
      - {when: unittest_tests, run: ".venv/bin/python -m unittest {unittest_arguments}"}
    examples:
      - {files: {pyproject.toml: "[tool.pdm]"}, stop: python-no-lockfile}
      - {files: {pyproject.toml: "[tool.pdm]", pdm.lock: ""}, quiet: true}

  - id: pyproject
    tier: toolchain
    family: python
    files: [pyproject.toml]
    when: python_project && !python_locked && !has(pyproject.tool.poetry) && !has(pyproject.tool.pdm)
    stop:
      reason: python-no-lockfile
      advice: This Python project has no lockfile, so an install would write one. Run `uv lock`, commit uv.lock, and connect again.
    venv: .venv
    setup: *venv_setup
    test: *venv_test
    examples:
      - {files: {pyproject.toml: "[project]"}, stop: python-no-lockfile}
      - {files: {pyproject.toml: "[tool.ruff]"}, quiet: true}

  - id: tox
    tier: toolchain
    family: python
    files: [tox.ini, tox.toml]
    when: '!python_locked && (dir == "." || exists("**/*.py")) && (exists("tox.toml") || grep("tox.ini", "^\\[(tox|testenv)"))'
    setup: [{run: tox -e py --notest}]
    test: [{run: tox -e py}]
    examples:
      - {files: {tox.ini: "[testenv]\ncommands = pytest {posargs}", pyproject.toml: "[project]"}, test: tox -e py, setup: tox -e py --notest}
      - {files: {tox.ini: "[flake8]"}, quiet: true}

  - id: nox
    tier: toolchain
    family: python
    files: [noxfile.py]
    when: '!python_locked'
    reader: nox
    setup: [{run: ""}]
    test: [{tasks: [tests, test, unit], run: "nox -s {task}"}]
    examples:
      - {files: {noxfile.py: "@nox.session(\n    python='3',\n)\ndef tests(s): ...", test_a.py: ""}, test: nox -s tests, setup: ""}
      - {files: {noxfile.py: "@nox.session\ndef lint(s): ..."}, quiet: true}

  - id: requirements
    tier: toolchain
    family: python
    files: [requirements.txt, requirements-dev.txt, requirements_dev.txt, dev-requirements.txt, requirements-test.txt, test-requirements.txt]
    when: '!python_project && !python_locked && !exists("setup.py")'
    venv: .venv
    setup: *venv_setup
    test: *venv_test
    examples:
      - files: {requirements.txt: flask, requirements-dev.txt: pytest}
        test: .venv/bin/python -m pytest
        setup: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -r requirements.txt -r requirements-dev.txt
      - {files: {requirements.txt: flask}, quiet: true}

  - id: setup-py
    tier: toolchain
    family: python
    files: [setup.py]
    when: '!python_project && !python_locked && grep("setup.py", "setup\\(")'
    venv: .venv
    setup: *venv_setup
    test: *venv_test
    examples:
      - files: {setup.py: "setup()", tests/conftest.py: ""}
        test: .venv/bin/python -m pytest
        setup: python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install -e . pytest
      - {files: {setup.py: "setup(tests_require=['pytest'])", test_a.py: ""}, test: .venv/bin/python -m pytest}
      - {files: {setup.py: "setup() # without 'pytest'", test_a.py: ""}, quiet: true}

  - id: unittest
    tier: toolchain
    family: python
    files: ["test*.py", "test/test*.py", "tests/test*.py"]
    when: dir == "." && !python_project && !python_locked && !exists("{setup.py,*requirements*.txt}") && unittest_tests && !names_pytest
    setup: [{run: ""}]
    test: [{run: "python3 -m unittest {unittest_arguments}", doubt: no manifest says that this is a Python project}]
    examples:
      - {files: {tests/test_a.py: import unittest}, test: python3 -m unittest discover -s tests, setup: ""}
      - {files: {tests/test_a.py: import pytest}, quiet: true}
      - {files: {tests/test_a.py: import unittest, pytest.ini: ""}, quiet: true}

  # JavaScript

  - id: bun
    tier: toolchain
    family: js
    files: [bun.lock, bun.lockb, package.json]
    when: js_manager == "bun"
    lockfile: [bun.lock, bun.lockb]
    workspace: js_members
    reader: npm
    setup:
      - {when: '"bun" in js_locks', run: bun install --frozen-lockfile}
      - {run: bun install --no-save}
    build:
      - &copy_env {when: env_example, run: cp .env.example .env}
      - {when: js_needs_build, run: bun run build}
    test:
      - {tasks: &js_tasks [test, "test:unit", "test:ci", "test:run"], run: "bun run {task}"}
      - {when: "js_once != []", run: "bun run test {js_once}"}
      - {when: "js_orchestrator != []", run: "bunx {js_orchestrator}"}
      - {when: 'grep("**/*{.,_}{test,spec}.{js,jsx,ts,tsx}", "bun:test")', run: bun test}
    examples:
      - {files: {bun.lock: "", package.json: &jest '{"scripts": {"test": "jest"}}'}, test: bun run test, setup: bun install --frozen-lockfile}
      - {files: {bun.lock: "", package.json: "{}", a.test.ts: "import 'bun:test'"}, test: bun test}
      - {files: {bun.lock: "", package.json: "{}"}, quiet: true}

  - id: pnpm
    tier: toolchain
    family: js
    files: [pnpm-lock.yaml, package.json]
    when: js_manager == "pnpm"
    lockfile: [pnpm-lock.yaml]
    workspace: js_members
    reader: npm
    setup:
      - {when: '"pnpm" in js_locks', run: pnpm install --frozen-lockfile}
      - {when: "js_members == [] && !has(manifest.dependencies) && !has(manifest.devDependencies)", run: ""}
      - {run: pnpm install --no-lockfile}
    build: [*copy_env, {when: js_needs_build, run: pnpm run build}]
    test:
      - {tasks: [test], run: pnpm test}
      - {tasks: &js_other_tasks ["test:unit", "test:ci", "test:run"], run: "pnpm run {task}"}
      - {when: "js_once != []", run: "pnpm test {js_once}"}
      - {when: "js_orchestrator != []", run: "pnpm exec {js_orchestrator}"}
      - {when: "js_members != []", run: pnpm -r --if-present test}
    examples:
      - {files: {pnpm-lock.yaml: "", package-lock.json: "", package.json: *jest}, test: pnpm test, setup: pnpm install --frozen-lockfile}
      - {files: {pnpm-workspace.yaml: "packages: [p/*]", package.json: "{}", p/a/package.json: *jest}, test: pnpm -r --if-present test}
      - {files: {pnpm-lock.yaml: "", package.json: '{"packageManager": "npm@11", "scripts": {"test": "jest"}}'}, quiet: true}

  - id: yarn-berry
    tier: toolchain
    family: js
    files: [yarn.lock, package.json]
    when: js_manager == "yarn" && yarn_berry
    lockfile: [yarn.lock]
    workspace: js_members
    reader: npm
    setup: [{when: '"yarn" in js_locks', run: yarn install --immutable}, {run: yarn install}]
    build: &yarn_build [*copy_env, {when: js_needs_build, run: yarn build}]
    test:
      - &yarn_task {tasks: *js_tasks, run: "yarn {task}"}
      - &yarn_once {when: "js_once != []", run: "yarn test {js_once}"}
      - &yarn_orchestrator {when: "js_orchestrator != []", run: "yarn {js_orchestrator}"}
      - {when: "js_members != []", run: yarn workspaces foreach -A run test}
    examples:
      - {files: {yarn.lock: "", .yarnrc.yml: "nodeLinker: pnp", package.json: *jest}, test: yarn test, setup: yarn install --immutable}
      - {files: {yarn.lock: "", .yarnrc.yml: "", package.json: *jest}, quiet: true}

  - id: yarn
    tier: toolchain
    family: js
    files: [yarn.lock, package.json]
    when: js_manager == "yarn" && !yarn_berry
    lockfile: [yarn.lock]
    workspace: js_members
    reader: npm
    setup: [{when: '"yarn" in js_locks', run: yarn install --frozen-lockfile}, {run: yarn install --no-lockfile}]
    build: *yarn_build
    test: [*yarn_task, *yarn_once, *yarn_orchestrator, {when: "js_members != []", run: yarn workspaces run test}]
    examples:
      - {files: {yarn.lock: "", package.json: *jest}, test: yarn test, setup: yarn install --frozen-lockfile}
      - {files: {yarn.lock: "", package.json: "{}"}, quiet: true}

  - id: npm
    tier: toolchain
    family: js
    files: [package-lock.json, npm-shrinkwrap.json]
    when: js_manager == "npm" && exists("package.json")
    lockfile: [package-lock.json, npm-shrinkwrap.json]
    workspace: js_members
    reader: npm
    setup: [{run: npm ci}]
    build: &npm_build [*copy_env, {when: js_needs_build, run: npm run build}]
    test: &npm_test
      - {tasks: [test], run: npm test}
      - {tasks: *js_other_tasks, run: "npm run {task}"}
      - {when: "js_once != []", run: "npm test -- {js_once}"}
      - {when: "js_orchestrator != []", run: "npx {js_orchestrator}"}
      - {when: has(manifest.workspaces), run: npm test --workspaces --if-present}
    examples:
      - {files: {package-lock.json: "", package.json: *jest}, test: npm test, setup: npm ci}
      - {files: {package-lock.json: "", package.json: '{"workspaces": ["p/*"]}', p/a/package.json: *jest}, test: npm test --workspaces --if-present}
      - {files: {package-lock.json: "", package.json: '{"scripts": {"test": "jest --watchAll"}}'}, test: npm test -- --watchAll=false}
      - {files: {package-lock.json: "", package.json: '{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}'}, quiet: true}

  - id: npm-unlocked
    tier: toolchain
    family: js
    files: [package.json]
    when: js_manager == "npm" && !("npm" in js_locks)
    workspace: js_members
    reader: npm
    setup: [{run: npm install --no-package-lock}]
    build: *npm_build
    test: *npm_test
    examples:
      - {files: {package.json: *jest}, test: npm test, setup: npm install --no-package-lock}
      - {files: {package.json: *jest, yarn.lock: ""}, quiet: true}

  - id: deno
    tier: toolchain
    family: deno
    files: [deno.json, deno.jsonc]
    when: '!has(manifest.scripts.test)'
    lockfile: [deno.lock]
    workspace: json("deno.json").?workspace.orValue(json("deno.jsonc").?workspace.orValue([]))
    reader: deno
    setup: [{run: deno install}]
    test: [{tasks: [test], run: deno task test}, {run: deno test}]
    examples:
      - {files: {deno.jsonc: "{// how\n\"tasks\": {\"test\": \"deno test -A\"}}"}, test: deno task test, setup: deno install}
      - {files: {deno.json: "{}", main.ts: ""}, quiet: true}

  # Rust and Go

  - id: cargo
    tier: toolchain
    family: rust
    files: [Cargo.toml]
    lockfile: [Cargo.lock]
    workspace: >-
      !cargo_workspace ? [] : ["**"] + toml("Cargo.toml").workspace.?exclude.orValue([]).map(e, "!" + e) +
      glob("*/Cargo.toml").filter(crate, has(toml(crate).workspace)).map(crate, "!" + crate.split("/")[0])
    setup: [{run: cargo fetch}]
    test:
      - {when: cargo_workspace, run: "cargo test --workspace {cargo_features}"}
      - {when: "!cargo_workspace", run: "cargo test {cargo_features}"}
    examples:
      - {files: {Cargo.toml: "[workspace]", a/Cargo.toml: "", a/src/lib.rs: "#[test]"}, test: cargo test --workspace, setup: cargo fetch}
      - {files: {Cargo.toml: "", src/main.rs: "fn main() {}"}, quiet: true}

  - id: go-work
    tier: toolchain
    family: go
    files: [go.work]
    workspace: go_work_modules
    setup: [{run: go mod download}]
    test: [{when: "go_work_packages != []", run: "go test {go_work_packages}"}]
    examples:
      - {files: {go.work: "use (\n\t./a\n\t./b\n)", a/go.mod: "", a/a_test.go: "", b/go.mod: ""}, test: go test ./a/..., setup: go mod download}
      - {files: {go.work: use ./a, a/go.mod: ""}, quiet: true}

  - id: go
    tier: toolchain
    family: go
    files: [go.mod]
    setup: [{run: go mod download}]
    test: [{when: 'exists("**/*_test.go", "go.mod")', run: go test ./...}]
    examples:
      - {files: {go.mod: "", a/a_test.go: ""}, test: go test ./..., setup: go mod download}
      - {files: {go.mod: "", a.go: ""}, quiet: true}

  # The JVM and .NET

  - id: kotlin-multiplatform
    tier: toolchain
    family: jvm
    files: &gradle_files [build.gradle, build.gradle.kts, settings.gradle, settings.gradle.kts]
    when: gradle_multiplatform
    workspace: gradle_members
    setup: [{run: "{gradle} --no-daemon help"}]
    test: [{run: "{gradle} --no-daemon check"}] # its targets have no task named test
    examples:
      - {files: {gradlew: "", build.gradle.kts: 'kotlin("multiplatform")'}, test: ./gradlew --no-daemon check}
      - {files: {build.gradle.kts: 'kotlin("jvm")'}, quiet: true}

  - id: gradle-wrapper
    tier: toolchain
    family: jvm
    files: [gradlew]
    when: '!gradle_multiplatform && !exists("../pubspec.yaml")'
    workspace: gradle_members
    setup: &gradle_setup
      - {when: gradle_android, run: "{gradle} --no-daemon help"}
      - {run: "{gradle} --no-daemon testClasses"}
    test: &gradle_test [{run: "{gradle} --no-daemon test"}]
    examples:
      - {files: {gradlew: "", build.gradle: ""}, test: ./gradlew --no-daemon test, setup: ./gradlew --no-daemon testClasses}
      - {files: {gradlew: "", app/build.gradle: com.android.application}, setup: ./gradlew --no-daemon help}
      - {files: {gradlew: "", src/main/A.java: ""}, quiet: true}

  - id: gradle
    tier: toolchain
    family: jvm
    files: *gradle_files
    when: '!gradle_multiplatform && !exists("{gradlew,mvnw,../pubspec.yaml}")'
    workspace: gradle_members
    setup: *gradle_setup
    test: *gradle_test
    examples:
      - {files: {build.gradle: ""}, test: gradle --no-daemon test}
      - {files: {build.gradle: "", gradlew: ""}, quiet: true}

  - id: maven-wrapper
    tier: toolchain
    family: jvm
    files: [mvnw]
    workspace: &maven_members 'maven_modules ? ["**"] : []'
    setup: &maven_setup
      - {when: maven_modules, run: "{maven} -B -DskipTests package"}
      - {run: "{maven} -B test-compile"}
    test: &maven_test [{run: "{maven} -B test"}]
    examples:
      - {files: {mvnw: "", pom.xml: <modules>}, test: ./mvnw -B test, setup: ./mvnw -B -DskipTests package}
      - {files: {pom.xml: ""}, quiet: true}

  - id: maven
    tier: toolchain
    family: jvm
    files: [pom.xml]
    when: '!exists("mvnw")'
    workspace: *maven_members
    setup: *maven_setup
    test: *maven_test
    examples:
      - {files: {pom.xml: ""}, test: mvn -B test, setup: mvn -B test-compile}
      - {files: {pom.xml: "", mvnw: ""}, quiet: true}

  - id: sbt
    tier: toolchain
    family: jvm
    files: [build.sbt]
    workspace: &everything '["**"]'
    setup: [{run: sbt update}]
    test: [{run: sbt test}]
    examples:
      - {files: {build.sbt: ""}, test: sbt test, setup: sbt update}
      - {files: {build.sbt: "", src/main/A.scala: ""}, quiet: true}

  - id: leiningen
    tier: toolchain
    family: clojure
    files: [project.clj]
    setup: [{run: lein deps}]
    test: [{when: 'exists("**/test/**")', run: lein test}]
    examples:
      - {files: {project.clj: "", test/a_test.clj: ""}, test: lein test, setup: lein deps}
      - {files: {project.clj: ""}, quiet: true}

  - id: deps-edn
    tier: toolchain
    family: clojure
    files: [deps.edn]
    setup: [{run: "clojure -P -M:test"}]
    test: [{when: 'grep("deps.edn", "(?s):test\\s*\\{.*:(exec-fn|main-opts)")', run: "clojure {clojure_test_flag}"}]
    examples:
      - {files: {deps.edn: "{:aliases {:test {:exec-fn a/b}}}"}, test: "clojure -X:test"}
      - {files: {deps.edn: "{:deps {}}"}, quiet: true}

  - id: dotnet
    tier: toolchain
    family: dotnet
    files: ["*.sln", "*.slnx", "*.csproj", "*.fsproj", "*.vbproj"]
    workspace: 'solutions != [] ? ["**"] : []'
    setup: [{run: "dotnet restore {dotnet_target}"}]
    test:
      - {when: solutions.size() > 1, run: "dotnet test {dotnet_target}", doubt: there is more than one solution}
      - {when: 'solutions != [] || grep("*.{cs,fs,vb}proj", "(?i)test|xunit|nunit") || !exists("**/*.{cs,fs,vb}")', run: "dotnet test {dotnet_target}"}
    examples:
      - {files: {A.sln: ""}, test: dotnet test, setup: dotnet restore}
      - {files: {A.sln: "", A.csproj: ""}, test: dotnet test A.sln}
      - {files: {A.csproj: "", Program.cs: ""}, quiet: true}

  # Ruby, PHP, Perl and R

  - id: rails
    tier: toolchain
    family: ruby
    files: [bin/rails]
    when: exists("Gemfile")
    lockfile: [Gemfile.lock]
    setup:
      - {reader: script, tasks: [bin/setup], run: bin/setup --skip-server}
      - {run: bundle install}
    test:
      - {when: rspec, run: bundle exec rspec}
      - {run: bin/rails test}
    examples:
      - {files: {Gemfile: "", bin/rails: "", bin/setup: "#!/usr/bin/env ruby"}, test: bin/rails test, setup: bin/setup --skip-server}
      - {files: {Gemfile: "", .rspec: ""}, quiet: true}

  - id: ruby
    tier: toolchain
    family: ruby
    files: [Gemfile]
    when: '!exists("bin/rails")'
    lockfile: [Gemfile.lock]
    setup: [{run: bundle install}]
    test:
      - {when: rspec, run: bundle exec rspec}
      - {reader: rake, tasks: [test, spec], run: "bundle exec rake {task}"}
    examples:
      - {files: {Gemfile: "", Rakefile: "Rake::TestTask.new do |t|"}, test: bundle exec rake test, setup: bundle install}
      - {files: {Gemfile: ""}, quiet: true}

  - id: composer
    tier: toolchain
    family: php
    files: [composer.json]
    lockfile: [composer.lock]
    setup:
      # Without a lockfile, an install writes one.
      - when: >-
          exists("composer.lock") || grep(".gitignore", r'^/?(composer|\*)\.lock') || json("composer.json").?config.?lock.orValue(true) == false
        run: composer install
    test:
      - {reader: composer, tasks: [test], run: composer test}
      - {when: 'has(json("composer.json").`require-dev`.`pestphp/pest`)', run: vendor/bin/pest}
      - {when: 'exists("phpunit.{xml,xml.dist,dist.xml}")', run: vendor/bin/phpunit}
    examples:
      - {files: {composer.json: "{}", composer.lock: "", phpunit.dist.xml: ""}, test: vendor/bin/phpunit, setup: composer install}
      - {files: {composer.json: "{}"}, quiet: true}

  - id: perl
    tier: toolchain
    family: perl
    files: [cpanfile, Makefile.PL, Build.PL, dist.ini]
    setup: [{run: cpanm --installdeps .}]
    test:
      - {when: 'exists("t/**/*.t") && exists("Makefile.PL") && exists("**/*.xs")', run: perl Makefile.PL && make test}
      - {when: 'exists("t/**/*.t")', run: prove -lr t}
    examples:
      - {files: {cpanfile: "", t/a.t: ""}, test: prove -lr t, setup: cpanm --installdeps .}
      - {files: {cpanfile: ""}, quiet: true}

  - id: r
    tier: toolchain
    family: r
    files: [DESCRIPTION]
    when: grep("DESCRIPTION", '^Package:')
    setup:
      - {when: exists("renv.lock"), run: "Rscript -e 'renv::restore()'"}
      - {run: "Rscript -e 'remotes::install_deps(dependencies = TRUE)'"}
    test:
      - {when: 'exists("tests/testthat/**")', run: "Rscript -e 'testthat::test_local()'"}
      - {when: 'exists("tests/*.R")', run: R CMD check --no-manual .}
    examples:
      - {files: {DESCRIPTION: "Package: a", tests/testthat/test-a.R: ""}, test: "Rscript -e 'testthat::test_local()'"}
      - {files: {DESCRIPTION: A tool, tests/a.R: ""}, quiet: true}

  # Other languages

  - id: mix
    tier: toolchain
    family: elixir
    files: [mix.exs]
    lockfile: [mix.lock]
    workspace: >-
      captures("mix.exs", 'apps_path: *"([^"]+)"').map(apps, apps + "/*")
    setup: [{run: mix deps.get}]
    test: [{run: mix test}]
    examples:
      - {files: {mix.exs: ""}, test: mix test, setup: mix deps.get}
      - {files: {mix.exs: "", lib/a.ex: ""}, quiet: true}

  - id: rebar3
    tier: toolchain
    family: erlang
    files: [rebar.config]
    when: '!exists("mix.exs") || !exists("**/*_test.exs")'
    workspace: *everything
    setup: [{run: rebar3 get-deps}]
    test:
      - {when: 'exists("**/*_SUITE.erl") && exists("**/*_tests.erl")', run: "rebar3 do eunit, ct"}
      - {when: 'exists("**/*_SUITE.erl")', run: rebar3 ct}
      - {when: 'grep("**/*.erl", "eunit")', run: rebar3 eunit}
    examples:
      - {files: {rebar.config: "", test/a_SUITE.erl: ""}, test: rebar3 ct, setup: rebar3 get-deps}
      - {files: {rebar.config: ""}, quiet: true}

  - id: swift
    tier: toolchain
    family: swift
    files: [Package.swift]
    setup: [{run: swift package resolve}]
    test: [{run: swift test}]
    examples:
      - {files: {Package.swift: .testTarget(}, test: swift test, setup: swift package resolve}
      - {files: {Package.swift: .target(}, quiet: true}

  - id: flutter
    tier: toolchain
    family: dart
    files: [pubspec.yaml]
    when: grep("pubspec.yaml", r'sdk:\s*flutter')
    setup: [{run: flutter pub get}]
    test: [{when: &dart_tests 'exists("test/**") || !exists("**/*.dart")', run: flutter test}]
    examples:
      - {files: {pubspec.yaml: "sdk: flutter"}, test: flutter test, setup: flutter pub get}
      - {files: {pubspec.yaml: "name: a"}, quiet: true}

  - id: dart
    tier: toolchain
    family: dart
    files: [pubspec.yaml]
    when: '!grep("pubspec.yaml", "sdk:\\s*flutter")'
    setup: [{run: dart pub get}]
    test: [{when: *dart_tests, run: dart test}]
    examples:
      - {files: {pubspec.yaml: "name: a"}, test: dart test, setup: dart pub get}
      - {files: {pubspec.yaml: "sdk: flutter"}, quiet: true}

  - id: zig
    tier: toolchain
    family: zig
    files: [build.zig]
    setup: [{run: zig build --fetch}]
    test: [{run: zig build test}]
    examples:
      - {files: {build.zig: 'fn build() { b.step("test") }'}, test: zig build test, setup: zig build --fetch}
      - {files: {build.zig: "fn build() {}"}, quiet: true}

  - id: stack
    tier: toolchain
    family: haskell
    files: [stack.yaml]
    workspace: *everything
    setup: [{run: stack build --only-dependencies --test}]
    test: [{run: stack test}]
    examples:
      - {files: {stack.yaml: "", a.cabal: ""}, test: stack test}
      - {files: {a.cabal: ""}, quiet: true}

  - id: cabal
    tier: toolchain
    family: haskell
    files: ["*.cabal", cabal.project]
    when: '!exists("stack.yaml")'
    workspace: 'exists("cabal.project") ? ["**"] : []'
    setup:
      - {when: '!exists("*.cabal")', run: cabal update && cabal build all --only-dependencies --enable-tests}
      - {run: cabal update && cabal build --only-dependencies --enable-tests}
    test: [{when: '!exists("*.cabal")', run: cabal test all}, {run: cabal test}]
    examples:
      - {files: {a.cabal: ""}, test: cabal test}
      - {files: {a.cabal: "", stack.yaml: ""}, quiet: true}

  - id: dune
    tier: toolchain
    family: ocaml
    files: [dune-project]
    workspace: *everything
    setup: [{run: opam install . --deps-only --with-test}]
    test: [{when: 'grep("**/dune", "\\((tests?|inline_tests|cram)\\b|runtest") || exists("**/*.t")', run: dune runtest}]
    examples:
      - {files: {dune-project: "", test/dune: (test (name a))}, test: dune runtest}
      - {files: {dune-project: ""}, quiet: true}

  - id: julia
    tier: toolchain
    family: julia
    files: [Project.toml]
    when: has(toml("Project.toml").uuid)
    setup: [{run: "julia --project -e 'using Pkg; Pkg.instantiate()'"}]
    test: [{run: "julia --project -e 'using Pkg; Pkg.test()'"}]
    examples:
      - {files: {Project.toml: "uuid = 'a'"}, test: "julia --project -e 'using Pkg; Pkg.test()'"}
      - {files: {Project.toml: "[deps]"}, quiet: true}

  # Builds for any language

  - id: bazel
    tier: toolchain
    family: bazel
    files: [MODULE.bazel, WORKSPACE, WORKSPACE.bazel]
    workspace: *everything
    setup: [{run: bazel fetch //...}]
    test:
      - {when: 'other_build || exists("{CMakeLists.txt,meson.build}")', run: bazel test //..., doubt: &second_build another build here runs the same tests}
      - {run: bazel test //...}
    examples:
      - {files: {MODULE.bazel: ""}, test: bazel test //...}
      - {files: {MODULE.bazel: "", go.mod: "", a_test.go: ""}, quiet: true}

  - id: cmake-presets
    tier: toolchain
    family: c
    files: [CMakePresets.json]
    when: cmake_preset != []
    workspace: *everything
    setup: [{run: "cmake --preset {cmake_preset_name}"}]
    test: [{run: "cmake --build --preset {cmake_preset_name} && ctest --preset {cmake_preset_name}"}]
    examples:
      - files: {CMakePresets.json: '{"configurePresets": [{"name": "dev"}], "buildPresets": [{"name": "dev"}], "testPresets": [{"name": "dev"}]}'}
        test: sh -c 'cmake --build --preset dev && ctest --preset dev'
      - {files: {CMakePresets.json: '{"configurePresets": [{"name": "dev"}]}'}, quiet: true}

  - id: cmake
    tier: toolchain
    family: c
    files: [CMakeLists.txt]
    when: grep("CMakeLists.txt", r'(?i)^\s*project\s*\(')
    workspace: *everything
    setup:
      - {when: builds_submodules, run: "git submodule update --init --recursive && cmake -S . -B build {cmake_switches}"}
      - {run: "cmake -S . -B build {cmake_switches}"}
    test:
      - {when: other_build, run: &ctest cmake --build build && ctest --test-dir build --output-on-failure, doubt: *second_build}
      - {when: '!exists("meson.build") || grep("**/CMakeLists.txt", "(?i)enable_testing|ctest")', run: *ctest}
    examples:
      - files: {CMakeLists.txt: "project(a)\noption(A_BUILD_TESTS \"\" OFF)"}
        test: sh -c 'cmake --build build && ctest --test-dir build --output-on-failure'
        setup: cmake -S . -B build -DA_BUILD_TESTS=ON
      - {files: {CMakeLists.txt: project(a), a.c: ""}, quiet: true}

  - id: meson
    tier: toolchain
    family: c
    files: [meson.build]
    when: '!above("meson.build")'
    workspace: *everything
    setup: [{run: meson setup builddir}]
    test: [{when: other_build, run: meson test -C builddir, doubt: *second_build}, {run: meson test -C builddir}]
    examples:
      - {files: {meson.build: "test('a', a)"}, test: meson test -C builddir, setup: meson setup builddir}
      - {files: {meson.build: "", a.c: ""}, quiet: true}

  - id: autotools
    tier: toolchain
    family: c
    files: [configure.ac, configure.in]
    workspace: *everything
    setup:
      - {reader: script, tasks: [configure], run: ./configure}
      - {when: builds_submodules, run: git submodule update --init --recursive && autoreconf -i && ./configure}
      - {run: autoreconf -i && ./configure}
    test:
      - {when: 'grep("**/Makefile.am", "TESTS|check-local") || grep("Makefile.in", "^check\\b.*:")', run: make check}
      - {when: 'grep("Makefile.{am,in}", "^test\\b.*:")', run: make test}
    examples:
      - {files: {configure.ac: "", Makefile.am: TESTS = a}, test: make check, setup: autoreconf -i && ./configure}
      - {files: {configure.ac: ""}, quiet: true}
