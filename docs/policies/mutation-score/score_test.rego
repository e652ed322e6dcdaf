package assay_test

import data.assay

times(n, outcome) := [{"outcome": outcome} | some _ in numbers.range(1, n)]

result(caught, missed) := {"mutants": array.concat(times(caught, "caught"), times(missed, "missed"))}

test_a_low_score_blocks if count(assay.deny) == 1 with input as result(7, 3)

test_four_in_five_is_enough if count(assay.deny) == 0 with input as result(8, 2)

test_a_small_change_is_not_scored if count(assay.deny) == 0 with input as result(1, 3)
