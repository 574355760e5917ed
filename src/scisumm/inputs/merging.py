"""Citances from several sources, each once."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz

from scisumm.corpus.model import Citance
from scisumm.inputs.documents.works import folded
from scisumm.inputs.gathered import Gathered


def without_repeats(kept: Sequence[Citance], more: Sequence[Citance]) -> list[Citance]:
    """Add to one citing paper's `kept` citances those of `more` that do not repeat any.

    A service's context may start in mid-sentence, run over two, or write the marker differently.
    """
    result, letters = list(kept), [wording(citance.text) for citance in kept]
    for citance in more:
        own = wording(citance.text)
        same = next((i for i, other in enumerate(letters) if _overlap(own, other)), None)
        if same is None:
            result.append(citance)
            letters.append(own)
        elif same >= len(kept) and len(own) > len(letters[same]):
            result[same], letters[same] = citance, own
    return result


def wording(text: str) -> str:
    """The letters by which citances are compared. Citations and numbers go; percentages stay."""
    plain = re.sub(r"\[[^\[\]]*\]|\([^()]*\d[^()]*\)|\d+(?![\d.]* ?%)", "", text[:2000])
    return folded(plain) or folded(text)


def _overlap(first: str, second: str) -> bool:
    """True if one text lies within the other, allowing for a few letters that were misread."""
    if (length := min(len(first), len(second))) < 20:
        return first == second
    return (1 - fuzz.partial_ratio(first, second) / 100) * length <= 1 + length / 60


def merged(parts: Sequence[Gathered]) -> Gathered:
    """Join the sources, dropping each citance that an earlier source gave for the same title."""
    if len(parts) == 1:
        return parts[0]
    whole, earlier = Gathered(), defaultdict[str, set[str]](set)
    citing: set[str] = set()
    for part in parts:
        added = []
        for citance in part.citances:
            paper, own = folded(citance.citing_paper), wording(citance.text)
            others = earlier[paper]
            if not (any(_overlap(own, other) for other in others) if paper else own in others):
                whole.citances.append(citance)
                added.append((paper, own))
        for paper, own in added:
            earlier[paper].add(own)
        whole.notes += part.notes
        whole.services += part.services
        whole.failures += part.failures
        whole.findings += part.findings
        citing |= {folded(one.citing_paper) for one in part.citances if part.known}
    whole.citing = len(citing)
    whole.listed = sum(folded(one.citing_paper) not in citing for one in whole.citances)
    if known := max((part.known for part in parts), default=0):
        whole.known = max(known, whole.citing)
    return whole
