"""The range of scores that a paper's description allows, drawn with its published value."""

from collections.abc import Mapping
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from scisumm.reporting import style
from scisumm.reporting.tables import MEASURES
from scisumm.study.reproduction.causes import Evidence
from scisumm.study.reproduction.mannheim_readings import CELLS
from scisumm.study.reproduction.poli2sum import LENGTHS
from scisumm.study.reproduction.poli2sum_readings import BAGGED, TEST_CELLS
from scisumm.study.reproduction.rouge_settings import TABLE_4_CELLS

_TICKS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1)
_PUBLISHED = {"marker": "|", "markersize": 17, "markeredgewidth": 3, "color": "#222222"}
_IN_USE = {"marker": "D", "markersize": 5.5, "color": "white", "markeredgecolor": "#222222"}


class Range(NamedTuple):
    scores: pd.Series  # one a reading; the first is the one in use
    published: float


def mannheim_ranges(e: Evidence) -> dict[str, Range]:
    return {
        f"Table {cell[0][-1]}: {name}": Range(e.mannheim[name], e.published(*cell))
        for name, cell in CELLS.items()
    }


def poli2sum_ranges(e: Evidence) -> dict[str, Range]:
    ranges = {}
    for n in LENGTHS:
        votes = e.votes.xs(n, level="nominations")
        for name in MEASURES:
            theirs = e.published("poli2sum_table2", f"Bagging disabled, {n} sentences", name)
            ranges[f"Table 2: top {n}, {name}"] = Range(
                votes.drop(BAGGED, level="reading")[name], theirs
            )
        theirs = e.published("poli2sum_table2", f"Bagging enabled, {n} sentences", "F1")
        ranges[f"Table 2: top {n}, bagged, F1"] = Range(votes.loc[BAGGED, "F1"], theirs)
    for row, scores in e.quarters.items():
        theirs = e.published("poli2sum_table3", str(row), "F1")
        ranges[f"Table 3: {str(row).split()[0].lower()} F1"] = Range(scores, theirs)
    for name, cell in TABLE_4_CELLS.items():
        ranges[f"Table 4: {name}"] = Range(e.rouge[name], e.published("poli2sum_table4", *cell))
    for name, cell in TEST_CELLS.items():
        ranges[f"Table 6: {name}"] = Range(e.tested[name], e.published("poli2sum_table6", *cell))
    return ranges


def inside(ranges: Mapping[str, Range]) -> str:
    """A sentence on where the published marks fall."""
    below = sum(one.published < one.scores.min() for one in ranges.values())
    above = sum(one.published > one.scores.max() for one in ranges.values())
    return (
        f"The published value lies within the range in {len(ranges) - below - above} of"
        f" {len(ranges)} rows, below it in {below} and above it in {above}."
    )


def plot_ranges(ranges: Mapping[str, Range], system: str, ax: Axes) -> None:
    """Draw a row for each range, on a log scale, where twice a score is always equally far."""
    colour, jitter = style.colour(system), np.random.default_rng(0)
    for row, (scores, published) in enumerate(ranges.values()):
        ax.barh(row, scores.max() - scores.min(), 0.6, scores.min(), color=colour, alpha=0.2, lw=0)
        heights = row + jitter.uniform(-0.2, 0.2, len(scores))
        ax.scatter(scores, heights, s=11, color=colour, alpha=0.8, linewidths=0)
        ax.plot(scores.iloc[0], row, **_IN_USE)  # type: ignore[arg-type]
        ax.plot(published, row, **_PUBLISHED)  # type: ignore[arg-type]
    figures = pd.Series([x for one in ranges.values() for x in (*one.scores, one.published)])
    ax.set_xscale("symlog", linthresh=0.01)
    ax.set_xticks(_TICKS, [f"{tick:g}" for tick in _TICKS])
    ax.minorticks_off()
    ax.set_yticks(range(len(ranges)), list(ranges))
    ax.set(xlim=(figures.min() / 1.2, figures.max() * 1.2), ylim=(len(ranges) - 0.5, -0.5))
    ax.set(title=system, xlabel="score (log scale)")


def plot_papers(papers: Mapping[str, Mapping[str, Range]]) -> None:
    """A new figure with each paper's ranges."""
    heights = [len(rows) for rows in papers.values()]
    size = 8, 1.1 + 0.6 * len(papers) + 0.26 * sum(heights)
    _, axes = plt.subplots(len(papers), figsize=size, height_ratios=heights, squeeze=False)
    for (name, rows), ax in zip(papers.items(), axes.flat, strict=True):
        plot_ranges(rows, name, ax)
    add_legend(ax)


def add_legend(ax: Axes) -> None:
    """Put the marks' legend above the figure that holds `ax`."""
    marks = {
        "a reading that the paper allows": {
            "marker": "o",
            "markersize": 4,
            "color": style.BASELINE,
        },
        "the reading in use": _IN_USE,
        "published, as read": _PUBLISHED | {"markersize": 12},
    }
    handles = [Line2D([], [], linestyle="", **mark) for mark in marks.values()]  # type: ignore[arg-type]
    ax.figure.legend(handles, marks, loc="outside upper center", ncols=3, frameon=False)
