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

# SCISUMM_CACHE may name a folder that also holds a user's own files. So a file is only cleared if
# it lies in one of our subfolders, and has a name of the kind that we give.
_HASHED = re.compile(
    r"\.?(\w+-)?([0-9a-f]{32}){1,2}\.(pickle|png|lock|zip|json|.*partial)|[0-9a-f]{64}\.(pdf|xml)"
)
_HAND_OVERS = "hand-overs"
_RESULTS = {
    "computed steps": ["steps", "sources"],
    "executed notebooks": ["notebooks", "defaults"],
    "notebooks' hand-overs": [_HAND_OVERS],
    "notes on written files": ["written"],
    "services' replies": ["semantic-scholar", "europe-pmc", "arxiv", "acl-anthology", "pdf-host"],
}
_COMMIT = "[0-9a-f]" * 12
_DOWNLOADS = [f"corpus-{_COMMIT}", f"citation-integrity-{_COMMIT}"]


def _folders(patterns: list[str]) -> list[Path]:
    return [path for pattern in patterns for path in cache_dir().glob(pattern) if path.is_dir()]


def _is_hand_over(path: Path) -> bool:
    parts = path.relative_to(cache_dir()).parts
    return parts[0] == _HAND_OVERS and len(parts) > 2 and path.suffix in (".json", ".pickle")


def _files(patterns: list[str]) -> Iterator[tuple[Path, int, float]]:
    """Yield each of our files with its size, and the days since it was last used."""
    for path in (path for folder in _folders(patterns) for path in folder.rglob("*")):
        is_ours = patterns is _DOWNLOADS or _HASHED.fullmatch(path.name) or _is_hand_over(path)
        with contextlib.suppress(
            FileNotFoundError
        ):  # a running study may delete the file meanwhile
            if is_ours and path.is_file():
                # The files of one hand-over are kept or cleared together.
                group = path.parent.iterdir() if _is_hand_over(path) else [path]
                used = max(one.stat().st_mtime for one in group)
                yield path, path.stat().st_size, (time.time() - used) / 86_400


def cache(args: argparse.Namespace) -> None:
    from tabulate import tabulate

    if not args.clear and (args.downloads or args.unused_for is not None):
        raise InputError("--unused-for and --downloads need --clear.")
    if not (args.unused_for or 0) >= 0:
        raise InputError(f"--unused-for takes a number of days, not {args.unused_for}.")
    if args.clear:
        freed = 0
        for path, size, days in [one for kind in _RESULTS.values() for one in _files(kind)]:
            if args.unused_for is None or days >= args.unused_for:
                path.unlink(missing_ok=True)
                freed += size
        for folder in _folders([f"{_HAND_OVERS}/*"]):
            with contextlib.suppress(OSError):  # it is not empty
                folder.rmdir()
        if args.downloads:
            freed += sum(size for _, size, _ in _files(_DOWNLOADS))
            for folder in _folders(_DOWNLOADS):
                shutil.rmtree(folder)
        print(f"Freed {freed / 1e6:,.0f} MB.")
    rows = []
    for kind, patterns in (_RESULTS | {"downloaded data": _DOWNLOADS}).items():
        sizes = [size for _, size, _ in _files(patterns) if size]
        rows.append([kind, len(sizes), round(sum(sizes) / 1e6)])
    print(cache_dir(), tabulate(rows, ["", "files", "MB"], "plain", intfmt=","), sep="\n")
