import numpy as np
import pytest
from scipy import special
from sklearn.linear_model import LogisticRegression

from scisumm.features.logistic import expit, fit_logistic, logistic


@pytest.mark.parametrize("seed", range(12))
def test_the_weights_are_scikit_learn_s(seed):
    generator = np.random.default_rng(seed)
    rows = generator.normal(size=(200, 3)) * generator.choice([0.1, 1, 30], 3)
    labels = rows @ generator.normal(size=3) + generator.logistic(size=200) > 0.5
    l2, counts = generator.choice([0.01, 1, 10]), generator.integers(1, 5, 200)
    ours = fit_logistic(dict(zip("abc", rows.T, strict=True)), labels, l2, counts)
    theirs = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-10)
    doubted = np.concatenate([labels, ~labels]) + 1e-6  # as ours doubts every label
    theirs.fit(np.tile(rows, (2, 1)), np.repeat([1, 0], 200), np.tile(counts, 2) * doubted)
    assert [*ours.values()] == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-4)


def test_a_probability_as_target_is_met_where_the_penalty_is_slight():
    columns, chances = {"is second": np.array([0.0, 1.0])}, np.array([0.2, 0.7])
    weights = fit_logistic(columns, chances, l2=1e-9)
    assert logistic(columns, weights) == pytest.approx(chances, abs=1e-4)


def test_a_label_that_never_occurs_gets_a_chance_of_one_in_a_million():
    weights = fit_logistic({"x": np.array([0.0, 1.0, 2.0])}, np.zeros(3, bool), l2=1)
    assert weights == pytest.approx({"x": 0, "bias": np.log(1e-6)}, abs=0.01)


def test_expit_is_scipy_s_even_far_out():
    logits = np.array([-1e4, -700, -30, -1, 0, 1, 30, 1e4])
    assert expit(logits) == pytest.approx(special.expit(logits), rel=1e-12, abs=0)


def test_a_feature_that_is_no_number_is_refused():
    with pytest.raises(ValueError, match="not a number"):
        fit_logistic({"x": np.array([0.0, np.nan])}, np.array([0, 1]), l2=1)
