# Where each task runner keeps its tasks.

task_files:
  make:
    sources: [{files: [GNUmakefile, makefile, Makefile], format: make}]
    call: [make]

  just:
    sources: [{files: [justfile, Justfile, .justfile, JUSTFILE], format: just}]
    call: [just]
    placeholder: '\{\{ *(.*?) *\}\}'

  taskfile:
    sources:
      - files: [Taskfile.yml, taskfile.yml, Taskfile.yaml, taskfile.yaml, Taskfile.dist.yml, taskfile.dist.yml, Taskfile.dist.yaml, taskfile.dist.yaml]
        format: yaml
        at: [tasks]
    keys: {commands: [cmds, cmd], calls: [task], needs: [deps], dir: dir, env: env, variables: vars}
    call: [task]
    placeholder: '\{\{-? *\.?(.*?)(?: *\| *default "(.*?)")? *-?\}\}'
    arguments: [CLI_ARGS]

  mise:
    sources: [{files: [mise.toml, .mise.toml, mise/config.toml, .config/mise.toml], format: toml, at: [tasks]}]
    keys: {commands: [run], calls: [task], needs: [depends], dir: dir, env: env, variables: vars}
    call: [mise, run]
    placeholder: '\{\{ *(?:vars\.)?(.*?) *\}\}'
    appends: true

  script:
    executables: true

  npm: &npm
    sources: [{files: [package.json], format: json, at: [scripts]}]
    call: [npm, run]
    before: pre
    after: post
    appends: true
    provides: true
    members: js_members

  turbo:
    <<: *npm
    graph: {files: [turbo.json, turbo.jsonc], tables: [tasks, pipeline], separator: "#", root_name: //, links: [dependencies, devDependencies, optionalDependencies]}

  nx:
    <<: *npm
    graph:
      files: [nx.json]
      tables: [targetDefaults]
      separator: ":"
      links: [dependencies, devDependencies, optionalDependencies, peerDependencies, implicitDependencies]
      projects: project.json
      infers: mentions(json("nx.json").?plugins, r'^@nx/(jest|vite|vitest|gradle|maven|dotnet)\b')

  deno:
    sources: [{files: [deno.json, deno.jsonc], format: json, at: [tasks]}]
    keys: {commands: [command], needs: [dependencies]}
    call: [deno, task]
    appends: true

  composer:
    sources: [{files: [composer.json], format: json, at: [scripts]}]
    call: [composer, run]
    by_name: true
    appends: true
    provides: true

  poe:
    sources: [{files: [pyproject.toml], format: toml, at: [tool, poe, tasks]}]
    keys: {commands: [cmd, shell, sequence, ref], needs: [deps], dir: cwd, env: env}
    by_name: true
    provides: true

  pdm:
    sources: [{files: [pyproject.toml], format: toml, at: [tool, pdm, scripts]}]
    keys: {commands: [shell, composite], words: [cmd], dir: working_dir, env: env}
    before: pre_
    after: post_
    by_name: true
    provides: true
    placeholder: '\{(args)(?::(.*?))?\}'
    arguments: [args]

  pipenv:
    sources: [{files: [Pipfile], format: toml, at: [scripts]}]
    provides: true

  hatch:
    sources:
      - {files: [hatch.toml], format: toml, at: [envs, default, scripts]}
      - {files: [pyproject.toml], format: toml, at: [tool, hatch, envs, default, scripts]}
    by_name: true
    provides: true
    placeholder: '\{(args|root|env)(?::(.*?))?\}'
    arguments: [args]
    values: {root: .}

  tox:
    sources: [{files: [tox.ini, setup.cfg], format: ini}]
    keys: {commands: [commands], dir: changedir}
    provides: true
    placeholder: '\{([^{}:]*)(?::([^{}]*))?\}'
    arguments: [posargs]
    values: {envpython: python, env_python: python, toxinidir: ., tox_root: .}

  nox:
    sources:
      - files: [noxfile.py]
        format: text
        declares: {$1: '^@(?:nox\.)?session\b[^\n]*(?:\n[^d\n][^\n]*)*\ndef (\w+)'}

  rake:
    sources:
      - files: [Rakefile, rakefile, Rakefile.rb]
        format: text
        declares:
          $1: '^\s*(?:task[ (]+|\w+::\w+Task\.(?:new|create)[ (]+|\w+::\w+::\w+Task\.new[ (]+)[:"'']?(\w+)'
          test: '(?:Rake|Minitest)::TestTask\.(?:new|create)\s*(?:do|\{|#|$)'
          spec: 'RSpec::Core::RakeTask\.new\s*(?:do|\{|#|$)'

  mage:
    sources:
      - files: [magefile.go, mage.go, Magefile.go, magefiles/magefile.go]
        format: text
        declares: {test: '^func Test\('}
