package assay_test

import data.assay

unreached := {"file": "a.go", "outcome": "missed", "unreached": true}

caught := {"file": "a.go", "outcome": "caught"}

result(status, mutants) := {"changes": [{"path": "a.go", "status": status}], "mutants": mutants}

test_an_untested_new_file_blocks if count(assay.deny) == 1 with input as result("added", [unreached])

test_one_test_is_a_start if count(assay.deny) == 0 with input as result("added", [unreached, caught])

test_an_old_file_is_left_alone if count(assay.deny) == 0 with input as result("modified", [unreached])
