"""`scores.csv`: a study's scores paper by paper, which is all that a paired test needs."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from scisumm.errors import InputError
from scisumm.scoring.scores import Scores

_COLUMNS = ("score", "basis", "average", "paper", "a", "b", "c", "parts")


def score_name(system: str, figure: str, protocol: str) -> str:
    """Return the name under which a leaderboard's figure is stored."""
    return f"{system} {figure}, {protocol}"


def as_scores(kept: Mapping[str, Any]) -> Scores:
    papers = tuple(kept["papers"])
    return Scores(kept["average"], papers, papers, np.array(list(kept["papers"].values()), float))


def scores_csv(kept_scores: Iterable[tuple[str, Mapping[str, Any]]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for name, kept in kept_scores:
        for paper, sums in kept["papers"].items():
            writer.writerow(
                [name, kept["basis"], kept["average"], paper, *(f"{x:.9g}" for x in sums)]
            )
    return text.getvalue()


def read_scores(path: Path) -> dict[tuple[str, str], Scores]:
    """The stored scores, keyed by basis ("cv" or "test") and name."""
    kept: dict[tuple[str, str], dict[str, Any]] = {}
    try:
        for row in csv.DictReader(io.StringIO(path.read_text(encoding="utf-8"))):
            one = kept.setdefault(
                (row["basis"], row["score"]), {"average": row["average"], "papers": {}}
            )
            one["papers"][row["paper"]] = [float(row[column]) for column in _COLUMNS[4:]]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not the scores of a run of the study ({error!r}).") from error
    return {key: as_scores(one) for key, one in kept.items()}
