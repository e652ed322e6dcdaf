# What programs do, so that a command can be followed to its test runner.
# A program that is not listed is "unknown": it may do anything.

traits:
  watch: '(^| )--watch(All)?(=true)?( |$)'
  names-tests: '(?i)(^|[ /_.:-])(run|unit|all)?(tests?|specs?)([ /_.:-]|$)'

tools:
  # Shells and launchers
  - {names: [sh, bash, dash, zsh, ksh], role: shell, valued: [-o, -eo, -euo, -euxo], traits: {inline-script: '(^| )-[a-z]*c '}}
  - {names: [source, .], role: shell}
  - {names: [env], role: launch, valued: [-u], dir: [-C, --chdir]}
  - {names: [cross-env, cross-env-shell, exec, time, nice, nohup, corepack, stdbuf, chronic, travis_retry, travis_wait], role: launch, valued: [-n]}
  - {names: [command], role: launch, uses: [{args: '^-[vV]', role: quiet}]}
  - {names: [timeout], role: launch, skip: 1, valued: [-s, -k]}
  - {names: [xvfb-run], role: launch, valued: [-s, -n, -e, -f, --server-args]}
  - {names: [dotenv, env-cmd, dotenvx], role: launch, valued: [-e, -f, -v], uses: [{verbs: [run], role: launch}]}
  - {names: [sudo, doas, su], role: system, traits: {sudo: ''}}

  # The machine
  - {names: [apt-get, apt, apk, yum, dnf, pacman, zypper, brew, port, choco, snap, dpkg, add-apt-repository, systemctl, rustup, nvm, pyenv, rbenv, sdk, asdf], role: system}
  - {names: [docker, docker-compose, podman, kubectl, kind, helm, vagrant], traits: {service: ''}}
  - {names: [pre-commit, prek, lefthook, husky], role: lint, uses: [{verbs: [install], role: install, traits: {hooks: ''}}]}
  - {names: [git], role: quiet, uses: [{verbs: [submodule, clone, lfs], role: install}, {verbs: [config], role: quiet, traits: {outside: --global, hooks: '(?i)hookspath'}}]}
  - {names: [curl, wget], role: install, traits: {outside: '(^| )(~|/usr/|/opt/)'}}
  - {names: [cp, mv, ln, mkdir, touch, chmod, install, tar, unzip], role: build, traits: {outside: '(^| )(~|/usr/|/etc/|/opt/)\S*$'}}
  - {names: [rm, rmdir, tee], role: quiet, traits: {outside: '(^| )(~|/usr/|/etc/|/opt/)'}}
  - names: [echo, printf, "true", "false", ":", exit, return, set, unset, shift, trap, wait, sleep, shopt, ulimit, umask, read, which, type, hash,
      cat, ls, pwd, date, grep, egrep, sed, head, tail, sort, uniq, wc, tr, cut, tput, uname, kill, open, rimraf, del-cli, clear, codecov, coveralls]
    role: quiet
  - names: [golangci-lint, golint, staticcheck, gofmt, goimports, gofumpt, revive, govulncheck, gosec, errcheck, ineffassign, misspell,
      ruff, flake8, black, isort, pylint, mypy, pyright, ty, pyflakes, pycodestyle, pydocstyle, bandit, codespell, twine, check-manifest,
      eslint, prettier, xo, standard, biome, oxlint, oxfmt, tslint, jshint, stylelint, tsd, knip, publint, attw, sherif, svelte-check, vue-tsc,
      rubocop, standardrb, brakeman, phpstan, psalm, phpcs, php-cs-fixer, pint, shellcheck, shfmt, markdownlint, yamllint, clang-format, clang-tidy]
    role: lint

  # Task runners
  - {names: [make, gmake], role: task, reader: make, takes: tasks, dir: [-C, --directory], file: [-f, --file], valued: [-I, -l]}
  - {names: [just], role: task, reader: just, file: [-f, --justfile], dir: [-d, --working-directory]}
  - {names: [task, go-task], role: task, reader: taskfile, takes: tasks, dir: [-d, --dir], file: [-t, --taskfile]}
  - {names: [mise], uses: [{verbs: [run, r], role: task, reader: mise}, {verbs: [exec, x], args: '^\w+ -- ', role: launch}, {verbs: [install, use], role: system}]}
  - {names: [watchexec, entr, nodemon, air, reflex, bacon, guard, chokidar, onchange, ptw, pytest-watch], traits: {watch: ''}}

  # Go
  - names: [go]
    family: go
    dir: [-C]
    traits: {runs-other: '(^| )-(exec|toolexec)\b'}
    uses:
      - {verbs: [test], args: '(^| )-(c|list|fuzz|run[= ]\^\$)([= ]|$)', role: unknown}
      - {verbs: [test], role: test, runner: go-test}
      - {verbs: [run, tool], args: 'gotestsum.* -- .*\./', role: launch, skip: 1, becomes: [gotestsum, --]}
      - {verbs: [generate], role: build}
      - {verbs: [get, mod tidy, mod vendor, work sync], role: install, traits: {rewrites: ''}}
      - {verbs: [mod], role: install}
      - {verbs: [install], role: system}
      - {verbs: [build, vet, fmt, fix], role: lint} # go test builds what it needs
      - {verbs: [version, env, list, clean, tool cover], role: quiet}
  - names: [gotestsum]
    valued: [-f, --format, --junitfile, --jsonfile, --packages, --format-icons, --max-fails]
    traits: {watch: --watch}
    uses: [{args: '(^| )-- (.* )?\./', role: launch, becomes: [go, test]}]
    role: launch
    becomes: [go, test, ./...]
  - {names: [richgo], role: launch, becomes: [go]}
  - {names: [ginkgo, gotest], family: go, role: test}
  - {names: [mage], role: task, reader: mage, takes: tasks}

  # Python
  - names: [python, pypy, py]
    family: python
    project: true
    words: [-m]
    valued: [-W, -X, -c]
    traits: {inline-script: '^(-[A-Za-z]+ )*-[A-Za-z]*c '}
    uses:
      - {verbs: [-m], role: launch, keeps: true}
      - {verbs: [manage.py test], role: test, runner: django}
      - {verbs: [setup.py test], role: test}
      - {verbs: [setup.py build_ext, setup.py build], role: build}
      - {verbs: [setup.py develop, setup.py install], role: install}
  - {names: [pytest, py.test], family: python, project: true, role: test, runner: pytest, traits: {watch: '(^| )(-f|--looponfail)( |$)'}}
  - {names: [unittest], family: python, role: test, runner: unittest}
  - {names: [manage.py, django-admin, django], family: python, project: true, uses: [{verbs: [test], role: test, runner: django}]}
  - {names: [nosetests, nose2, trial, green, ward, stestr, behave], family: python, project: true, role: test}
  - names: [coverage]
    family: python
    project: true
    words: [-m]
    valued: [--source, --rcfile, --include, --omit, --context, --concurrency, --data-file]
    uses: [{verbs: [run], role: launch, becomes: [python]}]
    role: quiet
  - names: [pip]
    family: python
    project: true
    uses: [{verbs: [install], role: install, traits: {outside: '(^| )--user( |$)'}}]
    role: quiet
  - {names: [venv, virtualenv], family: python, role: install}
  - {names: [maturin], family: python, role: build}
  - {names: [pipx], uses: [{verbs: [run], role: launch, selects: true}], role: system}
  - {names: [uvx], role: launch, selects: true, valued: [--with, --from, -p, --python]}
  - names: [uv]
    family: python
    dir: [--directory]
    valued: [--with, --with-editable, --with-requirements, --group, --no-group, --only-group, --extra, --no-extra, -p, --python, --package,
      --project, --env-file, --index, --resolution, --no-install-package, --reinstall-package]
    uses:
      - {verbs: [run, tool run], role: launch, selects: true}
      - {verbs: [tool, python, self], role: system}
      - verbs: [sync, pip, venv]
        role: install
        traits: {lends-nothing: '--(no-dev|only-|no-default-groups|no-install|no-group|package|resolution|upgrade|dry-run|check|script)', outside: --system}
      - {verbs: [lock], role: install, traits: {rewrites: ''}}
  - names: [poetry]
    family: python
    dir: [-C, --directory]
    valued: [--with, --without, --only, -E, --extras]
    uses:
      - {verbs: [run], role: launch, selects: true}
      - {verbs: [install, sync], role: install, traits: {lends-nothing: '--(no-dev|only|without|no-root|dry-run)'}}
      - {verbs: [lock, update], role: install, traits: {rewrites: ''}}
  - names: [pdm]
    family: python
    valued: [-G, -dG, --group, --with, --without, -L, --lockfile]
    uses:
      - {verbs: [run], role: launch, selects: true, reader: pdm}
      - {verbs: [install, sync], role: install, traits: {lends-nothing: '--(prod|no-default|no-self|without|dry-run)'}}
    role: task
    selects: true
    reader: pdm
  - names: [pipenv]
    family: python
    valued: [--python]
    uses: [{verbs: [run], role: launch, selects: true, reader: pipenv}, {verbs: [install, sync], role: install, traits: {lends-nothing: --system}}]
  - names: [hatch]
    family: python
    valued: [-e, --env]
    uses:
      - {verbs: [run], args: '\S:(test|cov|run)\b', role: test, traits: {delegates: ''}}
      - {verbs: [run], role: launch, selects: true, reader: hatch}
      - {verbs: [test], role: test, traits: {delegates: ''}}
      - {verbs: [env], role: install}
      - {verbs: [fmt], role: lint}
  - {names: [poe], family: python, project: true, role: task, reader: poe}
  - names: [tox]
    family: python
    valued: [-e, -f, -m, -c]
    uses:
      - {args: --notest, role: install, traits: {lends-nothing: ''}}
      - {args: '-e ?(lint|doc|typ|style|mypy|flake|fmt|format|pre-commit|pep|pkg|packag|build|release|check|fix|black|ruff)[\w-]*( |$)', role: lint}
    role: test
    reader: tox
    task: testenv
    traits: {delegates: ''}
  - names: [nox]
    family: python
    uses:
      - {args: --install-only, role: install}
      - {args: '(-s|-e|--sessions?)[ =](lint|doc|typ|mypy|fmt|format|build|release)[\w-]*( |$)', role: lint}
    role: test
    traits: {delegates: ''}

  # JavaScript
  - names: [npm]
    family: js
    anywhere: true
    dir: [--prefix, -C]
    every: [--workspaces, -ws, --ws]
    filter: [-w, --workspace]
    valued: [--omit, --include, --cache, --registry, --loglevel]
    traits: &js_manager
      runs-other: '(^| )(exec|dlx|x|--call|-c|--shell-mode|--config\S*)( |$)'
      lends-nothing: '(^| )(--(prod|production|omit|only|filter|workspace|package-lock-only|lockfile-only|ignore-scripts|no-frozen-lockfile|no-immutable|mode|dry-run)\b|-[FPw] )'
    uses:
      - &global_install {verbs: [install, i, add, global], args: '(^| )(-g|--global|global)( |$)', role: system}
      - {verbs: [ci, install, i, clean-install], role: install}
      - {verbs: [test, t], role: task, reader: npm, task: test}
      - {verbs: [run, run-script], role: task, reader: npm}
      - {verbs: [exec, x], role: launch, selects: true}
  - names: [pnpm]
    family: js
    dir: [-C, --dir]
    every: [-r, --recursive]
    filter: [--filter, -F]
    valued: [--reporter, --workspace-concurrency, --store-dir]
    traits: *js_manager
    uses:
      - *global_install
      - {verbs: [install, i, add], role: install}
      - {verbs: [t], role: task, reader: npm, task: test}
      - {verbs: [run, run-script], role: task, reader: npm}
      - {verbs: [exec, dlx], role: launch, selects: true}
    role: launch
    reader: npm
    selects: true
  - names: [yarn]
    family: js
    dir: [--cwd]
    filter: [--include, --from]
    valued: [--network-timeout, --cache-folder, --exclude, -j, --jobs]
    traits: *js_manager
    uses:
      - *global_install
      - {verbs: [install, add], role: install, traits: {lends-nothing: --frozen-lockfile}} # Yarn 2 and later warn about it
      - {args: '\A(--\S+ ?)*\z', role: install}
      - {verbs: [workspaces foreach run, workspaces foreach, workspaces run], role: task, reader: npm, fans: true}
      - {verbs: [workspace], role: task, reader: npm, takes: member}
      - {verbs: [run], role: launch, reader: npm, selects: true}
      - {verbs: [exec, dlx], role: launch, selects: true}
    role: launch
    reader: npm
    selects: true
  - names: [bun]
    family: js
    dir: [--cwd]
    filter: [--filter, -F]
    every: [--workspaces]
    traits: *js_manager
    uses:
      - *global_install
      - {verbs: [install, i, ci, add], role: install}
      - {verbs: [test], role: test}
      - {verbs: [build], role: build}
      - {verbs: [run], role: launch, reader: npm, selects: true}
      - {verbs: [x], role: launch, selects: true}
    role: launch
    reader: npm
    selects: true
  - {names: [npx, pnpx, bunx], role: launch, selects: true, valued: [-p, --package], traits: {runs-other: '^(-\S+ )*(-c|--call)\b'}}
  - {names: [npm-run-all, npm-run-all2, run-s, run-p], role: task, reader: npm, takes: tasks, valued: [--max-parallel]}
  - names: [turbo]
    filter: [--filter, -F]
    valued: [--concurrency, --log-order, --cache-dir, --root-turbo-json, --ui, --output-logs, --env-mode]
    traits: {affected: '--affected|\[(HEAD|origin|main)'}
    uses: [{verbs: [watch], traits: {watch: ''}}, {verbs: [run], role: task, reader: turbo, takes: tasks, fans: true}]
    role: task
    reader: turbo
    takes: tasks
    fans: true
  - names: [nx]
    targets: [-t, --target, --targets]
    filter: [-p, --projects]
    valued: [--exclude, --base, --head, -c]
    uses:
      - {verbs: [run-many], role: task, reader: nx, takes: tasks, fans: true}
      - {verbs: [affected], role: task, reader: nx, takes: tasks, fans: true, traits: {affected: ''}}
      - {verbs: [watch], traits: {watch: ''}}
  - names: [lerna]
    filter: [--scope]
    valued: [--concurrency, --ignore]
    uses: [{verbs: [run], role: task, reader: npm, takes: tasks, fans: true, traits: {affected: --since}}, {verbs: [bootstrap], role: install}]
  - names: [c8, nyc]
    traits: {measured: ''}
    valued: [-r, --reporter, -x, --exclude, -n, --include, -o, --reports-dir, --report-dir, --temp-directory, -i, --require, -c, --config, --src,
      --lines, --branches, --functions, --statements, -e, --extension]
    uses: [{verbs: [report, check-coverage, merge], role: quiet}]
    role: launch
  - names: [node]
    family: js
    valued: [-r, --require, --import, --loader, --experimental-loader, -e, -p, --test-reporter, --conditions]
    words: [--run]
    traits: {inline-script: '^(-\S+ )*(-e|-p|--eval|--print) '}
    uses:
      - {args: '(^| )--test( |$)', role: test, runner: node-test}
      - {verbs: [--run], role: task, reader: npm}
      - {args: 'node_modules/\S*(jest|mocha|vitest)', role: launch, options_env: NODE_OPTIONS}
  - {names: [tsx], family: js, uses: [{args: '^--test( |$)', role: launch, becomes: [node, --import, tsx, --test]}]}
  - names: [vitest, vitest.mjs]
    family: js
    project: true
    uses:
      - {verbs: [watch, dev], role: test, runner: vitest, traits: {watch: ''}}
      - {verbs: [bench, typecheck, list], role: lint}
      - {args: '(^| )(run|--run|--no-watch|--watch=false)( |$)', role: test, runner: vitest}
      - {role: test, runner: vitest, traits: {may-watch: '', watch: '(^| )(-w|--ui)( |$)'}}
  - {names: [jest, jest.js], family: js, project: true, role: test, runner: jest}
  - {names: [mocha, _mocha, mocha.js], family: js, project: true, role: test, runner: mocha, traits: {watch: '(^| )-w( |$)'}}
  - {names: [ava, tap, tape, uvu, jasmine, qunit, borp, lab, wtr, web-test-runner, poku], family: js, project: true, role: test}
  - {names: [react-scripts, craco, react-app-rewired], family: js, project: true, uses: [{verbs: [test], role: test, traits: {watch-outside-ci: ''}}]}
  - names: [ng]
    family: js
    project: true
    uses:
      - {verbs: [test], args: '--(no-watch|watch[= ]false|configuration)', role: test}
      - {verbs: [test], role: test, traits: {watch: ''}}
      - {verbs: [e2e], role: test, traits: {e2e: ''}}
      - {verbs: [lint], role: lint}
  - {names: [karma], family: js, project: true, role: test, traits: {watch: --no-single-run}}
  - {names: [playwright], family: js, project: true, uses: [{verbs: [install, install-deps], role: install}], role: test, traits: {e2e: ''}}
  - {names: [cypress, wdio, protractor, nightwatch, testcafe, detox, start-server-and-test], family: js, project: true, role: test, traits: {e2e: ''}}
  - {names: [tsc, tsgo], family: js, uses: [{args: '(?i)--noEmit', role: lint}], role: build}
  - {names: [rollup, webpack, esbuild, tsup, tsdown, unbuild, babel, swc, napi, node-gyp], family: js, role: build}
  - names: [deno]
    family: deno
    traits: {runs-other: '(^| )(eval|--config)( |$)'}
    uses:
      - {verbs: [test], role: test}
      - {verbs: [task], role: task, reader: deno}
      - {verbs: [install, cache], role: install}
      - {verbs: [lint, fmt, check], role: lint}

  # Rust
  - names: [cargo, cross]
    family: rust
    dir: [-C]
    valued: [--config, --features, -F, -p, --package, --target, --manifest-path, -Z]
    traits: {runs-other: '(^| )--config\b'}
    uses:
      - {verbs: [test, t, nextest run, nextest r], args: --no-run, role: build}
      - {verbs: [test, t, nextest run, nextest r], role: test, runner: cargo-test}
      - {verbs: [llvm-cov, tarpaulin, hack test, insta test], role: test, traits: {delegates: ''}}
      - {verbs: [fetch], role: install, traits: {lends-nothing: --target}}
      - {verbs: [build, b], role: build}
      - {verbs: [install, binstall], role: system}
      - {verbs: [watch], traits: {watch: ''}}
      - {verbs: [clippy, fmt, check, doc, deny, audit], role: lint}

  # The JVM and .NET
  - names: [mvn, mvnw]
    family: jvm
    committed: true
    uses:
      - {args: '-D(skipTests|maven\.test\.skip)(=true)?( |$)', role: install, traits: {lends-nothing: ''}}
      - {args: '(^| )(test|verify|package|install)( |$)', role: test, runner: maven}
      - {args: 'compile|dependency:', role: install, traits: {lends-nothing: ''}}
  - names: [gradle, gradlew]
    family: jvm
    committed: true
    traits: {watch: '(^| )(-t|--continuous)( |$)'}
    uses:
      - {args: '(^| )(-x|--exclude-task)[ =]?:?(test|check)( |$)', role: build}
      - {args: '(^|[ :])(test|check|build|[a-z]\w*Tests?)( |$)', role: test, runner: gradle, traits: {e2e: '(^|[ :])connected'}}
      - {args: '(^| )(testClasses|help|dependencies)( |$)', role: install, traits: {lends-nothing: ''}}
      - {args: '(^| )(assemble|classes|jar)', role: build}
  - {names: [sbt], family: jvm, committed: true, uses: [{args: '(^|[ /+;])test(Only|Full)?($|[ ;])', role: test, runner: sbt}, {verbs: [update], role: install}]}
  - {names: [lein], family: clojure, uses: [{args: '(^| )(test|test-all|midje|kaocha)( |$)', role: test}, {verbs: [deps], role: install}]}
  - {names: [clojure, clj], family: clojure, uses: [{args: '(^| )-P( |$)', role: install, traits: {lends-nothing: ''}}, {args: '-[MXA]\S*:(test|kaocha|runner)', role: test}]}
  - names: [dotnet]
    family: dotnet
    valued: [-c, --configuration, -r, --runtime, -f, --framework, -v, --verbosity, --configfile, -s, --source]
    uses:
      - {verbs: [test], role: test, runner: dotnet}
      - {verbs: [restore, tool restore], role: install, traits: {lends-nothing: '(^| )(-r|--runtime|[-/]p:)'}}
      - {verbs: [tool, workload], role: system}
      - {verbs: [build], role: build}
      - {verbs: [watch], traits: {watch: ''}}
      - {verbs: [format], role: lint}

  # Ruby, PHP, Perl and R
  - {names: [ruby], family: ruby, valued: [-I, -r], traits: {inline-script: '^(-\S+ |-[Ir] \S+ )*-[a-zA-Z]*e '}}
  - names: [bundle, bundler]
    family: ruby
    committed: true
    valued: [--jobs, -j, --retry, --path, --without, --with, --gemfile]
    uses: [{verbs: [exec], role: launch, selects: true}, {verbs: [config, check], role: quiet}]
    role: install
    traits: {lends-nothing: '--(without|deployment|path|gemfile)'}
  - {names: [gem], uses: [{verbs: [install, update], role: system}]}
  - {names: [rspec], family: ruby, project: true, role: test, runner: rspec}
  - {names: [test-unit], family: ruby, project: true, role: test, runner: test-unit}
  - {names: [cucumber], family: ruby, project: true, role: test}
  - {names: [rake, rails], family: ruby, project: true, committed: true, uses: [{args: '(^| )(test|spec)(:\w+)?( |$)', role: test, runner: minitest}]}
  - {names: [php], family: php, valued: [-d], uses: [{args: '(phpunit|pest)\b', role: launch}, {verbs: [artisan test], role: test}], traits: {inline-script: '(^| )-r '}}
  - names: [composer]
    family: php
    dir: [-d, --working-dir]
    uses:
      - {verbs: [install, update], role: install, traits: {lends-nothing: '--(no-dev|prefer-lowest|no-scripts|no-autoloader|dry-run)'}}
      - {verbs: [global], role: system}
      - {verbs: [validate, audit], role: lint}
      - {verbs: [exec], role: launch, selects: true}
      - {verbs: [run, run-script], role: task, reader: composer}
    role: task
    reader: composer
  - {names: [phpunit], family: php, project: true, role: test, runner: phpunit}
  - {names: [simple-phpunit, pest, paratest, phpspec, behat, codecept], family: php, project: true, role: test}
  - {names: [perl], family: perl, valued: [-I], uses: [{verbs: [Makefile.PL, Build.PL], role: build}], traits: {inline-script: '^(-\S+ |-I \S+ )*-[a-z0-9]*[eE] '}}
  - {names: [prove], family: perl, role: test}
  - {names: [cpanm, carton], family: perl, role: install, traits: {lends-nothing: ''}}
  - {names: [Rscript, R], family: r, uses: [{args: 'test|CMD check', role: test}, {args: 'install|restore', role: install, traits: {lends-nothing: ''}}], traits: {inline-script: '(^| )-e '}}

  # C, C++ and others
  - {names: [cc, c++, gcc, g++, clang, clang++, ar, ninja, protoc, buf], role: build}
  - {names: [configure, autogen.sh, autoreconf], family: c, committed: true, role: build}
  - {names: [cmake], family: c, uses: [{args: '(--target|-t) (test|check)\b', role: test}], role: build}
  - {names: [ctest], family: c, role: test, runner: ctest}
  - {names: [meson], family: c, uses: [{verbs: [test], role: test, runner: meson}], role: build}
  - {names: [bats], role: test}
  - {names: [bazel, bazelisk], family: bazel, uses: [{verbs: [test, coverage], role: test}, {verbs: [fetch], role: install}, {verbs: [build], role: build}]}
  - names: [mix]
    family: elixir
    valued: [--only]
    uses:
      - {verbs: [test], role: test, runner: mix}
      - {verbs: [coveralls, coveralls.github], role: test}
      - {verbs: [test.watch], traits: {watch: ''}}
      - {verbs: [deps.get], role: install, traits: {lends-nothing: '--only[ =](prod|dev|docs)'}}
      - {verbs: [local.hex, local.rebar, archive.install], role: system}
      - {verbs: [compile, deps.compile], role: build}
      - {verbs: [format, credo, dialyzer], role: lint}
  - {names: [rebar3], family: erlang, committed: true, uses: [{args: '(^|[ ,])(eunit|ct)\b', role: test}, {verbs: [get-deps, compile], role: install}]}
  - {names: [swift], family: swift, uses: [{verbs: [test], role: test, runner: swift}, {verbs: [package resolve], role: install}, {verbs: [build], role: build}]}
  - {names: [dart, flutter], family: dart, uses: [{verbs: [test], role: test}, {verbs: [pub get], role: install}, {verbs: [analyze, format], role: lint}]}
  - {names: [zig], family: zig, uses: [{verbs: [build test, test], role: test}, {verbs: [fmt], role: lint}, {args: --fetch, role: install}, {verbs: [build], role: build}]}
  - {names: [stack, cabal], family: haskell, uses: [{verbs: [test, v2-test], role: test}, {verbs: [update, build], role: install, traits: {lends-nothing: ''}}]}
  - {names: [opam], family: ocaml, uses: [{verbs: [exec], role: launch, selects: true}, {verbs: [install], role: install}]}
  - {names: [dune], family: ocaml, uses: [{args: '(^|[ @])(runtest|test)( |$)', role: test}, {verbs: [build], role: build}]}
  - {names: [julia], family: julia, uses: [{args: 'Pkg\.test|runtests', role: test}, {args: 'Pkg\.instantiate', role: install, traits: {lends-nothing: ''}}], traits: {inline-script: '(^| )-e '}}
