"""Citances from several sources, each once."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from scisumm.corpus.model import Citance
from scisumm.inputs.documents.works import folded
from scisumm.inputs.gathered import Gathered


def without_repeats(kept: Sequence[Citance], more: Sequence[Citance]) -> list[Citance]:
    """One citing paper's `kept` citances, and those of `more` that are new.

    A service's context may start in mid-sentence, run over two, or write the marker differently.
    """
    result, letters = list(kept), [_letters(citance.text) for citance in kept]
    for citance in more:
        own = _letters(citance.text)
        same = next((i for i, other in enumerate(letters) if _overlap(own, other)), None)
        if same is None:
            result.append(citance)
            letters.append(own)
        elif same >= len(kept) and len(own) > len(letters[same]):
            result[same], letters[same] = citance, own
    return result


def _letters(text: str) -> str:
    """Without citations, and without numbers other than percentages, which may be raised ones."""
    plain = re.sub(r"\[[^\[\]]*\]|\([^()]*\d[^()]*\)|\d+(?![\d.]* ?%)", "", text[:2000])
    return folded(plain) or folded(text)


def _overlap(first: str, second: str) -> bool:
    """Is one within the other, but for a letter or two that extraction got wrong?"""
    if (length := min(len(first), len(second))) < 20:
        return first == second
    return (1 - fuzz.partial_ratio(first, second) / 100) * length <= 1 + length / 60


def merged(parts: Sequence[Gathered]) -> Gathered:
    """A single source keeps its own repeats. Across sources, a paper is known by its title."""
    if len(parts) == 1:
        return parts[0]
    whole, by_paper = Gathered(), dict[str, list[Citance]]()
    citing: set[str] = set()
    for part in parts:
        earlier = {paper: [_letters(c.text) for c in own] for paper, own in by_paper.items()}
        for citance in part.citances:
            paper, own = folded(citance.citing_paper), _letters(citance.text)
            others = earlier.get(paper, [])
            if not (any(_overlap(own, other) for other in others) if paper else own in others):
                whole.citances.append(citance)
                by_paper.setdefault(paper, []).append(citance)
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
