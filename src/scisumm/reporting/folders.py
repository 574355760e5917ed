"""A run's output folder, and the records by which notebooks and the runner talk."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scisumm.cache.source_code import PACKAGE
from scisumm.cache.storage import write_atomically
from scisumm.corpus.integrity import corpus_notice
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.outputs import data_digest, file_digest, write_folder

CHECKOUT = PACKAGE.parents[1]
RUNS = CHECKOUT / "runs"
Records = dict[str, dict[str, Any]]  # by notebook: its files, captions, scores, changes and seconds
FORMAT_VERSION = 1  # of the manifest and of scores.csv
SAMPLE_MARK = "SYNTHETIC_SAMPLE.txt"  # beside the papers' tables, whose columns are fixed
QUICK_NOTICE = "Quick run, on few papers."

# The digests of what a run wrote. The first is committed, so that a clone knows its results too.
_LISTS = {"results/.written.json": ("results/", "figures/"), "work/.written.json": ("",)}


def notice(corpus: Corpus) -> str:
    """What must stand beside every figure of a run on this corpus."""
    return f"{corpus_notice(corpus)} {QUICK_NOTICE * corpus.quick}".strip()


def read_json(path: Path) -> dict[str, Any]:
    """The file's object, or an empty one if there is no file."""
    try:
        found = json.loads(path.read_bytes()) if path.is_file() else {}
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: broken JSON ({error}).") from error
    if not isinstance(found, dict):
        raise InputError(f"{path}: not a JSON object.")
    return found


def read_record(path: Path) -> dict[str, Any]:
    """As `read_json`, for a file that can be made again: a damaged one counts as missing."""
    try:
        return read_json(path)
    except InputError:
        return {}


def json_bytes(data: Any) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def write_json(path: Path, data: Any) -> None:
    """For the cache and for scratch folders, which hold nothing of a user's."""
    write_atomically(path, json_bytes(data))


@dataclass(frozen=True)
class Output:
    """`results/` and `figures/` can be shared. `work/` and `report/` hold the corpus's text."""

    root: Path

    def executed(self, notebook: str) -> Path:
        return self.root / "work" / "notebooks" / f"{notebook}.ipynb"

    def page(self, notebook: str) -> Path:
        return self.root / "report" / f"{notebook}.html"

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

    def publish(self, files: Mapping[str, bytes]) -> None:
        """Replace the run that this folder holds. No file that it did not write is lost."""
        written: dict[str, str] = {}
        rest, lists = dict(sorted(files.items())), {}
        for name, starts in _LISTS.items():
            if listed := read_record(self.root / name).get("written by scisumm"):
                written |= {path: digest for path, digest in listed.items() if ".." not in path}
                written[name] = file_digest(self.root / name)
            own = {path: data_digest(rest.pop(path)) for path in [*rest] if path.startswith(starts)}
            lists[name] = json_bytes({"written by scisumm": own})
        write_folder(self.root, {**files, **lists}, written)
