"""The measures that an evaluation reports, and a user's choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass

from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.model import SUMMARY_KINDS, TASKS
from scisumm.errors import InputError
from scisumm.scoring.ranks import CUTOFFS


@dataclass(frozen=True)
class Measure:
    key: str  # in a row's scores
    task: str
    name: str  # in JSON and CSV, and for --measures
    heading: str  # of a column
    title: str
    of_ranking: bool = False  # a mean over rankings, where the others are an F1 of answers


def _of_ranking(heading: str, title: str) -> Measure:
    name = heading.lower()
    return Measure(f"task1a_{name}", "task1a", name, heading, f"Task 1a, {title}", of_ranking=True)


# Each task's headline measure comes first. Under the official protocol of 2017, facets have
# only a macro average, and summaries only ROUGE-S*.
MEASURES = (
    Measure("task1a.micro", "task1a", "overlap", "1a overlap", "Task 1a, sentence overlap"),
    Measure("task1a_rouge", "task1a", "rouge", "1a ROUGE", "Task 1a, ROUGE"),
    _of_ranking("MRR", "mean reciprocal rank"),
    *(_of_ranking(f"Recall@{k}", f"recall at {k}") for k in CUTOFFS),
    Measure("task1b.micro", "task1b", "facets", "1b facets", "Task 1b, facets"),
    Measure("task1b.macro", "task1b", "facets_macro", "1b macro", "Task 1b, facets, macro average"),
    *(
        Measure(
            f"task2.{kind}.{metric}", "task2", kind, f"2 {kind}", f"Task 2, {name}, {kind} gold"
        )
        for metric, name in {"rouge_2": "ROUGE-2", "rouge_s_star": "ROUGE-S*"}.items()
        for kind in reversed(SUMMARY_KINDS)
    ),
)


def chosen(names: str | Sequence[str], data: DataSet) -> tuple[str, ...]:
    """The names in the user's order, checked. Spaces or commas may part them."""
    words = (names if isinstance(names, str) else " ".join(names)).lower().replace(",", " ").split()
    tasks = {measure.name: measure.task for measure in MEASURES}
    for name in words:
        if name not in tasks:
            raise InputError(f"There is no measure '{name}'. Choose from: {', '.join(tasks)}.")
        if tasks[name] not in data.tasks:
            raise InputError(f"'{name}' needs labelled {TASKS[tasks[name]]}: {data.name} has none.")
    return tuple(dict.fromkeys(words))
