"""What a saved model was trained on: in words for its users, and by paper to find leaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.identity import fingerprints
from scisumm.corpus.model import TASKS
from scisumm.text.counting import counted, in_words


@dataclass(frozen=True)
class TrainingData:
    """A data set that taught a model the `tasks`. Older models list no `fingerprints`."""

    name: str
    papers: int
    field: str
    tasks: tuple[str, ...]
    fingerprints: tuple[str, ...] | None = None

    @classmethod
    def of(cls, data: DataSet) -> "TrainingData":
        sketches = tuple(fingerprints(data.split.topics).values())
        return cls(data.name, len(sketches), data.field, data.tasks, sketches)

    def __str__(self) -> str:
        papers = counted(self.papers, "paper")
        return f"{self.name} ({papers}{f' in {self.field}' if self.field else ''})"


def read_training_data(trained_on: Mapping[str, Any]) -> tuple[TrainingData, ...]:
    """The data sets that a model file lists under "trained_on"."""
    if "data" not in trained_on:
        field = "a synthetic sample" if trained_on["synthetic"] else "computational linguistics"
        return (TrainingData(trained_on["split"], trained_on["papers"], field, tuple(TASKS)),)
    return tuple(
        TrainingData(
            s["name"], s["papers"], s["field"], tuple(s["tasks"]), tuple(s["fingerprints"])
        )
        for s in trained_on["data"]
    )


def describe(sources: Sequence[TrainingData]) -> str:
    """Completes "trained ...", as in "on a (3 papers) for spans, and on b (40 papers) for ..."."""
    taught: dict[str, list[str]] = {}
    for task, finds in TASKS.items():
        if names := [str(source) for source in sources if task in source.tasks]:
            taught.setdefault(in_words(names), []).append(finds)
    if len(taught) < 2:
        return f"on {next(iter(taught), 'unnamed data')}"
    return ", and ".join(f"on {names} for {in_words(finds)}" for names, finds in taught.items())
