"""Fit and measure the support model. Running this module renews the shipped weights."""

import json
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.datasets import citation_integrity
from scisumm.corpus.datasets.citation_accuracy import Labelled
from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.folds import folds
from scisumm.corpus.splits import Split
from scisumm.features.logistic import fit_logistic
from scisumm.systems.consensus.background import Background
from scisumm.systems.support.claims import Claim, claim
from scisumm.systems.support.model import SHIPPED_WEIGHTS, SupportModel, shipped_background
from scisumm.systems.support.wording import wording_features

Accuracy = Mapping[str, Sequence[Labelled]]  # by paper


def labelled_claims(labelled: Sequence[Labelled]) -> list[Claim]:
    return [claim(one.text, one.own, one.others) for one in labelled]


def fit_support(split: Split, labels: Accuracy, background: Background) -> SupportModel:
    """A logistic model, whose probabilities need no further calibration."""
    found = [
        wording_features(topic.paper, labelled_claims(labels[topic.id]), background)
        for topic in split.topics
    ]
    columns = {name: np.concatenate([one[name] for one in found]) for name in found[0]}
    is_accurate = [one.is_accurate for topic in split.topics for one in labels[topic.id]]
    return SupportModel(fit_logistic(columns, np.array(is_accurate), l2=1), background)


@cached
def held_out_support(
    split: Split, labels: Accuracy, background: Background, n_folds: int = 5, seed: int = 0
) -> pd.DataFrame:
    """A row for each citation, with the answer of a model that has not seen its paper."""
    rows = []
    for seen, unseen in folds(split, n_folds, seed):
        model = fit_support(seen, labels, background)
        for topic in unseen.topics:
            answers = model.predict(topic.paper, labelled_claims(labels[topic.id]))
            rows += [
                (topic.id, one.label, one.is_accurate, answer.probability, answer.is_found)
                for one, answer in zip(labels[topic.id], answers, strict=True)
            ]
    return pd.DataFrame(rows, columns=["paper", "label", "accurate", "support", "found"])


@cached
def measure(answers: pd.DataFrame) -> dict[str, float]:
    """What a reader can expect. A citation is faulty if its annotators did not call it accurate."""
    from sklearn.metrics import roc_auc_score

    order = answers.sort_values("support", kind="stable")
    faulty, fifth = ~order["accurate"].to_numpy(), len(order) // 5
    named = order[order["label"] != ""]
    figures = {
        "papers": answers["paper"].nunique(),
        "citations": len(answers),
        "faulty": faulty.mean(),
        "AUC": roc_auc_score(order["accurate"], order["support"]),
        "AUC against named faults alone": roc_auc_score(named["accurate"], named["support"]),
        "faulty in the most doubted fifth": faulty[:fifth].mean(),
        "faulty in the least doubted fifth": faulty[-fifth:].mean(),
        "faults outside the most doubted fifth": faulty[fifth:].sum() / faulty.sum(),
        "accurate, but not found": 1 - order["found"][~faulty].mean(),
        "faulty, and not found": 1 - order["found"][faulty].mean(),
    }
    return {name: round(float(value), 3) for name, value in figures.items()}


def by_fifth(answers: pd.DataFrame) -> pd.DataFrame:
    """Five equal groups by support. In a calibrated model, the first two columns agree."""
    fifths = pd.qcut(answers["support"].rank(method="first"), 5, labels=False) + 1
    groups, faults = answers.groupby(fifths.rename("fifth")), ~answers["accurate"]
    columns = {
        "mean support": groups["support"].mean(),
        "accurate": groups["accurate"].mean(),
        "share of all faults": faults.groupby(fifths).sum() / faults.sum(),
    }
    return pd.DataFrame(columns).rename_axis("fifth")


def trained_weights(sets: DataSets) -> str:
    """The text of `support.json`."""
    data = sets.open(citation_integrity.NAME).split, sets.accuracy(), shipped_background()
    stored = {"weights": fit_support(*data).weights, "measured": measure(held_out_support(*data))}
    return json.dumps(stored, indent=1) + "\n"


if __name__ == "__main__":
    SHIPPED_WEIGHTS.write_text(trained_weights(DataSets()))
