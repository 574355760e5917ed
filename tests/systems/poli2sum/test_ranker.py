from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone

from scisumm.systems.poli2sum import poli2sum
from scisumm.systems.poli2sum.features import embed
from scisumm.systems.poli2sum.ranker import _fit_member
from scisumm.systems.poli2sum.training_rows import (
    TrainingData,
    classification_rows,
    regression_rows,
)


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
    ours = _fit_member("MLPClassifier", settings, TrainingData(rows, targets), 0, 0)
    plain = clone(ours).fit(rows, targets, sample_weight=np.ones(len(rows)))
    assert subnormals(plain) > 0  # which also shows that the thread computes as before
    assert subnormals(ours) == 0
    assert np.array_equal(ours.predict_proba(rows), plain.predict_proba(rows))
