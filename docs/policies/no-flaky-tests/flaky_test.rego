package assay_test

import data.assay

denied(name, day) := n if {
	now := time.parse_ns("2006-01-02", day)
	n := count(assay.deny) with input as {"unstable": [name]} with time.now_ns as now
}

test_an_unstable_test_blocks if denied("TestUpload", "2030-01-01") == 1

test_a_quarantined_one_does_not if denied("TestClockSkew", "2030-01-01") == 0

test_a_quarantine_lapses if denied("TestClockSkew", "2030-02-01") == 1
