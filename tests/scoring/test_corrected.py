import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from builders import topic_of
from scisumm.corpus.model import FACETS, Annotation, Gold, Prediction, Span, Summary
from scisumm.corpus.splits import Split
from scisumm.scoring import corrected
from scisumm.scoring.facets import averaged, facet_counts
from scisumm.scoring.scores import PRF, Scores
from scisumm.scoring.significance import compare, holm, interval

TOPIC = topic_of(["a b", "c d", "e f"], ["first", "second", "unjudged"])


def split_of(labels, summaries=None, topic=TOPIC):
    return Split("made", (topic,), {"T": Gold(tuple(labels), summaries or {})}, {}, ())


def test_a_case_worked_out_on_paper():
    labels = [
        Annotation(0, (1,), ("method",), "x"),
        Annotation(0, (1, 3), ("aim",), "y"),
        Annotation(1, (3,), ("method",), "x"),
    ]
    split = split_of(labels, {"human": ("a b c", "x y")})
    spans = Span((1, 2)), Span((2,)), Span((1, 2, 3))
    scores = corrected.score({"T": Prediction(spans, (("method",),) * 3, Summary(("a b",)))}, split)
    assert scores["task1a.micro"].overall == pytest.approx((2 / 5, 2 / 4, 4 / 9))
    assert scores["task1b.micro"].f == pytest.approx(1 / 3)
    assert scores["task1b_matched.micro"].f == pytest.approx(1 / 2)
    assert scores["task2.human.rouge_2"].overall == pytest.approx((1 / 2, 1 / 4, 1 / 3))


def test_a_missing_topic_counts_as_wrong(sample):
    split = sample.split("train-2017")
    topic, gold = next(iter(split.gold.items()))
    scores = corrected.span_overlap({topic: [Span(a.sids) for a in gold.annotations]}, split)
    assert scores.overall.p == 1
    assert scores.overall.r < 0.5


@given(st.lists(st.tuples(st.sampled_from(FACETS), st.sampled_from(FACETS)), min_size=1))
def test_facet_averages_equal_scikit_learn_s(pairs):
    gold, predicted = zip(*pairs, strict=True)
    split = split_of(Annotation(i, (1,), (facet,)) for i, facet in enumerate(gold))
    counts = facet_counts({"T": [(facet,) for facet in predicted]}, split).sum(axis=0)
    for average in ("micro", "macro", "weighted"):
        expected = precision_recall_fscore_support(
            gold, predicted, average=average, zero_division=0
        )
        assert averaged(counts, average) == pytest.approx(expected[:3])


def means(values):
    return Scores.of("mean", ((f"{i:02}", f"{i:02}", PRF(x, x, x)) for i, x in enumerate(values)))


@pytest.mark.parametrize(("n", "tolerance"), [(8, 1e-12), (15, 0.02)])
def test_the_paired_test_equals_scipy_s(n, tolerance):
    a, b = np.random.default_rng(n).random((2, n))
    expected = stats.permutation_test(
        (a - b,), np.mean, permutation_type="samples", n_resamples=np.inf, vectorized=True
    )
    found = compare(means(a), means(b))
    assert found.p_value == pytest.approx(expected.pvalue, abs=tolerance)
    assert (found.difference, found.wins) == pytest.approx(((a - b).mean(), (a > b).sum()))


def test_the_interval_equals_scipy_s():
    values = np.random.default_rng(0).random(30)
    options = {"method": "percentile", "random_state": np.random.default_rng(1)}
    expected = stats.bootstrap((values,), np.mean, **options).confidence_interval
    assert [bound.f for bound in interval(means(values))] == pytest.approx(expected, abs=0.005)


def test_many_citances_of_one_paper_are_one_draw():
    scores = Scores.of("mean", [("a", "a", PRF(1, 1, 1))] * 50 + [("b", "b", PRF(0, 0, 0))] * 50)
    assert [bound.f for bound in interval(scores)] == [0, 1]


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_a_paired_difference_is_one_reported_score_minus_the_other():
    draw = np.random.default_rng(0)
    papers = tuple("abcdefg")
    ours, theirs = (
        Scores(
            "toolkit",
            papers,
            papers,
            draw.integers([1, 50, 50, 1], [50, 300, 300, 2], (7, 4)) * 1.0,
        )
        for _ in range(2)
    )
    pooled = [one.combine(one.parts.sum(axis=0))[2] for one in (ours, theirs)]
    assert abs(ours.f - theirs.f - (pooled[0] - pooled[1])) > 1e-4
    assert compare(ours, theirs).difference == pytest.approx(ours.f - theirs.f)
