from hypothesis import given
from hypothesis import strategies as st

from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import LEVEL, compare
from scisumm.text.rouge import Overlap

counts = st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(9, 60))


@given(st.lists(counts, min_size=1, max_size=25), st.sampled_from(["micro", "macro", "mean"]))
def test_the_interval_holds_zero_exactly_if_the_difference_is_not_significant(papers, average):
    first, second = (
        Scores.of(average, [(str(i), str(i), Overlap(p[n], p[2], 9)) for i, p in enumerate(papers)])
        for n in (0, 1)
    )
    found = compare(first, second)
    assert (found.low <= 0 <= found.high) == (found.p_value >= LEVEL)
    assert found.low - 1e-9 <= found.difference <= found.high + 1e-9


@given(st.lists(counts, min_size=1, max_size=25), st.sampled_from(["micro", "macro", "toolkit"]))
def test_the_order_of_the_two_runs_does_not_change_the_p_value(papers, average):
    """A leaderboard's stars rely on this."""
    first, second = (
        Scores.of(average, [(str(i), str(i), Overlap(p[n], p[2], 9)) for i, p in enumerate(papers)])
        for n in (0, 1)
    )
    assert compare(first, second).p_value == compare(second, first).p_value
