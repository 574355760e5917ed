"""Consensus's summariser: cover as much as it can of what a reader's summary would hold."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import filterfalse, islice, pairwise
from typing import Any, Self

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import ABSTRACT, TITLE, Labels, Paper, Span, Spans, Summary, Topic
from scisumm.features.attribution import accounts_of_others
from scisumm.features.logistic import fit_logistic, logistic
from scisumm.fitting import fitted
from scisumm.spans.selection import ranking
from scisumm.summaries.summariser import Summariser, abstract_sentences, cut_at_word
from scisumm.text.legibility import is_garbled
from scisumm.text.terms import plain_words

# For spans that come without probabilities: about the precision of a good ranker.
_USUAL_CHANCE = 0.2
_SHORTEST = 5  # words; anything shorter is a heading or debris
_REPEAT_WORTH = 0.6  # of a word pair that the summary already holds; readers repeat key terms too


@lru_cache(maxsize=20_000)
def word_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(plain_words(text)))


def chance_cited(spans: Sequence[Span]) -> dict[int, float]:
    """For each sid, the probability that at least one citance cites it."""
    uncited: dict[int, float] = {}
    for span in spans:
        for sid, chance in span.probabilities or [(sid, _USUAL_CHANCE) for sid in span.sids]:
            uncited[sid] = uncited.get(sid, 1) * (1 - chance)
    return {sid: 1 - chance for sid, chance in uncited.items()}


def fit_for_summary(paper: Paper) -> Callable[[str], bool]:
    """Return a check that refuses garbled sentences, and accounts of other people's work.

    The abstract may keep its accounts, since its next sentences often refer to them.
    """
    accounts = {paper.sentence(sid).text for sid in accounts_of_others(paper)} - {*paper.abstract}
    return lambda text: text not in accounts and not is_garbled(text)


@cached
def _unfit(topic: Topic) -> frozenset[str]:
    """The sentences that `fit_for_summary` refuses."""
    paper = topic.paper
    return frozenset(filterfalse(fit_for_summary(paper), (*paper.texts, *paper.abstract)))


def cover(
    texts: Sequence[str], chances: np.ndarray, words: int, is_fit: Callable[[str], bool] = bool
) -> list[int]:
    """Choose texts greedily by their predicted coverage, and return their indices in order.

    A text is a repeat, and never taken, if half of its word pairs are in the summary already.
    """
    ranked = ((i, texts[i]) for i in ranking(chances))
    usable = (i for i, t in ranked if len(t.split()) >= _SHORTEST and word_pairs(t) and is_fit(t))
    # About twice what fits. Further down, a sentence would only be taken for being short.
    waiting = list(islice(usable, max(words // 12, 10)))
    pairs = {i: word_pairs(texts[i]) for i in waiting}
    lengths = {i: len(texts[i].split()) for i in waiting}
    covered: set[tuple[str, str]] = set()
    chosen: list[int] = []
    while True:
        old = {i: len(pairs[i] & covered) / len(pairs[i]) for i in waiting if lengths[i] <= words}
        gains = {i: chances[i] * (1 - x + x * _REPEAT_WORTH) for i, x in old.items() if x < 0.5}
        if not gains:
            return sorted(chosen)
        chosen.append(best := max(gains, key=gains.__getitem__))
        covered |= pairs[best]
        words -= lengths[best]
        waiting = list(gains)


@dataclass
class CoverageSummariser(Summariser):
    """Predicts each sentence's overlap with the gold summaries, and chooses with `cover`."""

    ranker: Any  # gives the training papers their spans
    abstract_weight: float = 0.7  # as a training target; community and human summaries weigh 1
    use_abstract: bool = True
    use_citations: bool = True
    choosy: bool = field(default=True, kw_only=True)  # pass over what fails `fit_for_summary`
    weights_: dict[str, float] = field(init=False, repr=False, compare=False)
    use_cache_: bool = field(init=False, repr=False, compare=False, default=True)  # as the ranker's

    def _check(self, topic: Topic) -> Callable[[str], bool]:
        """Which sentences may be taken. With the cache, each paper is judged only once."""
        if not self.choosy:
            return bool
        if not self.use_cache_:
            return fit_for_summary(topic.paper)
        unfit = _unfit(topic)
        return lambda text: text not in unfit

    def _describe(
        self, topic: Topic, spans: Sequence[Span]
    ) -> tuple[list[tuple[int | None, str]], dict[str, np.ndarray]]:
        """The candidates, as (sid, text), and their features."""
        paper, chances = topic.paper, chance_cited(spans) if self.use_citations else {}
        body = [(s.sid, s.text) for s in paper.sentences if s.section not in (TITLE, ABSTRACT)]
        abstract = abstract_sentences(paper) if self.use_abstract else []
        candidates = [*abstract, *(pair for pair in body if pair[1] not in paper.abstract)]
        indices = np.arange(len(candidates))
        cited = np.array([0 if sid is None else chances.get(sid, 0) for sid, _ in candidates])
        return candidates, {
            "cited": np.sqrt(cited),
            "in abstract": 1.0 * (indices < len(abstract)),
            "cited, in abstract": cited * (indices < len(abstract)),
            "earliness": 1 / np.sqrt(1 + indices),
            "prose": np.array([_prose(text) for _, text in candidates]),
        }

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        # The rows are the same for any weight, so another weight finds them in the cache.
        plain = copy.copy(self)
        plain.abstract_weight = 1
        columns, papers = _training_rows(plain, topics, gold)
        targets = [
            np.average(shares, 1, [self.abstract_weight if k == "abstract" else 1 for k in kinds])
            for shares, kinds in papers
        ]
        self.weights_ = fit_logistic(columns, np.concatenate(targets), l2=1)
        return self

    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        candidates, columns = self._describe(topic, spans)
        if not candidates:
            return Summary()
        chances = logistic(columns, self.weights_)
        texts, is_fit = [text for _, text in candidates], self._check(topic)
        chosen = cover(texts, chances, self.words, is_fit)
        if not chosen:  # not even one sentence fits, so the start of the best has to do
            chosen = [*islice((i for i in ranking(chances) if is_fit(texts[i])), 1)]
        return cut_at_word([candidates[i] for i in chosen], self.words)


