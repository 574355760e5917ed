"""Logistic regression on named features, with weights that JSON can hold and NumPy can apply."""

from collections.abc import Mapping

import numpy as np


def expit(logits: np.ndarray | float) -> np.ndarray:
    """The logistic function, which cannot overflow. SciPy's own is slow to import."""
    return np.exp(-np.logaddexp(0, -logits))


def fit_logistic(
    columns: Mapping[str, np.ndarray],
    chance: np.ndarray,
    l2: float,
    row_weights: np.ndarray | None = None,
) -> dict[str, float]:
    """Weights by feature name. `chance` is each row's target: 0, 1, or a probability."""
    rows = np.column_stack([*columns.values(), np.ones(len(chance))])
    if not np.isfinite(rows).all():
        raise ValueError("A feature is infinite, or not a number.")
    penalty = np.append(np.full(len(columns), l2), 0)  # the bias is free
    # Each row counts as a yes and as a no, by weight. The margin covers a label that never occurs.
    scale = np.ones(len(chance)) if row_weights is None else row_weights
    yes, both = scale * (chance + 1e-6), scale * (1 + 2e-6)

    def loss(weights: np.ndarray) -> float:
        logits = rows @ weights
        return both @ np.logaddexp(0, logits) - yes @ logits + penalty @ weights**2 / 2

    # Newton's method, since importing scikit-learn takes longer than twenty such fits.
    weights = np.zeros(rows.shape[1])
    for _ in range(100):
        p = expit(rows @ weights)
        gradient = (both * p - yes) @ rows + penalty * weights
        step = np.linalg.solve(rows.T * (both * p * (1 - p)) @ rows + np.diag(penalty), gradient)
        if gradient @ step < 1e-9:
            break
        before = loss(weights)
        while loss(weights - step) > before:
            step /= 2
        weights -= step
    fitted = (weights - step).round(4) + 0.0  # which turns -0.0 into 0.0
    return dict(zip([*columns, "bias"], fitted.tolist(), strict=True))


def logistic(columns: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    logits = weights["bias"] + np.sum([weights[name] * c for name, c in columns.items()], axis=0)
    return expit(logits)
