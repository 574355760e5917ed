"""Group a PDF's lines into chunks, by how the paper sets its running text."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from scisumm.inputs.documents import furniture, headings
from scisumm.inputs.documents.headings import could_be_heading, parse_heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.lines import Line

BOLD = re.compile(r"bold|medi(?!cal)|demi|black|heavy|bx|[-.]b[di]?$|TB$", re.IGNORECASE)
_OPENINGS = (
    headings.KEYWORDS,
    headings.RUN_IN_ABSTRACT,
    headings.RUN_IN_TRANSLATION,
    headings.FIRST_LABEL,
    headings.LIST_ITEM,
)


@dataclass(frozen=True)
class Body:
    """How the paper sets its running text."""

    size: float
    font: str
    width: float
    leading: float  # in ems


@dataclass(frozen=True)
class Chunk:
    """Lines that stand together in the same type."""

    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def style(self) -> tuple[int, str, bool]:
        """Size, font, and whether it is in capitals. Small capitals can come out in mixed case."""
        capitals = sum(map(str.isupper, self.text)) > 4 * sum(map(str.islower, self.text))
        return round(self.size), self.lines[0].font, capitals


def without_furniture(pages: list[list[Line]]) -> list[Line]:
    edges = []
    for page in pages:
        heights = sorted({round(line.y) for line in page})
        edges.append([line for line in page if round(line.y) in heights[:2] + heights[-2:]])
    running = furniture.running_lines([[line.text for line in edge] for edge in edges])
    # A header recurs at one height; the title, which it may repeat, stands elsewhere and larger.
    places = Counter((round(line.y), line.size) for edge in edges for line in edge)
    dropped = {
        line
        for edge in edges
        for line in edge
        if line.text in running and (places[round(line.y), line.size] > 1 or line.text.isdigit())
    }
    lines = [line for page in pages for line in page if line not in dropped]
    texts = furniture.without_line_numbers([line.text for line in lines])
    return [
        line if text == line.text else _without_number(line, text)
        for line, text in zip(lines, texts, strict=True)
        if text
    ]


def _without_number(line: Line, text: str) -> Line:
    marked = line.marked[len(line.text) - len(text) :]
    return replace(line, text=text, marked=marked, cells=max(1, line.cells - 1))


def body_type(lines: list[Line]) -> Body:
    # A short paper's references, in smaller type, can outweigh its body.
    ends = (i for i, line in enumerate(lines) if headings.REFERENCES.match(line.text) and i > 20)
    lines = lines[: next(ends, None)]
    types = Counter[tuple[float, str]]()
    for line in lines:
        types[line.size, line.font] += len(line.text)
    size, font = types.most_common(1)[0][0]
    own = [line for line in lines if line.size == size]
    widths = [line.right - line.left for line in own if is_prose(line.text)]
    steps = [a.y - b.y for a, b in pairwise(own) if size <= a.y - b.y < 3 * size]
    leading = sorted(steps)[len(steps) // 4] / size if steps else 1.2
    return Body(size, font, median(widths) if widths else 0, leading)


def same_size(first: float, second: float) -> bool:
    return abs(first - second) < 0.055 * max(first, second)


def is_full(line: Line, body: Body) -> bool:
    return line.right - line.left > 0.75 * body.width


def group(lines: list[Line], body: Body) -> list[Chunk]:
    groups = [[lines[0]]]
    for above, line in pairwise(lines):
        if _stand_apart(above, line, body):
            groups.append([])
        groups[-1].append(line)
    return [Chunk(one) for one in groups]


def _stand_apart(above: Line, line: Line, body: Body) -> bool:
    step = (above.y - line.y) / line.size
    if (
        above.page != line.page
        or not same_size(above.size, line.size)
        or not 0.3 < step < 1.25 * body.leading
        or line.left > above.right
        or line.right < above.left
    ):
        return True
    finished = ends_sentence(above.text) or not is_full(above, body)
    if above.font != line.font:
        # A line that is mostly italic or code must not be cut out of its paragraph.
        bold = any(one.uniform and BOLD.search(one.font) for one in (above, line))
        if (finished or bold) and not (line.text[0].islower() or above.text.endswith("-")):
            return not headings.CAPTION.match(above.text)
    if finished and any(opening.match(line.text) for opening in _OPENINGS):
        return True
    short = [one for one in (above, line) if not is_full(one, body) and could_be_heading(one.text)]
    if finished and line.size < 1.1 * body.size and any(map(_is_plain_heading, short)):
        return True
    return line.font != body.font and bool(re.match(r"\d+\.\d+\.? [A-Z]", line.text)) and finished


def _is_plain_heading(line: Line) -> bool:
    return parse_heading(line.text).is_known and line.cells == 1 and line.text[-1] != "."
