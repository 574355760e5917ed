"""The range of scores that a paper's description allows, drawn with its published value."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from scisumm.reporting import style
from scisumm.reporting.tables import MEASURES
from scisumm.study.reproduction.mannheim_readings import CELLS
from scisumm.study.reproduction.mirrors import printed
from scisumm.study.reproduction.poli2sum import LENGTHS
from scisumm.study.reproduction.poli2sum_readings import BAGGED, TEST_CELLS
from scisumm.study.reproduction.rouge_settings import TABLE_4_CELLS

_TICKS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1)
_PUBLISHED = {"marker": "|", "markersize": 17, "markeredgewidth": 3, "color": "#222222"}
_IN_USE = {"marker": "D", "markersize": 5.5, "color": "white", "markeredgecolor": "#222222"}


class Range(NamedTuple):
    scores: pd.Series  # one a reading; the first is the one in use
    published: float


Tables = Mapping[str, pd.DataFrame]  # the mirrored ones, by name


def mannheim_ranges(readings: pd.DataFrame, tables: Tables) -> dict[str, Range]:
    return {
        f"Table {table[-1]}: {name}": Range(readings[name], printed(tables[table], *cell))
        for name, (table, *cell) in CELLS.items()
    }


def poli2sum_ranges(readings: Mapping[int, pd.DataFrame], tables: Tables) -> dict[str, Range]:
    """`readings` has those that were made of Tables 2, 3, 4 and 6, by the table's number."""
    ranges = {}

    def add(number: int, name: str, scores: pd.Series, row: str, metric: str) -> None:
        theirs = printed(tables[f"poli2sum_table{number}"], row, metric)
        ranges[f"Table {number}: {name}"] = Range(scores, theirs)

    for n in LENGTHS if 2 in readings else ():
        votes = readings[2].xs(n, level="nominations")
        for name, scores in votes.drop(BAGGED, level="reading")[list(MEASURES)].items():
            add(2, f"top {n}, {name}", scores, f"Bagging disabled, {n} sentences", str(name))
        add(
            2,
            f"top {n}, bagged, F1",
            votes.loc[BAGGED, "F1"],
            f"Bagging enabled, {n} sentences",
            "F1",
        )
    for row, scores in readings[3].items():
        add(3, f"{str(row).split()[0].lower()} F1", scores, str(row), "F1")
    for number, cells in {4: TABLE_4_CELLS, 6: TEST_CELLS}.items():
        for name, cell in cells.items() if number in readings else ():
            add(number, name, readings[number][name], *cell)
    return ranges


def inside(ranges: Mapping[str, Range]) -> str:
    """A sentence on where the published marks fall."""
    inner = sum(one.scores.min() <= one.published <= one.scores.max() for one in ranges.values())
    if not inner:
        return "No published value lies among the readings' scores."
    return f"The published value lies among the readings' scores in {inner} of {len(ranges)} rows."


def plot_ranges(ranges: Mapping[str, Range], system: str) -> None:
    """Draw a row for each range, on a log scale, where twice a score is always equally far."""
    ax = style.new_figure(8, 1.7 + 0.26 * len(ranges)).gca()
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
    marks = {
        "a reading that the paper allows": {"marker": "o", "markersize": 4, "color": colour},
        "the reading in use": _IN_USE,
        "published, as read": _PUBLISHED | {"markersize": 12},
    }
    handles = [ax.plot([], linestyle="", **mark)[0] for mark in marks.values()]  # type: ignore[arg-type]
    ax.figure.legend(handles, marks, loc="outside upper center", ncols=3, frameon=False)
