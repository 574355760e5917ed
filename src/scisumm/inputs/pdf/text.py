"""A PDF's running text, without captions, tables, code and footnotes."""

import re
from itertools import groupby, pairwise

from scisumm.inputs.documents import furniture, headings
from scisumm.inputs.documents.headings import Block, Heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.chunks import Body, Chunk, is_full, same_size
from scisumm.inputs.pdf.formulas import is_displayed
from scisumm.inputs.pdf.lines import Line
from scisumm.inputs.pdf.sections import find_headings
from scisumm.text.formulas import FORMULA

_MONO = re.compile(r"mono|courier|cmtt|sftt|cmsltt|consol|typewriter|txtt|t1xtt", re.IGNORECASE)


def blocks(chunks: list[Chunk], body: Body, citing: bool) -> list[Block]:
    found = find_headings(chunks, body)
    result: list[Block] = []
    # An abstract or a methods section can have a size of its own, which its first prose shows.
    own_size, in_front = None, True
    abstract: list[Chunk] | None = None  # its chunks so far, while it lasts
    above: list[Line] = []  # the text that was read last
    for place, chunk in enumerate(chunks):
        if heading := found.get(place):
            if not (heading.top or heading.is_known or chunk.size >= body.size):
                continue
            if heading.top or heading.is_known or not headings.LIST_ITEM.match(chunk.text):
                result.append(heading)
                if heading.top or heading.is_known:
                    abstract = [] if _names_abstract(heading) and chunk.lines[0].page < 2 else None
                    own_size, in_front = None, False
                continue
        kept = _running_text(chunk, body)
        if above and not in_front and is_displayed(chunk, above, body, not kept):
            result += [FORMULA] * (result[-1] != FORMULA)
            continue
        for lines in kept:
            paragraphs = [
                "\n".join(x.marked if citing else x.text for x in one) for one in _paragraphs(lines)
            ]
            text = "\n".join(paragraphs)
            opens = headings.RUN_IN_ABSTRACT.match(text) or (
                in_front and headings.FIRST_LABEL.match(text)
            )
            if opens or (own_size is None and is_prose(text) and (not in_front or len(text) > 200)):
                own_size = chunk.size
            if not any(same_size(chunk.size, size) for size in (body.size, own_size or body.size)):
                continue
            if opens and in_front and abstract is None:
                abstract = []
            if abstract and _starts_body(chunk, abstract, body):
                result.append(Heading(""))
                abstract = None
            if abstract is not None and is_prose(text):
                abstract.append(chunk)
            above = lines
            result += paragraphs if abstract is None and not in_front else [text]
    return result


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Split the lines into paragraphs, at each indent that follows a finished sentence."""
    margin, found = min(line.left for line in lines), [lines[:1]]
    for above, line in pairwise(lines):
        if line.left - margin > 0.6 * line.size > above.left - margin and ends_sentence(above.text):
            found.append([])
        found[-1].append(line)
    return found


def _names_abstract(heading: Heading) -> bool:
    return bool(
        headings.ABSTRACT_NAME.match(heading.text) or headings.SUMMARY_NAME.match(heading.text)
    )


def _starts_body(chunk: Chunk, abstract: list[Chunk], body: Body) -> bool:
    """True if the chunk is set in the body's type and the abstract before it is not."""

    def is_like_body(one: Chunk) -> bool:
        alike = [same_size(line.size, body.size) and line.font == body.font for line in one.lines]
        return 2 * sum(alike) > len(alike)

    is_labelled = headings.RUN_IN_LABEL.match(chunk.text) or headings.KEYWORDS.match(chunk.text)
    return (
        is_like_body(chunk)
        and not is_labelled
        and not any(map(is_like_body, abstract))
        and sum(len(one.text) for one in abstract) > 100
    )


def _running_text(chunk: Chunk, body: Body) -> list[list[Line]]:
    """What is left of a chunk without captions, tables, code, formulas and figures' labels."""
    code = sum(bool(_MONO.search(line.font)) for line in chunk.lines) * (
        not _MONO.search(body.font)
    )
    if headings.CAPTION.match(chunk.text) or code > max(1, len(chunk.lines) / 2):
        return []
    kept = []
    # In a paragraph, one line of numbers or wide gaps is no table.
    has_table = 3 * sum(map(_is_row, chunk.lines)) > len(chunk.lines) or any(
        _is_row(first) and _is_row(second) for first, second in pairwise(chunk.lines)
    )
    for tabular, group in groupby(chunk.lines, key=lambda line: has_table and _is_row(line)):
        lines = list(group)
        text = "\n".join(line.text for line in lines)
        closed = ends_sentence(text) or text.endswith(":") or headings.LIST_ITEM.match(text)
        wordy = any(is_full(line, body) for line in lines) or (len(lines) < 3 and is_prose(text))
        if not tabular and (wordy or (closed and "=" not in text)):
            kept.append(lines)
    return kept


def _is_row(line: Line) -> bool:
    if line.cells > 1 + bool(headings.LIST_ITEM.match(line.text)):
        # One gap can also follow a run-in heading.
        return line.cells > 2 or not (
            is_prose(line.text) or re.search(r"[a-z][.:] [A-Z]", line.text)
        )
    return furniture.is_numeric(line.text) and not re.search(r"\d[,;)] ", line.text)
