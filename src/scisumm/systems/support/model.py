"""The support model: the probability that a citation is accurate, judged by its wording alone."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from scisumm.corpus.model import Paper
from scisumm.features.logistic import logistic
from scisumm.systems.consensus.background import Background
from scisumm.systems.models import read_model
from scisumm.systems.support.absence import Contents, key_terms, stated_numbers
from scisumm.systems.support.claims import Claim, Extent
from scisumm.systems.support.wording import JOINT, wording_features

SHIPPED_WEIGHTS = Path(__file__).with_name("support.json")

# A claim is not found below the first support. It is not found below the second either, if at
# least half of its key terms and numbers, and at least three, are nowhere in the paper.
_NOT_FOUND, _DOUBTED, _FEWEST_ABSENT = 0.4, 0.6, 3


@dataclass(frozen=True)
class Support:
    """What a paper holds of a claim. The extents say where its sentence has what is absent."""

    claim: Claim
    probability: float
    is_found: bool
    absent_numbers: tuple[Extent, ...]
    absent_terms: tuple[Extent, ...]

    @property
    def absent(self) -> list[str]:
        """The numbers and then the key terms that are nowhere in the paper, each once."""
        return self._words((*self.absent_numbers, *self.absent_terms))

    @property
    def telling(self) -> list[str]:
        """What a short view names: the absent numbers and, if the claim is not found, terms too.

        Most accurate claims also use a word that the paper lacks, so one such word means little.
        """
        return self._words(self.absent_numbers) if self.is_found else self.absent

    def _words(self, extents: Sequence[Extent]) -> list[str]:
        return list(dict.fromkeys(self.claim.sentence[start:end] for start, end in extents))


@dataclass(frozen=True)
class SupportModel:
    weights: Mapping[str, float]
    background: Background
    measured: Mapping[str, float] = field(default_factory=dict)  # see `training.measure`

    def predict(self, paper: Paper, claims: Sequence[Claim], whole_text: str = "") -> list[Support]:
        """`whole_text` adds what the paper's sentences lack, such as its tables and captions."""
        if not claims:
            return []
        columns = wording_features(paper, claims, self.background)
        # To be cited beside other works lowers the support, but hides nothing in the paper.
        if_alone = logistic(columns | {JOINT: 0 * columns[JOINT]}, self.weights)
        contents = Contents(paper, whole_text)
        answers = zip(claims, logistic(columns, self.weights), if_alone, strict=True)
        return [self._support(contents, *answer) for answer in answers]

    def _support(
        self, contents: Contents, claim: Claim, probability: float, if_alone: float
    ) -> Support:
        stated = {(one.start, one.end): one for one in stated_numbers(claim)}
        keys = [
            (start, end)
            for start, end in key_terms(claim, self.background)
            if not any(first <= start < last for first, last in stated)  # as a unit is
        ]
        written = {extent: claim.text[slice(*extent)] for extent in (*stated, *keys)}
        numbers = [at for at, one in stated.items() if not contents.has_number(one, written[at])]
        terms = [at for at in keys if not contents.has_term(written[at])]
        absent = len({written[at].lower() for at in (*numbers, *terms)})
        is_foreign = absent >= max(_FEWEST_ABSENT, len({*map(str.lower, written.values())}) / 2)
        is_found = bool(if_alone >= (_DOUBTED if is_foreign else _NOT_FOUND))
        return Support(claim, round(float(probability), 4), is_found, tuple(numbers), tuple(terms))


def shipped_background() -> Background:
    matcher = read_model().matcher
    assert matcher
    return matcher.background


@cache
def shipped_support() -> SupportModel:
    stored = json.loads(SHIPPED_WEIGHTS.read_bytes())
    return SupportModel(stored["weights"], shipped_background(), stored["measured"])
