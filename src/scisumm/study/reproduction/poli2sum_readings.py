"""Poli2Sum under each reading that its paper allows, and how much its three voters agree.

These are to be set beside the paper. No default is chosen by them.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.folds import folds
from scisumm.corpus.splits import Corpus, Split
from scisumm.parallel import each_cached
from scisumm.reporting.tables import MEASURES
from scisumm.scoring.corrected import span_overlap
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Vote, ranking
from scisumm.study.evaluation import evaluate, facet_cells
from scisumm.study.reproduction.poli2sum import (
    BEST_RUNS,
    LENGTHS,
    TASK_1_CELLS,
    TEST,
    TRAIN,
    VALIDATION,
    Poli2SumReproduction,
)
from scisumm.study.side_experiments import negative_kinds
from scisumm.study.stored import stored
from scisumm.systems.experiment import Scored, cross_facets, rank, select, selecting
from scisumm.systems.poli2sum import SUMMARY_TRAINING, as_published
from scisumm.systems.poli2sum.features import Poli2SumFeatures
from scisumm.systems.poli2sum.ranker import ClassificationEnsemble
from scisumm.systems.poli2sum.summariser import RegressionSummariser
from scisumm.systems.system import System

BAGGED = "bagging"  # the one reading of Task 1a that has it
RULES = {"majority": False, "unanimity": True}
# The columns of `tested` and the cells of Table 6 that they stand beside.
TEST_CELLS = dict(zip(["1a overlap F1", "1a ROUGE F1", "1b F1"], TASK_1_CELLS, strict=True)) | {
    f"{kind} F1": (f"Task 2, run {run}", f"{kind} ROUGE-2 F1") for kind, run in BEST_RUNS.items()
}


def gold_length(split: Split) -> float:
    return float(np.mean([len(a.sids) for gold in split.gold.values() for a in gold.annotations]))


def implied_lengths(mirrored: pd.DataFrame, split: Split) -> pd.DataFrame:
    """The mean span length behind each row of Table 1 or 2, as published and as obtained.

    Hits are precision times the predicted sentences, and also recall times the annotated ones.
    The bounds allow for the paper's rounding to two decimals.
    """
    p, r = (mirrored.query("metric == @name").set_index("row") for name in MEASURES[:2])
    lengths = {
        "published": r["published"] / p["published"],
        "at least": (r["published"] - 0.005) / (p["published"] + 0.005),
        "at most": (r["published"] + 0.005) / (p["published"] - 0.005),
        "obtained": r["obtained"] / p["obtained"],
    }
    return pd.DataFrame(lengths) * gold_length(split)


def shared_nominations(scored: Scored, n: int) -> float:
    """The mean share of one voter's n nominations that another voter also makes."""
    shares = [
        len({*first} & {*second}) / len(first)
        for topic in scored.values()
        for voters in topic
        for first, second in combinations([ranking(voter)[:n] for voter in voters], 2)
    ]
    return float(np.mean(shares))


@cached
def _votes(ranker: Ranker, corpus: Corpus) -> dict[tuple[str, int], dict[str, float]]:
    validation, found = corpus.split(VALIDATION), {}
    scored = rank(ranker, corpus.split(TRAIN), validation.topics)
    for (rule, unanimous), n in product(RULES.items(), LENGTHS):
        spans = select(selecting(ranker, Vote(n, unanimous)), scored, validation.topics)
        found[rule, n] = {
            "shared nominations": shared_nominations(scored, n),
            "sentences a span": float(np.mean([len(s.sids) for t in spans.values() for s in t])),
        } | dict(zip(MEASURES, span_overlap(spans, validation).overall, strict=True))
    return found


@stored
def _validated(rankers: Mapping[str, Ranker], corpus: Corpus) -> pd.DataFrame:
    votes = each_cached(_votes, [(ranker, corpus) for ranker in rankers.values()])
    rows = {
        (name, *vote): figures
        for name, own in zip(rankers, votes, strict=True)
        for vote, figures in own.items()
    }
    return pd.DataFrame(rows).T.rename_axis(["reading", "vote", "nominations"])


