from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.base import clone
from sklearn.metrics import average_precision_score

from builders import paper_of
from scisumm.spans.selection import ExpectedF1, Neighbours, TopK, Vote
from scisumm.systems.consensus import refit
from scisumm.systems.consensus.ranker import BlendedRanker
from scisumm.systems.consensus.softmax import fit_softmax
from scisumm.systems.mannheim.coordinate_ascent import (
    MeanAveragePrecision,
    Query,
    coordinate_ascent,
)
from scisumm.systems.mannheim.ranker import sample_negatives
from scisumm.systems.poli2sum import poli2sum
from scisumm.systems.poli2sum.features import embed
from scisumm.systems.poli2sum.ranker import _Data, _fit_member, classification_rows, regression_rows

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


def test_the_softmax_fit_equals_a_general_optimiser_s():
    generator = np.random.default_rng(0)
    rows, targets = generator.normal(size=(20, 6, 3)), generator.dirichlet([0.2] * 6, size=20)
    best = minimize(lambda w: -(targets * log_softmax(rows @ w, axis=1)).sum() + w @ w, np.zeros(3))
    ours = fit_softmax(rows.reshape(-1, 3), targets.ravel(), np.full(20, 6), l2=2)
    assert ours == pytest.approx(best.x, abs=1e-4)


def test_poli2sum_s_training_rows(sample):
    features, net = poli2sum(sample).ranker.features, sample.split("scisummnet")
    topic = net.topics[0]
    labels, table = net.gold[topic.id].annotations, features.table(topic)
    rows, targets = regression_rows(features, [topic], net.gold, 10**6, 0)
    assert rows == pytest.approx(table.reshape(-1, 5), abs=1e-6)
    vectors, cited = (
        embed(features.sent2vec, topic.paper.texts),
        [topic.paper.index[s] for s in labels[0].sids],
    )
    assert targets[: len(vectors)] == pytest.approx((vectors @ vectors[cited].T).max(axis=1))
    assert len(regression_rows(features, [topic], net.gold, 25, 0)[0]) == 25

    rows, is_cited = classification_rows(features, [topic], net.gold, 10**6, 7, 0)
    assert (is_cited.sum(), (~is_cited).sum()) == (
        sum(len(a.sids) for a in labels),
        7 * len(labels),
    )
    to_span = np.delete((vectors @ vectors[cited].T).max(axis=1), cited)
    nearest = np.delete(table[0], cited, axis=0)[np.argsort(-to_span, kind="stable")[:7]]
    assert rows[~is_cited][:7] == pytest.approx(nearest, abs=1e-6)

    rows, is_cited = classification_rows(features, [topic], net.gold, 10**6, 7, 0, near_span=False)
    hardest = np.sort(np.delete(table[0, :, 0], cited))[::-1][:7]
    assert rows[~is_cited][:7, 0] == pytest.approx(hardest, abs=1e-6)


def test_each_voter_is_the_mean_of_different_bags(sample):
    net = sample.split("scisummnet")
    ensemble = replace(poli2sum(sample).ranker, bags=2, trees=5, layers=[4]).fit(
        net.topics, net.gold
    )
    rows = ensemble.features.table(net.topics[0])[0].astype("f4")
    for voter, (first, second) in zip(
        ensemble.scores(net.topics[0])[0], ensemble.voters_, strict=True
    ):
        assert not np.allclose(first.predict(rows), second.predict(rows))
        assert voter == pytest.approx((first.predict(rows) + second.predict(rows)) / 2, abs=1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_an_mlp_has_no_subnormal_weights_and_predicts_what_scikit_learns_does():
    def subnormals(model):
        weights = np.abs(np.concatenate([layer.ravel() for layer in model.coefs_]))
        return np.sum((weights > 0) & (weights < np.finfo("f4").tiny))

    rows = np.random.default_rng(0).random((400, 3), dtype="f4")
    targets = rows[:, 0] > rows[:, 1]
    steps = {"batch_size": 4, "max_iter": 30, "n_iter_no_change": 30}
    settings = {"hidden_layer_sizes": (20, 20), **steps}
    ours = _fit_member("MLPClassifier", settings, _Data(rows, targets), 0, 0)
    plain = clone(ours).fit(rows, targets, sample_weight=np.ones(len(rows)))
    assert subnormals(plain) > 0  # which also shows that the thread computes as before
    assert subnormals(ours) == 0
    assert np.array_equal(ours.predict_proba(rows), plain.predict_proba(rows))


def test_the_blend_of_boosted_trees_has_a_calibration_of_its_own(corpus):
    train = corpus.split("train-2017")
    linear = refit().ranker.fit(train.topics, train.gold)
    blend = BlendedRanker(linear.background, groups=linear.groups, trees=30).fit(
        train.topics, train.gold
    )
    assert blend.weights_ == linear.weights_
    assert blend.calibration_ != pytest.approx(linear.calibration_, abs=0.01)
    expected = sum(blend.scores(topic).sum() for topic in train.topics)
    cited = sum(len(a.sids) for gold in train.gold.values() for a in gold.annotations)
    assert expected == pytest.approx(cited, rel=0.15)
