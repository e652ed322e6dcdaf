package assay_test

import data.assay

good := "The integration suite covers this branch."

accepted(n, by, reason) := {"acceptances": [{"finding": sprintf("%d", [i]), "by": by, "reason": reason} | some i in numbers.range(1, n)]}

test_a_curt_reason_is_looked_at if count(assay.review) == 1 with input as accepted(1, "person", "fine")

test_a_busy_agent_is_looked_at if count(assay.review) == 1 with input as accepted(4, "agent", good)

test_a_busy_person_is_not if count(assay.review) == 0 with input as accepted(4, "person", good)
