"""Citances, with an account of where they came from and of what is missing."""

from dataclasses import dataclass, field
from typing import Any

from scisumm.corpus.model import Citance
from scisumm.inputs.citations.finding import Finding
from scisumm.text.counting import counted
from scisumm.text.tables import csv_text

_COLUMNS = ("citing_paper", "text", "marker", "year", "section", "link")


@dataclass
class Gathered:
    citances: list[Citance] = field(default_factory=list)
    citing: int = 0  # the papers that gave a citance
    known: int = 0  # the papers that were given, or are known to cite; 0 for a list of citances
    notes: list[str] = field(default_factory=list)  # such as a cut-off
    services: list[str] = field(default_factory=list)  # the names of those to credit
    failures: list[str] = field(default_factory=list)  # requests that a rerun may mend
    findings: list[Finding] = field(default_factory=list)  # one for each citing file
    listed: int = 0  # citances that a list adds, from papers that are not counted

    @property
    def coverage(self) -> str:
        share = f"{self.citing:,} of {counted(self.known, 'citing paper')}"
        share += f", and {self.listed:,} more as listed" * bool(self.listed)
        found = counted(len(self.citances) - self.listed, "citance")
        sentences = [f"{found} from {share}."] * bool(self.known)
        *others, last = [*dict.fromkeys(self.services)] or [""]
        names = " and ".join(filter(None, [", ".join(others), last]))
        return " ".join([*sentences, *self.notes, *[f"Data from {names}."] * bool(names)])

    def to_list(self) -> list[dict[str, Any]]:
        """What `scisumm citances --json` prints."""
        return [{name: getattr(citance, name) for name in _COLUMNS} for citance in self.citances]

    def to_csv(self) -> str:
        """A table that `summarize` reads."""
        return csv_text([_COLUMNS, *(row.values() for row in self.to_list())])
