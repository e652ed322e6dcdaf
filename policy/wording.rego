package assay.check

because(rule, rank, text, next) := {"rule": rule, "rank": rank, "text": text, "next": next}

again := "run `assay check` again"

# For each kind of finding: its rank, how one and several are counted, and what to do about the first.
kinds := {
	"broken_build": [0, "suite does not build", "suites do not build", "Fix the build, commit, and %[2]s."],
	"failing_test": [1, "test fails", "tests fail", "Fix the failure in %[1]s, commit, and %[2]s."],
	"proven_miss": [
		2, "line has a mistake that the tests miss", "lines have mistakes that the tests miss",
		"Add the test that %[1]s asks for, commit it, and %[2]s.",
	],
	"removed_test": [3, "test is gone", "tests are gone", "Restore the test in %[1]s, or %[3]s."],
	"skipped_test": [4, "test is now skipped", "tests are now skipped", "Remove the skip in %[1]s, or %[3]s."],
	"suspicion": [
		4.5, "change is suspected to be unprotected", "changes are suspected to be unprotected",
		"Add a test for %[1]s, or %[3]s.",
	],
	"unchecked": [5, "change could not be checked", "changes could not be checked", "Review %[1]s by eye, then %[3]s."],
}

about_findings(kind) := because(kind, wording[0], counted(count(found), wording[1], wording[2]), next) if {
	wording := kinds[kind]
	found := [finding | some finding in findings; finding.kind == kind; not finding.accepted]
	accept := sprintf("run `assay accept %s --reason WHY`", [found[0].id])
	next := sprintf(wording[3], [place(found[0]), again, accept])
}

about_objection(message) := because(data.assay.own.where[message], 6, message, sprintf("See to this: %s.", [trim_suffix(message, ".")]))

about_untried := because("untried", 1000, counted(count(untried), "mutant was not decided", "mutants were not decided"), untried_next)

untried_next := "Run `assay check` again to go on from here, or raise --budget." if {
	count(out_of_time) > 0
} else := sprintf("Review %s by eye: %s.", [place(untried[0]), untried[0].detail])

about_unstable := because(
	"unstable", 1001, counted(count(input.unstable), "test is unstable", "tests are unstable"),
	sprintf("Make %s pass or fail the same way on every run.", [input.unstable[0]]),
)

about_no_change := because(
	"no_change", 0, sprintf("there is no change against %s", [input.target]),
	"Name an earlier commit with --target, or check uncommitted work with --dirty.",
)

about_idle_suite(suite) := because(
	"no_test_executed", 999, sprintf("`%s` executed no test", [suite.command]),
	"Add a test, or name the right command in .assay/tests.yaml on the target branch.",
)

about_no_suite := because(
	"no_tests", 0, "no tests were found for the changed files",
	"Add a test, or name the test command in .assay/tests.yaml on the target branch.",
)

about_command(changed) := sprintf("the tests of %s ran `%s`, and now %s", [scope, changed.before, after]) if {
	scope := place({"file": changed.scope, "line": 0})
	after := object.get({"": "nothing"}, changed.after, sprintf("`%s`", [changed.after]))
}

about_unreadable(message) := because(
	"unreadable_policy", 0, message,
	"Have a person review this where changes are merged. ASSAY_USER_APPROVAL cannot approve it.",
)

about_sensitive := because("sensitive", 1, sprintf("a person must approve the change to %s", [concat(", ", listed)]), approval_next) if {
	# Files that share a reason state it once.
	listed := sort({described(concat(", ", [other | some other, same in sensitive; same == details]), details - {""}) | some details in sensitive})
}

described(path, details) := sprintf("%s (%s)", [path, concat("; ", details)]) if {
	count(details) > 0
} else := path

approval_next := "Have a person review and merge this change. CI never reads an approval." if {
	input.in_ci
} else := concat(" ", [
	"Tell a person which files changed and how, and ask for approval. Only with it, run this again with",
	sprintf("ASSAY_USER_APPROVAL=\"their exact words\" ASSAY_USER_APPROVAL_FOR=%s", [approval_value]),
])

closing := [because("nothing_to_run", 0, "none of the changed files is something that a test could check", "Nothing is needed.")] if {
	gate == "nothing_to_run"
} else := [because("all_clear", 0, all_clear, after_all_clear)] if {
	verdict == "SHIP"
} else := []

all_clear := "the tests pass, and every finding is accepted" if {
	count(input.findings) > 0
} else := "the tests pass, and they catch every mistake that was planted" if {
	count(input.mutants) > 0
} else := "the tests pass, and the change holds nothing to mutate"

after_all_clear := "Ship it." if {
	authorizes_push
} else := "Commit any changes, and run a full `assay check` before you push."

place(item) := sprintf("%s:%d", [item.file, item.line]) if {
	item.line > 0
} else := "the repo's root" if {
	item.file == "."
} else := item.file

counted(1, one, _) := sprintf("1 %s", [one])

counted(n, _, several) := sprintf("%d %s", [n, several]) if n != 1
