"""Figures with their intervals, by the row and metric of the table that they fill."""

from collections.abc import Iterable
from typing import Protocol

from scisumm.reporting.tables import MEASURES, interval
from scisumm.scoring.scores import Scores

Cell = tuple[float, float, float]  # the figure, and the ends of its 95% interval
Cells = dict[tuple[str, str], Cell]


class Experiment(Protocol):
    """A dataclass of settings that fills tables. `--seeds` can repeat it."""

    def tables(self) -> dict[str, Cells]: ...


def f_cell(scores: Scores) -> Cell:
    low, high = interval(scores)
    return scores.f, low.f, high.f


def cells(row: str, scores: Scores, prefix: str = "") -> Cells:
    """The three cells that one score fills: its precision, recall and F1."""
    bounded = zip(MEASURES, scores.overall, *interval(scores), strict=True)
    return {(row, f"{prefix} {name}".strip()): (x, low, high) for name, x, low, high in bounded}


def all_cells(parts: Iterable[Cells]) -> Cells:
    return {cell: figures for part in parts for cell, figures in part.items()}
