"""What Mannheim's paper claims, measured on our reproduction."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from scisumm.corpus.model import SUMMARY_KINDS, Spans
from scisumm.corpus.splits import Split
from scisumm.scoring.scores import Scores
from scisumm.study.analysis import best_possible
from scisumm.study.evaluation import summary_rouge, true_su4
from scisumm.study.reproduction.claims import Claim, against_published, paired
from scisumm.study.reproduction.mannheim import (
    BEST_STRATEGY,
    TEST,
    TRAIN,
    MannheimReproduction,
)
from scisumm.study.reproduction.mirrors import printed
from scisumm.study.side_experiments import greedy_features, span_scores
from scisumm.systems.experiment import cross_spans, predict_summaries
from scisumm.systems.mannheim import STRATEGIES
from scisumm.systems.mannheim.features import PAPER_FEATURES
from scisumm.systems.mannheim.ranker import CoordinateAscentRanker
from scisumm.systems.mannheim.summariser import ClusterSummariser

THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95)
_PAPER_THRESHOLD = 0.85
_OTHER_STRATEGIES = [strategy for strategy in STRATEGIES if strategy != BEST_STRATEGY]


def _features(ranker: CoordinateAscentRanker, train: Split, folds: int, seed: int) -> Claim:
    path, _ = greedy_features(ranker.features, train, folds, ranker.negatives, seed)
    choices = {"theirs": PAPER_FEATURES, "picked": [name for name, _ in path]}
    rankers = {choice: replace(ranker, names=names) for choice, names in choices.items()}
    theirs, picked = span_scores(rankers, train, train, folds, seed).values()
    return Claim(
        "In cross-validation the best features are unigram overlap, vector space similarity, and"
        " the two similarities over domain vectors.",
        "4.3",
        paired({"those four against the ones that our greedy search picks, 1a": (theirs, picked)}),
    )


def _threshold(summariser: ClusterSummariser, train: Split, spans: Spans) -> Claim:
    def rouge(value: float) -> Scores:
        """The mean over papers and over the three kinds of gold."""
        found = predict_summaries(replace(summariser, threshold=value), train, train.topics, spans)
        kinds = [summary_rouge(found, train, kind) for kind in SUMMARY_KINDS]
        papers = tuple(paper for one in kinds for paper in one.papers)
        return Scores("mean", papers, papers, np.concatenate([one.parts for one in kinds]))

    theirs = rouge(_PAPER_THRESHOLD)
    pairs = {
        f"{_PAPER_THRESHOLD} against {value}, mean ROUGE-2": (theirs, rouge(value))
        for value in THRESHOLDS
        if value != _PAPER_THRESHOLD
    }
    text = f"In cross-validation {_PAPER_THRESHOLD} is the best threshold for clustering."
    return Claim(text, "4.3", paired(pairs))


def _against_teams(text: str, table: pd.DataFrame, rival: str, metrics: list[str]) -> Claim:
    """A claim that a run lies above the published row `rival`. Of several rows, the best counts."""
    ours = table[table["metric"].isin(metrics)].dropna(subset="obtained")
    best = ours.loc[ours.groupby("metric", sort=False)["obtained"].idxmax()]
    whose = "our best run" if ours["row"].nunique() > 1 else "our run"
    names = [f"{whose} against the {rival.lower()}, {metric}" for metric in best["metric"]]
    theirs = pd.Series([printed(table, rival, metric) for metric in best["metric"]], names)
    return Claim(text, "4.4", against_published(best.set_axis(names), theirs))


def _propagation(ours: MannheimReproduction) -> Claim:
    """If errors in Task 1a do not reach the summary, the annotated spans should not help it."""
    train, test = ours.corpus.split(TRAIN), ours.corpus.split(TEST)
    summaries = predict_summaries(ours.summariser, train, test.topics, best_possible(test, 5))
    pairs = {
        f"annotated against predicted spans, {kind} SU4": (su4, ours.su4(BEST_STRATEGY, kind))
        for kind, su4 in true_su4(summaries, ours.corpus, TEST).items()
        if kind in SUMMARY_KINDS
    }
    text = "Errors in the cited spans do not (necessarily) propagate to the summary."
    return Claim(text, "4.4", paired(pairs), says_equal=True)


def mannheim_claims(
    ours: MannheimReproduction, tables: Mapping[str, pd.DataFrame], folds: int
) -> Iterator[Claim]:
    """`tables` are the mirrored ones. A claim about a stage that was replaced is left out."""
    train = ours.corpus.split(TRAIN)
    if type(ours.ranker) is CoordinateAscentRanker:
        yield _features(ours.ranker, train, folds, ours.seed)
    if type(ours.summariser) is ClusterSummariser:
        yield _threshold(ours.summariser, train, cross_spans(ours.ranker, train, folds, ours.seed))

    yield _against_teams(
        "The top-ranked sentence alone is numerically above the average submission.",
        tables["mannheim_table1"].query("row in ('Top-ranked', 'Average Score')"),
        "Average Score",
        ["F1"],
    )
    spans = {strategy: ours.official[strategy, "SVM"]["task1a_rouge"] for strategy in STRATEGIES}
    pairs = {
        f"{BEST_STRATEGY} against {s}, 1a": (spans[BEST_STRATEGY], spans[s])
        for s in _OTHER_STRATEGIES
    }
    yield Claim("Top-5 neighbours gives the best spans.", "4.4", paired(pairs))
    pairs = {f"{a} against {b}, 1a": (spans[a], spans[b]) for a, b in combinations(spans, 2)}
    text = (
        "The differences between the three ways to choose a span are most likely not significant."
    )
    yield Claim(text, "4.4", paired(pairs), says_equal=True)

    facets = {run: scores["task1b.macro"] for run, scores in ours.official.items()}
    pairs = {
        f"{BEST_STRATEGY} against {s}, 1b by {c}": (facets[BEST_STRATEGY, c], facets[s, c])
        for c in ours.submitted
        for s in _OTHER_STRATEGIES
    }
    text = "Top-5 neighbours gives the best facets, with all three classifiers."
    yield Claim(text, "4.4", paired(pairs))
    pairs = {
        f"SVM against {c}, 1b on {s}": (facets[s, "SVM"], facets[s, c])
        for s, c in [(BEST_STRATEGY, "Hybrid"), *((s, "CNN") for s in STRATEGIES)]
        if c in ours.submitted
    }
    yield Claim("SVMs alone give the best facets, and CNNs do worse.", "4.4", paired(pairs))

    yield _against_teams(
        "The summaries have all teams' best SU4 F1 against abstracts and community summaries.",
        tables["mannheim_table3"],
        "Winning Score",
        ["abstract F1", "community F1"],
    )
    yield _against_teams(
        "The summaries have all teams' highest SU4 precision against all three kinds of gold.",
        tables["mannheim_table3"],
        "Winning Score",
        [f"{kind} precision" for kind in SUMMARY_KINDS],
    )
    yield _propagation(ours)
