# The tests must catch four in five of a change's mutants, once there are enough to tell.
package assay

decided := [mutant | some mutant in input.mutants; mutant.outcome in {"caught", "timeout", "missed"}]

missed := [mutant | some mutant in decided; mutant.outcome == "missed"]

deny contains sprintf("the tests miss %d of %d mutants, which is more than one in five", [count(missed), count(decided)]) if {
	count(decided) >= 10
	count(missed) * 5 > count(decided)
}
