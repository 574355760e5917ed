"""The cache's folder, and files that are either whole or known to be damaged."""

import contextlib
import os
import shutil
import uuid
import zlib
from pathlib import Path

from platformdirs import user_cache_path

RECOMPUTE = "SCISUMM_RECOMPUTE"  # if this environment variable is set, results/stored/ is not read


def cache_dir() -> Path:
    return Path(os.environ.get("SCISUMM_CACHE") or user_cache_path("scisumm")).absolute()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a failed write leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(data)
        with contextlib.suppress(OSError):  # there may be no old file, or no modes on this disk
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:  # a full disk's error names no file
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def write_entry(entry: Path, data: bytes) -> None:
    write_atomically(entry, data + _checksum(data))


def read_entry(entry: Path) -> memoryview | None:
    """What `write_entry` stored, or None if that is missing or damaged."""
    try:
        stored = memoryview(entry.read_bytes())
    except FileNotFoundError:
        return None
    with contextlib.suppress(OSError):
        os.utime(entry)  # tells `scisumm cache` that it is still in use
    return stored[:-4] if len(stored) > 4 and stored[-4:] == _checksum(stored[:-4]) else None
