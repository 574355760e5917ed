"""Write a user's file, but never over one that it was made from."""

from collections.abc import Iterable
from pathlib import Path

from scisumm.errors import InputError


def check_output(target: str | Path, inputs: Iterable[Path], option: str) -> None:
    """Refuse to write over an input, by whichever of its names."""
    path = Path(target).expanduser()
    if any(
        path == one or (path.exists() and one.exists() and path.samefile(one)) for one in inputs
    ):
        raise InputError(f"{target}: {option} would overwrite this input.")


def write_output(target: str | Path, data: bytes) -> None:
    path = Path(target).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{target}: cannot be written ({error.strerror}).") from error
