"""Tables of scores, paired tests, and the papers' tables mirrored cell by cell."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.splits import Corpus
from scisumm.scoring import significance
from scisumm.scoring.comparison import LEVEL
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import holm

PUBLISHED = Path(__file__).with_name("published.csv")
MEASURES = ("precision", "recall", "F1")

# A run makes hundreds of each, from 10,000 samples, and a tweak changes few of them.
compare, interval = cached(significance.compare), cached(significance.interval)

Cells = dict[tuple[str, str], tuple[float, float, float]]


def score_table(scores: Mapping[str, Scores], index: str = "system") -> pd.DataFrame:
    """Precision, recall and F1 of each, and the 95% interval of F1."""
    rows = {name: [*one.overall, *(b.f for b in interval(one))] for name, one in scores.items()}
    return pd.DataFrame.from_dict(rows, "index", columns=[*MEASURES, "low", "high"]).rename_axis(
        index
    )


def f1_table(scores: Mapping[Any, Mapping[str, Scores]], index: str) -> pd.DataFrame:
    """F1 alone: a row for each outer key, and a column for each inner one."""
    rows = {name: {key: one.f for key, one in own.items()} for name, own in scores.items()}
    return pd.DataFrame.from_dict(rows, "index").rename_axis(index)


def paired_table(pairs: Mapping[str, tuple[Scores, Scores]]) -> pd.DataFrame:
    """The first of each pair against the second, with Holm's correction over the whole table."""
    table = pd.DataFrame([compare(*pair)._asdict() for pair in pairs.values()], list(pairs))
    table = table.rename(columns={"p_value": "p", "wins": "papers won", "losses": "papers lost"})
    table.insert(4, "p (Holm)", holm(table["p"].tolist()))
    return table.rename_axis("comparison")


def against(scores: Mapping[str, Scores], baseline: str) -> pd.DataFrame:
    """`score_table`, with each row's paired test against the baseline's."""
    others = {name: (one, scores[baseline]) for name, one in scores.items() if name != baseline}
    tests = paired_table(others)[["difference", "p (Holm)", "papers won", "papers lost"]]
    counts = {"papers won": "Int64", "papers lost": "Int64"}
    return score_table(scores).join(tests.astype(counts)).rename_axis("system")


def claims_table(claims: Mapping[str, tuple[Scores, Scores]]) -> pd.DataFrame:
    """Each claim says that the first of its pair is the better."""

    def verdict(row: pd.Series) -> str:
        if row["difference"] == 0:
            return "no difference"
        if row["p"] < LEVEL:
            return "holds" if row["difference"] > 0 else "contradicted"
        return "same direction, unsettled" if row["difference"] > 0 else "reversed, unsettled"

    table = paired_table(claims)[["difference", "low", "high", "p"]].rename_axis("claim")
    return table.assign(verdict=table.apply(verdict, axis=1))


def published(table: str, corpus: Corpus) -> pd.DataFrame:
    """A published table's cells. They are left empty for the sample, which nobody else has used."""
    figures = pd.read_csv(PUBLISHED, dtype={"row": str}).query("table == @table")
    figures = figures[["row", "metric", "published"]].reset_index(drop=True)
    return figures.assign(published=np.nan) if corpus.is_sample else figures


def cells(row: str, scores: Scores, prefix: str = "") -> Cells:
    """The three cells that one score fills: (obtained, low, high) by row and metric."""
    bounded = zip(MEASURES, scores.overall, *interval(scores), strict=True)
    return {(row, f"{prefix} {name}".strip()): (x, low, high) for name, x, low, high in bounded}


def all_cells(parts: Iterable[Cells]) -> Cells:
    return {cell: figures for part in parts for cell, figures in part.items()}


def mirror(table: str, obtained: Cells, corpus: Corpus) -> pd.DataFrame:
    """A paper's table with our figure beside each of its own."""
    frame = published(table, corpus)
    ours = [
        (np.nan,) * 3 if row.endswith(" Score") else obtained[row, metric]  # other teams' figures
        for row, metric in zip(frame["row"], frame["metric"], strict=True)
    ]
    return frame.join(pd.DataFrame(ours, columns=["obtained", "low", "high"]))


def agreement(mirrored: pd.DataFrame) -> str:
    """A sentence on how many published figures lie inside our intervals."""
    both = mirrored.dropna(subset=["published", "obtained"])
    if both.empty:
        return "The sample is not compared with the paper."
    inside = both["published"].between(both["low"], both["high"]).sum()
    above = (both["low"] > both["published"]).sum()
    return (
        f"The published figure lies inside our 95% interval in {inside} of {len(both)} cells; "
        f"ours is higher in {above} and lower in {len(both) - inside - above}."
    )
