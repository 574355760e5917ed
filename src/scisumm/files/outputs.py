"""Write users' files by one rule: a file that we did not write, or that was edited, is never lost.

Such a file is moved aside, with a message, and an input of the same command is refused. To
recognise our own files, the cache notes a digest of each. If that note is gone, the file is moved
aside too.
"""

import hashlib
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.errors import InputError
from scisumm.files.paths import real_path, user_path
from scisumm.text.counting import counted
from scisumm.text.escaping import printable


def check_output(target: str | Path, inputs: Iterable[Path], option: str) -> None:
    """Refuse a file that is one of the inputs or cannot be written. Call it before slow work."""
    path = user_path(target)
    with _naming(target):
        if any(is_same_file(path, one) for one in inputs):
            raise InputError(f"{target}: {option} would overwrite this input.")
        _check_writable(path)


def is_same_file(first: Path, second: Path) -> bool:
    """True if both paths lead to one file, which need not exist yet. Devices do not count."""
    try:
        return first.samefile(second) and first.is_file()
    except OSError:
        return real_path(first) == real_path(second)


def data_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def write_output(target: str | Path, data: bytes) -> None:
    """Write a file atomically. An existing file is moved aside unless it is as we wrote it."""
    path, digest = user_path(target), data_digest(data)
    with _naming(target):
        _check_writable(path)
        if (stream := _stream(path)) is not None:
            with open(stream, "wb", closefd=isinstance(stream, Path)) as file:
                file.write(data)
            return
        path = real_path(path)  # a link stays a link
        moves = {}
        if path.exists() and path.stat().st_size and not _is_replaceable(path, digest):
            names = (path.with_stem(f"{path.stem}.replaced-{n}") for n in itertools.count(1))
            moves[path] = _first_free(names)
        with _moved(moves):
            write_atomically(path, data)
    if moves:
        _warn(f"{target} may hold your own work, so it is kept as {moves[path]}.")
    with suppress(OSError):  # the cache may be read-only
        write_atomically(_note(path), f'"{digest}"'.encode())


def write_table(target: str | Path, text: str) -> None:
    """Write a CSV file with a byte order mark, without which Excel does not read it as UTF-8."""
    write_output(target, text.encode("utf-8-sig"))


def write_run(folder: Path, files: Mapping[str, bytes], pattern: str) -> None:
    """Write files that only make sense together, in place of all that match the glob `pattern`.

    If that would change or drop any file, all the old ones move to `replaced/1`, `replaced/2`, ...
    They are kept whoever wrote them, so the cache needs no notes.
    """
    with _naming(folder):
        old = {p.relative_to(folder).as_posix(): p for p in folder.glob(pattern) if p.is_file()}
        kept = _first_free(folder / "replaced" / str(n) for n in itertools.count(1))
        if all(path.read_bytes() == files.get(name) for name, path in old.items()):
            files, old = {name: data for name, data in files.items() if name not in old}, {}
        with _moved({path: kept / name for name, path in old.items()}):
            _write_all({folder / name: data for name, data in files.items()})
    if old:
        _warn(f"{folder} held another run, which is now replaced. It is kept in {kept}.")


def write_folder(folder: Path, files: Mapping[str, bytes], written: Mapping[str, str]) -> None:
    """Bring a folder up to date with `files`, wholly or not at all.

    `written` has the digests of what we wrote there last time. Those files are replaced or deleted.
    Any other file that is in the way moves to `replaced/1`, `replaced/2`, ...
    """
    with _naming(folder):
        paths = {name: folder / name for name in {*files, *written}}
        found = {name: file_digest(path) for name, path in paths.items() if path.is_file()}
        ours = {name for name, digest in found.items() if digest == written.get(name)}
        new = {name: data for name, data in files.items() if found.get(name) != data_digest(data)}
        old = (found.keys() & new.keys()) | (ours - files.keys())
        kept = _first_free(folder / "replaced" / str(n) for n in itertools.count(1))
        try:
            with _moved({paths[name]: kept / name for name in old}):
                _write_all({paths[name]: data for name, data in new.items()})
            for name in old & ours:
                (kept / name).unlink()
        finally:
            for path in [*sorted(kept.rglob("*"), reverse=True), kept, kept.parent]:
                with suppress(OSError):  # only empty folders are removed
                    path.rmdir()
    if others := sorted(old - ours):
        _warn(
            f"{folder} held {counted(len(others), 'file')} that may be your own work, such as "
            f"{others[0]}. You will find {'them' if others[1:] else 'it'} in {kept}."
        )


def remove_output(path: Path) -> None:
    """Delete a file that we wrote and no longer produce. Any other file stays where it is."""
    if path.is_file() and not path.is_symlink() and _is_replaceable(real := real_path(path)):
        path.unlink()
        with suppress(OSError):
            _note(real).unlink()


@contextmanager
def _naming(target: str | Path) -> Iterator[None]:
    """Turn the system's error, such as a full disk, into a message that names the file."""
    try:
        yield
    except BrokenPipeError:  # a program such as `head` has stopped reading, which is no error
        raise
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror}).") from error


def _check_writable(path: Path) -> None:
    with suppress(FileNotFoundError):
        path.stat()  # fails on a looping link, too long a name, or a file in a folder's place
    if path.is_dir():
        raise InputError(f"{path}: cannot be written (it is a folder).")
    if _stream(path) is not None:
        return
    # Replacing a file needs only the folder's permission, but a read-only file is meant to stay.
    folder = next(parent for parent in real_path(path).parents if parent.exists())
    if not all(os.access(one, os.W_OK) for one in (folder, path) if one.exists()):
        raise InputError(f"{path}: cannot be written (it or its folder is read-only).")


def _stream(path: Path) -> Path | int | None:
    """Return what to open if the path is a pipe, a device or standard output, and else None."""
    for descriptor in (1, 2):  # /dev/stdout leads to an ordinary file after `> file`
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return path if path.exists() and not path.is_file() else None


def _note(path: Path) -> Path:
    """Return the cache's file for the digest of what we last wrote to this path."""
    return cache_dir() / "written" / f"{hashlib.sha256(bytes(path)).hexdigest()[:32]}.json"


def _is_replaceable(path: Path, new_digest: str = "") -> bool:
    """True if the file is as we last wrote it, or already has the contents that replace it."""
    try:
        digest = file_digest(path)
        return digest == new_digest or _note(path).read_bytes() == f'"{digest}"'.encode()
    except OSError:
        return False


def _first_free(paths: Iterable[Path]) -> Path:
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def _moved(moves: Mapping[Path, Path]) -> Iterator[None]:
    """Move files aside, and put them back if writing their successors fails."""
    done = []
    try:
        for path, aside in moves.items():
            aside.parent.mkdir(parents=True, exist_ok=True)
            done.append((path, path.rename(aside)))
        yield
    except BaseException:
        for path, aside in done:
            aside.replace(path)
        raise


def _write_all(files: Mapping[Path, bytes]) -> None:
    """Write all of these new files or none, since half a run would be scored as a poor one."""
    written = []
    try:
        for path, data in files.items():
            with _naming(path):
                write_atomically(path, data)
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise


def _warn(message: str) -> None:
    print(printable(f"warning: {message}"), file=sys.stderr)
