# Files that hold nothing to mutate. The first kind that fits a path wins. A
# changed file that has no kind and no language becomes an `unchecked` finding.
#
# run_tests: a change to it can still break its scope's tests, so they run.
# over_code: the kind also takes files that are in a known language.
# except:    files that the kind does not take.
# recipes:   an edit to its commands, as meanings.yaml reads them, is an edit to a script.
kinds:
  - reason: third-party code
    run_tests: true
    over_code: true
    files: ["**/{vendor,_vendor,node_modules,third_party,third-party}/**", "**/.yarn/**"]

  - reason: test data
    run_tests: true
    over_code: true
    files: ["**/{testdata,__fixtures__,__snapshots__}/**", "*.{snap,golden,ambr}"]

  - reason: test data
    run_tests: true
    files: ["**/{test,tests,__tests__,spec,fixtures,e2e}/**"]

  - reason: build settings
    run_tests: true
    over_code: true
    files:
      - "{go.mod,go.sum,go.work,go.work.sum,magefile.go}"
      - "{package.json,package-lock.json,npm-shrinkwrap.json,yarn.lock,pnpm-lock.yaml,pnpm-workspace.yaml,bun.lock,bun.lockb}"
      - "{tsconfig,jsconfig}*.json"
      - "{deno.json,deno.jsonc,deno.lock,jsr.json,nx.json,turbo.json,lerna.json,.npmrc,.yarnrc,.yarnrc.yml,.nvmrc,.node-version}"
      - "{vite,vitest,jest,babel,rollup,rolldown,webpack,tsup,tsdown,build,esbuild,playwright}.{config,workspace}.*"
      - "{.babelrc,.mocharc,.nycrc,.c8rc,.swcrc}*"
      - "{pyproject.toml,setup.py,setup.cfg,tox.ini,pytest.ini,noxfile.py,hatch.toml,MANIFEST.in,.python-version,.coveragerc}"
      - "{uv.lock,poetry.lock,pdm.lock,.bumpversion.cfg,Pipfile,Pipfile.lock,*requirements*.txt,*requirements*.in,constraints*.txt}"
      - "**/requirements/*.{txt,in}"
      - "{Cargo.toml,Cargo.lock,build.rs,rust-toolchain,rust-toolchain.toml}"
      - "{pom.xml,mvnw,mvnw.cmd,gradlew,gradlew.bat,gradle.properties,*.gradle,*.gradle.kts,libs.versions.toml}"
      - "**/{.mvn,gradle/wrapper}/**"
      - "{Gemfile,Gemfile.lock,*.gemspec,Rakefile,.rspec,.ruby-version,phpunit*.xml,phpunit.xml.dist,composer.json,composer.lock,mix.exs,mix.lock,Package.swift,Package@*.swift,Package.resolved}"
      - "{*.sbt,Directory.*.{props,targets},packages.lock.json,NuGet.[cC]onfig,.formatter.exs}"
      - "{,src/}global.json"
      - "{,*/}project/{*.scala,build.properties}"
      - "{CMakeLists.txt,CMakePresets.json,*.cmake,meson.build,meson_options.txt,meson.options,*.wrap,*.sln,*.slnx,*.csproj,*.fsproj}"
      - "{mise.toml,.mise.toml,.tool-versions}"
      - "{VERSION,version.txt}"
      - "{flake.nix,flake.lock,shell.nix,.envrc}"

  - reason: build settings
    run_tests: true
    recipes: true
    files: ["{Makefile,makefile,GNUmakefile,justfile,Justfile,Taskfile.yml,Taskfile.yaml}"]

  - reason: Assay's settings
    files: ["{.assay,.commitscale}/**"]

  - reason: CI and repository settings
    except: ["*.{sh,bash,zsh,ps1}", ".*/**/{scripts,bin}/[a-z_]*"]
    files:
      - ".{github,forgejo,gitea,gitlab,gitlab-ci,devcontainer,husky,changeset}/**"
      - ".{circleci,buildkite,woodpecker,azure-pipelines,semaphore,teamcity,tekton,builds}/**"
      - "{*.gitlab-ci.yml,azure-pipelines*.{yml,yaml},Jenkinsfile,Jenkinsfile.*,.{drone,cirrus}.{star,jsonnet}}"
      - ".{woodpecker,drone,travis,cirrus,appveyor,azure-pipelines,build}.{yml,yaml}"
      - "{appveyor,bitbucket-pipelines,bitrise,buildspec,cloudbuild,codemagic}.{yml,yaml}"
      - "{.gitignore,.gitattributes,.gitmodules,.gitkeep,.keep,.mailmap,.git-blame-ignore-revs,.dockerignore,.npmignore,CODEOWNERS}"
      - "{renovate.json,renovate.json5,.renovaterc*,codecov.yml,.codecov.yml,.goreleaser.y*ml,.readthedocs.y*ml,mkdocs.yml}"

  - reason: editor, linter or agent settings
    over_code: true
    files:
      - "**/.{vscode,idea,zed,helix,claude,cursor,codex,gemini,windsurf,agent,agents,amazonq,augment,clinerules,continue,junie,kiro,opencode,roo}/**"
      - "{.aider*,.clinerules,.windsurfrules,.roomodes,.rooignore,.cursorignore,.geminiignore,.aiexclude,.coderabbit.y*ml,opencode.json,opencode.jsonc}"
      - "{.editorconfig,.cursorrules,.mcp.json,.pre-commit-config.yaml,lefthook.yml,.golangci.*,.clang-format,.clang-tidy}"
      - "{.eslintrc*,.eslintignore,.prettierrc*,.prettierignore,biome.json,biome.jsonc,.markdownlint*,.oxlintrc.json}"
      - "{eslint,prettier,commitlint,stylelint,lint-staged}.config.*"
      - "{.rubocop*.yml,.standard.yml,.php-cs-fixer*,.php_cs*,phpcs.xml*,phpstan*.neon*,psalm.xml*,rector.php}"
      - "{ruff.toml,.ruff.toml,mypy.ini,.mypy.ini,.flake8,.pylintrc,pyrightconfig.json,py.typed,rustfmt.toml,.rustfmt.toml,clippy.toml}"

  - reason: type declarations
    run_tests: true
    over_code: true
    files: ["*.d.{ts,mts,cts}", "*.pyi"]

  - reason: a licence or credits
    except: &scripts ["*.{sh,bash,zsh,ps1}"]
    files: ["{LICENSE,LICENCE,COPYING,NOTICE,PATENTS,AUTHORS,CONTRIBUTORS,MAINTAINERS,CITATION}*", "{license,licence}{,.md,.txt}"]

  - reason: documentation
    except: *scripts
    files:
      - "{README,CHANGELOG,CHANGES,HISTORY,NEWS,TODO,CONTRIBUTING,SECURITY,CODE_OF_CONDUCT,ARCHITECTURE}*"
      - "[A-Z][A-Z]*.md"
      - "{doc,docs}/**"

  # Elsewhere it may be a template or a prompt that the code embeds.
  - reason: documentation
    run_tests: true
    files: ["*.{md,mdx,markdown,rst,adoc}"]

  - reason: documentation
    over_code: true
    files: ["{doc,docs}/conf.py"]

  - reason: a benchmark or an example
    run_tests: true
    over_code: true
    files: ["{benchmark,benchmarks,demos,examples}/**/*.{py,rb,php,exs,c,cc,cpp}", "{benchmark,benchmarks,demo,demos,examples}/**/*.{js,cjs,mjs,jsx,ts,tsx,html,css}"]

  - reason: an image, a font or other media
    run_tests: true
    files: ["*.{png,jpg,jpeg,gif,webp,avif,ico,svg,pdf,woff,woff2,ttf,otf,eot,mp3,mp4,wav,webm}"]

