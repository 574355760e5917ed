"""What `scisumm score` and `scisumm rank` print for run folders."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from scisumm.corpus.datasets.record import DataSet
from scisumm.errors import InputError
from scisumm.reporting import formats
from scisumm.reporting.tables import score_table
from scisumm.scoring.report import measure_label
from scisumm.scoring.scores import Scores
from scisumm.study.evaluator import scorer
from scisumm.study.evaluator.results import Results, Row


def every_measure(scores: Mapping[str, Scores]) -> str:
    table = score_table({measure_label(key): one for key, one in scores.items()}, "measure")
    return f"{formats.as_text(table, 4)}\n\nlow and high bound the 95% interval of F1."


def ranking(folders: Sequence[Path], data: DataSet, protocol: str, warnings: list[str]) -> str:
    """A table ordered by Task 1a. A folder that cannot be read is reported and left out."""
    rows = []
    for folder in dict.fromkeys(folders):
        own: list[str] = []
        try:
            rows.append(Row(str(folder), "", scorer.score_folder(folder, data, protocol, own)))
        except InputError as error:
            warnings.append(f"{error} It is not ranked.")
        warnings += [f"{folder}: {warning}" for warning in own]
    if not rows:
        raise InputError(f"No folder could be scored. {warnings[0]}")
    order = Results(data, protocol, tuple(rows), None).ranked
    results = Results(data, protocol, tuple(order), order[0])
    table = pd.DataFrame(index=pd.Index([row.name for row in order], name="run"))
    for number, (measure, figures) in enumerate(results.figures.items()):
        table[measure.heading] = figures["F1"]
        if number == 0:
            table[["low", "high"]] = figures[["low", "high"]]
            table["p against first"] = results.tests[measure]["p (Holm)"]
    return (
        f"{formats.as_text(table, 4)}\n\nAll figures are F1, and summaries are scored by ROUGE. "
        "The first has its 95% interval, and its p after Holm's correction."
    )
