# METADATA
# title: The verdict of a gate
# description: Each list holds the reasons for one verdict. The worst verdict with a reason decides.
package assay.gate

# METADATA
# entrypoint: true
decision := {
	"ok": exit_codes[verdict] == 0,
	"verdict": {
		"decision": verdict,
		"reasons": [reason.text | some reason in reasons],
		"next_action": reasons[0].next,
		"exit_code": exit_codes[verdict],
	},
}

exit_codes := {"SHIP": 0, "REVIEW": 0, "NOT_RUN": 2, "NO_SHIP": 2}

default verdict := "SHIP"

verdict := "NO_SHIP" if {
	count(failed) + count(denied) > 0
} else := "NOT_RUN" if {
	(count(problems) + count(unproven)) + count(empty) > 0
} else := "REVIEW" if {
	count(for_review) > 0
}

objections := array.flatten([failed, denied, problems, unproven, empty, for_review])

reasons := objections if {
	count(objections) > 0
} else := [{"text": all_clear, "next": "Ship it."}]

failed := [{"text": sprintf("%s failed", [step.id]), "next": mend} |
	some step in input.steps
	step.status == "failed"
]

denied := [{"text": message, "next": see_to(message)} | some message in data.assay.own.deny]

problems := [{"text": problem.cause, "next": problem.remedy} | some problem in input.problems]

unproven := [{"text": sprintf("%s did not run: %s", [step.id, step.environment_problem]), "next": prepare} |
	some step in input.steps
	step.status == "not_run"
]

# The steps that ran a repository's own tools on its code.
checks := [step.id |
	some step in input.steps
	count(step.cmd) > 0
	step.kind != "fix"
]

fixes := [step.id | some step in input.steps; step.kind == "fix"]

# The steps that a person left out. Naming only Assay's own checks is a choice too.
left_out := [step.id | some step in input.skipped_steps; startswith(step.reason, "--")]

scans := [step.id | some step in input.steps; step.kind != "setup"]

default empty := []

empty := [{"text": "there was nothing to check", "next": add_checks}] if {
	count(input.problems) == 0
	count(checks) + count(fixes) == 0
	0 in {count(left_out), count(scans)}
}

default add_checks := "Add a test, or configure a linter such as ruff, mypy or eslint, then run the gate again."

add_checks := "Choose steps that `assay gate fast --list-steps` shows." if count(left_out) > 0

for_review := array.flatten([changed, warned, unchecked_fixes, raised])

changed := [{"text": text, "next": sprintf("Have a person review the change to %s.", [file])} |
	some file in input.changed_settings
	text := sprintf("the gate's settings in %s differ from those of %s", [file, input.target])
]

warned := [{"text": text, "next": see_to(step.warnings[0].message)} |
	some step in input.steps
	step.kind != "setup"
	count(step.warnings) > 0
	text := sprintf("%s has findings that do not block: %d", [step.id, count(step.warnings)])
]

unchecked_fixes := [{"text": "fixes were applied, and nothing was checked", "next": "Review `git diff`."} |
	count(fixes) > 0
	count(checks) == 0
]

raised := [{"text": message, "next": see_to(message)} | some message in data.assay.own.review]

see_to(message) := sprintf("See to this: %s.", [trim_suffix(message, ".")])

action := input.next_action

mend := concat("", [action.advice, place, ".", reproduce])

default place := ""

place := sprintf(" (%s:%d)", [action.affected_file, action.line]) if {
	action.line > 0
} else := sprintf(" (%s)", [action.affected_file]) if {
	action.affected_file != ""
}

default reproduce := ""

reproduce := sprintf(" To see it again, run `%s`.", [action.next_command]) if action.next_command != ""

prepare := sprintf("Run `%s`.", [action.next_command]) if {
	action.next_command != ""
} else := see_to(action.first_failure)

default all_clear := "every step passed, though none of them runs tests"

all_clear := sprintf("every step that ran passed; left out: %s", [concat(", ", left_out)]) if {
	count(left_out) > 0
} else := "every step passed" if {
	some step in input.steps
	step.kind == "test"
}
