"""Which of a PDF's chunks are headings, and which of those open a section."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from scisumm.inputs.documents import headings
from scisumm.inputs.documents.headings import Heading, could_be_heading, parse_heading
from scisumm.inputs.documents.sentences import is_prose
from scisumm.inputs.pdf.chunks import Body, Chunk, is_full, same_size
from scisumm.inputs.pdf.front import lists_authors
from scisumm.inputs.pdf.lines import BOLD

Style = tuple[float, str, bool]

_CLOSING = re.compile(r"(?i)conclu|summary|outlook|perspective|recommendation")


def find_headings(chunks: list[Chunk], body: Body) -> dict[int, Heading]:
    """The headings by index. Those set like "Introduction" or "Results" are top-level."""
    found = {i: heading for i, one in enumerate(chunks) if (heading := _heading(one, body))}

    def is_small(place: int) -> bool:
        return chunks[place].size <= 0.85 * body.size and not found[place].is_known

    top = _top_style(chunks, {i: found[i] for i in found if not is_small(i)})
    found = {i: found[i] for i in found if not is_small(i) or chunks[i].style == top}
    if top is None or (abs(top[0] - body.size) < 0.3 and top[1:] == (body.font, False)):
        return dict(zip(found, headings.rank(list(found.values())), strict=True))
    ranked = _with_numbers_filled(_ranked(chunks, found, top, body), chunks)
    return _with_topics_raised(_with_subsections_lowered(ranked), chunks)


def run_in_sections(chunks: list[Chunk], found: dict[int, Heading]) -> dict[int, Heading]:
    """The main headings by index, in a paper that sets them on their paragraphs' first lines."""
    if any(one.top and headings.MAIN.match(one.text) for one in found.values()):
        return {}
    named = {
        place: Heading(match[1])
        for place, chunk in enumerate(chunks)
        if (match := headings.RUN_IN_SECTION.match(chunk.lines[0].text))
    }
    # The same labels before the last "Introduction" are those of the abstract's parts.
    start = max((place for place in named if named[place].opens_paper), default=len(chunks))
    named = {place: heading for place, heading in named.items() if place >= start}
    spread = {chunks[place].page for place in named}
    return named if len(spread) > 1 else {}


