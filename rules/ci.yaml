# How CI files and dev containers are read.

ci:
  files:
    - .github/workflows/*.{yml,yaml}
    - .gitlab-ci.yml
    - .circleci/config.yml
    - azure-pipelines.yml
    - bitbucket-pipelines.yml
    - .buildkite/pipeline.yml
    - .drone.yml
    - .woodpecker.yml
    - .woodpecker/*.{yml,yaml}
    - .travis.yml
  embedded:
    - files: [Jenkinsfile]
      match: |-
        (?s)\bsh\b[ (]*(?:label:[^,]*, *)?(?:script: *)?(?:'''(.*?)'''|"""(.*?)"""|'([^'\n]*)'|"([^"\n]*)")
  containers: [.devcontainer.json, .devcontainer/devcontainer.json, .devcontainer/*/devcontainer.json]
  create_keys: [onCreateCommand, updateContentCommand, postCreateCommand]

  command_keys: [run, script, commands, command, bash, pwsh, powershell]
  setup_keys: [before_script, install, before_install]
  skipped_keys: [with, env, variables, environment, rules, only, except, strategy, services]
  dir_keys: [defaults.run.working-directory, working-directory, working_directory, workingDirectory]
  job_keys: [steps, script, commands]
  expression: '\$\{\{.*?\}\}|<< *(?:parameters|pipeline)\..*?>>'
  for_tests: '(?i)(^|[/._-])(tests?|testing|ci|travis|circleci|pipelines?|drone|woodpecker|Jenkinsfile)([/._-]|$)'
  read_last: '(?i)e2e|playwright|cypress|nightly|release|deploy|docs?\b|publish|bench|fuzz'

  lines:
    # These mean something only inside their script.
    - when: line.role in ["quiet", "system"] || line.traits.exists(t, t in ["variable", "piped", "case-arm", "outside"])
      is: dropped
    # A known runner reads quoted text as its own argument. Any other program may run it.
    - when: >-
        "inline-script" in line.traits ||
        "quoted-syntax" in line.traits && ("runs-other" in line.traits || line.role != "test")
      is: script
    - when: line.role == "install"
      is: setup
    # A package manager counts on its test verb alone, whether or not the line spells out exec.
    - when: >-
        "runs-other" in line.traits ||
        line.launcher.exists(word, word in ["npm", "pnpm", "yarn", "bun"]) && line.tool != "test"
      is: dropped
    - when: >-
        line.role == "test" ||
        line.tasks.exists(t, t.matches('^(unit[:_-]?)?tests?($|[:_/-])|^testenv$') && !t.matches('lint|type|format|fmt|style|doc|build|size|deps|setup|install')) ||
        line.tool in ["make", "just", "task"] && "check" in line.tasks ||
        line.role in ["unknown", "shell"] && line.tasks == [] && mentions(line.argv.slice(0, line.argv.size() < 2 ? 1 : 2), r'(?i)(^|[/_-])(run_?)?tests?(\.(sh|py|js|rb|pl))?$') &&
        !(line.tool in ["npm", "pnpm", "yarn", "bun", "deno", "cargo", "go", "dotnet"])
      is: test
    - when: line.tasks.exists(t, t.matches('[:_/-]tests?($|[:_/-])') && !t.matches('lint|type|format|fmt|style|doc|build|size|deps|setup|install'))
      is: test
      why: '"test" is only a part of the task''s name'
    - when: >-
        line.tool == "docker" && "run" in line.argv &&
        mentions(line.argv, '^(tests?|pytest|rspec|jest|vitest|phpunit|ctest|tox|nox)$')
      is: test
      why: it runs in a container, whose image may hold older code than the checkout
