# Each line with a comment holds one mistake. The comment gives its column and its message.
define:
  Upper: '1' # 10: "Upper" cannot name a definition
  dir: '1' # 8: "dir" cannot name a definition
  self: 1 + self # 13: self is defined in terms of itself: self uses self
  broken: nothing_like_it # 11: unknown name "nothing_like_it"
  uses_broken: broken
  judged: candidate.in_ci # 11: there is no candidate here
  count: '1'
  either: json("a").b

traits:
  a: '(' # 6: error parsing regexp: missing closing ): `(`; the syntax is RE2's
  b: '[' # 6: error parsing regexp

detectors:
  - id: Mine # 9: "Mine" cannot be an id
    tier: toolchian # 11: unknown tier "toolchian"; did you mean "toolchain"?
    files: [x, /x] # 16: "/x" is not a glob from the directory
    when: judged # 11: there is no candidate here
    workspace: '"a"' # 16: this gives string, but list(string) is needed here
    wrap: x # 11: this must hold {command}
    setup:
      - {run: "x {uv_grup}"} # 18: unknown name "uv_grup"; did you mean "uv_group"?
    build:
      - {run: "x {task}"} # 18: {task} needs a list of tasks
    test:
      - {run: "x {count}"} # 18: count gives int, but a command takes text
      - {run: "x {either} {uses_broken} ${home}"}
      - {run: "x 'y"} # 15: this is not valid shell text
      - {run: x, tasks: [a]} # 15: tasks need a reader; use one of
      - {run: x, tasks: [a], reader: mak} # 38: unknown reader "mak"; did you mean "make"?
      - {run: "{task} {cont}", tasks: [a], reader: make} # 23: unknown name "cont"; did you mean "count"?
      - {run: x, when: true && exsts("a")} # 37: unknown name "exsts"; did you mean "exists"?
      - {run: x, when: dri == "."} # 24: unknown name "dri"; did you mean "dir"?
      - {run: x, when: dir.startWith("a")} # 37: unknown name "startWith"; did you mean "startsWith"?
      - {run: x, when: dir.endWith("a")} # 35: unknown name "endWith"; did you mean "endsWith"?
      - {run: x, when: dir.contain("a")} # 35: unknown name "contain"; did you mean "contains"?
      - {run: x, when: dir.matchs("a")} # 34: unknown name "matchs"; did you mean "matches"?
      - {run: x, when: dir.siz()} # 31: unknown name "siz"; did you mean "size"?
      - {run: x, when: 'ci[0].rol'} # 30: unknown field "rol"; did you mean "role"?
      - {run: x, when: text("a")} # 24: this gives string, but bool is needed here
      - {run: x, when: grep("a")} # 28: found no matching overload for 'grep' applied to '(string)'; write grep(glob, regex)
      - {run: x, when: 'grep(dir, "(")'} # 29: error parsing regexp
      - {run: x, when: 'exists("a[")'} # 31: "a[" is not a glob
      - {run: x, when: 'dir.matches("(")'} # 24: error parsing regexp
      - {run: x, when: has(exists("a"))} # 34: has() takes a field
      - {run: x, when: true &&} # 31: Syntax error
  - id: no-files # 9: no-files has no files, so it never fires
    tier: runner
    files: []
    wrap: "{command} {task}" # 22: {task} needs a list of tasks

families:
  a:
    untested: dir # 15: this gives string, but bool
  b:
    direct: [{run: "{cont}"}] # 21: unknown name "cont"

task_files:
  a:
    placeholder: '(' # 18: error parsing regexp
    members: dir # 14: this gives string, but list(string)
    graph: {files: [], tables: [], separator: "", infers: dir} # 59: this gives string, but bool
    sources:
      - {files: [a], format: cobol} # 30: unknown format "cobol"
      - {files: [a], format: text, declares: {a: '('}} # 50: error parsing regexp

tools:
  - names: [x]
    role: task # 11: tasks need a reader
    uses:
      - {args: '('} # 16: error parsing regexp
      - {role: tset} # 16: unknown role "tset"; did you mean "test"?
      - {traits: {a: '('}} # 22: error parsing regexp
      - {role: test, reader: mak} # 30: unknown reader "mak"

objections:
  - {when: line.role == 'test', why: x} # 12: there is no line here
preferences:
  - {prefer: candidate.knd, why: x} # 23: unknown field "knd"; did you mean "kind"?
amendments:
  - when: candidate.kind # 11: this gives string, but bool
    run: x # 10: this must hold {command}

ci:
  expression: '(' # 15: error parsing regexp
  for_tests: '(' # 14: error parsing regexp
  read_last: '(' # 14: error parsing regexp
  embedded: [{files: [a], match: '('}] # 34: error parsing regexp
  lines:
    - when: candidate.in_ci # 13: there is no candidate here
      is: tests # 11: unknown is "tests"; did you mean "test"?
