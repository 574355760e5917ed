"""A PDF's running text, without captions, tables, code and footnotes."""

import re
from bisect import bisect
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from scisumm.inputs.documents import furniture, headings
from scisumm.inputs.documents.headings import Block, Heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.abstract import is_beside, names_abstract, starts_body, unlabelled_start
from scisumm.inputs.pdf.asides import find_asides, without_legends
from scisumm.inputs.pdf.chunks import Body, Chunk, is_full, same_size
from scisumm.inputs.pdf.formulas import is_displayed
from scisumm.inputs.pdf.lines import Line
from scisumm.inputs.pdf.sections import find_headings, run_in_sections
from scisumm.text.formulas import FORMULA

_MONO = re.compile(r"mono|courier|cmtt|sftt|cmsltt|consol|typewriter|txtt|t1xtt", re.IGNORECASE)
# A numbered heading on its paragraph's line: "2.1. Oil of O. sanctum. The leaves were ..."
_SUBHEADING = re.compile(
    r"^\d{1,2}(?:\.\d{1,2}){1,3}\.\s[A-Z](?:[^.]|(?<=\b[A-Z])\.(?=\s[a-z])){3,150}\.\s+(?=[A-Z])"
)


def blocks(chunks: list[Chunk], body: Body, citing: bool) -> list[Block]:
    """The headings and paragraphs. With `citing`, raised numbers and boxes are kept."""
    chunks = without_legends(chunks, body)
    found = find_headings(chunks, body)
    asides = find_asides(chunks, found, body)
    beside = {place for aside in asides.values() for place in aside}
    beside &= {*found} if citing else beside
    kept = [place for place in range(len(chunks)) if place not in beside]
    found = {new: found[place] for new, place in enumerate(kept) if place in found}
    ends = {bisect(kept, place) for place in asides if _names_keywords(chunks[place])}
    chunks = [chunks[place] for place in kept]
    text = _Text(body, citing, any(one.top and one.opens_paper for one in found.values()))
    unlabelled = unlabelled_start(chunks, found, body)
    run_in = run_in_sections(chunks, found)
    for place, chunk in enumerate(chunks):
        if place in run_in:
            text.add_heading(run_in[place], is_early=False)
            chunk = _without_section(chunk)
        if place == unlabelled:
            text.add_heading(Heading("Abstract"), is_early=True)
        elif place in ends:
            text.end_abstract()
        heading = found.get(place)
        if heading and (heading.top or heading.is_known):
            text.add_heading(heading, is_early=chunk.page < chunks[0].page + 3)
        elif heading and chunk.size < body.size and not headings.ABSTRACT_LABEL.match(heading.text):
            continue
        elif heading and not headings.LIST_ITEM.match(chunk.text):
            text.blocks.append(heading)
        else:
            text.add(chunk)
    return text.blocks


