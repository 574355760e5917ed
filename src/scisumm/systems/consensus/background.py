"""How common each term is across papers, which one paper's own IDF cannot know."""

import hashlib
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scisumm.cache.steps import cached
from scisumm.corpus.model import Topic
from scisumm.text.terms import terms

# Rarer terms count as this rare, so the table stays small and other fields' terms need no entry.
_RAREST = 0.02


@dataclass(frozen=True)
class Background:
    shares: Mapping[str, float]  # of the papers that use each term

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(sorted(self.shares.items())).encode()).hexdigest()

    def __deepcopy__(self, memo: object) -> "Background":
        return self  # it never changes, and every stage is copied before it is trained

    def weight(self, term: str) -> float:
        """How specific a term is: low for "use" and "approach", high for "perceptron"."""
        return 0.2 + math.sqrt(-math.log(self.shares.get(term, _RAREST)))


@cached
def learn_background(topics: Sequence[Topic]) -> Background:
    """Count the share of papers that use each term. No citance and no label plays a part."""
    papers = Counter(t for topic in topics for t in {*terms(" ".join(topic.paper.texts))})
    shares = {term: round(papers[term] / len(topics), 3) for term in sorted(papers)}
    found = Background({t: x for t, x in shares.items() if x > _RAREST and t.isalpha()})
    _ = found.digest  # stored with it, so that no later process hashes it again
    return found
