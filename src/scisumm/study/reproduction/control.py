"""The control for the lost answers: would losing as many other answers fit the paper as well?"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from scisumm.reporting import style
from scisumm.reporting.tables import MEASURES
from scisumm.study.reproduction.lost_answers import at_random
from scisumm.study.reproduction.mannheim import LOST, TEST, MannheimReproduction
from scisumm.study.reproduction.mirrors import CELL, compared
from scisumm.study.stored import stored
from scisumm.summaries.summariser import AbstractOnly

_TABLES = {"Table 1": "mannheim_table1", "Table 2": "mannheim_table2"}


def distance(mirrored: pd.DataFrame) -> float:
    """How far our figures lie from the published ones, as a mean over a table's cells."""
    return compared(mirrored)["gap"].abs().mean()


def random_distances(
    ours: MannheimReproduction, tables: Mapping[str, pd.DataFrame], draws: int
) -> pd.DataFrame:
    """Each table's `distance` in each draw. All nine runs lose the same answers in a draw."""
    # Task 1 does not depend on the summariser, so a change to that need not repeat the draws.
    figures, found = _control_figures(replace(ours, summariser=AbstractOnly()), draws), {}
    for title, name in _TABLES.items():
        theirs = tables[name].set_index(CELL)["published"].unstack()[list(MEASURES)]
        gaps = [np.subtract(own, theirs.loc[row].to_numpy()) for row, own in figures[name].items()]
        found[title] = np.abs(gaps).mean(axis=(0, 2))
    return pd.DataFrame(found)


@stored
def _control_figures(ours: MannheimReproduction, draws: int) -> dict[str, dict[str, np.ndarray]]:
    """By table and row, the precision, recall and F1 of each draw."""
    losses = at_random(ours.corpus.split(TEST), len(ours.lost), draws, ours.seed)
    scored = ours.rows_without(losses)
    return {
        name: {row: np.round([draw[name][row].overall for draw in scored], 8) for row in rows}
        for name, rows in scored[0].items()
    }


def control_table(tables: Mapping[str, pd.DataFrame], draws: pd.DataFrame) -> pd.DataFrame:
    """Where the answers with broken keys fall among the random draws."""
    rows = {
        title: {
            "all answers kept": distance(tables[name]),
            "broken keys lost": (ours := distance(tables[name + LOST])),
            "random: nearest": draws[title].min(),
            "random: median": draws[title].median(),
            "random: furthest": draws[title].max(),
            "draws at least as near": int((draws[title] <= ours).sum()),
            "draws": len(draws),
        }
        for title, name in _TABLES.items()
    }
    return pd.DataFrame.from_dict(rows, "index").rename_axis("table")


def plot_control(tables: Mapping[str, pd.DataFrame], draws: pd.DataFrame, lost: int) -> None:
    """Above, each cell with and without the lost answers. Below, the control."""
    axes = style.new_figure(8.5, 6).subplots(2, 2, height_ratios=(3, 2))
    ways = {
        "": ("all answers kept", style.BASELINE, "s"),
        LOST: (f"the {lost} with broken keys lost", style.colour("Mannheim"), "o"),
    }
    for (title, name), (above, below) in zip(_TABLES.items(), axes.T, strict=True):
        for ending, (label, colour, marker) in ways.items():
            cells = compared(tables[name + ending])
            above.scatter(cells["published"], cells["obtained"], 24, colour, marker, label=label)
            below.axvline(distance(tables[name + ending]), color=colour, linewidth=2.5)
        above.axline((0, 0), slope=1, color="#333333", linewidth=0.8, linestyle="--", label="equal")
        above.set(title=f"Mannheim's {title}", xlabel="published figure", ylabel="our figure")
        above.set(xlim=(0, 1.15 * cells["published"].max()), ylim=(0, None))
        below.hist(draws[title], 20, color=style.NEUTRAL[2], label=f"{lost} lost at random")
        below.set(xlabel="mean distance from the published figures", ylabel="draws", xlim=(0, None))
    marks = [*above.get_legend_handles_labels()[0], *below.get_legend_handles_labels()[0]]
    above.figure.legend(handles=marks, loc="outside upper center", ncols=4, frameon=False)
