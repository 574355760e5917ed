"""Logistic regression on named features, with weights that JSON can hold and NumPy can apply."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit


def fit_logistic(
    columns: Mapping[str, np.ndarray],
    chance: np.ndarray,
    l2: float,
    row_weights: np.ndarray | None = None,
) -> dict[str, float]:
    """Weights by feature name. `chance` is each row's target: 0, 1, or a probability."""
    from sklearn.linear_model import LogisticRegression

    rows = np.column_stack(list(columns.values()))
    # Each row counts as a yes and as a no, by weight. The margin covers a label that never occurs.
    weights = np.concatenate([chance, 1 - chance.astype(float)]) + 1e-6
    if row_weights is not None:
        weights *= np.tile(row_weights, 2)
    model = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-8)
    model.fit(np.vstack([rows, rows]), np.repeat([1, 0], len(rows)), sample_weight=weights)
    fitted = np.append(model.coef_[0], model.intercept_).round(4).tolist()
    return dict(zip([*columns, "bias"], fitted, strict=True))


def logistic(columns: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    logits = weights["bias"] + np.sum([weights[name] * c for name, c in columns.items()], axis=0)
    return expit(logits)
