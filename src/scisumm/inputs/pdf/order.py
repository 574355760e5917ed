"""Put in reading order the headings and the front matter that a PDF draws out of turn."""

from itertools import groupby

from scisumm.inputs.documents.headings import parse_heading
from scisumm.inputs.documents.sentences import is_prose
from scisumm.inputs.pdf.chunks import Body, Chunk

_MOST_CHUNKS = 200  # a page with more is a figure or a table


def in_reading_order(chunks: list[Chunk], body: Body) -> list[Chunk]:
    ordered: list[Chunk] = []
    for _, group in groupby(chunks, key=lambda chunk: chunk.page):
        page = list(group)
        if len(page) < _MOST_CHUNKS:
            page = page if ordered else _top_first(_opening_first(page, body), body)
            page = _with_headings_placed(page)
        ordered += page
    return ordered


def _is_named(chunk: Chunk) -> bool:
    return len(chunk.lines) == 1 and parse_heading(chunk.text).is_known


def _with_headings_placed(page: list[Chunk]) -> list[Chunk]:
    """Move each known heading to the text right under it. Some are drawn apart, in boxes."""
    order = list(page)
    for heading in sorted(filter(_is_named, page), key=lambda chunk: chunk.lines[0].y):
        under = [chunk for chunk in page if heading.is_above(chunk, within=4)]
        # One line can hold the headings of both the keywords and the abstract.
        first = [one for one in under if not any(other.is_above(one) for other in under)]
        if first:
            order.remove(heading)
            order.insert(order.index(max(first, key=lambda one: len(one.text))), heading)
    return order


def _is_text(chunk: Chunk, body: Body) -> bool:
    return chunk.is_like(body) and is_prose(chunk.text)


def _opening_first(page: list[Chunk], body: Body) -> list[Chunk]:
    """Move the right column to the end if it is drawn first, though it goes on with a sentence."""
    texts = [chunk for chunk in page if _is_text(chunk, body)]
    if not texts or not texts[0].text.split()[0].islower():
        return page
    first = texts[0]
    left = next((chunk for chunk in texts if chunk.right < first.right - 0.5 * body.width), None)
    if left is None:
        return page
    drawn_early = page[page.index(first) : page.index(left)]
    moved = [chunk for chunk in drawn_early if chunk.left > (left.left + left.right) / 2]
    return [chunk for chunk in page if chunk not in moved] + moved


def _top_first(page: list[Chunk], body: Body) -> list[Chunk]:
    """Put before the body's text whatever stands above it: the title and the abstract."""
    order: list[Chunk] = []
    waiting = list(page)
    while waiting:
        chunk = waiting.pop(0)
        if _is_text(chunk, body) or (_is_named(chunk) and parse_heading(chunk.text).opens_paper):
            for late in [other for other in waiting if other.is_above(chunk)]:
                waiting.remove(late)
                order.insert(_place_for(late, order), late)
        order.append(chunk)
    return order


def _place_for(chunk: Chunk, order: list[Chunk]) -> int:
    """The first place after all chunks above this one, and before one that is below it."""
    first = max((place + 1 for place, one in enumerate(order) if one.is_above(chunk)), default=0)
    return next((i for i in range(first, len(order)) if chunk.is_above(order[i])), len(order))
