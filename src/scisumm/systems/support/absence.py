"""The numbers and key terms of a claim that are nowhere in a paper, its tables included."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from scisumm.corpus.model import Paper
from scisumm.features.citances import marker_spans
from scisumm.systems.consensus.background import Background
from scisumm.systems.support.claims import Claim, Extent, blanked
from scisumm.text.quantities import Quantity, QuantityIndex, quantities
from scisumm.text.terms import plain_words, terms

_WORD = re.compile(r"[^\W\d_][^\W_]+")
_ADVERB = re.compile(r"(?i).{3,}ly|.+theless|wh\w+ever|whilst|albeit|meanwhile|likewise|amongst")
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:[.·]\d+)?")
_COMMON = 0.1  # a term that this share of the background's papers use is no key term
_ENDING = 3  # letters that two forms of a stem may differ by, as "diagnost" and "diagnosi" do
_SHORTEST = 5  # letters; fewer would be found inside other words


def key_terms(claim: Claim, background: Background) -> list[Extent]:
    return [
        word.span()
        for word in _WORD.finditer(claim.text)
        if any(background.shares.get(one, 0) < _COMMON for one in terms(word[0]))
        and not _ADVERB.fullmatch(word[0])
    ]


def stated_numbers(claim: Claim) -> list[Quantity]:
    """All but small counts in words, since "two studies" is mostly the citing author's own."""
    found = quantities(claim.text)
    return [one for one in found if one.unit or one.value > 10 or claim.text[one.start].isdigit()]


class Contents:
    """A paper's words and numbers. `whole_text` has all that it prints, in lines."""

    def __init__(self, paper: Paper, whole_text: str = "") -> None:
        self._sentences, self._lines = paper.texts, whole_text.splitlines()

    def has_term(self, word: str) -> bool:
        stem = next(iter(terms(word)), "")
        if stem in self._stems or word.lower().removesuffix("s") in self._stems:
            return True
        opening = _respelt(stem)
        opening = opening[: max(_SHORTEST, len(opening) - _ENDING)]
        return (len(opening) >= _SHORTEST or not word.isalpha()) and opening in self._letters

    def has_number(self, quantity: Quantity, written: str) -> bool:
        """With a unit, the paper must have that too: "80 genes" is not "80%"."""
        unit = _FIGURE.sub("", written).strip(" -").removesuffix("s") if quantity.unit else ""
        for text in map(self._uncited.__getitem__, self._numbers.texts_with(quantity)):
            if unit in text or any(q.unit and quantity.agrees_with(q) for q in quantities(text)):
                return True
        # A table's cell has the figure, and only its column the unit.
        return any(figure in self._cells for figure in _figures(written))

    @cached_property
    def _words(self) -> list[str]:
        return plain_words(" ".join([*self._sentences, *self._lines]))

    @cached_property
    def _stems(self) -> set[str]:
        words = set(self._words)
        return {*terms(" ".join(words)), *(word.removesuffix("s") for word in words)}

    @cached_property
    def _letters(self) -> str:
        """Without spaces, so that "coinfection" is found in "co-infection"."""
        return _respelt("".join(self._words))

    @cached_property
    def _uncited(self) -> list[str]:
        return list(map(_without_citations, [*self._sentences, *self._lines]))

    @cached_property
    def _numbers(self) -> QuantityIndex:
        return QuantityIndex(self._uncited)

    @cached_property
    def _cells(self) -> Counter[Decimal]:
        """The figures that stand outside the sentences."""
        parts = self._uncited[: len(self._sentences)], self._uncited[len(self._sentences) :]
        running, whole = (Counter(_figures(" ".join(texts))) for texts in parts)
        return whole - running


def _without_citations(text: str) -> str:
    """Only square brackets are sure to be citations: "(12)" may be a count or a percentage."""
    markers = marker_spans(text) if "]" in text else []
    return blanked(text, [(start, end) for start, end in markers if text[end - 1] == "]"])


def _figures(text: str) -> Iterator[Decimal]:
    return (Decimal(one.replace(",", "").replace("·", ".")) for one in _FIGURE.findall(text))


def _respelt(text: str) -> str:
    """One spelling for British and American words."""
    return re.sub("[ao]e", "e", text).replace("our", "or").replace("z", "s").replace("ph", "f")
