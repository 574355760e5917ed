"""Where notebooks leave their objects for the later ones, each with a record of its run."""

import hashlib
import pickle
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scisumm.cache.keys import defining_modules, is_identifiable, value_digest
from scisumm.cache.storage import cache_dir, read_entry, write_atomically, write_entry
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.parallel import packed
from scisumm.reporting.folders import CHECKOUT, HOME, Records, read_record, write_json

SCRATCH = "hand-overs"  # the subfolder that holds them while the runner gathers a run
# The subfolder in which each submission waits as one pickle, until the runner writes its files.
BUNDLES = ".bundles"


def latest_run() -> Path:
    """Names the corpus of the runner's latest run, for notebooks that are opened by hand."""
    return cache_dir() / "latest" / f"{value_digest(CHECKOUT)[:16]}.json"


@dataclass(frozen=True)
class Handovers:
    folder: Path

    @classmethod
    def by_hand(cls, corpus: Corpus, out: Path | None = None) -> "Handovers":
        """Those that notebooks in JupyterLab share. They lie in the cache, where we may write."""
        return cls(cache_dir() / "hand-overs" / value_digest([HOME, corpus, out])[:32])

    def record_file(self, notebook: str) -> Path:
        return self.folder / f"{notebook}.json"

    def objects_file(self, notebook: str) -> Path:
        return self.folder / f"{notebook}.pickle"

    def record(self, notebook: str) -> dict[str, Any]:
        """Empty if the notebook has not run to its end."""
        return read_record(self.record_file(notebook))

    def withdraw(self, notebook: str) -> None:
        """A notebook does this first, so that if it fails, nothing older stays in force."""
        self.record_file(notebook).unlink(missing_ok=True)

    def write(self, notebook: str, objects: dict[str, Any], record: dict[str, Any]) -> None:
        write_entry(self.objects_file(notebook), data := packed(objects))
        ours = is_identifiable(objects)
        identity = {
            "handover": value_digest(objects) if ours else hashlib.sha256(data).hexdigest(),
            "modules": defining_modules(objects),
            "own_code": record["own_code"] or not ours,
        }
        write_json(self.record_file(notebook), record | identity)

    def read(self, notebook: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """A notebook's objects, and its record."""
        if not (record := self.record(notebook)):
            raise InputError(
                f"{notebook} has not run to its end on this corpus, with this value of `quick`. "
                "Run all of its cells first, or run ./run_all.sh."
            )
        if earlier := self.outdated_by(record):
            raise InputError(f"{earlier} has changed since {notebook} ran. Run {notebook} again.")
        if (data := read_entry(self.objects_file(notebook))) is None:
            raise InputError(f"What {notebook} handed over is damaged. Run it again.")
        try:
            return pickle.loads(data), record
        except (AttributeError, ImportError) as error:
            raise InputError(
                f"What {notebook} handed over cannot be loaded: {error}. Run it again."
            ) from error

    def outdated_by(self, record: dict[str, Any]) -> str:
        """A notebook whose hand-over is no longer the one that this record's notebook read."""
        read = record["read"].items()
        return next((name for name, was in read if self.record(name).get("handover") != was), "")

    def current(self) -> Records:
        """The record of every notebook whose inputs still stand."""
        found = {path.stem: self.record(path.stem) for path in sorted(self.folder.glob("*.json"))}
        return {name: one for name, one in found.items() if one and not self.outdated_by(one)}

    def replace_with(self, other: "Handovers") -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        for path in other.folder.glob("[!.]*"):
            write_atomically(self.folder / path.name, path.read_bytes())