# What decides an install. `--isolated` installs again only when one of these changes.
dependencies:
  - "{go.mod,go.sum,go.work,Cargo.toml,Cargo.lock,pom.xml,*.gradle,*.gradle.kts,libs.versions.toml,Gemfile,Gemfile.lock,composer.*}"
  - "{*.gemspec,mix.exs,mix.lock,*.sbt,*.csproj,Directory.Packages.props,packages.lock.json,Package.swift,Package.resolved}"
  - "{package.json,package-lock.json,npm-shrinkwrap.json,yarn.lock,pnpm-lock.yaml,pnpm-workspace.yaml,bun.lock,bun.lockb,.npmrc,.yarnrc*,*.patch}"
  - "{pyproject.toml,setup.py,setup.cfg,tox.ini,hatch.toml,uv.lock,poetry.lock,pdm.lock,Pipfile,Pipfile.lock,.python-version}"
  - "{*requirements*.txt,constraints*.txt}"
  - "**/requirements/*.txt"

# Ignored paths that are never carried into a private copy.
leavings:
  - "{node_modules,.pnpm-store,.turbo,.nx,.next,.cache,.parcel-cache,.eslintcache,*.tsbuildinfo}"
  - "{.venv,venv,.tox,.nox,.eggs,__pycache__,*.pyc,.pytest_cache,.mypy_cache,.ruff_cache,.hypothesis}"
  - "{target,.gradle,.idea,.vscode,.DS_Store,*.log,*.swp,*.test}"
  - "{CMakeCache.txt,CMakeFiles,.phpunit.cache,.phpunit.result.cache,.rspec_status,_build,.elixir_ls,obj,.build,.bsp,.kotlin}"
  - "{coverage,coverage.*,.coverage,.coverage.*,htmlcov,.nyc_output,*.out,junit*.xml}"
