import numpy as np
import pytest

from builders import paper_of
from scisumm.spans.selection import ExpectedF1, Neighbours, TopK, Vote

SCORES = [0.1, 0.6, 0.7, 0.9, 0.2, 0.8, 0.5]
VOTERS = [[9, 8, 0, 0], [0, 8, 9, 0], [0, 0, 1, 30]]


@pytest.mark.parametrize(
    ("selection", "scores", "sids"),
    [
        (TopK(2), SCORES, (4, 6)),
        (TopK(2), [0, 0, 0], (1, 2)),
        (TopK(1, voter=1), VOTERS, (3,)),
        (Neighbours(2), SCORES, (4,)),
        (Neighbours(5), SCORES, (4, 3)),
        (Neighbours(5, iterative=True), SCORES, (4, 3, 2)),
        (Neighbours(6, iterative=True), SCORES, (4, 6, 3, 2, 7, 5)),
        (Vote(2), VOTERS, (2, 3)),
        (Vote(1), VOTERS, (4,)),
        (Vote(2, unanimous=True), [[3, 2, 1], [3, 1, 2], [2, 3, 1]], (1,)),
        (Vote(2), [[3, 2, 1], [3, 1, 2], [2, 3, 1]], (1, 2)),
        (ExpectedF1(0.4), [0.19, 0.5, 0.21], (2, 3)),
        (ExpectedF1(0.4), [0.01, 0.02], (2,)),
        (ExpectedF1(0.1), SCORES, (4, 6, 3, 2, 7)),
    ],
)
def test_selections(selection, scores, sids):
    scores = np.array(scores, float)
    assert selection.select(scores, paper_of(["x"] * scores.shape[-1])).sids == sids
