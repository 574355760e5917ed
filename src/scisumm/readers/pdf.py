"""Find a PDF's title, headings and running text by their type and place."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

from scisumm.corpus.rows import letters
from scisumm.errors import InputError
from scisumm.readers import furniture, headings, limits
from scisumm.readers.headings import Heading, could_be_heading, parse_heading
from scisumm.readers.outline import Block, Outline
from scisumm.readers.pdf_lines import Line, open_pdf, page_lines
from scisumm.readers.sentences import ends_sentence, is_prose

_BOLD = re.compile(r"bold|medi(?!cal)|demi|black|heavy|bx|[-.]b[di]?$|TB$", re.IGNORECASE)
_MONO = re.compile(r"mono|courier|cmtt|sftt|cmsltt|consol|typewriter|txtt|t1xtt", re.IGNORECASE)
_BANNER = re.compile(
    r"^(the )?(international )?journal\b|^proceedings\b|^(research|original) (article|paper)$"
    r"|^open access$|^arxiv:|https?:|www\.",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Body:
    """How the paper sets its running text."""

    size: float
    font: str
    width: float
    leading: float  # in ems


@dataclass(frozen=True)
class _Passage:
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
        return round(self.size), self.lines[0].font, self.text.isupper()


def read_pdf(data: bytes, name: str, citances: int) -> Outline:
    with open_pdf(data, name) as document:
        stated_title = document.get_metadata_value("Title")
        pages, sentences = [], 0
        for page in page_lines(document, name):
            pages.append(page)
            sentences += limits.fewest_sentences(" ".join(line.text for line in page))
            limits.check_pairs(name, sentences, citances)
    lines = _without_furniture(pages)
    _check_text(lines, len(pages), name)
    body = _body(lines)
    passages = _passages(lines, body)
    title = _title([p for p in passages if p.lines[0].page == lines[0].page], body, stated_title)
    return Outline(
        title.text if title else "", _blocks([p for p in passages if p is not title], body)
    )


def _check_text(lines: list[Line], pages: int, name: str) -> None:
    text = " ".join(line.text for line in lines)
    # A scan may carry a library's stamp or cover sheet as text.
    if not text or (pages > 2 and len(text) < 60 * pages):
        raise InputError(
            f"{name}: the PDF has no text: it is empty or scanned. Run OCR on a scan first."
        )
    if sum(map(str.isalpha, text)) < 0.3 * len(text):
        raise InputError(f"{name}: the PDF's text comes out as symbols, not words. Run OCR on it.")


def _without_furniture(pages: list[list[Line]]) -> list[Line]:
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
        line if text == line.text else replace(line, text=text, cells=max(1, line.cells - 1))
        for line, text in zip(lines, texts, strict=True)
        if text
    ]


def _body(lines: list[Line]) -> _Body:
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
    return _Body(size, font, median(widths) if widths else 0, leading)


def _same_size(first: float, second: float) -> bool:
    return abs(first - second) < 0.055 * max(first, second)


def _is_full(line: Line, body: _Body) -> bool:
    return line.right - line.left > 0.75 * body.width


def _passages(lines: list[Line], body: _Body) -> list[_Passage]:
    groups = [[lines[0]]]
    for above, line in pairwise(lines):
        if _stand_apart(above, line, body):
            groups.append([])
        groups[-1].append(line)
    return [_Passage(group) for group in groups]


def _stand_apart(above: Line, line: Line, body: _Body) -> bool:
    step = (above.y - line.y) / line.size
    if (
        above.page != line.page
        or not _same_size(above.size, line.size)
        or not 0.3 < step < 1.25 * body.leading
        or line.left > above.right
        or line.right < above.left
    ):
        return True
    finished = ends_sentence(above.text) or not _is_full(above, body)
    if above.font != line.font:
        # A line that is mostly italic or code must not be cut out of its paragraph.
        bold = any(one.uniform and _BOLD.search(one.font) for one in (above, line))
        if (finished or bold) and not (line.text[0].islower() or above.text.endswith("-")):
            return not headings.CAPTION.match(above.text)
    opens = headings.KEYWORDS.match(line.text) or headings.RUN_IN_ABSTRACT.match(line.text)
    if finished and (opens or headings.LIST_ITEM.match(line.text)):
        return True
    short = [one for one in (above, line) if not _is_full(one, body) and could_be_heading(one.text)]
    if finished and line.size < 1.1 * body.size and any(map(_is_plain_heading, short)):
        return True
    return line.font != body.font and bool(re.match(r"\d+\.\d+\.? [A-Z]", line.text)) and finished


def _is_plain_heading(line: Line) -> bool:
    return parse_heading(line.text).is_known and line.cells == 1 and line.text[-1] != "."


def _title(first_page: list[_Passage], body: _Body, stated: str) -> _Passage | None:
    candidates = [
        passage
        for passage, below in zip(first_page, [*(p.text for p in first_page[1:]), ""], strict=True)
        if len(passage.text) < 300
        and len(letters(passage.text)) > 3
        and not _BANNER.search(passage.text)
        and not parse_heading(passage.text).is_known
        and parse_heading(passage.text).top
        and "journal homepage" not in below
    ]
    named = [passage for passage in candidates if letters(passage.text) == letters(stated)]
    large = [passage for passage in candidates if passage.size > 1.1 * body.size]
    # A journal's name can be larger than the title, but it is short.
    long = [passage for passage in large if len(passage.text.split()) > 2]
    if best := named or [p for p in long if p.size > 1.25 * body.size] or large:
        return max(best, key=lambda passage: passage.size)
    return next((passage for passage in candidates[:1] if not ends_sentence(passage.text)), None)


def _headings(passages: list[_Passage], body: _Body) -> dict[int, Heading]:
    """The headings by place. Those set like "Introduction" or "Results" are top-level."""
    found = {}
    for place, passage in enumerate(passages):
        line = passage.lines[0]
        large = passage.size > 1.055 * body.size
        # Large type makes a heading even of "2 word2vec".
        if len(passage.lines) > 3 or not could_be_heading(
            passage.text.upper() if large else passage.text
        ):
            continue
        heading = parse_heading(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", passage.text))
        marked = large or passage.text.isupper()
        marked |= line.font != body.font and (line.uniform or bool(_BOLD.search(line.font)))
        named = heading.is_known or (heading.number is not None and not _is_full(line, body))
        if (
            (marked or named)
            and passage.size > (0.7 if heading.is_known else 0.85) * body.size
            and line.cells <= 1 + (heading.number is not None)
            and not headings.CAPTION.match(passage.text)
        ):
            found[place] = heading
    usual = [
        i for i, heading in found.items() if heading.top and headings.USUAL.match(heading.text)
    ]
    numbered = [i for i, heading in found.items() if heading.top and heading.number is not None]
    styles = Counter(
        passages[i].style for i in [i for i in usual if i in numbered] or usual or numbered
    )
    if not styles:
        recurring = Counter(passages[place].style for place in found)
        styles = Counter({style: count for style, count in recurring.items() if count > 1})
    top = max(styles, key=lambda style: (style[0], style[2], styles[style]), default=None)
    if top is None or top == (round(body.size), body.font, False):
        return dict(zip(found, headings.rank(list(found.values())), strict=True))
    counted = sum(passages[place].style == top for place in numbered) > 1
    # Authors' names are often set like headings.
    start = next((i for i, h in found.items() if h.is_known or (counted and h.number == 1)), 0)
    start = start if passages[start].lines[0].page < 2 else 0
    ranked = {}
    for place, heading in found.items():
        style = passages[place].style
        alike = style == top or (style[:2] == top[:2] and not top[2])  # "BERT" is in capitals too
        if counted and heading.number is None:
            alike &= heading.is_known or place == start
        ranked[place] = replace(heading, top=heading.top and alike and place >= start)
    return ranked


def _blocks(passages: list[_Passage], body: _Body) -> list[Block]:
    found = _headings(passages, body)
    blocks: list[Block] = []
    # An abstract or a methods section can have a size of its own, which its first prose shows.
    own_size, in_front = None, True
    for place, passage in enumerate(passages):
        if heading := found.get(place):
            if not (heading.top or heading.is_known or passage.size >= body.size):
                continue
            if heading.top or heading.is_known or not headings.LIST_ITEM.match(passage.text):
                blocks.append(heading)
                if heading.top or heading.is_known:
                    own_size, in_front = None, False
                continue
        for text in _running_text(passage, body):
            opens = headings.RUN_IN_ABSTRACT.match(text)
            if opens or (own_size is None and is_prose(text) and (not in_front or len(text) > 200)):
                own_size = passage.size
            if any(_same_size(passage.size, size) for size in (body.size, own_size or body.size)):
                blocks.append(text)
    return blocks


def _running_text(passage: _Passage, body: _Body) -> list[str]:
    """What is left of a passage without captions, tables, code, formulas and figures' labels."""
    code = sum(bool(_MONO.search(line.font)) for line in passage.lines) * (
        not _MONO.search(body.font)
    )
    if headings.CAPTION.match(passage.text) or code > max(1, len(passage.lines) / 2):
        return []
    kept = []
    # In a paragraph, one line of numbers or wide gaps is no table.
    has_table = 3 * sum(map(_is_row, passage.lines)) > len(passage.lines) or any(
        _is_row(first) and _is_row(second) for first, second in pairwise(passage.lines)
    )
    for tabular, group in groupby(passage.lines, key=lambda line: has_table and _is_row(line)):
        lines = list(group)
        text = "\n".join(line.text for line in lines)
        closed = ends_sentence(text) or text.endswith(":") or headings.LIST_ITEM.match(text)
        wordy = any(_is_full(line, body) for line in lines) or (len(lines) < 3 and is_prose(text))
        if not tabular and (wordy or (closed and "=" not in text)):
            kept.append(text)
    return kept


def _is_row(line: Line) -> bool:
    if line.cells > 1 + bool(headings.LIST_ITEM.match(line.text)):
        # One gap can also follow a run-in heading.
        return line.cells > 2 or not (
            is_prose(line.text) or re.search(r"[a-z][.:] [A-Z]", line.text)
        )
    return furniture.is_numeric(line.text) and not re.search(r"\d[,;)] ", line.text)
