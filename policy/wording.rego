package assay.check

again := "run `assay check` again"

# For each kind of finding: its rank, how one and several are counted, and what to do about the first.
kinds := {
	"broken_build": [0, "suite does not build", "suites do not build", "Fix the build, commit, and %[2]s."],
	"failing_test": [1, "test fails", "tests fail", "Fix the failure in %s, commit, and %s."],
	"proven_miss": [
		2, "line has a mistake that the tests miss", "lines have mistakes that the tests miss",
		"Add the test that %s asks for, commit it, and %s.",
	],
	"removed_test": [3, "test is gone", "tests are gone", "Make sure that the test in %[1]s was meant to go."],
	"skipped_test": [4, "test is now skipped", "tests are now skipped", "Make sure that the skip in %[1]s is meant."],
	"unchecked": [5, "change could not be checked", "changes could not be checked", "Review %[1]s by eye."],
}

about_findings(kind, rank) := {
	"rank": [rank[0], wording[0]],
	"text": counted(count(found), wording[1], wording[2]),
	"next": sprintf(wording[3], [place(found[0]), again]),
} if {
	wording := kinds[kind]
	found := [finding | some finding in open_findings; finding.kind == kind]
}

about_untried := {
	"rank": [6, 0],
	"text": counted(count(untried), "mutant was not decided", "mutants were not decided"),
	"next": untried_next,
}

untried_next := "Run `assay check` again to go on from here, or raise --budget." if {
	count(out_of_time) > 0
} else := sprintf("Review %s by eye: %s.", [place(untried[0]), untried[0].detail])

all_clear := "the tests pass, and the change holds nothing to mutate" if {
	count(input.mutants) == 0
} else := "the tests pass, and they catch every mistake that was planted" if {
	count(input.findings) == 0
} else := "the tests pass, and every finding is accepted"

after_all_clear := "Ship it." if {
	authorizes_push
} else := "Commit your work, and run a full `assay check` before you push."

place(item) := sprintf("%s:%d", [item.file, item.line]) if {
	item.line > 0
} else := "the repo's root" if {
	item.file == "."
} else := item.file

counted(1, one, _) := sprintf("1 %s", [one])

counted(n, _, several) := sprintf("%d %s", [n, several]) if n != 1
