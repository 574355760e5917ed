"""Is a copy of the corpus the pinned commit? Only then do its figures compare with anyone else's.

`python -m scisumm.corpus.integrity DIR` writes the digests anew, from a copy of that commit.
"""

import gzip
import hashlib
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from scisumm.cache.steps import cached
from scisumm.corpus import layout
from scisumm.corpus.splits import SAMPLE_NOTICE, Corpus
from scisumm.text.counting import counted

DIGESTS = Path(__file__).with_name("digests.txt.gz")

# A copy may lack one of these as a whole. A command that needs it then says so.
_OPTIONAL = (layout.GOLD, layout.NET, layout.NET_SUMMARIES, *layout.TEAM_RUNS.values())


def _files_read(root: Path) -> Iterator[Path]:
    yield root / layout.STOP_LIST
    for split in ("train-2018", "test-2018", "scisummnet"):
        for folder in layout.topic_folders(root, split):
            yield folder / "Reference_XML" / f"{folder.name}.xml"
            yield from (folder / "annotation" / f"{folder.name}.{end}" for end in layout.ENDINGS)
            yield from folder.glob("Citance_XML/*.xml")
            yield from (
                p for own in layout.summary_files(root, split, folder).values() for p in own
            )
    yield from root.glob(f"{layout.GOLD}/Task1/*_*.csv")
    for run in layout.TEAM_RUNS.values():
        yield from (root / run).glob("Task[12]/[!.]*")


def _digests(root: Path) -> set[str]:
    """A line for each file. Line ends do not count, since git on Windows changes them."""
    return {
        f"{hashlib.sha256(content).hexdigest()[:12]} {path.relative_to(root).as_posix()}"
        for path in _files_read(root)
        if path.is_file()
        for content in [path.read_bytes().replace(b"\r\n", b"\n")]
    }


@cached
def _differing(corpus: Corpus, commit: str) -> list[str]:
    pinned = set(gzip.decompress(DIGESTS.read_bytes()).decode().splitlines())
    absent = tuple(f"{part}/" for part in _OPTIONAL if not (corpus.root / part).exists())
    names = {line.partition(" ")[2] for line in pinned ^ _digests(corpus.root)}
    return sorted(name for name in names if not name.startswith(absent))


@lru_cache(maxsize=8)
def differing_files(corpus: Corpus) -> list[str]:
    """The files that are changed, missing or added, of those that the study reads."""
    return [] if corpus.is_sample else _differing(Corpus(corpus.root), layout.COMMIT)


def is_pinned(corpus: Corpus) -> bool:
    return not corpus.is_sample and not differing_files(corpus)


def corpus_notice(corpus: Corpus) -> str:
    """What must stand beside every figure from this corpus. Empty for the pinned one."""
    if not (files := differing_files(corpus)):
        return SAMPLE_NOTICE * corpus.is_sample
    named = ", ".join(files[:5]) + f" and {len(files) - 5:,} more" * (len(files) > 5)
    return (
        "Altered corpus: not comparable with any published or committed figure. It differs from "
        f"commit {layout.COMMIT[:7]} in {counted(len(files), 'file')}: {named}."
    )


if __name__ == "__main__":
    lines = sorted(_digests(Path(sys.argv[1])), key=lambda line: line.partition(" ")[2])
    DIGESTS.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
