"""A citance without its citation markers, and where the marker of the reference paper stood."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from scisumm.corpus.model import Citance

# Longer "citances" are pages that a sentence splitter failed on.
MAX_CHARACTERS = 3000

_NAME = r"(?:(?:van|von|de|der|den)[ ]){0,2}[A-ZÀ-Þ][\w'’-]{1,30}"
_YEAR = r"(?:19|20)\d\d[a-z]?(?!\d)"
_NUMBERS = r"\d{1,3}(?:[ ]?[,;–−-][ ]?\d{1,3}){0,20}"
_MARKER = re.compile(
    rf"""
    \b{_NAME}(?:,?[ ](?:and|&)[ ]{_NAME}|,?[ ]?et\.?[ ]?al\b)?(?:['’?][ ]?s)?[ .,]{{0,5}}
        (?:[(\[][ ]?{_YEAR}(?:[,;][ ]?{_YEAR})*[ ]?[)\]]|[(\[]?{_YEAR})  # Brown et al. (1993)
    | \b{_NAME}[ ]et\.?[ ]?al\b\.?(?:[ ]?\[{_NUMBERS}\]|{_NUMBERS})?     # Brown et al. [3]
    | \([ ]?{_YEAR}[ ]?\)
    | \[[ ]?{_NUMBERS}[ ]?\] | (?<!\w)\({_NUMBERS}\)                     # [3, 5-7] or (3)
    | <sup>{_NUMBERS}</sup> | \^\{{?{_NUMBERS}[}}^]?                     # marked-up superscripts
    | (?<=[^\W\d]{{3}}|[^\W\d][^\W\d][.,;)])[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]*     # real ones
    | (?<=[a-z]{{3}}[.,;)]){_NUMBERS}(?=[ ]|$)                           # flattened: "mice.12,13"
    | (?<=[a-z]{{4}}){_NUMBERS}(?=[ .,;]|$)                              # flattened: "mice12"
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class CleanCitance:
    """A citance cut at its citation markers.

    `pieces` is the text between them. `targets` has the indices of the markers that cite the
    reference paper; marker i follows piece i.
    """

    pieces: tuple[str, ...]
    targets: tuple[int, ...]

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.pieces).split())


def marker_spans(text: str) -> list[tuple[int, int]]:
    """Where each of the text's citation markers starts and ends."""
    return [match.span() for match in _MARKER.finditer(text)]


def _keys(marker: str) -> set[str]:
    """What identifies a citation: names, a year, or reference numbers."""
    plain = marker.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
    return set(re.findall(r"[A-ZÀ-Þ][^\W\d]+|\d+", plain))


@lru_cache(maxsize=10_000)
def _markers_and_rest(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(_MARKER.findall(text)), tuple(_MARKER.split(text))


def clean_citance(citance: Citance, usual_marker: str = "") -> CleanCitance:
    """Cut a citance at its markers, and find those that cite the reference paper.

    These are the ones most like its own `marker`, or all if nothing tells them apart.
    """
    markers, pieces = _markers_and_rest(" ".join(citance.text.split())[:MAX_CHARACTERS])
    wanted = _keys(citance.marker or usual_marker)
    likeness = [len(_keys(marker) & wanted) for marker in markers]
    targets = tuple(i for i, value in enumerate(likeness) if value == max(likeness))
    return CleanCitance(pieces, targets)


def usual_marker(citances: Sequence[Citance]) -> str:
    """The author and year that most citances share, for those that come without their marker."""
    counts = Counter(
        " ".join(sorted(_keys(marker)))
        for citance in citances
        for marker in dict.fromkeys(_markers_and_rest(citance.text[:MAX_CHARACTERS])[0])
        if re.search(_YEAR, marker)
    )
    return next((marker for marker, n in counts.most_common(1) if n > 1), "")
