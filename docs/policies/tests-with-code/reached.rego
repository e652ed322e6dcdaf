# A new file must come with a test that at least runs it.
package assay

deny contains sprintf("no test runs anything in the new file %s", [change.path]) if {
	some change in input.changes
	change.status == "added"
	mutants := [mutant | some mutant in input.mutants; mutant.file == change.path; mutant.outcome != "invalid"]
	count(mutants) > 0
	every mutant in mutants {
		mutant.unreached
	}
}
