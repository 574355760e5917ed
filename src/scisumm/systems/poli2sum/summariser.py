"""Poli2Sum's summariser: rank the cited sentences by their predicted ROUGE-L with a summary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Labels, Paper, Span, Summary, Topic
from scisumm.errors import InputError
from scisumm.parallel import each, each_cached
from scisumm.summaries.summariser import Summariser, cut_at_word, pack
from scisumm.systems.poli2sum.features import NAMES, Poli2SumFeatures
from scisumm.systems.poli2sum.training_rows import Rows, TrainingData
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


def _paper_rows(
    features: Poli2SumFeatures, paper: Paper, texts: list[str], summaries: Sequence[str]
) -> Rows:
    targets = [rouge_f(texts, [summary] * len(texts))[:, 2] for summary in summaries]
    return describe(features, paper, texts), np.mean(targets, 0)


@cached
def _summary_rows(
    features: Poli2SumFeatures, topics: Sequence[Topic], gold: Labels, kind: str
) -> Rows:
    calls = []
    for topic in topics:
        if summaries := gold[topic.id].summaries.get(kind):
            sids = sorted({sid for label in gold[topic.id].annotations for sid in label.sids})
            texts = [topic.paper.sentence(sid).text for sid in sids]
            # Of the paper, a worker needs only the title and the abstract.
            opening = Paper(topic.id, topic.paper.title, topic.paper.abstract, ())
            calls.append((features, opening, texts, summaries))
    if not calls:
        raise InputError(f"None of the training papers has a {kind} summary to learn from.")
    rows, targets = zip(*each(_paper_rows, calls), strict=True)
    return np.concatenate(rows), np.concatenate(targets)


@cached
def _summary_model(data: TrainingData, trees: int, seed: int) -> Any:
    from sklearn.ensemble import GradientBoostingRegressor

    model = GradientBoostingRegressor(n_estimators=trees, random_state=seed)
    return model.fit(data.features, data.targets)


def summary_models(
    summarisers: Iterable["RegressionSummariser"], topics: Sequence[Topic], gold: Labels
) -> list[Any]:
    """Each one's model. They train side by side, and runs that differ in the cut share one."""
    calls = []
    for one in summarisers:
        rows, targets = _summary_rows(one.features, topics, gold, one.target)
        data = TrainingData(rows if one.use_title else rows[:, :-1], targets)
        calls.append((data, one.trees, one.seed))
    return each_cached(_summary_model, calls)


@cached
def prepare_models(
    summarisers: Sequence["RegressionSummariser"], topics: Sequence[Topic], gold: Labels
) -> None:
    """Train the models ahead of the steps that use them. A repeated call does nothing."""
    summary_models(summarisers, topics, gold)


@cached
def feature_importances(
    summariser: "RegressionSummariser", topics: Sequence[Topic], gold: Labels
) -> np.ndarray:
    """How much the trained trees rely on each of the `FEATURES`."""
    return summary_models([summariser], topics, gold)[0].feature_importances_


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
        (self.model_,) = summary_models([self], topics, gold)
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
