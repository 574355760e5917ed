import ipywidgets
import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import Image
from IPython.utils.capture import capture_output

from scisumm.reporting import figures
from scisumm.workspace.sliders import with_sliders


def test_a_slider_starts_at_the_default_and_draws_the_figure_again(monkeypatch):
    def draw(length=2):
        plt.figure().gca().bar(["span"], [length])

    boxes = []
    monkeypatch.setattr(ipywidgets.Widget, "_widget_construction_callback", boxes.append)
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            with_sliders(Image(still := figures.drawn(draw), width=9), draw, {"length": [1, 3]}, "")
    finally:
        InteractiveShell.clear_instance()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= shown.outputs[0].data.keys()
    slider, picture = next(box for box in boxes if isinstance(box, ipywidgets.VBox)).children
    assert (slider.options, slider.value, picture.value) == ((1, 2, 3), 2, still)
    slider.value = 3
    assert picture.value == figures.drawn(lambda: draw(3)) != still
