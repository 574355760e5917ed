"""Where a PDF's type and layout show its abstract to begin and end."""

from scisumm.inputs.documents import headings
from scisumm.inputs.documents.abstracts import is_foreign
from scisumm.inputs.documents.furniture import is_imprint
from scisumm.inputs.documents.headings import Heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.chunks import Body, Chunk, same_size

_WORDS = range(30, 600)


def names_abstract(heading: Heading) -> bool:
    return bool(
        headings.ABSTRACT_NAME.match(heading.text) or headings.SUMMARY_NAME.match(heading.text)
    )


def unlabelled_start(chunks: list[Chunk], found: dict[int, Heading], body: Body) -> int | None:
    """The first chunk of an abstract without a label: the main passage in a type of its own."""
    front = [place for place, chunk in enumerate(chunks) if chunk.page < chunks[0].page + 3]
    if any(_is_labelled(chunks[place], found.get(place), chunks[0].page) for place in front):
        return None
    words: dict[int, int] = {}
    start = None
    for place in front:
        chunk = chunks[place]
        if chunk.page > chunks[0].page or (place in found and _opens_text(found[place])):
            break
        if is_imprint(chunk.text) or is_foreign(chunk.text):
            start = None
        elif not is_prose(chunk.text):
            continue
        elif chunk.is_like(body):
            if len(chunk.lines) > 2:
                break
        elif chunk.size > 0.75 * body.size:
            if start is None or not _goes_on(chunks[place - 1], chunk, 2.5):
                # A first line that is full of names is cut off, and does not look like prose.
                is_cut = place and chunk.text[0].islower() and _goes_on(chunks[place - 1], chunk, 2)
                start = place - bool(is_cut)
            words[start] = words.get(start, 0) + len(chunk.text.split())
    long = [place for place, count in words.items() if count in _WORDS]
    # The notes in a margin can be longer, but their type is smaller.
    return max(long, key=lambda place: words[place] * chunks[place].size ** 2, default=None)


def _goes_on(above: Chunk, chunk: Chunk, within: float) -> bool:
    return above.size == chunk.size and above.is_above(chunk, within)


def _is_labelled(chunk: Chunk, heading: Heading | None, first_page: int) -> bool:
    if heading:
        name = headings.ABSTRACT_NAME.match(heading.text)
        return bool(name) or (names_abstract(heading) and chunk.page == first_page)
    return bool(
        headings.RUN_IN_ABSTRACT.match(chunk.text)
        or (headings.FIRST_LABEL.match(chunk.text) and chunk.page == first_page)
    )


def _opens_text(heading: Heading) -> bool:
    return bool(headings.USUAL.match(heading.text)) or (heading.top and heading.opens_paper)


def _may_end(abstract: list[Chunk], chunk: Chunk) -> bool:
    is_labelled = headings.LOOSE_LABEL.match(chunk.text) or headings.KEYWORDS.match(chunk.text)
    is_cut = chunk.text[0].islower() and not ends_sentence(abstract[-1].text)
    return not (is_labelled or is_cut) and sum(len(one.text) for one in abstract) > 100


def starts_body(chunk: Chunk, abstract: list[Chunk], body: Body, is_headed: bool) -> bool:
    """True if the chunk is set like the body, and the abstract before it is not.

    Unless the introduction `is_headed`, a column of another width is a sign too.
    """
    widths = [one.right - one.left for one in (max(abstract, key=lambda a: len(a.lines)), chunk)]
    is_other_column = not is_headed and len(chunk.lines) > 1 and min(widths) < 0.88 * max(widths)
    is_other_type = not any(one.is_like(body) for one in abstract)
    return chunk.is_like(body) and (is_other_type or is_other_column) and _may_end(abstract, chunk)


def is_beside(chunk: Chunk, abstract: list[Chunk], body: Body) -> bool:
    """True if the chunk is an address or a note that happens to follow the abstract."""
    lines = [line for one in abstract for line in one.lines]
    is_alike = any(
        line.font == own.font and same_size(line.size, own.size)
        for line in chunk.lines
        for own in lines
    )
    is_apart = not (is_alike or chunk.is_like(body) or abstract[-1].is_above(chunk, within=1.8))
    return is_apart and ends_sentence(abstract[-1].text) and _may_end(abstract, chunk)
