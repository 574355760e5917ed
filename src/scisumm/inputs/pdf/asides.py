"""What stands beside a PDF's running text: boxes, first-page notes, legends and hidden copies."""

import re
from collections import defaultdict

from scisumm.inputs.documents import headings
from scisumm.inputs.documents.headings import Heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.chunks import Body, Chunk, same_size

_FRONT_CHUNKS = 12  # that a lay summary or a list of highlights can have


def without_legends(chunks: list[Chunk], body: Body) -> list[Chunk]:
    """Leave out the rest of a caption, and text in another font that repeats the body's.

    A figure that was cut from a manuscript's page can bring that page's text along, unseen.
    """
    own: dict[int, list[str]] = defaultdict(list)
    for chunk in chunks:
        own[chunk.page] += [chunk.text] * chunk.is_like(body)
    kept: list[Chunk] = []
    caption = None
    for chunk in chunks:
        is_other = chunk.is_set_off(body)
        goes_on = caption and caption.is_above(chunk, 1.25 * body.leading) and is_other
        # BioMed Central drew a hidden copy of a caption's title over its label.
        is_garbled = is_other and chunk.lines[0].cells > 1 and re.match(r".*Figure \d", chunk.text)
        caption = chunk if goes_on or is_garbled or headings.CAPTION.match(chunk.text) else None
        if goes_on or is_garbled:
            continue
        if is_other and chunk.page > chunks[0].page + 1 and same_size(chunk.size, body.size):
            words = _phrases(chunk.text)
            near = " ".join(text for step in (-1, 0, 1) for text in own[chunk.page + step])
            if len(words) > 10 and len(words & _phrases(near)) > 0.7 * len(words):
                continue
        kept.append(chunk)
    return kept


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W\d_]+", text)
    return set(zip(words, words[1:], words[2:], strict=False))


def find_asides(chunks: list[Chunk], found: dict[int, Heading], body: Body) -> dict[int, range]:
    """The chunks of each box or note that interrupts the text, by the index of its heading."""
    asides = {}
    sections = [place for place, heading in found.items() if _opens_section(heading)]
    for place, chunk in enumerate(chunks):
        name = " ".join(chunk.text[:200].split())
        is_box = headings.ASIDE.match(name) or headings.RUN_IN_ASIDE.match(name)
        is_note = place in found and headings.BACK_MATTER.match(found[place].text)
        if not (is_box or is_note):
            continue
        limit = next((later for later in sections if later > place), len(chunks))
        precedes_text = limit in found and found[limit].opens_paper
        end = _end(chunks, place, limit, body)
        if is_box:
            if place in found and precedes_text and limit - place < _FRONT_CHUNKS:
                end = limit if end == place + 1 else end
            # In the body's type and within a section, it is a part of the argument.
            if end > place + 1 or not (chunk.is_like(body) or place in found):
                asides[place] = range(place, end)
        elif chunk.page < min(chunks[0].page + 2, chunks[-1].page - 1) and not precedes_text:
            is_list = end == place + 1 < limit and not ends_sentence(chunks[end].text)
            asides[place] = range(place, end + is_list)
    return asides


def _opens_section(heading: Heading) -> bool:
    names = (headings.USUAL, headings.SUMMARY_NAME, headings.REFERENCES)
    is_main = heading.number is not None or any(name.match(heading.text) for name in names)
    return bool(headings.ABSTRACT_NAME.match(heading.text)) or (heading.top and is_main)


def _end(chunks: list[Chunk], start: int, limit: int, body: Body) -> int:
    """Where the box ends: at the body's type, or where its own column and type both end."""
    fonts = set()
    for place in range(start + 1, limit):
        chunk = chunks[place]
        in_next_column = chunk.style[:2] in fonts and chunk.page == chunks[start].page
        if (
            chunk.is_like(body)
            or headings.RUN_IN_ABSTRACT.match(chunk.text)
            or not (chunks[place - 1].is_above(chunk, within=3.5) or in_next_column)
        ):
            return place
        if is_prose(chunk.text) and chunk.lines[0].font != body.font:
            fonts.add(chunk.style[:2])
    return limit
