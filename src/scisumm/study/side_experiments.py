"""The slow experiments of lessons 3, 4, 6 and 10. Each is a stored result (see `stored`)."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from scisumm.corpus.model import Facets
from scisumm.corpus.splits import Corpus, Split
from scisumm.facets.classifier import FacetClassifier
from scisumm.scoring.corrected import span_overlap
from scisumm.scoring.scores import Scores
from scisumm.spans.ranker import Ranker
from scisumm.study.analysis import log_loss
from scisumm.study.stored import stored
from scisumm.systems.experiment import FOLDS, cross_facets, gold_spans, predict_spans, rank
from scisumm.systems.mannheim.cnn import CnnClassifier
from scisumm.systems.mannheim.features import MannheimFeatures
from scisumm.systems.mannheim.ranker import select_features
from scisumm.systems.poli2sum.features import NAMES
from scisumm.systems.poli2sum.ranker import ClassificationEnsemble


@stored
def span_scores(
    rankers: Mapping[str, Ranker], train: Split, scored: Split, n_folds: int = FOLDS, seed: int = 0
) -> dict[str, Scores]:
    """Each ranker's Task 1a scores. Papers that are in both splits are cross-validated."""
    return {
        name: span_overlap(predict_spans(ranker, train, scored.topics, n_folds, seed), scored)
        for name, ranker in rankers.items()
    }


@stored
def log_losses(rankers: Mapping[str, Ranker], split: Split, n_folds: int, seed: int) -> dict:
    """Each ranker's cross-validated log loss."""
    return {
        name: log_loss(rank(ranker, split, split.topics, n_folds, seed), split)
        for name, ranker in rankers.items()
    }


@stored
def greedy_features(
    features: MannheimFeatures, split: Split, n_folds: int, negatives: int, seed: int
) -> tuple[list[tuple[str, float]], float]:
    return select_features(features, split, n_folds, negatives, seed)


def negative_kinds(ensemble: ClassificationEnsemble) -> dict[str, ClassificationEnsemble]:
    """Poli2Sum's classifiers with each kind of uncited training sentence, unbagged."""
    plain = replace(ensemble, bags=0, binned=True, hardest=True, near_span=True)
    return {
        "nearest the cited span": plain,
        "nearest the citance": replace(plain, near_span=False),
        "random": replace(plain, hardest=False),
    }


@stored
def negatives_table(ensemble: ClassificationEnsemble, corpus: Corpus) -> pd.DataFrame:
    """The mean features of each kind of training row, and the F1 that each kind gives."""
    net, validation, means = corpus.split("scisummnet"), corpus.split("train-2018"), {}
    for name, variant in negative_kinds(ensemble).items():
        rows, is_cited = variant.rows(net.topics, net.gold)
        f1 = span_overlap(predict_spans(variant, net, validation.topics), validation).f
        means["cited"] = [*rows[is_cited].mean(axis=0), np.nan]
        means[f"uncited, {name}"] = [*rows[~is_cited].mean(axis=0), f1]
    return pd.DataFrame(means, [*NAMES, "Task 1a F1"], dtype=float).T.rename_axis("training rows")


def held_out_facets(classifier: FacetClassifier, split: Split, n_folds: int, seed: int) -> Facets:
    """Cross-validated facets of the annotated spans. Only a CNN's are slow enough to be stored."""
    if not isinstance(classifier, CnnClassifier):
        return cross_facets(classifier, split, gold_spans(split), n_folds, seed)
    found = _cnn_facets(classifier, split, n_folds, seed)
    return {topic: tuple(map(tuple, facets)) for topic, facets in found.items()}


@stored
def _cnn_facets(classifier: CnnClassifier, split: Split, n_folds: int, seed: int) -> Facets:
    return cross_facets(classifier, split, gold_spans(split), n_folds, seed)
