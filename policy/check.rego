# METADATA
# title: The verdict of a check
# description: The first gate whose reasons are not empty decides.
package assay.check

# METADATA
# entrypoint: true
decision := {
	"gate": gate,
	"blocking": {finding.id | some finding in blocking},
	"verdict": {
		"decision": verdict,
		"reasons": [reason.text | some reason in reasons],
		"next_action": next_action,
		"exit_code": exit_codes[gate],
		"authorizes_push": authorizes_push,
	},
}

exit_codes := {"blocked": 1, "nothing_to_run": 0, "incomplete": 2, "pass": 0}

gate := "blocked" if {
	count(blocked) > 0
} else := "nothing_to_run" if {
	nothing_to_run
} else := "incomplete" if {
	count(incomplete) > 0
} else := "pass"

verdict := "NO_SHIP" if {
	gate == "blocked"
} else := "NOT_RUN" if {
	gate != "pass"
} else := "REVIEW" if {
	count(for_review) > 0
} else := "SHIP"

default authorizes_push := false

authorizes_push if {
	exit_codes[gate] == 0
	input.extent == {"all": false, "dirty": false, "finding": ""}
}

# Reasons sort by rank, and the first gives the next action.
reasons := sorted((blocked | incomplete) | for_review) if {
	verdict in {"NO_SHIP", "REVIEW"}
} else := sorted(incomplete | for_review) if {
	gate == "incomplete"
} else := [{"text": "none of the changed files is something that a test could check", "next": "Nothing is needed."}] if {
	gate == "nothing_to_run"
} else := [{"text": all_clear, "next": after_all_clear}]

next_action := reasons[0].next

sorted(unsorted) := [pair[1] | some pair in sort([[reason.rank, reason] | some reason in unsorted])]

open_findings := [finding | some finding in input.findings; not finding.accepted]

blocking := [finding | some finding in open_findings; finding.kind in blocking_kinds]

blocking_kinds := {"failing_test", "broken_build"} | {kind | some kind in data.settings.block}

untried := [mutant | some mutant in input.mutants; mutant.outcome == "untried"]

out_of_time := [mutant | some mutant in untried; not mutant.unprovable]

nothing_to_run if {
	count(input.files) > 0
	count(input.problems) == 0
	every file in input.files {
		not file.testable
	}
}

blocked contains about_findings(kind, [0, 0]) if some kind in {finding.kind | some finding in blocking}

incomplete contains {"rank": [1, i], "text": problem.cause, "next": problem.remedy} if some i, problem in input.problems

incomplete contains {
	"rank": [2, 0],
	"text": sprintf("there is no change against %s", [input.target]),
	"next": "Name an earlier commit with --target, or check uncommitted work with --dirty.",
} if {
	count(input.files) == 0
	count(input.problems) == 0
}

incomplete contains {
	"rank": [3, 0],
	"text": sprintf("`%s` executed no test", [suite.command]),
	"next": "Add a test, or name the right command in .assay/tests.yaml on the target branch.",
} if {
	count(blocked) == 0
	some suite in input.suites
	suite.passed + suite.failed == 0
}

incomplete contains {
	"rank": [3, 0],
	"text": "no tests were found for the changed files",
	"next": "Add a test, or name the test command in .assay/tests.yaml on the target branch.",
} if {
	count(input.suites) == 0
	count(input.problems) == 0
	some file in input.files
	file.testable
}

incomplete contains about_untried if {
	count(blocked) == 0
	some mutant in out_of_time
	must_be_tried(mutant)
}

must_be_tried(mutant) if mutant.required

must_be_tried(_) if "proven_miss" in blocking_kinds

for_review contains about_findings(kind, [4, 0]) if {
	some kind in {finding.kind | some finding in open_findings}
	not kind in blocking_kinds
}

for_review contains about_untried if count(untried) > 0

for_review contains {
	"rank": [7, 0],
	"text": counted(count(input.unstable), "test is unstable", "tests are unstable"),
	"next": sprintf("Make %s pass or fail the same way on every run.", [input.unstable[0]]),
} if {
	count(input.unstable) > 0
}
