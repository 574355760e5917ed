"""From headings and paragraphs, which every format yields, to a paper's numbered sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from scisumm.corpus.model import ABSTRACT, TITLE, Paper, Sentence
from scisumm.readers import headings
from scisumm.readers.cleaning import clean, mend_hyphens, one_line, vocabulary
from scisumm.readers.headings import Heading
from scisumm.readers.sentences import ends_sentence, is_prose, split_sentences

Block = Heading | str

_TWO_WORDS = re.compile(r"[^\W\d_]{2}\S*\s.*?[^\W\d_]{2}")
_IMPRINT = re.compile(
    r"©|copyright (©|\(c\)|\d)|permission to make digital|this work is licensed under"
    r"|\W?corresponding author|correspondence( to)?:|e-?mail( address(es)?)?:|received:? \w* ?\d",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Outline:
    """Paragraphs before the first heading are front matter: authors, perhaps an abstract."""

    title: str
    blocks: list[Block]


@dataclass
class _Section:
    heading: Heading
    paragraphs: list[str] = field(default_factory=list)


def assemble(outline: Outline, paper_id: str) -> Paper:
    blocks = [clean(b).strip() if isinstance(b, str) else b for b in outline.blocks]
    words = vocabulary(" ".join(block for block in blocks if isinstance(block, str)))
    title = one_line(mend_hyphens(clean(outline.title), words))
    sentences = [Sentence(0, title, TITLE)] if title else []
    index = 0
    for section in _sections(blocks):
        name, paragraphs = one_line(section.heading.text), _rejoined(section.paragraphs)
        if name == ABSTRACT:
            paragraphs = (headings.RUN_IN_LABEL.sub("", paragraph) for paragraph in paragraphs)
        texts = [
            text
            for paragraph in paragraphs
            for text in split_sentences(mend_hyphens(paragraph, words))
            if _TWO_WORDS.search(text[:300])
        ]
        index += bool(texts) and name != ABSTRACT
        place = (0, None) if name == ABSTRACT else (index, section.heading.number)
        first = len(sentences) + (not title)
        sentences += [Sentence(sid, text, name, *place) for sid, text in enumerate(texts, first)]
    abstract = tuple(sentence.text for sentence in sentences if sentence.section == ABSTRACT)
    return Paper(paper_id, title, abstract, tuple(sentences))


def _sections(blocks: list[Block]) -> list[_Section]:
    front, *sections = _without_back_matter(_marked_abstract(blocks))
    if any(section.heading.text == ABSTRACT for section in sections):
        return sections
    if not any(section.paragraphs for section in sections):
        return [front]
    # Without a label, the abstract is the first prose after the authors.
    prose = [p for p in _rejoined(front.paragraphs) if is_prose(p) and ends_sentence(p)]
    if sections[0].heading.text.lower() in ("introduction", "background"):
        return [_Section(Heading(ABSTRACT), prose), *sections]
    return [_Section(Heading(ABSTRACT), prose[:1]), _Section(Heading(""), prose[1:]), *sections]


def _marked_abstract(blocks: list[Block]) -> Iterator[Block]:
    """Give the abstract one heading, whether its label is run in or it has headings of its own."""
    place = next((i for i, block in enumerate(blocks[:80]) if _opens_abstract(block)), None)
    if place is None:
        yield from blocks
        return
    opening, rest = blocks[place], blocks[place + 1 :]
    yield Heading(ABSTRACT)
    if isinstance(opening, str):
        yield headings.RUN_IN_ABSTRACT.sub("", opening, count=1)
    structured = isinstance(opening, Heading) and bool(rest) and isinstance(rest[0], Heading)
    seen: set[str] = set()
    for block in rest:
        if structured and isinstance(block, Heading):
            label = block.text.lower()
            is_label = headings.ABSTRACT_LABEL.match(label) and block.number is None
            if structured := bool(is_label) and label not in seen:
                seen.add(label)
                continue
        yield block
    # Content order can put the body's first column before the abstract.
    yield from _from_introduction(blocks[:place])


def _opens_abstract(block: Block) -> bool:
    if isinstance(block, Heading):
        return bool(headings.ABSTRACT_NAME.match(block.text))
    match = headings.RUN_IN_ABSTRACT.match(block)
    # "Abstract Meaning Representation is ..." opens a sentence, not the abstract.
    return bool(match) and not re.match(r"Abstract (Meaning|Syntax|[A-Z]\w+ [A-Z]\w+ \()", block)


def _from_introduction(blocks: list[Block]) -> list[Block]:
    for place, block in enumerate(blocks):
        if isinstance(block, Heading) and block.text.lower() == "introduction":
            return blocks[place:]
    return []


def _without_back_matter(blocks: Iterable[Block]) -> list[_Section]:
    sections = [_Section(Heading(""))]
    skipping = in_references = False
    for block in blocks:
        if isinstance(block, str):
            if block and not (skipping or headings.KEYWORDS.match(block) or _IMPRINT.match(block)):
                sections[-1].paragraphs.append(block)
        elif headings.REFERENCES.match(block.text) and (block.top or block.number is None):
            skipping = in_references = True
        elif in_references and not (block.top and headings.USUAL.match(block.text)):
            continue  # only methods, which some journals print last, end the reference list
        elif headings.BACK_MATTER.match(block.text):
            skipping = True
        elif block.top:
            skipping = in_references = False
            sections.append(_Section(block))
        elif block.number is not None:
            skipping = False
    return sections


def _rejoined(paragraphs: list[str]) -> Iterator[str]:
    """Rejoin sentences that a formula, a figure or the end of a column cut in two."""
    parts: list[str] = []
    for paragraph in paragraphs:
        if parts and not _runs_on(parts[-1], paragraph):
            yield "\n".join(parts)
            parts = []
        parts.append(paragraph)
    if parts:
        yield "\n".join(parts)


def _runs_on(before: str, after: str) -> bool:
    if before.endswith("et al."):
        return not after[0].isupper()
    if ends_sentence(before) or before.endswith(":") or headings.LIST_ITEM.match(after):
        return False
    return not after[0].isupper() or (is_prose(before[-200:]) and before[-1] != ";")
