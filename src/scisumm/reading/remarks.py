"""The warnings and explanations that the page and the terminal show beside a prediction."""

from dataclasses import dataclass

from scisumm.systems.support.model import Support


@dataclass(frozen=True)
class Remarks:
    unmatched: frozenset[int] = frozenset()  # indices of citances
    reasons: tuple[str, ...] = ()  # one for each sentence of the summary, or none
    warning: str = ""
    coverage: str = ""
    support: tuple[Support, ...] = ()  # one for each citance, or none


NO_REMARKS = Remarks()
