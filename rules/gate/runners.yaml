# How the gate reads each test runner. The exit code says whether a run failed;
# a report or these patterns only name the failures and count the tests.
# A suite takes the first entry that fits: by its runner's id, and by `command` where there is one.

runners:
  - id: pytest
    step: pytest
    program: '^(pytest|py\.test)$'
    starts: "{python} -m pytest"
    adds: -p assay_gate
    targets: -q
    drop: '^(-f|--looponfail|--pdb|--lf|--last-failed|--snapshot-update)$'
    valued: '^(-c|--rootdir|--ignore|--deselect|--cov|--cov-config)$'
    report: &events {format: python, path: "{scratch}/events", no_tests: 5}
    one: "{python} -m pytest {options} {id}"
    failures: ['^(?:FAILED|ERROR) (?P<name>(?P<file>[^\s:]+\.py)\S*)(?: - (?P<message>.*))?']
    package: pytest
    refusal: {code: 4, plugins: '^pytest-'}
    rejects: '^ERROR: (?:file or directory )?not found: (.*)|: error: unrecognized arguments: (\S+)'
    probes: [{run: "{python} -c 'import pytest'", passive: true, problem: pytest is not installed in the Python environment}]

  - id: unittest
    observes: "{python} {scratch}/assay_gate.py"
    report: *events
    one: "{python} -m unittest -k {name} {file}"

  - id: django
    observes: "{python} {scratch}/assay_gate.py"
    report: *events
    one: "{command} -k {name}"
    package: django
    probes: [{run: "{python} -c 'import django'", passive: true, problem: Django is not installed in the Python environment}]

  - id: go-test
    after: test
    adds: -json -count=1
    valued: '^-(run|skip|tags|coverpkg|coverprofile)$'
    report: {format: go}
    one: "go test {options} -run {path_pattern} {unit}"
    failures: ['^ *--- FAIL: (?P<name>\S+).*(?:\n +(?P<file>\S+\.go):(?P<line>\d+): (?P<message>.*))?']
    errors: ['^(?P<file>[^\s:]+\.go):(?P<line>\d+):\d+: (?P<message>.*)']

  - id: vitest
    adds: --run --reporter=default --reporter=json --outputFile.json={scratch}/report
    drop: '^(watch|dev|run|-w|--watch|--ui|-u|--update|--run|--changed)$'
    drop_valued: '^--(reporter|outputFile\S*)$'
    valued: '^(-c|--config|-r|--root|--dir|--project)$'
    report: {format: jest, path: "{scratch}/report"}
    one: "npx vitest run {options} {file} -t {pattern}"
    failures: ['^ FAIL +(?P<name>(?P<file>\S+) > .*)']

  - id: jest
    adds: --ci --watchAll=false --json --outputFile={scratch}/report
    drop: '^(--watch|--watchAll|-u|--updateSnapshot|-o|--onlyChanged)(=true)?$'
    valued: '^(-c|--config|--rootDir|--projects|--roots)$'
    report: {format: jest, path: "{scratch}/report"}
    one: "npx jest {file} -t {pattern} {options}"

  - id: mocha
    adds: --reporter=json --reporter-option=output={scratch}/report
    drop: '^(-w|--watch)$'
    drop_valued: '^(-R|--reporter|-O|--reporter-options?)$'
    report: {format: mocha, path: "{scratch}/report"}
    one: "npx {command} --grep {pattern}"

  - id: node-test
    after: --test
    adds: --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination={scratch}/report
    drop: '^--(watch|test-update-snapshots)$'
    drop_valued: '^--test-reporter(-destination)?$'
    valued: '^(-r|--require|--import|--loader)$'
    report: {format: junit, path: "{scratch}/report", optional: true}
    one: "node {options} --test-name-pattern={pattern} {file}"

  - id: cargo-test
    command: '\bnextest\b'
    passed: 'Summary \[.*\] [\d/]+ tests? run: (\d+) passed'
    none: 'no tests to run'
    one: "{command} -- --exact {name}"
    failures: ["^ *thread '(?P<name>\\S+)' .*panicked at (?P<file>[^:\\n]+):(?P<line>\\d+):\\d+:\\n *(?P<message>.*)"]
    errors: &rustc ['^error(?:\[\w+\])?: (?P<message>.*)\n *--> (?P<file>[^:\n]+):(?P<line>\d+)']

  - id: cargo-test
    valued: '^(-p|--package|--features|-F|--manifest-path|--exclude|--test|--bin)$'
    passed: '^test result: \w+\. (\d+) passed'
    one: "cargo test {options} -- --exact {name}"
    failures:
      - "^---- (?P<name>\\S+) stdout ----\\n(?:(?:[^-\\n].*)?\\n)*?thread '.*panicked at (?P<file>[^:\\n]+):(?P<line>\\d+):\\d+:\\n(?P<message>.*)"
      - '^test (?P<name>\S+)(?: - should panic)? \.\.\. FAILED'
      - '^test (?P<message>(?P<file>\S+) - .*\(line (?P<line>\d+)\)).* \.\.\. FAILED'
    errors: *rustc

  - id: maven
    verbs: '^(clean|test|verify|package|install)$'
    valued: '^(-f|--file|-s|--settings|-pl|--projects)$'
    adds: -Dmaven.build.cache.enabled=false -Dmaven.test.failure.ignore=false
    report: {format: junit, path: "**/{surefire,failsafe}-reports/TEST-*.xml", optional: true}
    one: "{program} {options} test -Dtest={unit}#{function} -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false"
    # A POM can insist on tests in every module, so the others stay out as far as they can.
    module: {above: /src/, file: pom.xml, adds: "-pl {module} -am"}
    errors: ['^\[ERROR\] (?P<file>/.+\.java):\[(?P<line>\d+),\d+\] (?P<message>.*)']
    offline:
      adds: --offline
      says: 'in offline mode|is currently offline|\[Help \d+\] \S+/\w*(Resolution|UnresolvableModel|NoPluginFoundForPrefix)Exception'
      probes:
        - run: "{program} {options} -B -q --offline test-compile"
          says: 'in offline mode'
          problem: Maven has not downloaded the project's dependencies
    probes:
      - run: "{program} {options} -B -q -DskipTests test"
        says: '\[Help \d+\] \S+/\w*(Resolution|UnresolvableModel)Exception'
        problem: Maven cannot get the project's dependencies

  - id: gradle
    adds: --no-daemon --console=plain --init-script {scratch}/rerun.gradle
    files:
      rerun.gradle: "allprojects { tasks.withType(Test).configureEach { outputs.upToDateWhen { false }; outputs.cacheIf { false } } }"
    report: {format: junit, path: "**/test-results/**/TEST-*.xml", optional: true}
    one: "{program} -p {module} test --tests {unit}.{function}"
    module: {above: /src/}
    errors: ['^(?P<file>/.+\.java):(?P<line>\d+): error: (?P<message>.*)']
    offline:
      adds: --offline
      says: 'offline|^Plugin \[.*\] was not found'
      probes:
        - run: "{program} --no-daemon -q --offline testClasses"
          says: 'available for offline mode|^Plugin \[.*\] was not found'
          problem: Gradle has not downloaded the project's dependencies
    probes:
      - run: "{program} --no-daemon -q testClasses"
        says: '^> Could not resolve|^Plugin \[.*\] was not found|Cannot find a Java installation|Unsupported class file major version'
        problem: Gradle cannot get the project's dependencies or its toolchain

  - id: ctest
    command: '\bctest\b[^&|;]*$'
    passed: '^ *\d+/\d+ Test +#\d+: .* Passed '
    none: '^No tests were found'
    one: "{build} {command} -R {pattern}"
    failures: ['^\t *\d+ - (?P<name>.+) \((?:Failed|SEGFAULT|Timeout|ILLEGAL|NUMERICAL|BAD_COMMAND|Subprocess \w+|Child \w+)\)']
    errors: ['^(?P<file>[^\s:][^:\n]*):(?P<line>\d+):\d+: (?:fatal )?error: (?P<message>.*)']

  - {id: rspec, launched: true}
  - {id: minitest, launched: true}
  - {id: test-unit, launched: true}
  - {id: phpunit, bins: vendor/bin}

  - id: dotnet
    command: '\bdotnet test\b[^&|;]*$'
    passed: '^\w+! +- Failed: +\d+, Passed: +(\d+)|^Test summary: .* succeeded: (\d+)|^ +(?:Passed|succeeded): +(\d+)$'
    one: "{command} --filter FullyQualifiedName~{function}"
    failures: ['^ +Failed (?P<name>\S+).* \[.*\]\n +Error Message:\n +(?P<message>.*)(?:(?:\n.*)*?\n +at .* in (?P<file>.+):line (?P<line>\d+))?']
    errors: ['^(?P<file>[^\s(][^(\n]*)\((?P<line>\d+),\d+\): error (?P<message>[A-Z]+\d+: [^\[\n]*)']
