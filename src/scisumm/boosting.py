"""Change a boosted regressor's number of trees without fitting it anew.

Boosting adds one tree at a time, so with one seed a smaller model is the start of a larger one.
The result is the same as a new fit's, to the last bit.
"""

from typing import Any


def shortened(model: Any, trees: int) -> Any:
    """A fitted `GradientBoostingRegressor` or `AdaBoostRegressor`, cut to its first trees."""
    for name in ("estimators_", "estimator_weights_", "estimator_errors_", "train_score_"):
        if hasattr(model, name):
            setattr(model, name, getattr(model, name)[:trees])
    if hasattr(model, "n_estimators_"):
        model.n_estimators_ = trees
    return model.set_params(n_estimators=trees)


def resized(model: Any, trees: int, *data: Any, **options: Any) -> Any:
    """The fitted `model` with this many trees. `data` and `options` are those of its `fit`."""
    if trees <= model.n_estimators:
        return shortened(model, trees)
    # AdaBoost cannot go on from where it stopped, and so starts again.
    going_on = {"warm_start": True} if hasattr(model, "warm_start") else {}
    return model.set_params(n_estimators=trees, **going_on).fit(*data, **options)
