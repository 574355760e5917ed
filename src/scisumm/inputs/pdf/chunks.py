"""Group a PDF's lines into chunks, by how the paper sets its running text."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from scisumm.inputs.documents import furniture, headings, notes
from scisumm.inputs.documents.headings import could_be_heading, parse_heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.lines import BOLD, Line

_OPENINGS = (
    headings.KEYWORDS,
    headings.RUN_IN_ABSTRACT,
    headings.RUN_IN_TRANSLATION,
    headings.FIRST_LABEL,
    headings.RUN_IN_ASIDE,
    headings.RUN_IN_SECTION,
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
    def page(self) -> int:
        return self.lines[0].page

    @cached_property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @cached_property
    def right(self) -> float:
        return max(line.right for line in self.lines)

    def is_above(self, other: "Chunk", within: float = math.inf) -> bool:
        """True if the other stands below this one in its column, at most `within` ems away."""
        step = (self.lines[-1].y - other.lines[0].y) / other.size
        shared = min(self.right, other.right) - max(self.left, other.left)
        return self.page == other.page and 0.5 < step < within and shared > other.size

    def is_like(self, body: Body) -> bool:
        """True if most lines are set in the body's type."""
        alike = [same_size(line.size, body.size) and line.font == body.font for line in self.lines]
        return 2 * sum(alike) > len(alike)

    def is_set_off(self, body: Body) -> bool:
        """True if no line is in the body's font."""
        return all(line.font != body.font for line in self.lines)

    @property
    def style(self) -> tuple[float, str, bool]:
        """Size, font, and whether it is in capitals. Small capitals can come out in mixed case."""
        capitals = sum(map(str.isupper, self.text)) > 4 * sum(map(str.islower, self.text))
        return round(2 * self.size) / 2, self.lines[0].font, capitals


def without_furniture(pages: list[list[Line]]) -> list[Line]:
    dropped = _running_lines(pages)
    lines = [line for page in pages for line in page if line not in dropped]
    texts = furniture.without_line_numbers([line.text for line in lines])
    return [
        line if text == line.text else _without_number(line, text)
        for line, text in zip(lines, texts, strict=True)
        if text
    ]


def without_contents(lines: list[Line]) -> list[Line]:
    listed = furniture.contents([line.text for line in lines])
    return [line for place, line in enumerate(lines) if place not in listed] or lines


def _running_lines(pages: list[list[Line]]) -> set[Line]:
    """Headers and footers, and notices that most pages bear in one place."""
    edges = []
    for page in pages:
        heights = sorted({round(line.y) for line in page})
        edges.append([line for line in page if round(line.y) in heights[:2] + heights[-2:]])
    running = furniture.running_lines([[line.text for line in edge] for edge in edges])
    # A header recurs at one height. The title or a heading, which it may repeat, stands elsewhere.
    places = defaultdict(list)
    for edge in edges:
        for line in edge:
            places[furniture.key_of(line.text), line.size].append(line)
    found: set[Line] = set()
    for (key, _), lines in places.items():
        counts = Counter(round(line.y) for line in lines)
        for line in lines:
            recurs = sum(counts[round(line.y) + step] for step in range(-2, 3)) > 1
            if line.text in running and (recurs or key in ("", "page", "pageof")):
                found.add(line)
    stamps = Counter((line.text, round(line.y)) for page in pages for line in {*page})
    lines = [line for page in pages for line in page]
    most = max(3, 0.7 * len(pages))
    found |= {line for line in lines if stamps[line.text, round(line.y)] > most}
    # The heading of a section that starts a page can be the first of the headers.
    named = [line for line in lines if len(line.text) < 40 and _is_plain_heading(line)]
    kept = {parse_heading(line.text).text.lower() for line in named if line not in found}
    firsts = {parse_heading(line.text).text.lower(): line for line in reversed(named)}
    return found - {line for name, line in firsts.items() if name not in kept}


def _without_number(line: Line, text: str) -> Line:
    marked = line.marked[len(line.text) - len(text) :]
    return replace(line, text=text, marked=marked, cells=max(1, line.cells - 1))


def body_type(lines: list[Line]) -> Body:
    # A short paper's references or endnotes, in smaller type, can outweigh its body.
    names = (parse_heading(line.text).text for line in lines)
    ends = (
        i
        for i, name in enumerate(names)
        if (headings.REFERENCES.match(name) and i > 20)
        or (notes.HEADING.match(name) and i > len(lines) / 4)
    )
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
    if headings.KEYWORDS.match(line.text) and ":" in line.text[:14]:
        return True
    if finished and any(opening.match(line.text) for opening in _OPENINGS):
        return True
    short = [one for one in (above, line) if not is_full(one, body) and could_be_heading(one.text)]
    if finished and line.size < 1.1 * body.size and any(map(_is_plain_heading, short)):
        return True
    if above in short and line.page and headings.MAIN.match(parse_heading(above.text).text):
        return not line.text[0].islower() and not re.match(r"(?i)(?:and|of|for|to)\b", line.text)
    return line.font != body.font and bool(re.match(r"\d+\.\d+\.? [A-Z]", line.text)) and finished


def _is_plain_heading(line: Line) -> bool:
    return parse_heading(line.text).is_known and line.cells == 1 and line.text[-1] != "."
