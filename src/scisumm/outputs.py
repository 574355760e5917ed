"""Users' paths, and writing to one without overwriting an input."""

import os
from collections.abc import Iterable
from pathlib import Path

from scisumm.errors import InputError


def user_path(name: str | Path) -> Path:
    """With `~` expanded. Unlike `Path.expanduser`, this leaves an unknown user's name alone."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def check_output(target: str | Path, inputs: Iterable[Path], option: str) -> None:
    """Refuse to write over an input, by whichever of its names."""
    path = user_path(target)
    if any(
        path == one or (path.exists() and one.exists() and path.samefile(one)) for one in inputs
    ):
        raise InputError(f"{target}: {option} would overwrite this input.")


def write_output(target: str | Path, data: bytes) -> None:
    path = user_path(target)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror}).") from error


def write_table(target: str | Path, text: str) -> None:
    write_output(target, text.encode("utf-8-sig"))  # by the mark, Excel knows a CSV file as UTF-8
