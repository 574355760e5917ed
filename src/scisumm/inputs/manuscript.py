"""A manuscript's references, each with the sentences that cite it."""

from dataclasses import dataclass, replace
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.inputs.citations.footnotes import citing_notes, references_in
from scisumm.inputs.citations.parsing import parse_reference
from scisumm.inputs.citations.references import match_score, names_work, naming
from scisumm.inputs.citations.sentences import Citation, CitingPaper
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.marks import without_marks
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.documents.works import Work
from scisumm.inputs.readers.papers import citing_outline

MAX_ENTRIES = 2000


@dataclass(frozen=True)
class Entry:
    """A work that the manuscript lists, or that a note cites in full."""

    text: str
    label: str  # as printed, such as "12", "2b" or "note 3"; "" in a list by author and year
    citations: tuple[Citation, ...]


class Manuscript:
    def __init__(self, outline: Outline) -> None:
        self._paper, self._listed = CitingPaper(outline), outline.references
        self.title, self.warnings = self._paper.title, outline.warnings
        self.work = replace(outline.work, title=self.title, byline="")
        self.entries = [
            self._entry(one.text, one.label + one.part, parse_reference(one.text), {index})
            for index, one in enumerate(self._listed)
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

    def in_notes(self, work: Work) -> Entry | None:
        """What the notes hold of a known work, whose title finds more than an entry's text does."""
        notes = self._paper.notes and citing_notes(self._paper.notes, work, self._listed, set())
        if not (notes and (citations := self._paper.citations(set(), notes))):
            return None
        return self._labelled_by_note(Entry(notes[0].text, "", tuple(citations)))

    def is_listed(self, index: int) -> bool:
        return index < len(self._listed)


def read_manuscript(path: Path) -> Manuscript:
    outline = citing_outline(opening.read_bytes(path), str(path))
    if len(outline.references) + len(outline.notes) > MAX_ENTRIES:
        raise InputError(f"{path}: over the limit of {MAX_ENTRIES:,} references and notes.")
    manuscript = Manuscript(outline)
    if not (manuscript.entries or outline.notes):
        cause = 'no reference list was found. Give the whole manuscript, with a heading "References".'
        raise InputError(" ".join([f"{path}: {cause}", *outline.warnings]))
    return manuscript
