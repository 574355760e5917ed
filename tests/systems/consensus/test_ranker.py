import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax

from scisumm.systems.consensus.blended import BlendedRanker
from scisumm.systems.consensus.softmax import fit_softmax
from scisumm.systems.models import refit


def test_the_softmax_fit_equals_a_general_optimiser_s():
    generator = np.random.default_rng(0)
    rows, targets = generator.normal(size=(20, 6, 3)), generator.dirichlet([0.2] * 6, size=20)
    best = minimize(lambda w: -(targets * log_softmax(rows @ w, axis=1)).sum() + w @ w, np.zeros(3))
    ours = fit_softmax(rows.reshape(-1, 3), targets.ravel(), np.full(20, 6), l2=2)
    assert ours == pytest.approx(best.x, abs=1e-4)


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
