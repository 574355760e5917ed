"""A linear model with a softmax over each citance's sentences, fitted by Newton's method."""

import numpy as np
import scipy

_BLOCK = 1024  # rows, which then stay in the processor's cache


def fit_softmax(rows: np.ndarray, targets: np.ndarray, sizes: np.ndarray, l2: float) -> np.ndarray:
    """Weights for `rows`, which come in lists of `sizes`. Each list's `targets` sum to 1."""
    ends = np.concatenate([[0], np.cumsum(sizes)])
    wanted = targets @ rows

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        tops = np.maximum.reduceat(scores, ends[:-1])
        raised = np.exp(scores - np.repeat(tops, sizes))
        totals = np.add.reduceat(raised, ends[:-1])
        value = (np.log(totals) + tops).sum() - wanted @ weights + l2 / 2 * weights @ weights
        return value, raised / np.repeat(totals, sizes)

    weights = np.zeros(rows.shape[1])
    value, probabilities = loss(weights)
    for _ in range(50):
        means = scipy.sparse.csr_array((probabilities, np.arange(len(rows)), ends)) @ rows
        gradient = means.sum(axis=0) - wanted + l2 * weights
        hessian, roots = l2 * np.eye(len(weights)) - means.T @ means, np.sqrt(probabilities)
        for start in range(0, len(rows), _BLOCK):
            scaled = rows[start : start + _BLOCK] * roots[start : start + _BLOCK, None]
            hessian += scaled.T @ scaled
        step = np.linalg.solve(hessian, gradient)
        if gradient @ step < 1e-6:
            return weights - step
        while (trial := loss(weights - step))[0] > value:
            step /= 2
        weights, (value, probabilities) = weights - step, trial
    return weights