@cached
def _training_spans(ranker: Any, topics: Sequence[Topic], gold: Labels) -> Spans:
    trained = fitted(ranker, topics, gold)
    return {topic.id: trained.predict(topic) for topic in topics}


@cached
def _training_rows(
    summariser: CoverageSummariser, topics: Sequence[Topic], gold: Labels
) -> tuple[dict[str, np.ndarray], list[tuple[np.ndarray, list[str]]]]:
    """The candidates' features and, for each paper, its `_shares` and its summaries' kinds."""
    spans, parts, papers = _training_spans(summariser.ranker, topics, gold), [], []
    for topic in (topic for topic in topics if gold[topic.id].summaries):
        candidates, columns = summariser._describe(topic, spans[topic.id])
        summaries = [(k, t) for k, texts in gold[topic.id].summaries.items() for t in texts]
        shares = _shares([text for _, text in candidates], [text for _, text in summaries])
        papers.append((shares, [kind for kind, _ in summaries]))
        parts.append(columns)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, papers


def _shares(texts: list[str], summaries: list[str]) -> np.ndarray:
    """For each text (row) and summary (column), the share of its word pairs in the summary."""
    wanted = [word_pairs(summary) for summary in summaries]
    hits = [[len(word_pairs(text) & pairs) for pairs in wanted] for text in texts]
    sizes = [[max(len(word_pairs(text)), len(text.split()) - 1, 1)] for text in texts]
    return np.divide(hits, sizes).reshape(len(texts), len(summaries))


@lru_cache(maxsize=20_000)
def _prose(text: str) -> float:
    """The share of ordinary words: low for formulas and table rows."""
    tokens = text.split()
    return sum(len(t) > 1 and t.strip(".,;:()").isalpha() for t in tokens) / max(len(tokens), 1)
