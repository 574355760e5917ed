"""How much of a claim's wording a paper holds: the features of the support model."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from scisumm.corpus.model import Paper
from scisumm.systems.consensus.background import Background
from scisumm.systems.support.claims import Claim
from scisumm.text.terms import terms

PREFIX = 5  # letters of a stem, which join "infect" with "infectious"
JOINT = "cited together with others"

_BEST = 5  # sentences


def wording_features(
    paper: Paper, claims: Sequence[Claim], background: Background
) -> dict[str, np.ndarray]:
    """A value for each claim. None depends on the other claims."""
    n, places = len(paper.sentences), defaultdict(list)
    for index, text in enumerate(paper.texts):
        for prefix in {term[:PREFIX] for term in terms(text)}:
            places[prefix].append(index)

    def describe(claim: Claim) -> dict[str, float]:
        # A term counts by how rare it is in this paper, or by how rare it is in papers at large.
        here, at_large = np.zeros(n), np.zeros(n)
        # The totals start above 0, so that two words, both found, are no proof.
        total_here, total_at_large, spread = 2.0, 4.0, 0.0
        for prefix, term in {term[:PREFIX]: term for term in terms(claim.text)}.items():
            where = places.get(prefix, [])
            rarity, weight = math.log((n + 1) / (len(where) + 0.5)), background.weight(term) ** 2
            here[where] += rarity
            at_large[where] += weight
            total_here += rarity
            total_at_large += weight
            spread += weight * math.log1p(100 * len(where) / n)
        # With logarithms, support falls towards 0 as the shared terms run out.
        return {
            "share in the best sentences": math.log(
                np.sort(here)[-_BEST:].mean() / total_here + 0.02
            ),
            "use throughout the paper": math.log(spread / total_at_large + 0.05),
            "weight in the best sentence": math.log1p(at_large.max()),
            JOINT: float(claim.is_joint),
        }

    rows = list(map(describe, claims))
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}
