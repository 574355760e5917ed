"""A manuscript's references, each with the sentences that cite it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from scisumm.corpus.model import Paper
from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.inputs.citations.finding import is_same
from scisumm.inputs.citations.footnotes import citing_notes, references_in
from scisumm.inputs.citations.parsing import parse_reference
from scisumm.inputs.citations.references import match_score, names_work, naming
from scisumm.inputs.citations.sentences import Citation, CitingPaper
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.marks import without_marks
from scisumm.inputs.documents.outline import Document, Outline
from scisumm.inputs.documents.works import Work, folded
from scisumm.inputs.readers.papers import citing_outline

MAX_ENTRIES = 2000

# Weaker grounds for a pairing than any `match_score`.
_IN_A_NOTE, _BY_ITS_OPENING, _BY_ITS_NAME = 80, 70, 60
_OPENING = 1000  # characters
_SHORT_TITLE = 25  # letters; a shorter one may be a heading, or the name of a journal
_NO_LIST = 'no reference list was found. Give the whole manuscript, with a heading "References".'


@dataclass(frozen=True)
class Entry:
    """A work that the manuscript lists, or that a note cites in full."""

    text: str
    label: str  # as printed, such as "12", "2b" or "note 3"; else its place in the list
    citations: tuple[Citation, ...]

    @property
    def labelled(self) -> str:
        return f"[{self.label}] {self.text}"


@dataclass(frozen=True)
class Pairing:
    """An entry that names a file's work."""

    key: int | str  # the entry's index or, if only this file makes it known, the text of its note
    entry: Entry
    score: float  # how sure it is
    doubt: str = ""


class Manuscript:
    def __init__(self, outline: Outline) -> None:
        self._paper, self._listed = CitingPaper(outline), outline.references
        self.title, self.warnings = self._paper.title, outline.warnings
        self.work = replace(outline.work, title=self.title, byline="")
        self.entries = [
            self._entry(
                one.text, one.label + one.part or str(n + 1), parse_reference(one.text), {n}
            )
            for n, one in enumerate(self._listed)
        ]
        notes = [note for note, _ in self._paper.notes]
        for text in references_in(notes):
            work = parse_reference(text)
            is_new = not (self.named(work) or any(text in one.text for one in self.entries))
            if is_new and (work.title or work.page):
                entry = self._entry(text.rstrip(";, "), "", work, set())
                self.entries += [self._labelled_by_note(entry)] * bool(entry.citations)

    def _entry(self, text: str, label: str, work: Work, listed: set[int]) -> Entry:
        notes = self._paper.notes and citing_notes(self._paper.notes, work, self._listed, listed)
        citations = self._paper.citations(listed, notes or ())
        return Entry(one_line(without_marks(text)), label, tuple(citations))

    @staticmethod
    def _labelled_by_note(entry: Entry) -> Entry:
        return replace(entry, label=entry.citations[0].citance.marker if entry.citations else "")

    def named(self, work: Work) -> dict[int, float]:
        """The indices of the entries that name the work, each with how surely it does."""
        found = naming(work, self._listed) or {
            index
            for index in range(len(self._listed), len(self.entries))
            if names_work(self.entries[index].text, work)
        }
        return {index: match_score(work, self.entries[index].text) for index in sorted(found)}

    def pairings(self, paper: Paper, work: Work, file_stem: str) -> list[Pairing]:
        """The entries that a file is the source of. `work` is what the file says of itself."""
        scores = self.named(work)
        if noted := self._in_notes(work) if all(map(self._is_noted, scores)) else None:
            index = next(iter(scores), None)
            if index is None:
                return [Pairing(noted.text, noted, _IN_A_NOTE)]
            if len(noted.citations) > len(self.entries[index].citations):
                entry = replace(self.entries[index], citations=noted.citations)
                return [Pairing(index, entry, scores[index])]
        if not (scores or is_same(work, self.work)):
            scores = dict.fromkeys(self._opened_by(paper), _BY_ITS_OPENING)
        if scores:
            return [Pairing(i, self.entries[i], score) for i, score in scores.items()]
        number = re.fullmatch(r"(?i)ref[-_ ]?0*(\w+)", file_stem)
        return [
            Pairing(index, entry, _BY_ITS_NAME, "It is paired by its file's name alone.")
            for index, entry in enumerate(self.entries)
            if number and number[1].lower() == entry.label.lower().removeprefix("note ")
        ]

    def _in_notes(self, work: Work) -> Entry | None:
        """What the notes hold of a known work, whose title finds more than an entry's text does."""
        notes = self._paper.notes and citing_notes(self._paper.notes, work, self._listed, set())
        if not (notes and (citations := self._paper.citations(set(), notes))):
            return None
        return self._labelled_by_note(Entry(notes[0].text, "", tuple(citations)))

    def _is_noted(self, index: int) -> bool:
        return index >= len(self._listed)

    def _opened_by(self, paper: Paper) -> list[int]:
        """The entry whose title and first author open the paper, whose own title was misread."""
        whole = paper.whole_text if isinstance(paper, Document) else ""
        opening = (whole or " ".join(paper.texts[:5]))[:_OPENING]
        lines, found = [folded(line) for line in opening.splitlines()], []
        starts = ["".join(lines[n:]) for n in range(len(lines))]
        for index, entry in enumerate(self.entries):
            listed = parse_reference(entry.text)
            title = folded(listed.title)
            has_title = len(title) > _SHORT_TITLE and any(one.startswith(title) for one in starts)
            if has_title and listed.first_author and folded(listed.first_author) in starts[0]:
                found.append(index)
        return found if len(found) == 1 else []


def read_manuscript(path: Path) -> Manuscript:
    outline = citing_outline(opening.read_bytes(path), str(path))
    if len(outline.references) + len(outline.notes) > MAX_ENTRIES:
        raise InputError(f"{path}: over the limit of {MAX_ENTRIES:,} references and notes.")
    manuscript = Manuscript(outline)
    if not (manuscript.entries or outline.notes):
        raise InputError(" ".join([f"{path}: {_NO_LIST}", *outline.warnings]))
    return manuscript
