# What starts each line of a CI service's raw log.
timestamp: '^\x{FEFF}?\d{4}-\d\d-\d\dT[\d:.]+Z '

# The start of a message that says nothing yet: a place alone, up to testify's labelled error if there is one.
preamble: '\A\s*\S+:\d+: *\n(?s:.*?\n\s*Error: +\t)?'

# Classes of failure. The first class that a gate has a failure of leads its next action.
#
# file: a failure in a file that matches is of this class, whatever step found it.
# log:  names the class in a log that `assay diagnose run --log` reads. It never decides a gate.
classes:
  - id: merge_conflict
    file: '^<{7} .*\n(?s:.*?)^={7}\r?\n(?s:.*?)^>{7} '
    log: '^(?P<message>CONFLICT \(.*\): .* in (?P<file>\S+))'
    advice: Resolve the merge conflict
  - {id: build, advice: Make the code build}
  - id: dependency
    log: '^(?:E +)?(?P<message>ModuleNotFoundError: .*|Error: Cannot find module .*|.*ResolutionImpossible.*|npm (?:ERR!|error) code ERESOLVE)'
    advice: Declare the missing dependency, or mend the import
  - {id: test, advice: Fix the failing test}
  - {id: timeout, advice: "Find what hangs, or raise --timeout"}
  - {id: type, advice: Fix the type error}
  - {id: lint, advice: Fix the lint error}
  - {id: formatter_only, advice: Format the code}
  - {id: secret, advice: Revoke the secret and take it out of the repository}
  - {id: vulnerability, advice: Upgrade the dependency}
  - {id: dangerous_call, advice: Replace the dangerous call}
  - {id: unknown, advice: Read the step's output}
  - {id: setup, advice: Put the repository in order}
  - id: environment
    log: '^(?:[^:\n]+: )*?(?P<message>\S+: (?:command )?not found)$'
    advice: Set up the environment
