"""Users' own systems as rows of the leaderboards, and of a paper's tables."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.model import Run
from scisumm.corpus.splits import Corpus
from scisumm.study.cells import Cells
from scisumm.study.reproduction.mannheim import MannheimReproduction
from scisumm.study.reproduction.poli2sum import Poli2SumReproduction
from scisumm.systems import own
from scisumm.systems.models import load_model, untrained
from scisumm.systems.naming import absolute, labelled_apart, resolve
from scisumm.systems.system import System, completed
from scisumm.systems.trial import Trial


def checked(systems: Sequence[str], corpus: Corpus) -> list[str]:
    """Try each system on a few papers, so that a mistake shows before the study starts.

    Returns their names with absolute paths, as a notebook needs them.
    """
    sources = DataSets(corpus)
    for entry in map(resolve, systems):
        if entry.file:
            # Training papers, and few: one to answer for, and the others to learn from.
            data = sources.open("train-2018")
            first, *others = (topic.id for topic in data.split.topics[:9])
            few = replace(data, split=data.split.only([first]))
            trial = Trial(few, sources, data.split.only(others))
            # Stages of this package, which may take minutes to train, need no trial.
            if trial.is_quick(entry):
                trial.run(entry)
    return list(dict.fromkeys(map(absolute, systems)))


def own_runs(
    systems: Sequence[str], corpus: Corpus, seed: int, taken: Collection[str]
) -> dict[str, Run]:
    """Each system's answers on `test-2018`, under a label that is not `taken`."""
    sources, runs = DataSets(corpus), dict[str, Run]()
    trial = Trial(sources.open("test-2018"), sources, seed=seed)
    for entry in map(resolve, systems):
        has_a_row = entry.is_catalogued and entry.label in taken
        if not has_a_row:
            runs[labelled_apart(entry, [*taken, *runs]).label] = trial.run(entry).run
    return runs


def own_rows(
    systems: Sequence[str], paper: MannheimReproduction | Poli2SumReproduction
) -> Iterator[dict[str, Cells]]:
    """Each system's rows in a paper's tables. The paper supplies the stages that it lacks."""
    labels: list[str] = []
    for entry in map(resolve, systems):
        labels.append(labelled_apart(entry, labels).label)
        with own.running(entry):
            if entry.model:  # its settings, to be trained on the paper's data like any other row
                made = untrained(load_model(entry.model))
            else:
                made = entry.make(lambda: paper.corpus, paper.seed)
            whole = dict(
                zip(("ranker", "classifier", "summariser"), completed(made).stages, strict=True)
            )
            stages = {n: one for n, one in whole.items() if isinstance(made, System) or one is made}
            rows = paper.rows_for(labels[-1], stages)
        yield rows
