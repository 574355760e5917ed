import io
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from scisumm.reporting import figures, style


@pytest.fixture(autouse=True)
def own_cache_and_style(tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path))
    with plt.rc_context():
        style.apply()
        yield


def panel(f1):
    table = pd.DataFrame({"F1": [f1], "low": [0.1], "high": [0.9]}, ["Lead"])
    return partial(style.plot_panels, {"official": table}, "F1", 2)


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))


def test_a_figure_is_drawn_again_only_if_its_data_changed(monkeypatch):
    panel(0.5)()
    plain = figures.current("A stand-in.")
    assert figures.drawn(panel(0.5), "A stand-in.") == plain
    with monkeypatch.context() as patch:
        patch.delattr(plt, "figure")
        assert figures.drawn(panel(0.5), "A stand-in.") == plain
    assert figures.drawn(panel(0.6), "A stand-in.") != plain
    assert figures.drawn(panel(0.5), "Another.") != plain


def test_a_user_s_own_drawing_is_never_cached():
    heights = [1, 2]

    def draw():
        plt.figure().gca().bar("a", heights.pop())

    assert figures.drawn(partial(draw)) != figures.drawn(draw)


def test_the_order_of_panels_counts_as_a_change():
    left, right = (panel(f1).args[0]["official"] for f1 in (0.2, 0.8))
    first = partial(style.plot_panels, {"a": left, "b": right}, "F1", 2)
    swapped = partial(style.plot_panels, {"b": right, "a": left}, "F1", 2)
    before = figures.drawn(first)
    assert figures.drawn(swapped) != before


@pytest.mark.parametrize("notice", ["size = 4 (default 1).", "path = '$a_b_c$' and so on. " * 30])
def test_a_notice_stands_whole_below_the_untouched_figure(notice):
    plain = figures.drawn(panel(0.5))
    marked = figures.with_notice(plain, notice)
    above, strip = np.split(pixels(marked), [len(pixels(plain))])
    assert np.array_equal(above, pixels(plain))
    assert strip.min() < 128
    assert min(strip[0].min(), strip[-1].min(), strip[:, -1].min()) == 255
    assert figures.inches(marked)[0] == 10
