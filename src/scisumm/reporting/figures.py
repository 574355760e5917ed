"""A figure as a PNG file, with the notices that must travel with it."""

import io
from collections.abc import Callable
from pathlib import Path

from matplotlib import get_data_path, rc_context
from PIL import Image, ImageDraw, ImageFont

from scisumm.cache.steps import cached
from scisumm.reporting import style

_FONT, _LINE_INCHES = "fonts/ttf/DejaVuSans.ttf", 0.13


def current(stand_in: str = "") -> bytes:
    """pyplot's current figure, which is then closed."""
    import matplotlib.pyplot as plt

    figure = plt.gcf()
    if stand_in:
        style.footnote(figure, stand_in)
    plt.close(figure)
    figure.savefig(image := io.BytesIO(), format="png", metadata={"Software": None})
    return image.getvalue()


@cached
def drawn(draw: Callable[[], object], stand_in: str = "") -> bytes:
    """What `draw` draws, in the study's style. A `partial` of our own functions is cached."""
    import matplotlib.pyplot as plt

    # The first figure turns on Jupyter's display of figures, which `rc_context` must not undo.
    plt.close(plt.figure())
    with rc_context():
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
    font = ImageFont.truetype(Path(get_data_path(), _FONT), int(style.NOTE_POINTS * dpi / 72))
    text, margin = style.wrapped(notice, image.width / dpi), image.width // 100
    height = round((text.count("\n") + 1.5) * _LINE_INCHES * dpi)
    both = Image.new("RGB", (image.width, image.height + height), "white")
    both.paste(image)
    place = margin, image.height + height / 2
    ImageDraw.Draw(both).text(place, text, style.NOTE_COLOUR, font, anchor="lm", spacing=3)
    both.save(saved := io.BytesIO(), "png", dpi=(dpi, dpi), compress_level=1)
    return saved.getvalue()
