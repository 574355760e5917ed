"""What one citing paper says about another paper."""

from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import shorten
from typing import Literal

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.inputs.citations.footnotes import citing_notes, lacks_title, references_in
from scisumm.inputs.citations.references import could_name, naming
from scisumm.inputs.citations.sentences import CitingPaper
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.documents.works import Work, folded
from scisumm.inputs.readers.papers import citing_outline
from scisumm.text.counting import counted

Outcome = Literal[
    "cites", "listed", "absent", "no list", "unmatched", "itself", "copy", "unreadable"
]


@dataclass(frozen=True)
class Finding:
    name: str  # of the file
    outcome: Outcome
    citances: tuple[Citance, ...] = ()
    detail: str = ""  # why it is unreadable, or which file it is a copy of
    work: Work = Work()  # noqa: RUF009
    warnings: tuple[str, ...] = ()  # about parts of the file that could not be read

    def __str__(self) -> str:
        told = {
            "cites": counted(len(self.citances), "citance"),
            "listed": "lists it as a reference, but no sentence of the running text cites it",
            "absent": "does not cite it",
            "no list": "unreadable: no reference list was found.",
            "unmatched": f"unreadable: {self.detail}",
            "itself": "the paper itself",
            "copy": f"the same paper as {self.detail}",
            "unreadable": f"unreadable: {self.detail}",
        }
        line = f"{self.name}: {told[self.outcome]}"
        return " ".join([f"{line.rstrip('.')}.", *self.warnings]) if self.warnings else line


def unreadable(name: str, error: Exception) -> Finding:
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return Finding(name, "unreadable", detail=cause.removeprefix(f"{name}: "))


def find_in(data: bytes, name: str, cited: Work) -> Finding:
    """Search one file for citances. This never raises, so a bad file does not stop a search."""
    try:
        outline = citing_outline(data, name)
        return replace(_find(outline, name, cited), warnings=outline.warnings)
    except Exception as error:
        return unreadable(name, error)


def _find(outline: Outline, name: str, cited: Work) -> Finding:
    work = replace(outline.work, title=one_line(outline.title), byline="")
    entries = naming(cited, outline.references)
    paper = CitingPaper(outline) if entries or outline.notes else None
    notes = citing_notes(paper.notes, cited, outline.references, entries) if paper else []
    if not (paper and (entries or notes)):
        listed, noted = [one.text for one in outline.references], references_in(outline.notes)
        if is_same(work, cited):
            return Finding(name, "itself", work=work)
        if not (listed or noted):
            return Finding(name, "no list", work=work)
        listed = listed or list(filter(lacks_title, noted))
        if open_ones := [text for text in listed if could_name(text, cited)]:
            return Finding(name, "unmatched", detail=_why_unmatched(open_ones, cited), work=work)
        return Finding(name, "absent", work=work)
    work = replace(work, title=paper.title)
    label = paper.title or Path(name).name
    citances = tuple(
        replace(citance, citing_paper=label, year=work.year, link=work.link)
        for citance in paper.citances(entries, notes)
    )
    return Finding(name, "cites" if citances else "listed", citances, work=work)


def _why_unmatched(entries: list[str], cited: Work) -> str:
    titles, which = "titles", f"{len(entries):,} entries"
    if len(entries) == 1:
        titles, which = "title", f'"{shorten(entries[0], 120, placeholder=" …")}"'
    if not cited.title:
        return f"{which} in its reference list may be the paper. Give the paper's title to tell."
    return (
        f"its reference list prints no {titles} for {which}, which may be the paper. "
        "Give the paper's author, year, volume and page, or its arXiv id, with --reference."
    )


def identities(work: Work) -> set[str]:
    """Each of what identifies a paper: its ids, its page, and its title unless that is short."""
    title = folded(work.title)
    place = work.page and work.year and f"{work.year};{work.volume}:{work.page}"
    return {work.doi.lower(), work.arxiv, place or "", title if len(title) > 15 else ""} - {""}


def is_same(first: Work, second: Work) -> bool:
    return bool(identities(first) & identities(second))
