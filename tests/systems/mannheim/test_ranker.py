import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from builders import paper_of
from scisumm.systems.mannheim.coordinate_ascent import (
    MeanAveragePrecision,
    Query,
    coordinate_ascent,
)
from scisumm.systems.mannheim.ranker import sample_negatives


def random_queries(seed, truth):
    generator = np.random.default_rng(seed)
    tables = [generator.normal(size=(generator.integers(4, 12), len(truth))) for _ in range(30)]
    return [Query(x, x @ truth >= np.sort(x @ truth)[-generator.integers(1, 4)]) for x in tables]


@given(st.integers(0, 1000))
def test_map_equals_scikit_learn_s(seed):
    queries, weights = random_queries(seed, [1, 0, 1])[:5], np.array([1, 2, -0.5])
    expected = np.mean([average_precision_score(q.relevant, q.features @ weights) for q in queries])
    assert MeanAveragePrecision(queries)(weights) == pytest.approx(expected)


def test_constant_scores_earn_nothing():
    query = Query(np.ones((4, 1)), np.array([True, True, False, False]))
    assert MeanAveragePrecision([query])(np.ones(1)) == pytest.approx((1 / 3 + 2 / 4) / 2)


def test_coordinate_ascent_recovers_planted_weights():
    assert coordinate_ascent(random_queries(0, [3, -1, 0])) == pytest.approx(
        [0.75, -0.25, 0], abs=0.06
    )


def test_negatives_are_adjacent_or_from_other_sections():
    paper = paper_of(["x"] * 30, [1] * 10 + [2] * 20)
    chosen = sample_negatives(paper, [4], 10, np.random.default_rng(0))
    assert len(set(chosen)) == 10
    assert {place for place in chosen if place < 10} == {3, 5}
    wider = sample_negatives(paper, [4], 10, np.random.default_rng(0), reach=2)
    assert {place for place in wider if place < 10} == {2, 3, 5, 6}
