"""Cut a citing sentence and its passages into pieces, by what the page marks in them."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from scisumm.reading.check.comparing import Comparison
from scisumm.systems.support.claims import Claim, Extent
from scisumm.systems.support.wording import PREFIX
from scisumm.text.escaping import without_controls
from scisumm.text.terms import terms

Pieces = list[tuple[str, str]]  # each one's text, and its kind or ""

_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")


def marked_citation(claim: Claim, comparison: Comparison | None) -> Pieces:
    """The kinds are the work's `own` marker, `other` clauses, and `shared` or `absent` words."""
    kinds: dict[str, Iterable[Extent]] = {}
    if not claim.is_whole:
        kinds = {"other": [(0, len(claim.sentence))], "": claim.clauses}
    if comparison:
        support = comparison.support
        shown = (passage.sentence.text for passage in comparison.passages if support.is_found)
        kinds["shared"] = _shared(claim.text, " ".join(shown))
        kinds["absent"] = *support.absent_numbers, *support.absent_terms
    return _pieces(claim.sentence, kinds | {"own": claim.own})


def marked_passage(text: str, claim: Claim) -> Pieces:
    return _pieces(text, {"shared": _shared(text, claim.text)})


def _shared(text: str, other: str) -> list[Extent]:
    wanted = {_key(word) for word in _WORD.findall(other)} - {""}
    return [word.span() for word in _WORD.finditer(text) if _key(word[0]) in wanted]


def _key(word: str) -> str:
    """Words agree as they do for the support model, and figures only in every digit."""
    if word[0].isdigit():
        return word.replace(",", "").lower()
    return "".join(term[:PREFIX] for term in terms(word))


def _pieces(text: str, kinds: Mapping[str, Iterable[Extent]]) -> Pieces:
    """Where kinds overlap, the later one counts."""
    of_letter = [""] * len(text)
    for kind, extents in kinds.items():
        for start, end in extents:
            of_letter[start:end] = [kind] * (end - start)
    runs = groupby(zip(without_controls(text), of_letter, strict=True), lambda pair: pair[1])
    return [("".join(letter for letter, _ in run), kind) for kind, run in runs]
