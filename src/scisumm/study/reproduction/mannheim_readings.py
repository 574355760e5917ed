"""Mannheim's best run under other answers to what its paper leaves open.

These score `test-2017` to be set beside the paper. No default is chosen by them.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.model import Prediction, Run
from scisumm.corpus.splits import Corpus, Split
from scisumm.facets.classifier import FacetClassifier
from scisumm.features.vectors import Vectors
from scisumm.parallel import each_cached
from scisumm.reporting.tables import MEASURES
from scisumm.spans.ranker import Ranker
from scisumm.study.evaluation import evaluate
from scisumm.study.reproduction.mannheim import BEST_STRATEGY, TEST, TRAIN, MannheimReproduction
from scisumm.systems.experiment import predict_facets, predict_spans
from scisumm.systems.mannheim import STRATEGIES
from scisumm.systems.mannheim.ranker import CoordinateAscentRanker
from scisumm.systems.mannheim.svm import SvmClassifier

# The columns that have a published value, and the cell that holds it.
CELLS = {f"1a {m}": ("mannheim_table1", BEST_STRATEGY, m) for m in MEASURES} | {
    f"1b {m}": ("mannheim_table2", f"{BEST_STRATEGY} + SVM", m) for m in MEASURES
}


def hits(run: Run, split: Split) -> int:
    """How many citances have a predicted span that shares a sentence with an annotated one."""
    return len(
        {
            (topic, label.citance)
            for topic, gold in split.gold.items()
            for label in gold.annotations
            if {*label.sids} & {*run[topic].spans[label.citance].sids}
        }
    )


@cached
def _figures(ranker: Ranker, classifier: FacetClassifier, corpus: Corpus) -> dict[str, float]:
    train, test = corpus.split(TRAIN), corpus.split(TEST)
    spans = predict_spans(ranker, train, test.topics)
    facets = predict_facets(classifier, train, test.topics, spans)
    run = {topic: Prediction((*spans[topic],), (*facets[topic],)) for topic in spans}
    official = evaluate(run, corpus, TEST)
    figures = [*official["task1a_rouge"].overall, *official["task1b.macro"].overall]
    return {"hits": hits(run, test)} | dict(zip(CELLS, figures, strict=True))


def readings(ours: MannheimReproduction, other_vectors: Mapping[str, Vectors]) -> pd.DataFrame:
    """Task 1 by top-5 neighbours with SVMs. The first row has the settings in use."""
    assert isinstance(ours.ranker, CoordinateAscentRanker)
    ranker, svm = replace(ours.ranker, selection=STRATEGIES[BEST_STRATEGY]), ours.classifiers["SVM"]
    features, stages = ranker.features, {}
    for (name, vectors), keep in product(
        {"domain": features.domain, **other_vectors}.items(),
        (features.keep_stop_words, not features.keep_stop_words),
    ):
        read = replace(ranker, features=replace(features, domain=vectors, keep_stop_words=keep))
        stages[f"{name} vectors, stop words {'kept' if keep else 'removed'}"] = read, svm
    stages["negatives up to 3 sentences from the span"] = replace(ranker, reach=3), svm
    if type(svm) is SvmClassifier:
        stages["SVMs that weigh rare facets up"] = ranker, replace(svm, balanced=True)
    rows = each_cached(_figures, [(*both, ours.corpus) for both in stages.values()])
    return pd.DataFrame(rows, list(stages)).rename_axis("reading")
