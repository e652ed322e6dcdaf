package assay.check

findings := [object.union(finding, standing(finding)) | some finding in input.findings]

standing(finding) := {"accepted": true, "blocking": false, "acceptance": counting[0].reason} if {
	counting := [acceptance | some acceptance in acceptances_of[finding.id]; refusal(acceptance, finding) == ""]
	count(counting) > 0
} else := {
	"accepted": false,
	"blocking": finding.kind in blocking_kinds,
	"acceptance": concat("; ", {refusal(acceptance, finding) | some acceptance in acceptances_of[finding.id]}),
}

# It is one value, since a partial rule would be worked out anew for each finding that asks.
acceptances_of := object.union(given_for, shared_with)

given_for[acceptance.finding] contains acceptance if some acceptance in input.acceptances

shared_with[id] contains acceptance if {
	some [id, giver] in serves
	some source in {id, giver}
	some acceptance in given_for[source]
}

# A file with no mutants can be unchecked, and its hunks suspected. A reason for the file serves for each hunk.
serves contains [hunk.id, file.id] if {
	some hunk in input.findings
	hunk.kind == "suspicion"
	hunk.mutants == []
	some file in unchecked_in[hunk.file]
}

# Reasons for all of a finding's parts serve for the whole.
serves contains [whole.id, part] if {
	some whole in input.findings
	every each in whole.parts {
		some given in given_for[each]
		refusal(given, whole) == ""
	}
	some part in whole.parts
}

unchecked_in[finding.file] contains finding if {
	some finding in input.findings
	finding.kind == "unchecked"
}

# Mutants that could not be decided need no second look once their finding is accepted.
excused_mutants contains id if {
	some finding in findings
	finding.accepted
	some id in finding.mutants
}

# Why an acceptance does not count, or "" if it does.
refusal(acceptance, finding) := sprintf("the policy lets no %s accept a finding of the kind %s", [acceptance.by, finding.kind]) if {
	not finding.kind in data.settings.accept[acceptance.by]
} else := "the policy counts only acceptances that a passkey in the target's trust.yaml has confirmed" if {
	data.settings.accept.passkey
	acceptance.confirmed_by == ""
} else := sprintf("the policy lets an acceptance last %d days from the day that it is made", [data.settings.accept.expire_days]) if {
	data.settings.accept.expire_days > 0
	outside_term(acceptance)
} else := "the tests now miss a mistake here that was not accepted" if {
	some id in finding.mutants
	not id in acceptance.mutants
} else := "its acceptance arrives with the change, and waits for approval" if {
	acceptance.source == "change"
	not data.settings.accept.with_change
	not approved
} else := ""

outside_term(acceptance) if acceptance.age_days > data.settings.accept.expire_days

# A date in the future would put the expiry off. A day allows for a wrong clock.
outside_term(acceptance) if acceptance.age_days < -1
