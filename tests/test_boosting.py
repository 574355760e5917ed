import numpy as np
import pytest
from sklearn.ensemble import AdaBoostRegressor, GradientBoostingRegressor

from scisumm.boosting import resized


@pytest.mark.parametrize("kind", [AdaBoostRegressor, GradientBoostingRegressor])
@pytest.mark.parametrize("trees", [1, 12, 35])
def test_a_resized_model_equals_a_new_one_to_the_last_bit(kind, trees):
    generator = np.random.default_rng(trees)
    rows = generator.random((400, 5), np.float32).round(1)  # ties make the seed matter
    data = rows, rows[:, 0] * rows[:, 1] + generator.normal(0, 0.1, 400)
    options = {"sample_weight": generator.integers(1, 4, 400)}
    usual, new = (kind(n_estimators=n, random_state=1).fit(*data, **options) for n in (20, trees))
    changed, unseen = resized(usual, trees, *data, **options), generator.random((200, 5))
    assert changed.predict(unseen).tobytes() == new.predict(unseen).tobytes()
    assert changed.feature_importances_.tobytes() == new.feature_importances_.tobytes()
