"""A run's output folder, and the records by which notebooks and the runner talk."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scisumm.cache.keys import value_digest
from scisumm.cache.source_code import PACKAGE
from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.corpus.splits import SAMPLE_NOTICE, Corpus
from scisumm.errors import InputError

CHECKOUT = PACKAGE.parents[1]
RUNS = CHECKOUT / "runs"
# Lets a notebook opened by hand go on from the runner's last run. The checkout may be read-only.
LATEST = cache_dir() / "latest" / f"{value_digest(CHECKOUT)[:16]}.json"

Records = Mapping[str, Mapping[str, Any]]  # by notebook; see `Output.record`

FORMAT_VERSION = 1  # of the manifest and of scores.csv

SAMPLE_MARK = "SYNTHETIC_SAMPLE.txt"  # beside the papers' tables, whose columns are fixed
QUICK_NOTICE = "Quick run, on few papers."


def notice(corpus: Corpus) -> str:
    return SAMPLE_NOTICE if corpus.is_sample else QUICK_NOTICE if corpus.quick else ""


def read_json(path: Path) -> dict[str, Any]:
    """The file's object, or an empty one if there is no file."""
    try:
        return json.loads(path.read_bytes()) if path.is_file() else {}
    except ValueError as error:
        raise InputError(f"{path}: broken JSON ({error}).") from error


def read_record(path: Path) -> dict[str, Any]:
    """As `read_json`, for a file that can be made again: a damaged one counts as missing."""
    try:
        return read_json(path)
    except InputError:
        return {}


def write_json(path: Path, data: Any) -> None:
    write_atomically(path, (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode())


@dataclass(frozen=True)
class Output:
    """`results/` and `figures/` can be shared. `work/` and `report/` hold the corpus's text."""

    root: Path

    def record(self, notebook: str) -> Path:
        """What the notebook wrote: files, captions, scores, seconds, and its hand-over's digest."""
        return self.root / "work" / "records" / f"{notebook}.json"

    def recorded_notebooks(self) -> list[str]:
        return sorted(path.stem for path in self.record("any").parent.glob("[!.]*.json"))

    def handover(self, notebook: str) -> Path:
        return self.root / "work" / "handover" / f"{notebook}.pickle"

    def executed(self, notebook: str) -> Path:
        return self.root / "work" / "notebooks" / f"{notebook}.ipynb"

    def page(self, notebook: str) -> Path:
        return self.root / "report" / f"{notebook}.html"

    @property
    def staging(self) -> "Output":
        """Where the runner gathers a run until it is complete."""
        return Output(self.root / "work" / "staging")

    @property
    def manifest(self) -> Path:
        return self.root / "results" / "manifest.json"

    @property
    def readme(self) -> Path:
        return self.root / "results" / "README.md"

    @property
    def tables(self) -> Path:
        return self.root / "results" / "tables"

    @property
    def seeds(self) -> Path:
        return self.root / "results" / "seeds.json"

    @property
    def seed_figures(self) -> Path:
        return self.root / "results" / "seeds.csv"

    @property
    def scores(self) -> Path:
        return self.root / "results" / "scores.csv"
