"""What Mannheim's paper claims, checked on our reproduction."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.model import SUMMARY_KINDS, Spans
from scisumm.corpus.splits import Split
from scisumm.parallel import each_cached
from scisumm.scoring.corrected import summary_rouge
from scisumm.scoring.significance import LEVEL, compare
from scisumm.study.analysis import best_possible
from scisumm.study.evaluation import true_su4
from scisumm.study.reproduction.claims import Claim, leads
from scisumm.study.reproduction.mannheim import (
    BEST_STRATEGY,
    SUBMITTED,
    TABLE_3_S_STAR,
    TEST,
    TRAIN,
    MannheimReproduction,
)
from scisumm.study.reproduction.mirrors import meant
from scisumm.systems.experiment import cross_spans
from scisumm.systems.mannheim import STRATEGIES
from scisumm.systems.mannheim.features import PAPER_FEATURES
from scisumm.systems.mannheim.ranker import select_features
from scisumm.systems.mannheim.summariser import ClusterSummariser

PAPER_THRESHOLD = 0.85
THRESHOLDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, PAPER_THRESHOLD, 0.9, 0.95)
_OTHER_STRATEGIES = [strategy for strategy in STRATEGIES if strategy != BEST_STRATEGY]


def _features(ours: MannheimReproduction, folds: int) -> Claim:
    ranker, train = ours.ranker, ours.corpus.split(TRAIN)
    path, paper_map = select_features(ranker.features, train, folds, ranker.negatives, ours.seed)
    picked = [name for name, _ in path]
    shared = [name for name in PAPER_FEATURES if name in picked]
    return Claim(
        "In cross-validation the best features are unigram overlap, vector space similarity, and"
        " the two similarities over domain vectors.",
        "4.3",
        [*(name in picked for name in PAPER_FEATURES), len(picked) == len(shared)],
        f"Our greedy search picks {len(shared)} of them and {len(picked) - len(shared)} others, for"
        f" a MAP of {path[-1][1]:.3f} against the four's {paper_map:.3f}.",
    )


@cached
def _mean_rouge(summariser: ClusterSummariser, split: Split, spans: Spans) -> float:
    summaries = {topic.id: summariser.predict(topic, spans[topic.id]) for topic in split.topics}
    return float(np.mean([summary_rouge(summaries, split, kind).f for kind in SUMMARY_KINDS]))


def _threshold(ours: MannheimReproduction, folds: int) -> Claim:
    train = ours.corpus.split(TRAIN)
    spans = cross_spans(ours.ranker, train, folds, ours.seed)
    calls = [(replace(ours.summariser, threshold=value), train, spans) for value in THRESHOLDS]
    rouge = pd.Series(each_cached(_mean_rouge, calls), THRESHOLDS)
    return Claim(
        f"In cross-validation {PAPER_THRESHOLD} is the best threshold for clustering.",
        "4.3",
        [round(rouge.max() - rouge[PAPER_THRESHOLD], 3) == 0],
        f"It gives a mean ROUGE-2 F1 of {rouge[PAPER_THRESHOLD]:.3f}; the best of {len(rouge)}"
        f" values, {rouge.idxmax()}, gives {rouge.max():.3f}.",
        untested=True,
    )


def _against_teams(
    text: str, measures: Mapping[str, pd.DataFrame], rival: str, metrics: list[str]
) -> Claim:
    """A claim that our best run reaches the row `rival`, by each measure that it may be of."""
    printed = next(iter(measures.values()))
    printed = printed.assign(meant=meant(printed)).pivot(index="row", columns="metric")["meant"]
    if printed.isna().all(axis=None):
        return Claim(text, "4.4", [], "No other team has used the sample.")
    theirs, own = printed.loc[rival], printed[~printed.index.str.endswith(" Score")].max()
    best = [table.groupby("metric")["obtained"].max() for table in measures.values()]
    figures = "; ".join(
        f"{m} {' or '.join(f'{one[m]:.3f}' for one in best)} against {theirs[m]:.3f}"
        for m in metrics
    )
    evidence = f"Our best by {' or '.join(measures)}, against the {rival.lower()}: {figures}."
    if missed := [f"{m} ({own[m]:.3f})" for m in metrics if own[m] < theirs[m]]:
        evidence += f" As we read its table, the paper's own runs miss it in {', '.join(missed)}."
    checks = [round(one[m], 3) >= theirs[m] for one in best for m in metrics]
    return Claim(text, "4.4", checks, evidence, untested=True)


def _no_significance(ours: MannheimReproduction) -> Claim:
    pairs = combinations(map(ours.span_rouge, STRATEGIES), 2)
    p_values = [compare(*pair).p_value for pair in pairs]
    return Claim(
        "The differences between the three ways to choose a span are most likely not significant.",
        "4.4",
        [p >= LEVEL for p in p_values],
        f"The three paired tests give p from {min(p_values):.2f} to {max(p_values):.2f}.",
    )


def _propagation(ours: MannheimReproduction) -> Claim:
    """If errors in Task 1a do not reach the summary, the annotated spans should not help it."""
    test, run = ours.corpus.split(TEST), ours.runs[BEST_STRATEGY, "SVM"]
    annotated = best_possible(test, 5)
    perfect = {
        t.id: replace(run[t.id], summary=ours.summariser.predict(t, annotated[t.id]))
        for t in test.topics
    }
    su4 = true_su4(perfect, ours.corpus, TEST)
    pairs = {kind: (su4[kind], ours.su4(BEST_STRATEGY, kind)) for kind in SUMMARY_KINDS}
    tests = {kind: compare(*pair) for kind, pair in pairs.items()}
    gains = ", ".join(f"{k} {t.difference:+.3f} (p = {t.p_value:.3f})" for k, t in tests.items())
    return Claim(
        "Errors in finding the cited spans do not necessarily propagate to the summary.",
        "4.4",
        [test.difference <= 0 or test.p_value >= LEVEL for test in tests.values()],
        f"Summarising the annotated spans in place of ours changes F1 by: {gains}. A significant"
        " gain shows that errors propagate; its absence on so few papers is weak support.",
        {f"annotated against predicted spans, {kind} SU4": pair for kind, pair in pairs.items()},
        untested=True,
    )


def mannheim_claims(
    ours: MannheimReproduction, tables: dict[str, pd.DataFrame], folds: int
) -> list[Claim]:
    """`tables` holds the mirrored tables, and `folds` is that of the ranker's cross-validation."""
    spans = {
        f"{BEST_STRATEGY} against {s}, 1a": (ours.span_rouge(BEST_STRATEGY), ours.span_rouge(s))
        for s in _OTHER_STRATEGIES
    }
    facets = {
        f"{BEST_STRATEGY} against {s}, 1b by {c}": (
            ours.facet_macro(BEST_STRATEGY, c),
            ours.facet_macro(s, c),
        )
        for c in SUBMITTED
        for s in _OTHER_STRATEGIES
    }
    svm = {
        f"SVM against {c}, 1b on {s}": (ours.facet_macro(s, "SVM"), ours.facet_macro(s, c))
        for s, c in [(BEST_STRATEGY, "Hybrid"), *((s, "CNN") for s in STRATEGIES)]
    }
    top_ranked = tables["mannheim_table1"].query("row in ('Top-ranked', 'Average Score')")
    summaries = {"SU4": tables["mannheim_table3"], "S*": tables[TABLE_3_S_STAR]}
    return [
        _features(ours, folds),
        _threshold(ours, folds),
        _against_teams(
            "The top-ranked sentence alone is numerically above the average submission.",
            {"S*": top_ranked},
            "Average Score",
            ["F1"],
        ),
        leads("Top-5 neighbours gives the best spans.", "4.4", spans),
        _no_significance(ours),
        leads("Top-5 neighbours gives the best facets, with all three classifiers.", "4.4", facets),
        leads("SVMs alone give the best facets, and CNNs do worse.", "4.4", svm),
        _against_teams(
            "The summaries have all teams' best F1 against abstracts and community summaries.",
            summaries,
            "Winning Score",
            ["abstract F1", "community F1"],
        ),
        _against_teams(
            "The summaries have all teams' highest precision against all three kinds of gold.",
            summaries,
            "Winning Score",
            [f"{kind} precision" for kind in SUMMARY_KINDS],
        ),
        _propagation(ours),
    ]
