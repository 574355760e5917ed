"""Poli2Sum's summariser: rank the cited sentences by their predicted ROUGE-L with a summary."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Labels, Paper, Span, Summary, Topic
from scisumm.errors import InputError
from scisumm.summaries.summariser import Summariser, cut_at_word, pack
from scisumm.systems.poli2sum.features import NAMES, Poli2SumFeatures
from scisumm.text.rouge_pairs import rouge_f

FEATURES = (
    "length",
    "sent2vec: abstract",
    "word2vec: abstract",
    "ROUGE-L: abstract",
    "ROUGE-L: title",
)

# The paper's runs: is the title feature used, and is the summary cut at a word?
RUNS = {1: (True, False), 2: (True, True), 3: (False, False), 4: (False, True)}


def describe(features: Poli2SumFeatures, paper: Paper, texts: list[str]) -> np.ndarray:
    """The summariser's `FEATURES`, with a row for each sentence."""
    to_abstract = features.pairs(texts, [" ".join(paper.abstract)] * len(texts))
    columns = [NAMES.index(name) for name in ("sent2vec", "word2vec", "rouge_l")]
    to_title = rouge_f(texts, [paper.title] * len(texts))[:, 2]
    return np.column_stack([[len(t.split()) for t in texts], to_abstract[:, columns], to_title])


@cached
def _summary_rows(
    features: Poli2SumFeatures, topics: Sequence[Topic], gold: Labels, kind: str
) -> tuple[np.ndarray, np.ndarray]:
    rows, targets = [], []
    for topic in topics:
        if summaries := gold[topic.id].summaries.get(kind):
            sids = sorted({sid for label in gold[topic.id].annotations for sid in label.sids})
            texts = [topic.paper.sentence(sid).text for sid in sids]
            rows.append(describe(features, topic.paper, texts))
            targets.append(np.mean([rouge_f(texts, [s] * len(texts))[:, 2] for s in summaries], 0))
    if not rows:
        raise InputError(f"None of the training papers has a {kind} summary to learn from.")
    return np.concatenate(rows), np.concatenate(targets)


@cached
def _summary_model(
    summariser: "RegressionSummariser", topics: Sequence[Topic], gold: Labels
) -> Any:
    from sklearn.ensemble import GradientBoostingRegressor

    rows, targets = _summary_rows(summariser.features, topics, gold, summariser.target)
    rows = rows if summariser.use_title else rows[:, :-1]
    model = GradientBoostingRegressor(n_estimators=summariser.trees, random_state=summariser.seed)
    return model.fit(rows, targets)


@dataclass
class RegressionSummariser(Summariser):
    features: Poli2SumFeatures
    target: str = "human"  # the kind of gold summary that it learns from
    use_title: bool = True
    cut_at_word: bool = False
    trees: int = 400
    seed: int = 0
    document_order: bool = True  # else the best sentence comes first
    slow = True
    model_: Any = field(init=False, repr=False, compare=False)

    def run(self, number: int) -> "RegressionSummariser":
        """The same summariser, set as one of the paper's four runs."""
        use_title, at_word = RUNS[number]
        return replace(self, use_title=use_title, cut_at_word=at_word)

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        # The cut and the order play no part in training, so runs that differ there share a model.
        trained = replace(self, cut_at_word=False, words=0, document_order=True)
        self.model_ = _summary_model(trained, topics, gold)
        return self

    def ranked(self, topic: Topic, spans: Sequence[Span]) -> list[tuple[int, float]]:
        """(sid, predicted ROUGE-L) of every cited sentence, best first."""
        sids = sorted({sid for span in spans for sid in span.sids})
        if not sids:
            return []
        rows = describe(self.features, topic.paper, [topic.paper.sentence(s).text for s in sids])
        predicted = self.model_.predict(rows if self.use_title else rows[:, :-1])
        return sorted(zip(sids, predicted, strict=True), key=lambda pair: -pair[1])

    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        sids = [sid for sid, _ in self.ranked(topic, spans)]
        if self.cut_at_word:
            best = cut_at_word(((sid, topic.paper.sentence(sid).text) for sid in sids), self.words)
        else:
            best = pack(topic.paper, ([sid] for sid in sids), self.words)
        if not self.document_order:
            return best
        texts = dict(zip(best.sids, best.sentences, strict=True))
        kept = tuple(s.sid for s in topic.paper.sentences if s.sid in texts)
        return Summary(tuple(texts[sid] for sid in kept), kept)
