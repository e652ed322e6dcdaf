# Misses block unless they are accepted. A person looks at a curt reason, and at an agent that accepts a lot.
package assay

review contains sprintf("the reason for accepting %s says too little", [acceptance.finding]) if {
	some acceptance in input.acceptances
	count(split(acceptance.reason, " ")) < 5
}

review contains "an agent accepted more than three findings of this change" if {
	count({acceptance.finding | some acceptance in input.acceptances; acceptance.by == "agent"}) > 3
}
