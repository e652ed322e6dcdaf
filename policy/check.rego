# METADATA
# title: The verdict of a check
# description: Each set holds the reasons for one gate. The first gate with a reason decides.
package assay.check

# METADATA
# entrypoint: true
decision := {
	"gate": gate,
	"findings": findings,
	"files": files,
	"approval": approval,
	"verdict": {
		"decision": verdict,
		"reasons": [reason.text | some reason in reasons],
		"rules": [reason.rule | some reason in reasons],
		"next_action": reasons[0].next,
		"exit_code": exit_codes[gate],
		"authorizes_push": authorizes_push,
		"stops_push": stops_push,
	},
}

exit_codes := {"blocked": 1, "approval": 3, "nothing_to_run": 0, "incomplete": 2, "pass": 0}

gate := "blocked" if {
	count(blocked) > 0
} else := "approval" if {
	count(waiting) > 0
} else := "nothing_to_run" if {
	nothing_to_run
} else := "incomplete" if {
	count(incomplete) > 0
} else := "pass"

verdict := "NO_SHIP" if {
	gate == "blocked"
} else := "NOT_RUN" if {
	count(incomplete) > 0
} else := "NOT_RUN" if {
	gate == "nothing_to_run"
} else := "REVIEW" if {
	count(waiting | for_review) > 0
} else := "SHIP"

default authorizes_push := false

authorizes_push if {
	exit_codes[gate] == 0
	input.extent == {"all": false, "dirty": false, "finding": ""}
}

default stops_push := false

stops_push if gate in {"blocked", "approval"}

stops_push if {
	gate == "incomplete"
	data.settings.hook.stop_on_incomplete
}

# The first reason gives the next action.
reasons := array.flatten([ranked(blocked), ranked(waiting), ranked(incomplete), ranked(for_review - incomplete), closing])

ranked(set) := [pair[1] | some pair in sort([[reason.rank, reason] | some reason in set])]

blocking_kinds := {"failing_test", "broken_build"} | {kind | some kind in data.settings.block}

open_kinds contains finding.kind if {
	some finding in findings
	not finding.accepted
}

untried := [mutant | some mutant in input.mutants; mutant.outcome == "untried"]

out_of_time := [mutant | some mutant in untried; not mutant.unprovable]

nothing_to_run if {
	count(input.files) > 0
	count(input.problems) == 0
	every file in input.files {
		not file.testable
	}
}

blocked contains about_findings(kind) if some kind in (open_kinds & blocking_kinds)

blocked contains about_objection(message) if some message in data.assay.own.deny

incomplete contains because("problem", i, problem.cause, problem.remedy) if some i, problem in input.problems

incomplete contains about_no_change if {
	count(input.files) == 0
	count(input.problems) == 0
}

incomplete contains about_idle_suite(suite) if {
	not "broken_build" in open_kinds
	some suite in input.suites
	suite.passed + suite.failed == 0
}

incomplete contains about_no_suite if {
	count(input.suites) == 0
	count(input.problems) == 0
	some file in input.files
	file.testable
}

incomplete contains about_untried if {
	not cut_short
	some mutant in out_of_time
	must_be_tried(mutant)
}

# These leave mutants untried, and already say why.
cut_short if count(input.problems) > 0

cut_short if count(open_kinds & {"failing_test", "broken_build"}) > 0

must_be_tried(mutant) if mutant.required

must_be_tried(_) if "proven_miss" in blocking_kinds

for_review contains about_findings(kind) if some kind in (open_kinds - blocking_kinds)

for_review contains about_objection(message) if some message in data.assay.own.review

for_review contains about_untried if {
	not cut_short
	some mutant in untried
	not mutant.id in excused_mutants
}

for_review contains about_unstable if count(input.unstable) > 0
