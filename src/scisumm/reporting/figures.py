"""A figure as a PNG file, with the notices that must travel with it."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import joblib
import matplotlib as mpl
import matplotlib.pyplot as plt
import seaborn as sns
from matplotlib.figure import Figure
from PIL import Image

from scisumm.cache.source_code import code_digest, in_package
from scisumm.cache.storage import cache_dir, read_entry, write_entry
from scisumm.reporting import style

_LINE_INCHES = 0.13


def _png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return image.getvalue()


def current(stand_in: str = "") -> bytes:
    """pyplot's current figure, which is then closed."""
    figure = plt.gcf()
    if stand_in:
        style.footnote(figure, stand_in)
    plt.close(figure)
    return _png(figure)


def _in_order(value: Any) -> Any:
    """joblib hashes a dictionary whatever its order, but order places panels and rows."""
    if isinstance(value, Mapping):
        return [(key, _in_order(item)) for key, item in value.items()]
    return [_in_order(item) for item in value] if type(value) in (list, tuple) else value


def drawn(draw: Callable[[], object], stand_in: str = "") -> bytes:
    """What `draw` draws. A `partial` of this package's functions draws the same data only once."""
    if not (isinstance(draw, partial) and in_package(draw.func.__module__)):
        draw()
        return current(stand_in)
    code = code_digest([draw.func.__module__, __name__]), mpl.__version__, sns.__version__
    inputs = _in_order([draw.args, draw.keywords, style.COLOURS])
    key = joblib.hash((draw.func, inputs, stand_in, code, repr(mpl.rcParams)))
    entry = cache_dir() / "steps" / "figure" / f"{key}.png"
    if stored := read_entry(entry):
        return bytes(stored)
    draw()
    write_entry(entry, image := current(stand_in))
    return image


def inches_wide(png: bytes) -> float:
    image = Image.open(io.BytesIO(png))
    return image.width / round(image.info["dpi"][0])


def with_notice(png: bytes, notice: str) -> bytes:
    """The notice goes in a strip below, so that the figure need not be drawn again for it."""
    image = Image.open(io.BytesIO(png))
    dpi = round(image.info["dpi"][0])
    strip = Figure((image.width / dpi, 1), dpi)
    strip.set_layout_engine("none")
    lines = style.footnote(strip, notice).get_text().count("\n") + 1
    strip.set_figheight((lines + 0.5) * _LINE_INCHES)
    strip.texts[0].set(y=0.5, va="center")
    below = Image.open(io.BytesIO(_png(strip)))
    both, saved = (
        Image.new("RGB", (image.width, image.height + below.height), "white"),
        io.BytesIO(),
    )
    both.paste(image)
    both.paste(below, (0, image.height))
    both.save(saved, "png", dpi=(dpi, dpi), compress_level=2)
    return saved.getvalue()
