"""Find the data set that a user names. Nothing is downloaded until it is needed."""

import difflib
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scisumm.corpus import layout
from scisumm.corpus.datasets import citation_accuracy, citation_integrity, jsonl
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.download import find_corpus
from scisumm.corpus.integrity import corpus_notice
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.text.escaping import printable

NAMES = (*layout.SPLITS, citation_integrity.NAME)
Data = str | Path | DataSet | Sequence[str | Path | DataSet]


@dataclass(frozen=True)
class DataSets:
    """Opens data sets by name. `given` is the corpus, or its folder as for `--corpus`."""

    given: Corpus | str | Path | None = None

    @cached_property
    def corpus(self) -> Corpus:
        if isinstance(self.given, Corpus):
            return self.given
        corpus = find_corpus(self.given)
        if notice := corpus_notice(corpus):
            print(printable(notice), file=sys.stderr)
        return corpus

    def _citation_integrity(self, here: Path = Path(citation_integrity.NAME)) -> Path:
        given = self.given.root if isinstance(self.given, Corpus) else self.given
        near = [here]
        if folder := given or os.environ.get("SCISUMM_CORPUS"):
            near += [Path(folder), Path(folder).absolute().with_name(citation_integrity.NAME)]
        return citation_integrity.find(near)

    def accuracy(self) -> dict[str, list[citation_accuracy.Labelled]]:
        """Whether each citance of Citation-Integrity is accurate, by the id of its paper."""
        return citation_accuracy.read(self._citation_integrity())

    def open(self, data: str | Path) -> DataSet:
        """Open one of `NAMES`, a `.jsonl` file, or a folder with a copy of Citation-Integrity."""
        name, path = str(data).lower(), user_path(data)
        if name in layout.SPLITS:
            return DataSet.of_corpus(self.corpus, name)
        if name == citation_integrity.NAME:
            return citation_integrity.read(self._citation_integrity(path))
        if path.is_dir():
            return citation_integrity.read(path)
        if not path.exists() and not path.suffix:
            nearest = difflib.get_close_matches(name, NAMES, n=1)
            raise InputError(
                f"There is no data set '{data}'."
                + (f" Did you mean '{nearest[0]}'?" if nearest else "")
                + f" Give a .jsonl file, or one of: {', '.join(NAMES)}."
            )
        return jsonl.read(path)

    def open_all(self, data: Data) -> list[DataSet]:
        given = [data] if isinstance(data, str | Path | DataSet) else [*data]
        distinct = (one for index, one in enumerate(given) if one not in given[:index])
        return [one if isinstance(one, DataSet) else self.open(one) for one in distinct]
