"""Write users' files by one rule: a file that we did not write, or that was edited, is never lost.

Such a file is moved aside, with a message. To recognise our own files, the cache notes a digest of
each. If that note is gone, the file is moved aside as well, which is the safe side to err on.
"""

import hashlib
import itertools
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.text.escaping import printable


def check_output(target: str | Path, inputs: Iterable[Path], option: str) -> None:
    """Refuse to write over an input, by whichever of its names."""
    path = user_path(target)
    if any(
        path == one or (path.exists() and one.exists() and path.samefile(one)) for one in inputs
    ):
        raise InputError(f"{target}: {option} would overwrite this input.")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _note(path: Path) -> Path:
    """Where the cache keeps the digest of what we last wrote to this path."""
    return cache_dir() / "written" / f"{hashlib.sha256(bytes(path)).hexdigest()[:32]}.json"


def _is_ours(path: Path, known: Collection[str]) -> bool:
    digest, note = file_digest(path), _note(path)
    return digest in known or (note.is_file() and note.read_text() == f'"{digest}"')


def _move_aside(path: Path) -> None:
    names = (path.with_stem(f"{path.stem}.replaced-{number}") for number in itertools.count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    message = f"warning: {path} was not written by scisumm, or was edited since. It is now {aside}."
    print(printable(message), file=sys.stderr)


def write_output(target: str | Path, data: bytes, known: Collection[str] = ()) -> None:
    """Write a file atomically. `known` are digests of further contents that we may replace."""
    path, digest = user_path(target).resolve(), hashlib.sha256(data).hexdigest()[:32]
    try:
        if path.is_file() and not _is_ours(path, [*known, digest]):
            _move_aside(path)
        write_atomically(path, data)
        write_atomically(_note(path), f'"{digest}"'.encode())
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror}).") from error


def remove_output(path: Path, known: Collection[str] = ()) -> None:
    """Delete a file that we wrote and no longer produce. Any other file stays where it is."""
    if path.is_file() and _is_ours(path.resolve(), known):
        path.unlink()


def write_table(target: str | Path, text: str) -> None:
    write_output(target, text.encode("utf-8-sig"))  # by the mark, Excel knows a CSV file as UTF-8
