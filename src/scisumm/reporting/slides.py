"""A lesson's cells that are tagged `slide`, dealt onto slides. reveal.js shows them.

Heights are estimated in lines of text. If a slide still overflows, its script shrinks the type.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from scisumm.reporting.lesson import Cell, Lesson

_LINES = 17  # on a slide, below its heading
_LINE = 95  # characters
_FIGURE = 12
_SMALL = 0.8  # a line of code or of a table

Piece = tuple[str, float]  # HTML, and its height


@dataclass
class Slide:
    heading: str
    pieces: list[Piece] = field(default_factory=list)


def slides(lesson: Lesson) -> list[Slide]:
    deck, lead = [Slide(lesson.title)], False
    for cell in lesson.main:
        if heading := not cell.is_code and re.match(r"##? (.+)", cell.source):
            deck.append(Slide(heading[1]))
        for number, piece in enumerate(_pieces(cell) if "slide" in cell.tags else ()):
            last = deck[-1].pieces
            is_short_result = cell.is_code and number > 0 and piece[1] <= 3
            if last and _height([*last, piece]) > _LINES + 4 * is_short_result:
                # The sentence that announces an example or a result goes with it, if both fit.
                moves = lead and cell.is_code and _height([last[-1], piece]) <= _LINES + 2
                deck.append(Slide(deck[-1].heading, [last.pop()] if moves else []))
            deck[-1].pieces.append(piece)
            lead = not cell.is_code
    return [slide for slide in deck if slide.pieces]


def _height(pieces: list[Piece]) -> float:
    return sum(height for _, height in pieces)


def _pieces(cell: Cell) -> Iterator[Piece]:
    if not cell.is_code:
        # A formula stays with the sentence that leads to it.
        starts = r"(?m)^(?=<p>(?!<span class=.formula|[a-z])|<[uo]l>|<table)"
        paragraphs = re.split(starts, re.sub(r"^<h\d.*\n", "", cell.html))
        yield from (piece for html in paragraphs if html for piece in _measured(html))
    elif cell.is_example:
        yield from _measured(cell.html)
    for output in cell.outputs:
        yield from _measured(output)


def _characters(html: str) -> int:
    return len(" ".join(re.sub(r"(?s)<style.*?</style>|<[^>]*>", "", html).split()))


def _measured(html: str) -> Iterator[Piece]:
    if "<figure" in html:
        is_tall = (height := re.search(r' height="(\d+)"', html)) and int(height[1]) > 480
        yield html, _LINES + 2 if is_tall else _FIGURE
    elif "<tbody>" in html:
        yield from _table_parts(html)
    elif "<pre" in html:
        yield html, 1 + _SMALL * (html.count("\n") + 1)
    else:
        lines = sum(ceil(_characters(block) / _LINE) for block in re.split("<li>|<p>", html))
        yield html, lines + 0.5 + 2 * html.count('class="formula"')


def _table_parts(html: str) -> Iterator[Piece]:
    """A long table goes on several slides, each with its headings and its caption."""
    before, body, after = re.split("</?tbody>", html, maxsplit=2)
    rows = re.findall(r"(?s)<tr>.*?</tr>", body)
    height = _SMALL * sum(ceil(_characters(row) * _SMALL / _LINE) for row in rows)
    around = 2 + _characters(after) / _LINE / 2
    parts = min(ceil(height / max(_LINES - around, 5)), len(rows))
    for n in range(parts):
        own = "".join(rows[n * len(rows) // parts : (n + 1) * len(rows) // parts])
        yield f"{before}<tbody>{own}</tbody>{after}", around + height / parts
