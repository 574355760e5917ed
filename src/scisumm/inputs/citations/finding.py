"""What one citing paper says about another paper."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.inputs.citations.references import lacks_titles, naming
from scisumm.inputs.citations.sentences import CitingPaper
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.documents.works import Work, folded
from scisumm.inputs.readers.papers import citing_outline
from scisumm.text.counting import counted

Outcome = Literal[
    "cites", "listed", "absent", "no list", "no titles", "itself", "copy", "unreadable"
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
            "no titles": "unreadable: its reference list prints no titles to match by.",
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
    if not entries:
        if is_same(work, cited):
            return Finding(name, "itself", work=work)
        if not outline.references:
            return Finding(name, "no list", work=work)
        return Finding(
            name, "no titles" if lacks_titles(outline.references) else "absent", work=work
        )
    paper = CitingPaper(outline)
    work = replace(work, title=paper.title)
    label = paper.title or Path(name).name
    citances = tuple(
        replace(citance, citing_paper=label, year=work.year, link=work.link)
        for citance in paper.citances(entries)
    )
    return Finding(name, "cites" if citances else "listed", citances, work=work)


def identities(work: Work) -> set[str]:
    """The DOI and the title, either of which identifies a paper. A very short title does not."""
    title = folded(work.title)
    return {work.doi.lower(), title if len(title) > 15 else ""} - {""}


def is_same(first: Work, second: Work) -> bool:
    return bool(identities(first) & identities(second))
