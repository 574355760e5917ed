"""Features that were tried for Consensus and did not earn a place. The ablation table runs them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.splits import Corpus
from scisumm.features.citances import CleanCitance
from scisumm.features.lexical import bm25
from scisumm.systems.consensus.features import Columns, Evidence, standardised
from scisumm.text.terms import plain_words, terms


class Idea(Protocol):
    def columns(self, evidence: Evidence) -> Columns: ...


@dataclass(frozen=True)
class NearMarker:
    """BM25 in which a term fades with its distance from the reference paper's marker."""

    reach: float = 10

    def weights(self, citance: CleanCitance) -> dict[str, float]:
        places, markers, place = [], [], 0
        for piece in citance.pieces:
            places += [(term, place + i) for i, term in enumerate(terms(piece))]
            place += len(terms(piece)) + 3  # another paper's marker is some way to go
            markers.append(place - 2)
        weights: dict[str, float] = {}
        for term, at in places:
            distance = min((abs(at - markers[i]) for i in citance.targets), default=0)
            weights[term] = max(weights.get(term, 0), np.exp(-distance / self.reach))
        return weights

    def columns(self, evidence: Evidence) -> Columns:
        queries = [self.weights(citance) for citance in evidence.cleaned]
        return {"near the marker": standardised(bm25(queries, evidence.sentence_terms))}


def mend(text: str, known: Counter[str]) -> str:
    """Join broken words and part fused ones, going by the words that the paper uses."""
    mended: list[str] = []
    for word in plain_words(re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})", " ", text)):
        joined = mended[-1] + word if mended else ""
        cuts = [(min(known[word[:k]], known[word[k:]]), k) for k in range(3, len(word) - 2)]
        if len(joined) > 5 and known[joined] >= max(1, min(known[mended[-1]], known[word])):
            mended[-1] = joined
        elif known[word] < 2 and len(word) > 7 and max(cuts)[0] >= 2:
            mended += [word[: max(cuts)[1]], word[max(cuts)[1] :]]
        else:
            mended.append(word)
    return " ".join(mended)


@dataclass(frozen=True)
class MendedOcr:
    def columns(self, evidence: Evidence) -> Columns:
        known = Counter(word for text in evidence.sentences for word in plain_words(text))
        weight = evidence.background.weight
        queries = [{t: weight(t) for t in terms(mend(text, known))} for text in evidence.citances]
        sentences = [terms(mend(text, known)) for text in evidence.sentences]
        return {"mended BM25": standardised(bm25(queries, sentences))}


@dataclass(frozen=True)
class Salience:
    """How much a sentence's words are those of sentences that ScisummNet marks as cited."""

    corpus: Corpus

    def columns(self, evidence: Evidence) -> Columns:
        return {"salience": _salience_in_memory(self.corpus).decision_function(evidence.sentences)}


@cached
def _salience_model(corpus: Corpus) -> Any:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    net, texts, is_cited = corpus.split("scisummnet"), [], []
    for topic in net.topics:
        cited = {sid for label in net.gold[topic.id].annotations for sid in label.sids}
        kept = [s for s in topic.paper.sentences[1:] if s.sid in cited or s.sid % 5 == 0]
        texts += [sentence.text for sentence in kept]
        is_cited += [sentence.sid in cited for sentence in kept]
    words = CountVectorizer(analyzer=plain_words, binary=True, max_features=1500)
    return make_pipeline(words, LogisticRegression(C=0.05, max_iter=1000)).fit(texts, is_cited)


_salience_in_memory = lru_cache(maxsize=1)(_salience_model)
