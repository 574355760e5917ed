"""Users' own systems as rows of the study's leaderboards."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.model import Run
from scisumm.corpus.splits import Corpus
from scisumm.systems.naming import absolute, labelled_apart, resolve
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
        if not (
            entry.is_catalogued and entry.label in taken
        ):  # else the leaderboard has it already
            runs[labelled_apart(entry, [*taken, *runs]).label] = trial.run(entry).run
    return runs
