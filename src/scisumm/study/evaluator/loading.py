"""Data sets and systems as objects, to look into or to vary before `evaluate` gets them."""

from pathlib import Path

from scisumm.corpus.datasets.record import DataSet, pooled
from scisumm.corpus.datasets.sources import Data, DataSets
from scisumm.corpus.splits import Corpus
from scisumm.systems import own
from scisumm.systems.models import load_model, untrained
from scisumm.systems.naming import resolve
from scisumm.systems.system import System


def load_data(data: Data, corpus: Corpus | str | Path | None = None) -> DataSet:
    """The papers and gold of whatever `--data` accepts. Several data sets are pooled."""
    return pooled(DataSets(corpus).open_all(data))


def load_system(
    system: str | Path, corpus: Corpus | str | Path | None = None, seed: int = 0
) -> System:
    """The untrained stages of a name in the catalogue, a model file or "FILE.py:NAME"."""
    entry = resolve(system)
    if entry.model:
        return untrained(load_model(entry.model))
    with own.running(entry):
        return entry.build(lambda: DataSets(corpus).corpus, seed)