def _heading(chunk: Chunk, body: Body) -> Heading | None:
    line, large = chunk.lines[0], chunk.size > 1.055 * body.size
    is_set_off = chunk.is_set_off(body)
    stands_out = is_set_off and (large or bool(BOLD.search(line.font)))
    if len(chunk.lines) > 3 + stands_out:
        return None
    heading = parse_heading(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", chunk.text))
    # Large type makes a heading even of "2 word2vec", and small capitals can come out small.
    text = chunk.text.upper() if large or (is_set_off and heading.is_known) else chunk.text
    if not could_be_heading(text, 25 if stands_out else 14):
        return None
    marked = large or chunk.text.isupper()
    is_whole = (
        line.uniform
        or bool(BOLD.search(line.font))
        or (not is_full(line, body) and chunk.text[-1] not in '?!”’"')
    )
    marked |= line.font != body.font and is_whole
    # Bitmap fonts have no names, so there a whole line on its own counts too.
    is_short = not is_full(line, body) or (not body.font and len(chunk.lines) == 1)
    named = heading.is_known or (heading.number is not None and is_short)
    is_heading = (
        (marked or named)
        and chunk.size > (0.6 if heading.is_known else 0.7) * body.size
        and line.cells <= 1 + (heading.number is not None) + ("|" in line.text)
        and not headings.CAPTION.match(chunk.text)
    )
    return heading if is_heading else None


def _top_style(chunks: list[Chunk], found: dict[int, Heading]) -> Style | None:
    usual = [i for i, one in found.items() if one.top and headings.USUAL.match(one.text)]
    numbered = [i for i, one in found.items() if one.top and one.number is not None]
    styles = Counter(
        chunks[i].style for i in [i for i in usual if i in numbered] or usual or numbered
    )
    # A box or a figure can have one large heading such as "Conclusions".
    uses = Counter(chunks[place].style for place in found)
    if max(styles.values(), default=0) > 2:
        styles = Counter({style: count for style, count in styles.items() if uses[style] > 1})
    if not styles:
        recurring = Counter(chunks[place].style for place in found)
        styles = Counter({style: count for style, count in recurring.items() if count > 1})
    return max(styles, key=lambda style: (style[0], style[2], styles[style]), default=None)


def _ranked(
    chunks: list[Chunk], found: dict[int, Heading], top: Style, body: Body
) -> dict[int, Heading]:
    in_style = [one for i, one in found.items() if one.top and chunks[i].style == top]
    counted = sum(one.number is not None for one in in_style) > 1
    names = {one.text.lower()[:6] for one in in_style}
    # Authors' names are often set like headings.
    start = next((i for i, h in found.items() if h.is_known or (counted and h.number == 1)), 0)
    start = start if chunks[start].page < chunks[0].page + 2 else 0
    opening = next((place for place, one in enumerate(chunks) if is_prose(one.text)), 0)
    ranked = {}
    for place, heading in found.items():
        style = chunks[place].style
        alike = style == top or (style[:2] == top[:2] and not top[2])  # "BERT" is in capitals too
        # A main section that is otherwise missing may be set a little differently.
        if headings.MAIN.match(heading.text) and heading.text.lower()[:6] not in names:
            alike |= same_size(style[0], top[0]) and (style[1] == top[1] or style[2] == top[2])
        if counted and heading.number is not None:  # OCR measures each heading's size anew
            alike |= same_size(style[0], top[0]) and style[1:] == top[1:]
        if counted and heading.number is None:
            alike &= heading.is_known or place == start
        if alike and heading.number is None and not heading.is_known:
            is_byline = place < opening and lists_authors(chunks[place].text)
            alike = not (is_byline or _interrupts(chunks, place, body))
        ranked[place] = replace(heading, top=heading.top and alike and place >= start)
    return ranked


def _interrupts(chunks: list[Chunk], place: int, body: Body) -> bool:
    """True if the heading is a box's or a figure's: the text under it does not open a section."""
    after = next((one for one in chunks[place + 1 : place + 4] if is_prose(one.text)), None)
    if after is None or headings.CAPTION.match(after.text):
        return False
    if after.is_like(body):
        return bool(re.match(r"[a-z]+ ", after.text)) and not chunks[place].is_above(after, 3)
    is_other = not same_size(after.size, body.size) and after.is_set_off(body)
    return is_other and chunks[place].is_above(after, within=3) and len(after.lines) > 3


def _with_numbers_filled(found: dict[int, Heading], chunks: list[Chunk]) -> dict[int, Heading]:
    """Raise the heading with the missing number between two sections, whatever its font."""
    tops = [(place, one.number) for place, one in found.items() if one.top and one.number]
    for (first, before), (last, after) in pairwise(tops):
        missing = [
            place
            for place in range(first, last)
            if place in found
            and found[place].number == before + 1 < after
            and parse_heading(chunks[place].text).top
            and same_size(chunks[place].size, chunks[first].size)
        ]
        found = found | {place: replace(found[place], top=True) for place in missing[-1:]}
    return found


def _with_subsections_lowered(found: dict[int, Heading]) -> dict[int, Heading]:
    """Lower the subsections of methods and results, where they are set like sections."""
    known = [place for place, one in found.items() if one.top and one.is_known]
    methods = [place for place in known if headings.METHODS.match(found[place].text)]
    # "Materials and methods" may be divided into "Materials" and "Methods".
    lowered = [b for a, b in pairwise(known) if {a, b} <= {*methods} and found[b].number is None]
    known = [place for place in known if place not in lowered]
    within = [
        place
        for first, last in pairwise(known)
        if found[first].number is None and _holds_subsections(found[first], found[last], methods)
        for place in found
        if first < place < last and not _CLOSING.search(found[place].text)
    ]
    # A section that would be empty shows it too.
    is_empty = any(place - 1 in known and found[place].top for place in within)
    if is_empty or 2 * sum(found[place].top for place in within) >= len(within):
        lowered += within
    lowered += _counted_anew(found)
    return found | {place: replace(found[place], top=False) for place in lowered}


def _holds_subsections(section: Heading, following: Heading, methods: list[int]) -> bool:
    # A review's topics follow its methods, and are sections.
    if headings.METHODS.match(section.text):
        return bool(headings.CONTAINERS.match(following.text))
    return bool(methods and headings.CONTAINERS.match(section.text))


def _counted_anew(found: dict[int, Heading]) -> list[int]:
    """The headings that count from 1 again within a numbered section."""
    lowered, section, inner = [], 0, 0
    for place, heading in found.items():
        if not heading.top or heading.number is None:
            continue
        if section > 1 and heading.number in (1, inner + 1) and not heading.is_known:
            lowered.append(place)
            inner = heading.number
        else:
            section, inner = heading.number, 0
    return lowered


def _with_topics_raised(found: dict[int, Heading], chunks: list[Chunk]) -> dict[int, Heading]:
    """Make sections of a review's lesser headings between "Introduction" and "Conclusion"."""
    tops = [place for place, heading in found.items() if heading.top]
    for first, last in pairwise(tops):
        is_review = found[first].opens_paper and found[last].text.lower().startswith("conclu")
        between = [i for i in found if first < i < last and found[i].number is None]
        styles = Counter(chunks[i].style for i in between).most_common(1)
        if is_review and styles and styles[0][1] > 2:
            topics = [i for i in between if chunks[i].style == styles[0][0]]
            return found | {place: replace(found[place], top=True) for place in topics}
    return found
