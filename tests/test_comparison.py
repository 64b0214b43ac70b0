import pytest

from benchmarks import comparison
from benchmarks.harness import Result


@pytest.mark.parametrize(
    ("before", "now", "bound", "verdict"),
    [
        (100, 90, "at_most", "better"),
        (100, 110, "at_most", "WORSE"),
        (100, 90, "at_least", "WORSE"),
        (90, 100, "at_least", "better"),
        (100, 99, "at_least", "same"),
        (0, 0, "at_most", "same"),
        (0, 1, "at_most", "WORSE"),
    ],
)
def test_a_rows_target_says_which_way_is_better(before, now, bound, verdict):
    earlier, later = ([Result("row", value, "", **{bound: 0})] for value in (before, now))
    pairs = list(comparison.paired(earlier, [Result("new row", 1, ""), *later]))
    assert [pair.verdict for pair in pairs] == [verdict]
    assert comparison.report(pairs) == (verdict != "WORSE")