@dataclass
class _Text:
    """The blocks so far, and what they tell about the next chunk."""

    body: Body
    citing: bool
    has_introduction: bool  # with a heading
    blocks: list[Block] = field(default_factory=list)
    in_front: bool = True
    # An abstract or a methods section can have a size of its own, which its first prose shows.
    own_size: float | None = None
    abstract: list[Chunk] | None = None  # its chunks so far, while it lasts
    above: list[Line] = field(default_factory=list)  # the text that was read last

    def add_heading(self, heading: Heading, is_early: bool) -> None:
        self.blocks.append(heading)
        is_part = not heading.top and headings.ABSTRACT_LABEL.match(heading.text)
        if self.abstract is None or not is_part:
            self.abstract = [] if names_abstract(heading) and is_early else None
            self.own_size, self.in_front, self.above = None, False, []

    def end_abstract(self) -> None:
        if self.abstract:
            self.blocks.append(Heading(""))
            self.abstract, self.own_size, self.in_front = None, self.body.size, False

    def add(self, chunk: Chunk) -> None:
        kept = _running_text(chunk, self.body)
        if self.above and is_displayed(chunk, self.above, self.body, not kept):
            self.blocks += [FORMULA] * (self.blocks[-1] != FORMULA)
        elif not (self.abstract and is_beside(chunk, self.abstract, self.body)):
            for lines in kept:
                self._add_lines(lines, chunk)

    def _add_lines(self, lines: list[Line], chunk: Chunk) -> None:
        parts = _paragraphs(lines)
        paragraphs = ["\n".join(x.marked if self.citing else x.text for x in one) for one in parts]
        text = "\n".join(paragraphs)
        opens = headings.RUN_IN_ABSTRACT.match(text) or (
            self.in_front and not self.abstract and headings.FIRST_LABEL.match(text)
        )
        is_text = is_prose(text) and not furniture.is_imprint(text)
        if opens or (self.own_size is None and is_text and (not self.in_front or len(text) > 200)):
            self.own_size = chunk.size
        if not any(same_size(chunk.size, size) for size in (self.body.size, self.own_size or 0)):
            return
        if opens and self.in_front and self.abstract is None:
            self.abstract = []
        if self.abstract and starts_body(chunk, self.abstract, self.body, self.has_introduction):
            self.end_abstract()
        if self.abstract is not None and is_text:
            self.abstract.append(chunk)
        in_body = self.abstract is None and not self.in_front
        self.above = lines if in_body else []
        self.blocks += [_SUBHEADING.sub("", one) for one in paragraphs] if in_body else [text]


def _without_section(chunk: Chunk) -> Chunk:
    first, *rest = chunk.lines
    text, marked = (headings.RUN_IN_SECTION.sub("", one, 1) for one in (first.text, first.marked))
    return Chunk([replace(first, text=text, marked=marked), *rest])


def _names_keywords(chunk: Chunk) -> bool:
    return bool(headings.KEYWORDS.match(f"{chunk.text}:"))


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Split the lines into paragraphs, at each indent that follows a finished sentence."""
    margin, found = min(line.left for line in lines), [lines[:1]]
    for above, line in pairwise(lines):
        if line.left - margin > 0.6 * line.size > above.left - margin and ends_sentence(above.text):
            found.append([])
        found[-1].append(line)
    return found


def _running_text(chunk: Chunk, body: Body) -> list[list[Line]]:
    """What is left of a chunk without captions, tables, code, formulas and figures' labels."""
    code = sum(bool(_MONO.search(line.font)) for line in chunk.lines) * (
        not _MONO.search(body.font)
    )
    if headings.CAPTION.match(chunk.text) or code > max(1, len(chunk.lines) / 2):
        return []
    kept = []
    # In a paragraph, one line of numbers or wide gaps is no table.
    rows = list(map(_is_row, chunk.lines))
    has_table = 3 * sum(rows) > len(rows) or any(map(all, pairwise(rows)))
    for tabular, group in groupby(enumerate(chunk.lines), lambda one: has_table and rows[one[0]]):
        lines = [line for _, line in group]
        text = "\n".join(line.text for line in lines)
        closed = ends_sentence(text) or text.endswith(":") or headings.LIST_ITEM.match(text)
        wordy = any(is_full(line, body) for line in lines) or (len(lines) < 3 and is_prose(text))
        # A column is narrower beside an abstract or a figure.
        wordy |= len(lines) > 2 and _is_narrow_prose(lines)
        if not tabular and (wordy or (closed and "=" not in text)):
            kept.append(lines)
    return kept


def _is_narrow_prose(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    has_sentences = re.search(r"[a-z][.,] ", text) and len(text.split()) > 4 * len(lines)
    return is_prose(text) and bool(has_sentences)


def _is_row(line: Line) -> bool:
    if line.cells > 1 + bool(headings.LIST_ITEM.match(line.text)):
        # One gap can also follow a run-in heading.
        return line.cells > 2 or not (
            is_prose(line.text) or re.search(r"[a-z][.:] [A-Z]", line.text)
        )
    return furniture.is_numeric(line.text) and not re.search(r"\d[,;)] ", line.text)
