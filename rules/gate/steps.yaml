# The linters of the gate. Conditions are CEL, as in
# detectors.yaml, and see that file's definitions.

# A linter that these files run counts as configured.
automation: >-
  {.github/workflows/*.{yml,yaml},.gitlab-ci.yml,.circleci/config.yml,.travis.yml,azure-pipelines.yml,.pre-commit-config.yaml,Makefile,makefile,GNUmakefile,justfile,Justfile,Taskfile.yml,package.json}

# A linter in the repo's test command is left out if it would change files or install things.
rewrites: '^go (fmt|fix|build)|^(pre-commit|prek|lefthook|husky)\b|^(black|isort|cargo fmt|ruff format)( [^-]\S*)*$| (-w|-i|-a|-A|--write|--fix\S*|--apply\S*|--autocorrect\S*|--watch)( |$)'

# Running the tests leaves these behind, also where nothing ignores them. They are no uncommitted work.
leavings: '(^|/)__pycache__/'

# For any tool, the options whose value may look like a path to check.
valued: '^--config$'

# The files behind pre-commit's `types`.
file_types: {python: '\.py$', pyi: '\.pyi$', jupyter: '\.ipynb$'}

python:
  # The interpreter that the family's setup makes.
  made: .venv/bin/python
  # Globs from a project's directory: its top-level packages and modules, the files that give its name, and those that list its dependencies.
  packages: "{*/__init__.py,{src,lib,python}/*/__init__.py,src/*.py,*.py}"
  named_in: "{*.{toml,cfg},setup.py}"
  manifests: "{*.{toml,cfg,txt,lock},setup.py,Pipfile,requirements/*.txt}"
  # The lists of dependencies that any setup installs.
  required: &required '^(pyproject\.toml|setup\.cfg|Pipfile|requirements\.txt)$'
  implied:
    - {setup: '\b(install|sync)\b', groups: *required}
    - {setup: '\b(uv sync|pdm (install|sync))\b', groups: '^group dev$'}
    - {setup: '\bpoetry (install|sync)\b', groups: '^group (dev|tests?)$'}
    - {setup: --all-groups, groups: '^group '}
    - {setup: --all-extras, groups: '^extra '}
  # The fixtures of pytest's plugins, where they do not start with the plugin's name.
  fixtures:
    anyio: '^(anyio_backend|free_(tcp|udp)_port)'
    faker: '^faker$'
    pyfakefs: '^fs(_(class|module|session))?$'
    pytest-asyncio: '^(event_loop|unused_(tcp|udp)_port)'
    pytest-django: '^(db|transactional_db|(async_)?(rf|client)|admin_(client|user)|settings|live_server|mailoutbox)$'
    pytest-flask: '^(client|config|live_server)$'
    pytest-freezegun: '^freezer$'
    pytest-mock: '^((class|module|package|session)_)?mocker$'
    pytest-playwright: '^(page|context|browser(_name|_type)?)$'
    pytest-qt: '^(qtbot|qapp|qtlog)$'
    pytest-regressions: '_regression$'
    pytest-xdist: '^(worker_id|testrun_uid)$'
    requests-mock: '^requests_mock$'
    respx: '^respx_mock$'
    syrupy: '^snapshot$'
    time-machine: '^time_machine$'
  # The packages that a module likely comes from, and those of them that hold only its types.
  provided_by: ["{name}", "py{name}", "python-{name}", "types-{name}", "types-py{name}", "types-python-{name}", "{name}-stubs"]
  stubs: '^types-'
  # Each step's key in [tool.assay.gate], and SDETKit's own keys, which are passed over.
  settings: {pytest: pytest_args, mypy: mypy_args, ruff: ruff_paths, ruff_format: ruff_paths}
  foreign_settings: [doctor_args, ci_templates]

families:
  python:
    # Python takes bytecode for current after an edit of the same length in the same second.
    env: [UV_NO_SYNC=1, FORCE_COLOR=, PY_COLORS=0, PYTHONDONTWRITEBYTECODE=1]
    # These install into an environment of their own, which no step would find.
    foreign_setup: '\b(tox|nox|hatch) '
    setup:
      - {when: exists("uv.lock"), run: uv sync}
      - {when: 'exists("poetry.lock") || has(pyproject.tool.poetry)', run: poetry install}
      - {when: 'pip_arguments != []', run: "python3 -m venv .venv && echo '*' > .venv/.gitignore && .venv/bin/pip install {pip_arguments}"}
      - {run: "python3 -m venv .venv && echo '*' > .venv/.gitignore"}
    install:
      - {when: 'exists("uv.lock") || above("uv.lock")', run: "uv pip install {packages}"}
      - {when: 'exists("poetry.lock") || has(pyproject.tool.poetry)', run: "poetry run pip install {packages}"}
      - {when: exists("Pipfile"), run: "pipenv run pip install {packages}"}
      - {run: "{python} -m ensurepip && {python} -m pip install {packages}"}
  js:
    env: [FORCE_COLOR=0]
    launcher: npx
    install: [{run: "{js_manager} add -D {packages}"}]
  go:
    env: [GOPROXY=off]
    probes:
      - run: go list -deps -test ./...
        passive: true
        says: 'module lookup disabled by GOPROXY=off|toolchain not available'
        problem: the Go modules or the toolchain that go.mod names are not downloaded
  rust:
    env: [CARGO_NET_OFFLINE=true, CARGO_TERM_COLOR=never]
    copy_env: ["CARGO_TARGET_DIR={keep}/gate-target"]
    probes:
      - {run: cargo fetch, says: '--offline|offline mode', problem: the crates that Cargo.toml names are not downloaded}

linters:
  - id: ruff
    class: lint
    family: python
    when: &python exists("**/*.py")
    configured: &ruff has(pyproject.tool.ruff) || exists("{ruff.toml,.ruff.toml}")
    hooks: [ruff, ruff-check]
    hook_files: '\.(pyi?|ipynb)$'
    hook_adds: --force-exclude
    drop: '^--((no-)?fix|fix-only|diff|add-noqa|unsafe-fixes|show-fixes|force-exclude|exit-non-zero-on-fix|exit-non-zero-on-format)$'
    drop_valued: '^--output-(format|file)$'
    targets: &src_and_tests '(exists("src/**") ? ["src"] : []) + (exists("tests/**") && exists("src/**") ? ["tests"] : []) + (exists("src/**") ? [] : ["."])'
    package: ruff
    run: ruff check --no-fix --output-format=concise
    fix: ruff check --fix
    fix_id: ruff_fix
    one: ruff check --no-fix {options} {file}
    failures: ['^(?P<file>[^\s:][^:\n]*\.(?:pyi?|ipynb|toml)):(?:cell \d+:)?(?P<line>\d+):\d+: (?P<message>(?:[A-Z]+\d+|[a-z-]+:|SyntaxError:) .*)']
    examples:
      - {files: {pyproject.toml: "[tool.ruff]", a.py: ""}, cmd: ruff check --no-fix --output-format=concise .}
      - {files: {pyproject.toml: "[project]", a.py: ""}, quiet: true}

  - id: ruff_format
    class: formatter_only
    family: python
    when: *python
    configured: *ruff
    hooks: [ruff-format]
    hook_files: '\.(pyi?|ipynb)$'
    hook_adds: --force-exclude
    drop: '^--(check|diff|force-exclude|exit-non-zero-on-fix|exit-non-zero-on-format)$'
    targets: *src_and_tests
    package: ruff
    run: ruff format --check
    fix: ruff format
    fix_id: ruff_format_apply
    one: ruff format --diff {options} {file}
    failures:
      - '^Would reformat: (?P<file>.+)'
      - '^unformatted: .*\n *--> (?P<file>[^:\n]+):(?:cell \d+:)?(?P<line>\d+)'
    examples:
      - {files: {ruff.toml: "", src/a.py: "", tests/test_a.py: ""}, cmd: ruff format --check src tests}
      - {files: {ruff.toml: ""}, quiet: true}

  - id: mypy
    class: type
    family: python
    when: *python
    configured: has(pyproject.tool.mypy) || exists("{mypy.ini,.mypy.ini}") || has(ini("setup.cfg").mypy)
    own_targets: >-
      has(pyproject.tool.mypy.files) || has(pyproject.tool.mypy.packages) || has(pyproject.tool.mypy.modules) ||
      ["mypy.ini", ".mypy.ini", "setup.cfg"].exists(f, has(ini(f).mypy.files) || has(ini(f).mypy.packages) || has(ini(f).mypy.modules))
    hooks: [mypy]
    hook_files: '\.pyi?$'
    hook_args: --ignore-missing-imports --scripts-are-modules
    tox: true
    targets: 'exists("src/**") ? "src" : "."'
    package: mypy
    run: mypy
    borrowed: --python-executable {python}
    groups: '(?i)\b(mypy|types?|typing|type[-_]?check(s|ing)?)\b'
    unresolved: '"([\w.]+)".*\[import(?:-not-found|-untyped)?\]$'
    one: "{command}"
    rejects: '^mypy: (?:error: )?(?:unrecognized arguments: (\S+)|[Cc]an(?:no|'')t read file [''"](.*)[''"]:)'
    failures:
      - '^(?P<file>[^\s:][^:\n]*):(?P<line>\d+):(?:\d+:)* error: (?P<message>.*)'
      - '^(?P<file>[^\s:][^:\n]*\.\w+): error: (?P<message>.*)'
    examples:
      - {files: {mypy.ini: "[mypy]\nfiles = a.py", a.py: "", tox.ini: "[testenv]\ncommands = mypy b"}, cmd: mypy}
      - {files: {setup.cfg: "[mypy]", a.py: "", tox.ini: "[testenv:types]\ncommands =\n  py3: mypy -p a {posargs:b}"}, cmd: mypy -p a b}
      - {files: {setup.cfg: "[flake8]", a.py: ""}, quiet: true}

  - id: pyright
    class: type
    family: python
    when: *python
    configured: has(pyproject.tool.pyright) || exists("pyrightconfig.json")
    # Editors read the same settings, so they alone do not make it a check.
    only_if_invoked: true
    invoked: '(^|[\s/])pyright(-action)?\b'
    package: pyright
    run: pyright --pythonpath {python}
    groups: '(?i)\b(pyright|types?|typing|type[-_]?check(s|ing)?)\b'
    unresolved: '"([\w.]+)".*\(reportMissing(?:Imports|ModuleSource|TypeStubs)\)$'
    one: pyright --pythonpath {python} {file}
    failures: ['^ +(?P<file>/.+):(?P<line>\d+):\d+ - error: (?P<message>.*)']
    examples:
      - {files: {pyrightconfig.json: "{}", a.py: "", Makefile: "types:\n\tpyright"}, cmd: "pyright --pythonpath {python}"}
      - {files: {pyrightconfig.json: "{}", a.py: ""}, quiet: true}

  - id: eslint
    class: lint
    family: js
    when: &js exists("package.json")
    configured: exists("{eslint.config.*,.eslintrc,.eslintrc.*}") || has(manifest.eslintConfig)
    script: ''
    drop: '^--(fix|cache|format=.*)$'
    targets: '"."'
    package: eslint
    run: eslint --no-color
    fix: eslint --fix
    one: npx eslint {file}
    heading: '^(/.+)$'
    failures: ['^ +(?P<line>\d+):\d+ +error +(?P<message>.*)']
    examples:
      - {files: {package.json: '{"scripts": {"lint": "eslint --fix src && tsc"}}', eslint.config.js: ""}, cmd: eslint --no-color src}
      - {files: {package.json: "{}"}, quiet: true}

  - id: biome
    class: lint
    family: js
    when: *js
    configured: exists("biome.json{,c}")
    script: '^(check|lint|ci)\b'
    drop: '^--(write|fix|apply|apply-unsafe|unsafe|staged|changed)$'
    targets: '["check", "."]'
    package: "@biomejs/biome"
    run: biome
    takes_verb: true
    after: --reporter=github
    fix: biome {verb} --write
    fix_verbs: {ci: check}
    one: npx biome {verb} {file}
    failures: ['^::error title=(?P<code>[^,]*),file=(?P<file>[^,]+),line=(?P<line>\d+).*?::(?P<message>.*)']
    examples:
      - {files: {package.json: '{"scripts": {"lint": "biome lint src"}}', biome.json: "{}"}, cmd: biome lint src --reporter=github}
      - {files: {package.json: "{}"}, quiet: true}

  - id: prettier
    class: formatter_only
    family: js
    when: *js
    configured: exists("{.prettierrc,.prettierrc.*,prettier.config.*}") || has(manifest.prettier)
    script: '(^| )(-c|--check|-l|--list-different|-w|--write)( |$)'
    drop: '^(-c|--check|-l|--list-different|-w|--write|--cache)$'
    targets: '"."'
    package: prettier
    run: prettier --check
    fix: prettier --write
    one: npx prettier --check {file}
    failures: ['^\[warn\] (?P<file>.*\.\w+)$']
    examples:
      - {files: {package.json: '{"scripts": {"format": "prettier -w src test"}}'}, cmd: prettier --check src test}
      - {files: {package.json: '{"devDependencies": {"prettier": "3"}}'}, quiet: true}

  - id: tsc
    class: type
    family: js
    when: exists("package.json") && exists("tsconfig.json")
    configured: has(manifest.devDependencies.typescript) && !has(json("tsconfig.json").references) && !exists("**/*.{vue,svelte,astro}")
    script: '(^| )--noEmit( |$)'
    drop: '^(--noEmit|--pretty|-w|--watch)$'
    package: typescript
    run: tsc --noEmit --pretty false
    one: npx {command}
    failures: ['^(?P<file>[^\s(][^(\n]*)\((?P<line>\d+),\d+\): error (?P<message>TS\d+: .*)']
    examples:
      - {files: {package.json: '{"devDependencies": {"typescript": "5"}}', tsconfig.json: "{}"}, cmd: tsc --noEmit --pretty false}
      - {files: {package.json: "{}", tsconfig.json: "{}"}, quiet: true}

  - id: gofmt
    class: formatter_only
    family: go
    when: &go exists("go.mod")
    invoked: '\b(gofmt|go[ -]fmt)\b'
    targets: '"."'
    run: gofmt -l
    fix: gofmt -w
    one: gofmt -d {file}
    lists: true
    ignore: '(^|/)(vendor|testdata)/'
    failures: ['^(?P<file>[^\s:][^:\n]*\.go)$']
    examples:
      - {files: {go.mod: "", Makefile: "fmt:\n\tgofmt -w ."}, cmd: gofmt -l .}
      - {files: {go.mod: ""}, quiet: true}

  - id: go_vet
    class: lint
    family: go
    when: *go
    invoked: '\bgo[ -]vet\b'
    each: true
    targets: '"./..."'
    run: go vet
    one: go vet ./{folder}
    failures: &go_places ['^(?:vet: )?(?P<file>[^\s:][^:\n]*\.go):(?P<line>\d+):(?:\d+:)? (?P<message>.*)']
    examples:
      - {files: {go.mod: "", .github/workflows/ci.yml: "run: go vet ./..."}, cmd: go vet ./...}
      - {files: {go.mod: ""}, quiet: true}

  - id: golangci_lint
    class: lint
    family: go
    when: *go
    configured: exists(".golangci.{yml,yaml,toml,json}") || above(".golangci.{yml,yaml,toml,json}")
    targets: '"./..."'
    setup: &golangci go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest
    run: golangci-lint run --allow-parallel-runners --color=never
    one: golangci-lint run ./{folder}
    failures: *go_places
    probes:
      - run: golangci-lint linters
        setup: *golangci
        passive: true
        problem: this version of golangci-lint cannot read the repository's configuration
    examples:
      - {files: {go.mod: "", .golangci.yml: ""}, cmd: golangci-lint run --allow-parallel-runners --color=never ./...}
      - {files: {go.mod: ""}, quiet: true}

  - id: rustfmt
    class: formatter_only
    family: rust
    when: &rust exists("Cargo.toml")
    configured: exists("{rustfmt.toml,.rustfmt.toml}")
    invoked: '\bcargo (\+\S+ )?fmt\b'
    targets: '"--all"'
    run: cargo fmt --check
    fix: cargo fmt --all
    fixes_all: true
    one: "{command}"
    failures: ['^Diff in (?P<file>.+?\.rs)(?::| at line )(?P<line>\d+)']
    probes: [{run: cargo fmt --version, passive: true, problem: rustfmt is not installed, setup: rustup component add rustfmt}]
    examples:
      - {files: {Cargo.toml: "", rustfmt.toml: ""}, cmd: cargo fmt --check --all}
      - {files: {Cargo.toml: ""}, quiet: true}

  - id: clippy
    class: lint
    family: rust
    when: *rust
    configured: exists("{clippy.toml,.clippy.toml}") || grep("Cargo.toml", r'lints\.clippy')
    invoked: '\bcargo (\+\S+ )?clippy\b'
    targets: '"--workspace"'
    strict: {invoked: 'clippy.* (-D ?|--deny[ =])warnings', adds: -- -D warnings}
    run: cargo clippy
    fix: cargo clippy --workspace --fix --allow-dirty
    fixes_all: true
    one: "{command}"
    failures: ['^error: (?P<message>.*)\n *--> (?P<file>[^:\n]+):(?P<line>\d+)']
    probes: [{run: cargo clippy --version, passive: true, problem: Clippy is not installed, setup: rustup component add clippy}]
    examples:
      - {files: {Cargo.toml: "", justfile: "lint:\n  cargo clippy -- -Dwarnings"}, cmd: cargo clippy --workspace -- -D warnings}
      - {files: {Cargo.toml: ""}, quiet: true}
