"""A PDF's running text, without captions, tables, code and footnotes."""

import re
from itertools import groupby, pairwise

from scisumm.inputs.documents import furniture, headings
from scisumm.inputs.documents.headings import Block, Heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.lines import Line
from scisumm.inputs.pdf.passages import Body, Passage, is_full, same_size
from scisumm.inputs.pdf.sections import find_headings

_MONO = re.compile(r"mono|courier|cmtt|sftt|cmsltt|consol|typewriter|txtt|t1xtt", re.IGNORECASE)


def blocks(passages: list[Passage], body: Body, citing: bool) -> list[Block]:
    found = find_headings(passages, body)
    result: list[Block] = []
    # An abstract or a methods section can have a size of its own, which its first prose shows.
    own_size, in_front = None, True
    abstract: list[Passage] | None = None  # its passages so far, while it lasts
    for place, passage in enumerate(passages):
        if heading := found.get(place):
            if not (heading.top or heading.is_known or passage.size >= body.size):
                continue
            if heading.top or heading.is_known or not headings.LIST_ITEM.match(passage.text):
                result.append(heading)
                if heading.top or heading.is_known:
                    abstract = (
                        [] if _names_abstract(heading) and passage.lines[0].page < 2 else None
                    )
                    own_size, in_front = None, False
                continue
        for lines in _running_text(passage, body):
            paragraphs = [
                "\n".join(x.marked if citing else x.text for x in one) for one in _paragraphs(lines)
            ]
            text = "\n".join(paragraphs)
            opens = headings.RUN_IN_ABSTRACT.match(text) or (
                in_front and headings.FIRST_LABEL.match(text)
            )
            if opens or (own_size is None and is_prose(text) and (not in_front or len(text) > 200)):
                own_size = passage.size
            if not any(
                same_size(passage.size, size) for size in (body.size, own_size or body.size)
            ):
                continue
            if opens and in_front and abstract is None:
                abstract = []
            if abstract and _starts_body(passage, abstract, body):
                result.append(Heading(""))
                abstract = None
            if abstract is not None and is_prose(text):
                abstract.append(passage)
            result += paragraphs if abstract is None and not in_front else [text]
    return result


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """An indent after a finished sentence opens one."""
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


def _starts_body(passage: Passage, abstract: list[Passage], body: Body) -> bool:
    """An introduction without a heading shows by its type, if the abstract has another."""

    def is_like_body(one: Passage) -> bool:
        alike = [same_size(line.size, body.size) and line.font == body.font for line in one.lines]
        return 2 * sum(alike) > len(alike)

    is_labelled = headings.RUN_IN_LABEL.match(passage.text) or headings.KEYWORDS.match(passage.text)
    return (
        is_like_body(passage)
        and not is_labelled
        and not any(map(is_like_body, abstract))
        and sum(len(one.text) for one in abstract) > 100
    )


def _running_text(passage: Passage, body: Body) -> list[list[Line]]:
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
