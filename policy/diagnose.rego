# METADATA
# title: The verdict of a diagnosis
# description: A proven fix is REVIEW and never SHIP, because only a person applies it.
package assay.diagnose

# METADATA
# entrypoint: true
decision := {
	"outcome": found.outcome,
	"options": options,
	"verdict": {"decision": verdicts[found.outcome], "reasons": [found.reason], "next_action": found.next, "exit_code": 0},
}

verdicts := {
	"verified_candidate": "REVIEW", "no_change": "REVIEW",
	"proof_not_run": "NOT_RUN", "blocked_review_first": "NO_SHIP",
}

default options := ["reject"]

options := ["approve", "reject"] if found.outcome == "verified_candidate"

found := outcome("proof_not_run", "the checks did not run, so there is no failure to mend", by_hand) if {
	unprepared
} else := outcome("blocked_review_first", "the policy refuses this code", "Read the gate's reasons.") if {
	count(input.failures) == 0
	input.gate_decision == "NO_SHIP"
} else := outcome("no_change", "nothing failed", "There is nothing to fix.") if {
	count(input.failures) == 0
} else := outcome("blocked_review_first", "no mechanical fix applies", by_hand) if {
	input.mechanical == 0
} else := outcome("proof_not_run", "a mechanical fix may apply", "Run `assay diagnose run --prove`.") if {
	input.proof == null
} else := outcome("proof_not_run", unproven[0], "Run `assay doctor`.") if {
	count(unproven) > 0
} else := outcome("no_change", "the failure does not happen in a copy of this code", "Run the gate again.") if {
	count(remaining) == 0
	every step in input.proof.before {
		step.ok
	}
} else := outcome("blocked_review_first", "no mechanical fix mends it", by_hand) if {
	input.proposal == null
} else := outcome("blocked_review_first", partly, mend_the_rest) if {
	count(remaining) > 0
} else := outcome("verified_candidate", "the failed steps pass with the patch, which waits for a person", approve)

outcome(name, reason, next) := {"outcome": name, "reason": reason, "next": next}

unprepared if input.gate_decision == "NOT_RUN"

unprepared if input.failure.classification == "environment"

unproven := [sprintf("%s did not run in the copy: %s", [step.id, step.environment_problem]) |
	some step in array.concat(input.proof.before, input.proof.after)
	step.status == "not_run"
]

remaining := array.concat([step.id | some step in input.proof.after; not step.ok], input.proof.uncovered)

partly := sprintf("the patch leaves these unmet: %s", [concat(", ", remaining)])

mend_the_rest := sprintf("Take the patch with `%s`, and mend the rest by hand.", [input.proposal.apply_command])

approve := "Read the patch, then run `assay diagnose decide --approve --reviewer NAME`."

default by_hand := "Read the gate's reasons."

by_hand := sprintf("%s: run `%s`.", [input.failure.advice, input.failure.next_command]) if {
	input.failure.next_command != ""
} else := sprintf("%s.", [input.failure.advice]) if {
	input.failure.advice != ""
}
