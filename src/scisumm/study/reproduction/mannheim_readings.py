"""Mannheim's best run under each reading that its paper allows, and under faults it might have had.

These score `test-2017` to be set beside the paper. No default is chosen by them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.model import SUMMARY_KINDS, Prediction, Run
from scisumm.corpus.splits import Corpus, Split
from scisumm.facets.classifier import Example, FacetClassifier
from scisumm.features.vectors import Vectors
from scisumm.parallel import each_cached
from scisumm.reporting.tables import MEASURES
from scisumm.spans.ranker import Ranker
from scisumm.study.evaluation import evaluate, true_su4
from scisumm.study.reproduction.mannheim import BEST_STRATEGY, TEST, TRAIN, MannheimReproduction
from scisumm.summaries.summariser import Summariser
from scisumm.systems.experiment import predict_facets, predict_spans, predict_summaries
from scisumm.systems.mannheim import STRATEGIES
from scisumm.systems.mannheim.svm import SvmClassifier
from scisumm.systems.system import System

# The columns that have a published value, and the cell that holds it.
CELLS = (
    {f"1a {m}": ("mannheim_table1", BEST_STRATEGY, m) for m in MEASURES}
    | {f"1b {m}": ("mannheim_table2", f"{BEST_STRATEGY} + SVM", m) for m in MEASURES}
    | {f"{kind} F1": ("mannheim_table3", BEST_STRATEGY, f"{kind} F1") for kind in SUMMARY_KINDS}
)
CHOICES = ["vectors", "stop words", "adjacent negatives", "class weights", "seed"]


@dataclass
class SurplusFacets(SvmClassifier):
    """Gives every span its `count` likeliest facets."""

    count: int = 2

    def decide(self, examples: list[Example]) -> np.ndarray:
        return (-self.margins(examples)).argsort(axis=1).argsort(axis=1) < self.count


def hit_counts(run: Run, split: Split) -> dict[str, float]:
    """A hit is a citance whose predicted span shares a sentence with an annotated one."""
    hits = {
        (topic, label.citance)
        for topic, gold in split.gold.items()
        for label in gold.annotations
        if {*label.sids} & {*run[topic].spans[label.citance].sids}
    }
    return {
        "hits": len(hits),
        "papers with a hit": len({topic for topic, _ in hits}),
        "sentences a span": float(np.mean([len(s.sids) for p in run.values() for s in p.spans])),
        "facets a span": float(np.mean([len(f) for p in run.values() for f in p.facets])),
    }


@cached
def _task_1(ranker: Ranker, classifier: FacetClassifier, corpus: Corpus) -> dict[str, float]:
    train, test = corpus.split(TRAIN), corpus.split(TEST)
    spans = predict_spans(ranker, train, test.topics)
    facets = predict_facets(classifier, train, test.topics, spans)
    run = {topic: Prediction((*spans[topic],), (*facets[topic],)) for topic in spans}
    official = evaluate(run, corpus, TEST)
    figures = [*official["task1a_rouge"].overall, *official["task1b.macro"].overall]
    return hit_counts(run, test) | dict(zip(CELLS, figures, strict=False))


@cached
def _task_2(ranker: Ranker, summariser: Summariser, corpus: Corpus) -> dict[str, float]:
    train, topics = corpus.split(TRAIN), corpus.split(TEST).topics
    summaries = predict_summaries(summariser, train, topics, predict_spans(ranker, train, topics))
    su4 = true_su4({t: Prediction((), (), one) for t, one in summaries.items()}, corpus, TEST)
    return {f"{kind} F1": su4[kind].f for kind in SUMMARY_KINDS}


def _table(systems: Mapping, corpus: Corpus) -> pd.DataFrame:
    """The tasks are cached apart, so that a change to one leaves the other's figures standing."""
    first = each_cached(_task_1, [(s.ranker, s.classifier, corpus) for s in systems.values()])
    second = [_task_2(s.ranker, s.summariser, corpus) for s in systems.values()]
    return pd.DataFrame(
        [a | b for a, b in zip(first, second, strict=True)], pd.Index(list(systems))
    )


def readings(ours: MannheimReproduction, other_vectors: Mapping[str, Vectors]) -> pd.DataFrame:
    """One row for each combination of `CHOICES`; the first has the settings in use."""
    ranker = replace(ours.ranker, selection=STRATEGIES[BEST_STRATEGY])
    features, svm = ranker.features, ours.classifiers["SVM"]
    assert isinstance(svm, SvmClassifier)
    systems = {}
    for (name, vectors), keep, reach, balanced, seed in product(
        {"in use": features.domain, **other_vectors}.items(),
        (features.keep_stop_words, not features.keep_stop_words),
        dict.fromkeys([ours.ranker.reach, 1, 3]),
        (svm.balanced, not svm.balanced),
        (ours.seed, ours.seed + 1),
    ):
        read = replace(features, domain=vectors, keep_stop_words=keep)
        weights = "balanced" if balanced else "equal"
        systems[name, "kept" if keep else "removed", f"within {reach}", weights, seed] = System(
            replace(ranker, features=read, reach=reach, seed=seed),
            replace(svm, balanced=balanced, seed=seed),
            replace(ours.summariser, vectors=vectors),
        )
    return _table(systems, ours.corpus).rename_axis(CHOICES)


def faults(ours: MannheimReproduction) -> pd.DataFrame:
    """Systems that the paper does not describe, to see which would score as its run did."""
    ranker = replace(ours.ranker, selection=STRATEGIES[BEST_STRATEGY])
    svm = ours.classifiers["SVM"]
    assert isinstance(svm, SvmClassifier)
    rankers = {"all features": ranker}
    rankers |= {f"{name} alone": replace(ranker, names=[name]) for name in ranker.names}
    classifiers = {"as decided": svm}
    classifiers |= {f"always {n}": SurplusFacets(svm.c, svm.seed, svm.balanced, n) for n in (2, 3)}
    systems = {
        (first, second): System(rankers[first], classifiers[second], ours.summariser)
        for first, second in product(rankers, classifiers)
    }
    return _table(systems, ours.corpus).rename_axis(["ranker", "facets"])


def effects(table: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """For each answer to each choice, the mean over all `readings` that give that answer."""
    means = {choice: table.groupby(choice, sort=False)[columns].mean() for choice in CHOICES}
    return pd.concat(means, names=["choice", "answer"])


def implied_hits(table: pd.DataFrame, mirrored: Mapping[str, pd.DataFrame]) -> float:
    """The paper's hits, if its facets are as good as ours: they count only on a hit."""
    name, row, metric = CELLS["1b recall"]
    theirs = mirrored[name].set_index(["row", "metric"]).loc[(row, metric), "published"]
    hits, recall = table.iloc[0][["hits", "1b recall"]]
    return hits * theirs / recall if recall else float("nan")
