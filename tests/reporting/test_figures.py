import io
from functools import partial

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from scisumm.reporting import figures, style
from scisumm.workspace.runner.execution import execute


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


def test_jupyter_still_shows_a_user_s_plot_after_the_study_drew_the_first_figure(tmp_path):
    first = "from scisumm.reporting import figures, style\n_ = figures.drawn(style.new_figure)"
    cells = [first, "import matplotlib.pyplot as plt\n_ = plt.plot([1, 2])"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
    nbformat.write(notebook, tmp_path / "own.ipynb")
    execute(tmp_path / "own.ipynb", tmp_path / "done.ipynb", {})
    shown = [cell.outputs for cell in nbformat.read(tmp_path / "done.ipynb", 4).cells]
    assert [["image/png" in output.data for output in outputs] for outputs in shown] == [[], [True]]
