"""Plain text: typed, hard-wrapped, a sentence a line, or extracted from a PDF."""

import re
from collections import deque
from itertools import pairwise, takewhile

from scisumm.inputs.documents import bibliography, furniture, headings, marks, notes
from scisumm.inputs.documents.cleaning import one_line, with_typed_marks
from scisumm.inputs.documents.headings import Heading, could_be_heading, parse_heading
from scisumm.inputs.documents.outline import Block, Outline
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.documents.works import Reference, Work, find_stamp

_OPEN_END = r"([:,-]|\b(of|for|in|and|with|to|an?|the))$"
_RULE = re.compile(r"[\s=_*+|:~-]{3,}")
_ITEM = re.compile(r"(?:[•◦▪*-]|\d{1,2}[.)])\s+")
_FOOTNOTE = re.compile(r"\d{1,2} ?(?:[A-Z][a-z]|https?:)|[*∗†‡]\s?[A-Z]")
_GLUED_MARK = re.compile(r"(?<=[a-z]{4})\d{1,3}(?:[,–-]\d{1,3})*(?=[.,;]?\s|\.$)")  # "mice12."
# Text extraction flattens a footnote's mark, or a raised citation, into "word.3".
_MARK = re.compile(r"(?<=[a-z)]{2}[.,])(?<!Fig\.)\d{1,3}(?:[,–-]\d{1,3})*(?=\s+[^\W\d]|$)")
_BANNER = re.compile(r"©|arxiv:\d|proceedings of|https?://|doi:|published (as|in)\b", re.IGNORECASE)


