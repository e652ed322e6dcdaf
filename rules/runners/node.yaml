# What the JavaScript adapters know of Node.js and its test runners.

# A saved result lapses when one of these variables changes.
identity: [NODE_OPTIONS, NODE_ENV, NODE_PATH, TZ]
# What builds a workspace package that the tests import in its built form.
build: [npm, run, build]
# Paths that look like what a build reads, and like where it writes.
source_file: '(^|/)(src|source)/|\.([cm]?ts|[jt]sx)$'
output_folder: '(^|/)(dist[^/]*|build|out|lib|es|esm|cjs|umd)/'

# verbs:       first arguments that are dropped.
# oldest_node: the first release that runs Assay's reporter.
# one_process: matches a command that asks for one process.
# takes_lists: an option may take several words.
# roles:       the options that Assay sets itself, by what they take, and those that pick tests by name.
#              A long option is written in lower case, without its dashes or `no-`.
runners:
  vitest:
    programs: [vitest, vitest.mjs]
    verbs: [run, watch, dev]
    oldest_node: v16
    one_process: '(?i)--no-file-?parallelism|--file-?parallelism=false|--max-?workers[= ]1( |$)'
    roles:
      dropped_switch: [
        run, watch, -w, ui, open, update, -u, coverage, coverage.enabled, typecheck, typecheck.enabled, typecheck.only,
        fileparallelism, sequence.shuffle,
      ]
      dropped_value: [reporter, outputfile, retry, bail, changed, maxworkers, minworkers]
      picks_names: [testnamepattern, -t]
  jest:
    programs: [jest, jest.js]
    oldest_node: v16
    one_process: '(?i) (--run-?in-?band|-i|(--max-?workers|-w)[= ]1)( |$)'
    takes_lists: true
    roles:
      dropped_switch: [
        watch, watchall, watchman, ci, updatesnapshot, -u, coverage, collectcoverage, runinband, -i, forceexit,
        detectopenhandles, onlychanged, -o, onlyfailures, -f, lastcommit, changedfileswithancestor, randomize, notify, json,
      ]
      dropped_value: [bail, -b, maxworkers, -w, changedsince, cachedirectory, outputfile, workeridlememorylimit]
      dropped_list: [reporters]
      picks_names: [testnamepattern, -t]
  mocha:
    programs: [mocha, _mocha, mocha.js]
    oldest_node: v16
    roles:
      dropped_switch: [watch, -w, parallel, -p, bail, -b, update]
      dropped_value: [reporter, -R, reporteroption, reporteroptions, -O, retries, jobs, -j]
  node-test:
    programs: [node]
    oldest_node: v20.10 # for --test-concurrency
    one_process: '--test-concurrency[= ]1( |$)'
    roles:
      dropped_switch: [test, watch, testupdatesnapshots, experimentaltestcoverage, testrandomize]
      dropped_value: [
        testreporter, testreporterdestination, testconcurrency, watchpath, testrerunfailures, testcoveragelines,
        testcoveragebranches, testcoveragefunctions, testcoverageinclude, testcoverageexclude,
      ]
      picks_names: [testnamepattern]
