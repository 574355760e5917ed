"""Sliders that draw a lesson's figure again, for a notebook that is open in Jupyter."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from IPython import get_ipython
from IPython.display import Image, display

from scisumm.reporting import figures


def with_sliders(
    still: Image, draw: Callable[..., object], choices: Mapping[str, Sequence[Any]], note: str
) -> None:
    """Each slider starts at its parameter's default. Moving it changes no result of the study."""
    import ipywidgets

    defaults = inspect.signature(draw).parameters
    sliders = {
        name: ipywidgets.SelectionSlider(
            options=sorted({*values, defaults[name].default}),
            value=defaults[name].default,
            description=name,
            continuous_update=False,
            style={"description_width": "7em"},
        )
        for name, values in choices.items()
    }
    picture = ipywidgets.Image(value=still.data, width=still.width)

    def redraw(_: object) -> None:
        values = {name: slider.value for name, slider in sliders.items()}
        picture.value = figures.drawn(partial(draw, **values), note)

    for slider in sliders.values():
        slider.observe(redraw, "value")
    # A viewer without widgets, such as GitHub's, shows the still picture.
    data, metadata = get_ipython().display_formatter.format(still)
    widget = ipywidgets.VBox([*sliders.values(), picture])._repr_mimebundle_()
    display(data | widget, metadata=metadata, raw=True)
