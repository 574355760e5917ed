"""A figure as a PNG file, with the notices that must travel with it."""

import io
from collections.abc import Callable

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from PIL import Image

from scisumm.cache.steps import cached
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


@cached
def drawn(draw: Callable[[], object], stand_in: str = "") -> bytes:
    """What `draw` draws, in the study's style. A `partial` of our own functions is cached."""
    with plt.rc_context():
        style.apply()
        draw()
        return current(stand_in)


def inches(png: bytes) -> tuple[float, float]:
    """The width and the height."""
    image = Image.open(io.BytesIO(png))
    dpi = round(image.info["dpi"][0])
    return image.width / dpi, image.height / dpi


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
