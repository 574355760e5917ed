"""Where a notebook finds what the notebooks before it handed over."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scisumm.cache.storage import read_entry, write_entry
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.reporting.folders import Output, read_record


@dataclass(frozen=True)
class Source:
    out: Output
    # Records count only if made since this run of ./run_all.sh. Empty: all of them count.
    since: str = ""


@dataclass(frozen=True)
class Earlier:
    """The first of `sources` in which a notebook has run on this corpus counts."""

    corpus: Corpus
    sources: Sequence[Source]

    def find(self, notebook: str) -> tuple[Output, dict[str, Any]] | None:
        for source in self.sources:
            record = read_record(source.out.record(notebook))
            if "code" not in record:  # missing, or left by an older release
                continue
            if record.get("corpus") == self.corpus.digest and source.since in (
                "",
                record.get("since"),
            ):
                return source.out, record
        return None

    def outdated_by(self, record: dict[str, Any]) -> str:
        """A notebook that has handed over something else since this record's notebook read it."""
        for earlier, digest in record["read"].items():
            if not (found := self.find(earlier)) or found[1]["handover"] != digest:
                return earlier
        return ""

    def current(self) -> dict[str, dict[str, Any]]:
        """The record of every notebook whose inputs still stand."""
        names = {name for source in self.sources for name in source.out.recorded_notebooks()}
        found = {name: one[1] for name in sorted(names) if (one := self.find(name))}
        return {name: record for name, record in found.items() if not self.outdated_by(record)}

    def read(self, notebook: str) -> tuple[Any, dict[str, Any]]:
        """A notebook's hand-over, and its record."""
        if not (found := self.find(notebook)):
            raise InputError(
                f"{notebook} has not run on this corpus with quick = {self.corpus.quick}. "
                "Run it first, or run ./run_all.sh."
            )
        out, record = found
        if earlier := self.outdated_by(record):
            raise InputError(f"{earlier} has changed since {notebook} ran. Run {notebook} again.")
        return read_handover(out, notebook), record


def read_handover(out: Output, notebook: str) -> Any:
    if (data := read_entry(out.handover(notebook))) is None:
        raise InputError(f"What {notebook} handed over is damaged or outdated. Run it again.")
    return pickle.loads(data)


def write_handover(out: Output, notebook: str, handover: Any) -> None:
    write_entry(out.handover(notebook), pickle.dumps(handover))