def readings(
    ours: Poli2SumReproduction, other_vectors: Mapping[str, Poli2SumFeatures], rows: int
) -> pd.DataFrame:
    """Task 1a on the validation papers. To save time, the variants are unbagged and binned."""
    plain = replace(ours.bagging(False), training_rows=rows, binned=True)
    rankers = {BAGGED: ours.bagging(True), "no bagging": ours.bagging(False)}
    for name, features in {"vectors in use": plain.features, **other_vectors}.items():
        for words, keep in {"kept": True, "removed": False}.items():
            read = replace(features, keep_stop_words=keep)
            rankers[f"{name}, stop words {words}"] = replace(plain, features=read)
    rankers["another seed"] = replace(plain, seed=ours.seed + 1)
    return _validated(rankers, ours.corpus)


def faults(ours: Poli2SumReproduction, rows: int) -> pd.DataFrame:
    """Voters that the paper does not describe: do poor ones give its spans and its scores?"""
    plain = replace(ours.bagging(False), binned=True)
    features = plain.features
    without = replace(features, sent2vec=features.word2vec)
    rankers = {
        "Word2Vec in place of Sent2Vec": replace(plain, features=without, training_rows=rows)
    }
    rankers |= {f"only {n:,} rows": replace(plain, training_rows=n) for n in (100, 300, 1000)}
    return _validated(rankers, ours.corpus)


def classified(ensemble: ClassificationEnsemble, corpus: Corpus) -> pd.DataFrame:
    variants = {f"negatives {name}": one for name, one in negative_kinds(ensemble).items()}
    return _validated({"in use": ensemble, **variants}, corpus)


def quarters(ours: Poli2SumReproduction) -> pd.DataFrame:
    """Table 3's F1 with each quarter of the papers held out. The first is the one in use."""
    validation = ours.corpus.split(VALIDATION)
    facets = cross_facets(ours.classifier, validation, ours.voted, 4, ours.seed)
    rows = [
        {row: x for (row, name), (x, _, _) in facet_cells(facets, quarter).items() if name == "F1"}
        for _, quarter in folds(validation, 4, ours.seed)
    ]
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="quarter"))


@cached
def _tested(systems: Mapping[int, System], corpus: Corpus) -> dict[str, float]:
    scores = {n: evaluate(one.run(corpus, TEST), corpus, TEST) for n, one in systems.items()}
    figures = [scores[1][key].f for key in TASK_1_CELLS.values()]
    figures += [scores[BEST_RUNS[k]][f"task2.{k}.rouge_2"].f for k in BEST_RUNS]
    return dict(zip(TEST_CELLS, figures, strict=True))


@stored
def tested(ours: Poli2SumReproduction) -> pd.DataFrame:
    """Table 6's figures for each vote, and for each reading of Task 2. The first row is in use."""
    used, summariser = ours.ranker.selection, ours.summariser
    assert isinstance(used, Vote) and isinstance(summariser, RegressionSummariser)
    settings = [(used, summariser.target, summariser.document_order)]
    settings += [(Vote(n, u), *settings[0][1:]) for u in RULES.values() for n in LENGTHS]
    settings += product([used], SUMMARY_TRAINING, (True, False))
    calls = {}
    for vote, target, in_order in settings:
        read = replace(summariser, target=target, document_order=in_order)
        ranker, rule = selecting(ours.ranker, vote), list(RULES)[vote.unanimous]
        systems = {n: as_published(ranker, ours.classifier, read.run(n)) for n in (1, 2)}
        calls[rule, vote.n, target, "document" if in_order else "score"] = systems, ours.corpus
    table = pd.DataFrame(each_cached(_tested, calls.values()), pd.Index(list(calls)))
    return table.rename_axis(["vote", "nominations", "learns from", "order"])
