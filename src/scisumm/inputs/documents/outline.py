"""Turn the headings and paragraphs that every format yields into a paper's numbered sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scisumm.corpus.model import ABSTRACT, TITLE, Paper, Sentence
from scisumm.inputs.documents import abstracts, furniture, headings
from scisumm.inputs.documents.cleaning import (
    clean,
    joined_formulas,
    mend_hyphens,
    one_line,
    vocabulary,
)
from scisumm.inputs.documents.headings import Block, Heading
from scisumm.inputs.documents.notes import Note
from scisumm.inputs.documents.sentences import ends_sentence, is_prose, split_sentences
from scisumm.inputs.documents.works import Reference, Work
from scisumm.text.formulas import FORMULA

_TWO_WORDS = re.compile(r"[^\W\d_]{2}\S*\s.*?[^\W\d_]{2}")


@dataclass(frozen=True)
class Outline:
    """A paper as headings and paragraphs. Those before the first heading are its front matter."""

    title: str
    blocks: list[Block]
    work: Work = field(default_factory=Work)  # without the title
    references: Sequence[Reference] = ()  # only of a paper that is read as a citing one
    is_marked_up: bool = False  # then its abstract ends where the markup says
    warnings: tuple[str, ...] = ()  # sentences that name the pages or lines that were hard to read
    notes: Sequence[Note] = ()  # only of a citing paper, whose blocks then have their marks
    whole_text: str = ""  # only of a cited paper: all its lines, tables included, but no references


@dataclass(frozen=True, eq=False)
class Document(Paper):
    """A paper with what only its reader needs: paragraphs, warnings, and all that it prints."""

    paragraph_starts: frozenset[int] = field(default=frozenset(), repr=False)  # sids
    warnings: tuple[str, ...] = ()
    whole_text: str = field(default="", repr=False)


@dataclass
class Section:
    heading: Heading
    paragraphs: list[str] = field(default_factory=list)


def assemble(outline: Outline, paper_id: str) -> Paper:
    title, found = running_text(outline)
    sentences = [Sentence(0, title, TITLE)] if title else []
    index, starts = 0, set[int]()
    for section in found:
        name = one_line(section.heading.text)
        first, texts = len(sentences) + (not title), list[str]()
        for paragraph in section.paragraphs:
            starts.add(first + len(texts))
            texts += [text for text in split_sentences(paragraph) if _TWO_WORDS.search(text[:300])]
        index += bool(texts) and name != ABSTRACT
        place = (0, None) if name == ABSTRACT else (index, section.heading.number)
        sentences += [Sentence(sid, text, name, *place) for sid, text in enumerate(texts, first)]
    abstract = tuple(sentence.text for sentence in sentences if sentence.section == ABSTRACT)
    shown = frozenset(starts), outline.warnings, outline.whole_text
    return Document(paper_id, title, abstract, tuple(sentences), *shown)


def has_body(paper: Paper) -> bool:
    return any(sentence.section not in (TITLE, ABSTRACT) for sentence in paper.sentences)


def running_text(outline: Outline, appendices: bool = False) -> tuple[str, list[Section]]:
    """The title and the sections, with whole paragraphs and whole words."""
    blocks = [clean(b).strip() if isinstance(b, str) else b for b in outline.blocks]
    words = vocabulary(" ".join(block for block in blocks if isinstance(block, str)))
    sections = _sections(blocks, appendices, outline.is_marked_up)
    for section in sections:
        if section.heading.text == ABSTRACT:
            section.paragraphs = abstracts.own_text(section.paragraphs)
        section.paragraphs = [joined_formulas(mend_hyphens(p, words)) for p in section.paragraphs]
    return one_line(mend_hyphens(clean(outline.title), words)), sections


def _sections(blocks: list[Block], appendices: bool, is_marked_up: bool) -> list[Section]:
    found = _without_back_matter(abstracts.with_abstract_heading(blocks), appendices)
    front, *sections = [Section(one.heading, list(_rejoined(one.paragraphs))) for one in found]
    labelled = bool(sections) and sections[0].heading.text == ABSTRACT
    if labelled and is_marked_up:
        return sections
    if labelled:
        front, *sections = sections
    elif not any(section.paragraphs for section in sections):
        return [front]
    following = next((s.heading for s in sections if s.heading.text), Heading(""))
    has_end = bool(sections) and not sections[0].heading.text
    abstract, rest = abstracts.divide(front.paragraphs, following, labelled, has_end)
    while sections and not sections[0].heading.text:
        rest += [text for text in sections.pop(0).paragraphs if not abstracts.is_foreign(text)]
    # What stands between the abstract and a later section is the introduction.
    is_introduction = following.text and not following.opens_paper
    unheaded = Heading("Introduction" if is_introduction else "")
    return [Section(Heading(ABSTRACT), abstract), Section(unheaded, rest), *sections]


def _without_back_matter(blocks: Iterable[Block], appendices: bool) -> list[Section]:
    sections = [Section(Heading(""))]
    skipped: Heading | None = None  # the heading that the present text is left out for
    for block in blocks:
        current = sections[-1]
        if isinstance(block, Heading):
            skipped = _skipped(block, skipped, current.heading, appendices)
            if block.top and not skipped:
                sections.append(Section(block))
        elif headings.KEYWORDS.match(block) or headings.RUN_IN_TRANSLATION.match(block):
            if current.heading.text == ABSTRACT and any(map(is_prose, current.paragraphs)):
                sections.append(Section(Heading("")))
        elif block and not (skipped or furniture.is_imprint(block)):
            current.paragraphs.append(block)
    return sections


def _skipped(
    heading: Heading, skipped: Heading | None, section: Heading, appendices: bool
) -> Heading | None:
    """The heading, such as "References", that excludes the text under `heading`, or None."""
    name, is_main = heading.text, heading.top or heading.number is None
    if headings.REFERENCES.match(name) and is_main:
        return heading
    if headings.APPENDIX.match(name) and is_main and section.text:
        return None if appendices else heading
    if skipped and headings.APPENDIX.match(skipped.text):
        return None if heading.top and heading.number else skipped
    if skipped and headings.REFERENCES.match(skipped.text):
        if appendices and headings.FIRST_APPENDIX.fullmatch(name):
            return None
        # Only methods, which some journals print last, end the reference list.
        return None if heading.top and (headings.USUAL.match(name) or appendices) else skipped
    is_late = re.search(r"(?i)conclu|discussion", section.text) or skipped
    if headings.BACK_MATTER.match(name) or (is_late and headings.STATEMENT.match(name)):
        return skipped if skipped and skipped.top else heading
    # A statement may also be one of the subsections of the methods.
    was_subsection = skipped and not skipped.top and headings.METHODS.match(section.text)
    return None if heading.top or heading.number is not None or was_subsection else skipped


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
    if after.startswith(FORMULA) and not ends_sentence(before):
        return True
    if before.endswith(FORMULA) and after[0].isupper():
        return False
    if before.endswith("et al."):
        return not after[0].isupper()
    if ends_sentence(before) or before.endswith(":") or headings.LIST_ITEM.match(after):
        return False
    return not after[0].isupper() or (is_prose(before[-200:]) and before[-1] != ";")
