package assay_test

import data.assay

miss(file, accepted) := {"findings": [{"kind": "proven_miss", "file": file, "line": 4, "accepted": accepted}]}

test_a_miss_in_payments_blocks if count(assay.deny) == 1 with input as miss("payments/refund.go", false)

test_a_miss_elsewhere_does_not if count(assay.deny) == 0 with input as miss("web/page.go", false)

test_an_accepted_miss_does_not if count(assay.deny) == 0 with input as miss("payments/refund.go", true)
