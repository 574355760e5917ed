"""A manuscript's citations, each beside its source, and what could not be paired."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import PurePath
from typing import Any

from scisumm.inputs.citations.sentences import Citation
from scisumm.inputs.manuscript import Entry
from scisumm.reading.check.comparing import Comparison
from scisumm.reading.table import web_link
from scisumm.systems.support.claims import Claim, claim
from scisumm.text.counting import counted

COLUMNS = (
    *("text", "marker", "reference", "source", "passages", "support"),
    *("status", "not_in_source", "clause", "section"),
)
_BETWEEN = {"passages": " … ", "not_in_source": "; "}  # the items of a list, in one cell


@dataclass(frozen=True)
class Source:
    name: str  # a file's path, or the address of a paper that was fetched
    title: str = ""
    remark: str = ""

    @property
    def label(self) -> str:
        """Its name without the folders, which say where a user keeps things."""
        return web_link(self.name) or PurePath(self.name).name


@dataclass(frozen=True)
class CitedWork:
    """An entry of the reference list. With a source, it has a comparison for each citation."""

    entry: Entry
    source: Source | None = None
    comparisons: tuple[Comparison, ...] = ()
    why_missing: str = ""  # known only if its source was sought online


@dataclass(frozen=True)
class CheckedCitation:
    citation: Citation
    entry: Entry
    source: Source | None
    comparison: Comparison | None

    @property
    def claim(self) -> Claim:
        if self.comparison:
            return self.comparison.support.claim
        return claim(self.citation.citance.text, self.citation.own, self.citation.others)

    @property
    def status(self) -> str:
        if not self.comparison:
            return "no source"
        return "passages found" if self.comparison.support.is_found else "not found"

    def to_dict(self) -> dict[str, Any]:
        citance, found, held = self.citation.citance, self.comparison, self.claim
        passages = found.passages if found and found.support.is_found else ()
        return {
            "text": citance.text,
            "marker": citance.marker,
            "reference": self.entry.text,
            "source": self.source.name if self.source else None,
            "passages": [passage.sentence.text for passage in passages],
            "support": found.support.probability if found else None,
            "status": self.status,
            "not_in_source": found.support.absent if found else [],
            "clause": held.wording,
            "section": citance.section,
        }

    def cells(self) -> dict[str, Any]:
        """The same as a table's row."""
        row = self.to_dict()
        return row | {name: between.join(row[name]) for name, between in _BETWEEN.items()}


@dataclass(frozen=True, repr=False)
class Checklist:
    title: str
    references: tuple[CitedWork, ...]
    unused: tuple[Source, ...] = ()  # the files that nothing cites
    unreadable: tuple[Source, ...] = ()
    warnings: tuple[str, ...] = ()

    @cached_property
    def citations(self) -> list[CheckedCitation]:
        """One for each sentence and each work that it cites, in the manuscript's order."""
        found = [
            CheckedCitation(citation, one.entry, one.source, comparison)
            for one in self.references
            for citation, comparison in zip_longest(one.entry.citations, one.comparisons)
        ]
        return sorted(found, key=lambda one: one.citation.place)

    @property
    def least_supported_first(self) -> list[CheckedCitation]:
        """Those that have a source."""
        held = [(one.comparison.support, one) for one in self.citations if one.comparison]
        return [one for _, one in sorted(held, key=lambda pair: pair[0].probability)]

    @property
    def without_source(self) -> list[CitedWork]:
        return [one for one in self.references if one.entry.citations and not one.source]

    @property
    def never_cited(self) -> list[CitedWork]:
        return [one for one in self.references if not one.entry.citations]

    def lists(self) -> dict[str, list[tuple[str, str]]]:
        """What could not be paired, by heading. An item is a name and a remark."""
        return {
            "References without a source": [
                (one.entry.labelled, one.why_missing) for one in self.without_source
            ],
            "References that no sentence cites": [
                (one.entry.labelled, "") for one in self.never_cited
            ],
            "Files that nothing cites": [(f"{one.label}:", one.remark) for one in self.unused],
            "Files that could not be read": [
                (f"{one.label}:", one.remark.replace(one.name, one.label))
                for one in self.unreadable
            ],
        }

    @property
    def coverage(self) -> str:
        held, missing = self.least_supported_first, len(self.without_source)
        cited = len(self.references) - len(self.never_cited)
        supports = [one.comparison.support for one in held if one.comparison]
        missed = sum(not one.is_found for one in supports)
        numbers = sum(bool(one.absent_numbers) for one in supports)
        return (
            f"There is a source for {cited - missing:,} of {counted(cited, 'cited work')}, and so "
            f"for {len(held):,} of {counted(len(self.citations), 'citation')}."
            + f" For {counted(missed, 'citation')}, the claim was not found there." * bool(missed)
            + f" For {counted(numbers, 'citation')}, the source lacks a number." * bool(numbers)
        )
