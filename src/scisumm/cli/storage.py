"""The command that shows and clears the cache."""

import argparse
import contextlib
import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from scisumm.cache.storage import cache_dir
from scisumm.errors import InputError

# SCISUMM_CACHE may name a folder with a user's own files. Ours lie here, and are named by a hash.
_OURS = re.compile(
    r"\.?(\w+-)?([0-9a-f]{32}){1,2}\.(pickle|png|lock|zip|json|pdf|xml)(\..*partial)?"
)
_RESULTS = {
    "computed steps": ["steps", "sources"],
    "executed notebooks": ["notebooks", "defaults"],
    "services' replies": ["semantic-scholar", "europe-pmc", "arxiv", "acl-anthology", "pdf-host"],
}
_COMMIT = "[0-9a-f]" * 12
_DOWNLOADS = [f"corpus-{_COMMIT}", f"citation-integrity-{_COMMIT}"]


def _folders(patterns: list[str]) -> list[Path]:
    return [path for pattern in patterns for path in cache_dir().glob(pattern) if path.is_dir()]


def _files(patterns: list[str]) -> Iterator[tuple[Path, int, float]]:
    """Each file with its size, and the days since it was last used."""
    for path in (path for folder in _folders(patterns) for path in folder.rglob("*")):
        with contextlib.suppress(FileNotFoundError):  # a run may be at work
            if path.is_file() and (patterns is _DOWNLOADS or _OURS.fullmatch(path.name)):
                status = path.stat()
                yield path, status.st_size, (time.time() - status.st_mtime) / 86_400


def cache(args: argparse.Namespace) -> None:
    from scisumm.scoring.comparison import aligned

    if not args.clear and (args.downloads or args.unused_for is not None):
        raise InputError("--unused-for and --downloads go with --clear.")
    if not (args.unused_for or 0) >= 0:
        raise InputError(f"--unused-for takes a number of days, not {args.unused_for}.")
    if args.clear:
        freed = 0
        for path, size, days in (one for kind in _RESULTS.values() for one in _files(kind)):
            if args.unused_for is None or days >= args.unused_for:
                path.unlink(missing_ok=True)
                freed += size
        if args.downloads:
            freed += sum(size for _, size, _ in _files(_DOWNLOADS))
            for folder in _folders(_DOWNLOADS):
                shutil.rmtree(folder)
        print(f"Freed {freed / 1e6:,.0f} MB.")
    rows = [["", "files", "MB"]]
    for kind, patterns in (_RESULTS | {"downloaded data": _DOWNLOADS}).items():
        sizes = [size for _, size, _ in _files(patterns) if size]
        rows.append([kind, f"{len(sizes):,}", f"{sum(sizes) / 1e6:,.0f}"])
    print(cache_dir(), *aligned(rows), sep="\n")
