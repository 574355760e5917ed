"""Tables of scores, and the one comparison: paired tests with Holm's correction."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from scisumm.cache.steps import cached
from scisumm.reporting.formats import Estimate
from scisumm.scoring import significance
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import LEVEL, holm

MEASURES = ("precision", "recall", "F1")
TEST_COLUMNS = ("difference", "low", "high", "p", "papers won", "papers lost")

# A run makes hundreds of each, from 10,000 samples, and a tweak changes few of them.
compare, interval = cached(significance.compare), cached(significance.interval)


def score_table(scores: Mapping[str, Scores], index: str = "system") -> pd.DataFrame:
    """Precision, recall and F1 of each, and the 95% interval of F1."""
    rows = {name: [*one.overall, *(b.f for b in interval(one))] for name, one in scores.items()}
    table = pd.DataFrame.from_dict(rows, "index", columns=[*MEASURES, "low", "high"])
    return table.rename_axis(index)


def f1_table(scores: Mapping[Any, Mapping[str, Scores]], index: str) -> pd.DataFrame:
    """F1 alone: a row for each outer key, and a column for each inner one."""
    rows = {name: {key: one.f for key, one in own.items()} for name, own in scores.items()}
    return pd.DataFrame.from_dict(rows, "index").rename_axis(index)


def paired_table(pairs: Mapping[str, tuple[Scores, Scores]]) -> pd.DataFrame:
    """The first of each pair against the second, with Holm's correction over the whole table."""
    table = pd.DataFrame([(*compare(*pair),) for pair in pairs.values()], [*pairs], TEST_COLUMNS)
    table.insert(4, "p (Holm)", holm(table["p"].tolist()))
    return table.rename_axis("comparison")


def baseline_tests(scores: Mapping[str, Scores], baseline: str | None) -> pd.DataFrame:
    """`paired_table` of each row against the baseline, if the two share a paper."""
    return paired_table(_with_baseline(scores, baseline))


def _with_baseline(
    scores: Mapping[str, Scores], baseline: str | None
) -> dict[str, tuple[Scores, Scores]]:
    base = scores.get(baseline) if baseline else None
    return {
        name: (one, base)
        for name, one in scores.items()
        if base and name != baseline and {*one.papers} & {*base.papers}
    }


def against(scores: Mapping[str, Scores], baseline: str) -> pd.DataFrame:
    """`score_table`, with each row's paired test against the baseline's."""
    tests = baseline_tests(scores, baseline)[
        ["difference", "p (Holm)", "papers won", "papers lost"]
    ]
    counts = {"papers won": "Int64", "papers lost": "Int64"}
    return score_table(scores).join(tests.astype(counts)).rename_axis("system")


@cached
def estimates(scores: Mapping[str, Scores], baseline: str | None = None) -> pd.Series:
    """One column of a leaderboard. A figure is starred if it differs from the baseline's."""
    # With the baseline first, these are the leaderboard's paired tests, which are cached already.
    pairs = {name: (base, one) for name, (one, base) in _with_baseline(scores, baseline).items()}
    table, p = score_table(scores), paired_table(pairs)["p (Holm)"]
    best = table["F1"].round(3) == table["F1"].round(3).max() if len(table) > 1 else {}
    cells = {
        name: Estimate(f1, low, high, bool(p.get(name, 1) < LEVEL), bool(best.get(name)))
        for name, f1, low, high in table[["F1", "low", "high"]].itertuples()
    }
    return pd.Series(cells, dtype=object).rename_axis("system")
