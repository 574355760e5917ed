"""Whether the COVID-19 papers' citances are accurate, as the ScienceNLP Lab labelled them."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scisumm.cache.storage import cache_dir
from scisumm.corpus.datasets import citation_integrity
from scisumm.corpus.download import FetchError, fetch
from scisumm.errors import InputError

COMMIT = "e9823957bb263db9ae402351b76d88ff1a723712"  # later than that of the papers' sentences
FOLDER = "Data/multivers-format"

_MARKER = re.compile(r"<\|(\w+)\|>")


@dataclass(frozen=True)
class Labelled:
    """A citance. Its markers stand at `own` for the paper, and at `others` for other works."""

    text: str
    own: tuple[tuple[int, int], ...]
    others: tuple[tuple[int, int], ...]
    label: str  # "ACCURATE", the kind of its fault, or "" where the annotators found no evidence

    @property
    def is_accurate(self) -> bool:
        return self.label == "ACCURATE"


def find(root: Path) -> Path:
    """The folder with the labels: the data set's own at `root`, the cache's, or a download."""
    if (root / FOLDER).is_dir():
        return root / FOLDER
    name, repository = citation_integrity.NAME, citation_integrity.REPOSITORY
    target = cache_dir() / f"{name}-{COMMIT[:12]}"
    source = os.environ.get("SCISUMM_CITATION_INTEGRITY_URL") or repository
    try:
        fetch(target, source, COMMIT, [f"{FOLDER}/claims-*.jsonl"], [FOLDER], f"{name}'s labels")
    except FetchError as error:
        raise InputError(
            f"{name}'s labels of accuracy could not be downloaded ({error}). To supply them, copy "
            f"{FOLDER} from {repository} at commit {COMMIT[:7]} into {root}."
        ) from error
    return target / FOLDER


def read(root: Path) -> dict[str, list[Labelled]]:
    """The labelled citances of each paper that `citation_integrity.read` gives, by its id."""
    folder = find(root)
    try:
        keys = json.loads((root / citation_integrity.LABELS).read_bytes())
        papers = {int(key.partition("_")[0]): key.partition("_")[2] for key in keys}
        found: dict[str, list[Labelled]] = {}
        for row in _rows(folder):
            number = row["cited_doc_ids"][0] // 1000 if row["cited_doc_ids"] else 0
            if number in citation_integrity.NUMBERS and number in papers:
                found.setdefault(papers[number], []).append(_labelled(row))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{folder}: its files are not the published ones ({error!r}).") from error
    if not found:
        raise InputError(f"{folder}: it has no label for the papers 022 to 041.")
    return dict(sorted(found.items()))


def _rows(folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob("claims-*.jsonl")):
        yield from map(json.loads, filter(bytes.strip, path.read_bytes().splitlines()))


def _labelled(row: dict[str, Any]) -> Labelled:
    text = " ".join(row["claim"].split())
    markers = [(match[1], match.span()) for match in _MARKER.finditer(text)]
    labels = [one["label"] for evidence in row["evidence"].values() for one in evidence]
    return Labelled(
        text,
        own=tuple(place for kind, place in markers if kind != "other_cit"),
        others=tuple(place for kind, place in markers if kind != "cit"),
        label=labels[0] if labels else "",
    )
