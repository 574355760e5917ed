"""Find the passages and the support for each sentence that cites one work."""

from collections.abc import Sequence
from dataclasses import dataclass

from scisumm.corpus.model import TITLE, Citance, Paper, Sentence, Span, Topic
from scisumm.inputs.citations.sentences import Citation
from scisumm.reading.answers import is_evidence, supports
from scisumm.spans.ranker import Ranker
from scisumm.systems.support.claims import Claim, claim
from scisumm.systems.support.model import Support

MOST_PASSAGES = 3

_NEAR_THE_BEST = 1 / 5  # as a share of the best sentence's probability
_MARKER = "[1]"


@dataclass(frozen=True)
class Passage:
    """A sentence of the source, with its neighbours in the same section."""

    sentence: Sentence
    before: str
    after: str


@dataclass(frozen=True)
class Comparison:
    support: Support
    passages: tuple[Passage, ...]  # best first; only the nearest, if the claim is not found


def compare(paper: Paper, citations: Sequence[Citation], ranker: Ranker) -> tuple[Comparison, ...]:
    claims = [claim(one.citance.text, one.own, one.others) for one in citations]
    spans = ranker.predict(Topic(paper, tuple(map(_as_citance, claims)))) if claims else ()
    return tuple(
        Comparison(support, _passages(paper, span))
        for support, span in zip(supports(paper, claims), spans, strict=True)
    )


def _as_citance(held: Claim) -> Citance:
    """Only the work's own clause, with one plain marker where it is cited."""
    text = held.text
    for start, _ in reversed(held.own):
        text = f"{text[:start]} {_MARKER} {text[start:]}"
    return Citance(" ".join(text.split()), "manuscript", _MARKER)


def _passages(paper: Paper, span: Span) -> tuple[Passage, ...]:
    whole = [(sid, p) for sid, p in span.probabilities if is_evidence(paper.sentence(sid))]
    ranked = (whole or list(span.probabilities))[:MOST_PASSAGES]
    sids = [sid for sid, probability in ranked if probability >= _NEAR_THE_BEST * ranked[0][1]]

    def neighbour(sid: int, step: int) -> str:
        index = paper.index[sid] + step
        near = paper.sentences[index] if 0 <= index < len(paper.sentences) else None
        is_context = near and near.section == paper.sentence(sid).section != TITLE
        return near.text if near and is_context and near.sid not in sids else ""

    return tuple(Passage(paper.sentence(s), neighbour(s, -1), neighbour(s, 1)) for s in sids)