def read_plain(text: str, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, raised numbers and the reference list are kept."""
    lines = _lines(text)
    noted = {*re.findall(r"(?<=[a-z)]{2})[.,]?(\d{1,2})\b", text)}
    lengths = sorted(len(line) for line in lines if len(line) > 25)
    width = lengths[len(lengths) // 2] if lengths else 0
    prose = [(line, below) for line, below in pairwise(lines) if len(line) > 25 and below]
    wrapped = sum(below[0].islower() for _, below in prose) > 0.2 * len(prose)
    title, lines = _take_title(lines)
    found = _headings(lines, width if wrapped else 0)
    blocks: list[Block] = []
    paragraph: list[str] = []
    for place, line in enumerate([*lines, ""]):
        if paragraph and (place in found or _breaks(paragraph, line, wrapped, width)):
            blocks += [] if _is_footnote(paragraph, noted) else _running_text(paragraph, citing)
            paragraph = []
        if place in found:
            blocks.append(found[place])
        elif line:
            paragraph.append(line)
    if not citing:
        work = Work(arxiv=find_stamp(text))
        return Outline(title, blocks, work, warnings=_column_warnings(text))
    # A few such numbers are parts of names, as in "caspase3".
    if len({*_GLUED_MARK.findall(" ".join(b for b in blocks if isinstance(b, str)))}) > 8:
        blocks = [
            _GLUED_MARK.sub(lambda match: marks.raised(match[0]), b) if isinstance(b, str) else b
            for b in blocks
        ]
    endnotes = notes.endnotes(text.split("\n"))
    return Outline(
        title,
        notes.with_marks(blocks, endnotes),
        references=listed_references(text),
        warnings=_column_warnings(text),
        notes=endnotes,
    )


def _column_warnings(text: str) -> tuple[str, ...]:
    """Warn of two columns of prose side by side, as `pdftotext -layout` prints them."""
    lines = [re.split(" {3,}", line.strip()) for line in text.split("\n")]
    doubled = [
        number
        for number, cells in enumerate(lines, 1)
        if len(cells) == 2 and is_prose(" ".join(cells)) and min(map(len, cells)) > 25
    ]
    if len(doubled) < max(10, 0.1 * len(lines)):
        return ()
    return (
        f"Lines {doubled[0]} to {doubled[-1]} hold two columns side by side, so their sentences "
        "are mixed up. Give the PDF itself.",
    )


def listed_references(text: str) -> list[Reference]:
    lines = [headings.unspaced(one_line(line)) for line in text.split("\n")]
    return bibliography.reference_lists(lines)


def _lines(text: str) -> list[str]:
    """The lines without page furniture, rules and rows of tables."""
    pages = [page.replace("\u00ad\n", "").split("\n") for page in text.split("\f")]
    if len(pages) > 1:
        pages = _without_furniture(pages)
    raw = furniture.without_line_numbers([line.strip() for page in pages for line in page])
    listed = furniture.contents(raw)
    raw = [line for place, line in enumerate(raw) if place not in listed]
    lines = ["" if _is_row(line) else headings.unspaced(one_line(line)) for line in raw]
    return _with_section_numbers(lines)


def _with_section_numbers(lines: list[str]) -> list[str]:
    """Rejoin headings with their numbers, which pdftotext can put several lines above them."""
    waiting, section, padded = deque[tuple[int, str]](), 0, ["", *lines, ""]
    result = []
    for place, (above, line, below) in enumerate(zip(padded, lines, padded[2:], strict=False)):
        while waiting and place - waiting[0][0] > 60:  # about a page
            waiting.popleft()
        if number := re.fullmatch(r"(\d{1,2})(\.[1-9])*\.?", line):
            if (
                not below
                and int(number[1]) - section in (0, 1)
                and (number[2] or int(number[1]) > section)
            ):
                waiting.append((place, line))
                section = int(number[1])
        elif could_be_heading(line) and (own := parse_heading(line).number):
            section = own if own == section + 1 and not _FOOTNOTE.match(line) else section
            result.append(line)
        elif waiting and not above and not below and could_be_heading(line):
            result.append(f"{waiting.popleft()[1]} {line}")
        elif not re.fullmatch(r"\d{1,4}", line):
            result.append(line)
    return result


def _without_furniture(pages: list[list[str]]) -> list[list[str]]:
    filled = [[place for place, line in enumerate(page) if line.strip()] for page in pages]
    edges = [{*places[:2], *places[-2:]} for places in filled]
    running = furniture.running_lines(
        [[page[place].strip() for place in edge] for page, edge in zip(pages, edges, strict=True)]
    )
    edges[0] -= set(filled[0][:1])  # the title, which later headers may repeat
    seen = set()  # they may repeat a section's heading too
    for page, places, edge in zip(pages, filled, edges, strict=True):
        for place in places:
            heading = parse_heading(page[place][:200])
            if heading.text.lower() not in seen and heading.is_known:
                seen.add(heading.text.lower())
                edge.discard(place)
    return [
        [
            "" if place in edge and line.strip() in running else line
            for place, line in enumerate(page)
        ]
        for page, edge in zip(pages, edges, strict=True)
    ]


def _is_row(line: str) -> bool:
    cells = len(re.findall(r"\S(?:\t| {3})| \| ", line)) + 1
    if _RULE.fullmatch(line) or line.startswith("|") or (cells > 2 and not is_prose(line)):
        return True
    return len(line.split()) > 2 and furniture.is_numeric(line) and not re.search(r"\d[,;)] ", line)


def _take_title(lines: list[str]) -> tuple[str, list[str]]:
    own = (line and not (_BANNER.match(line) or furniture.NOTICE.match(line)) for line in lines)
    start = next((place for place, is_own in enumerate(own) if is_own), None)
    if start is None:
        return "", lines
    first, below = [*lines[start : start + 2], ""][:2]
    runs_on = bool(below) or ". " in first
    is_sentence = len(first) > 250 or (first.endswith(".") and runs_on and is_prose(first))
    if is_sentence or parse_heading(first).is_known or headings.RUN_IN_ABSTRACT.match(first):
        return "", lines
    block = list(takewhile(bool, lines[start : start + 4]))
    if below[:1].islower() and (len(block) > 3 or ends_sentence(block[-1])):
        return "", lines  # a wrapped paragraph
    title = [first]
    for line in block[1:]:
        goes_on = line[0].islower() or re.search(_OPEN_END, title[-1], re.IGNORECASE)
        # Two lines that stand alone are one title, unless the second lists authors.
        pair = len(block) == 2 and len(first) > 55 and not re.search(r",| and |\.$", line)
        if not (goes_on or pair) or parse_heading(line).is_known:
            break
        title.append(line)
    return re.sub(r"^Title:\s*", "", "\n".join(title)), lines[start + len(title) :]


def _headings(lines: list[str], width: int) -> dict[int, Heading]:
    found, number = dict[int, Heading](), 0
    following, text = [""] * len(lines), ""
    for place in reversed(range(len(lines))):
        following[place], text = text, lines[place] or text
    for place, line in enumerate(lines):
        if not line or not could_be_heading(line) or headings.CAPTION.match(line):
            continue
        heading, above = parse_heading(line), lines[place - 1] if place else ""
        after = following[place]
        apart = not above or ends_sentence(above) or place - 1 in found
        opens = not after[:1].islower() and (is_prose(after) or len(after) > 35)
        opens |= bool(after) and not parse_heading(after).top
        has_begun = bool(found) or (not above and is_prose(after))  # else it may name authors
        if heading.is_known:
            is_heading = (apart or not line.endswith(".")) and not after[:1].islower()
        elif heading.number is not None:
            # Footnotes and the items of a list are numbered too, but not in step with sections.
            in_step = heading.number - number in ((1, 2) if heading.top else (0, 1))
            is_item = _ITEM.match(after) or (_ITEM.match(above) and place - 1 not in found)
            is_heading = apart and in_step and opens and not (is_item or (above and "," in line))
        else:
            # The first line of a wrapped paragraph is full, and has text right below it.
            alone = not width or len(line) < 0.6 * width or not any(lines[place + 1 : place + 2])
            is_heading = apart and opens and alone and has_begun and len(line.split()) <= 10
        if is_heading:
            found[place] = heading
            number = heading.number or number
    return dict(zip(found, headings.rank(list(found.values())), strict=True))


def _breaks(paragraph: list[str], line: str, wrapped: bool, width: int) -> bool:
    above = paragraph[-1]
    if not line or not wrapped:
        return True
    finished = ends_sentence(above) or above.endswith(":") or len(above) < 0.6 * width
    if _FOOTNOTE.match(line) and (finished or re.match(r"\d+(http|[A-Z])", line)):
        return True
    if _FOOTNOTE.match(paragraph[0]):
        return finished
    if headings.CAPTION.match(paragraph[0]):
        return ends_sentence(above) and len(above) < 0.85 * width
    opening = (headings.CAPTION, headings.KEYWORDS, headings.RUN_IN_ABSTRACT, _ITEM)
    return finished and any(pattern.match(line) for pattern in opening)


def _is_footnote(paragraph: list[str], noted: set[str]) -> bool:
    """A line like "20 Chinese speakers took part" is a footnote only if a word has the mark 20."""
    spaced = re.match(r"(\d+) (?!http)", paragraph[0])
    return bool(_FOOTNOTE.match(paragraph[0])) and (not spaced or spaced[1] in noted)


def _running_text(paragraph: list[str], citing: bool) -> list[str]:
    text = _MARK.sub(lambda match: marks.raised(match[0]) * citing, "\n".join(paragraph))
    text = with_typed_marks(text) if citing else text
    is_banner = _BANNER.match(text) and not (
        is_prose(text) and ends_sentence(text) and "©" not in text
    )
    if headings.CAPTION.match(text) or is_banner:
        return []
    if item := _ITEM.match(text):
        return [f"• {text[item.end() :]}"]
    wordy = any(map(is_prose, paragraph)) or max(map(len, paragraph)) > 45
    return [text] if wordy or ends_sentence(text) or text.endswith(":") else []
