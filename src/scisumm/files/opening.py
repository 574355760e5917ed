"""Open a user's file, or say why it cannot be read."""

import re
from collections.abc import Collection
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files.limits import MAX_MEGABYTES
from scisumm.text.decoding import decode
from scisumm.text.escaping import without_colours

SWAPPED = "Are the arguments swapped? Give the paper first, then the citances."

WORKBOOKS = (".xlsx", ".xlsm")

_UNSUPPORTED = {
    "doc docx odt rtf pages": "a word processor's file. Save it as PDF or plain text",
    "xls xlsx xlsm xlsb ods numbers": "a spreadsheet's own file. Save it as CSV",
    "html htm epub ps tex ppt pptx": "a format that is not read. Convert it to PDF or plain text",
    "bib ris": "a bibliography, which holds neither a paper nor citing sentences",
    "zip gz tgz bz2 xz tar 7z": "an archive. Unpack it first",
    "png jpg jpeg tif tiff gif": "an image. Run OCR on it first",
}


def check_file(path: Path, also: Collection[str] = ()) -> None:
    """All that can be told without reading the file. `also` are further suffixes to accept."""
    try:
        size = path.stat().st_size
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error
    if path.is_dir():
        raise InputError(f"{path}: a folder, not a file.")
    suffix = path.suffix.lower()
    for suffixes, cause in _UNSUPPORTED.items():
        if suffix[1:] in suffixes.split() and suffix not in also:
            raise InputError(f"{path}: unsupported format. {suffix} is {cause}.")
    _check_size(path, size)


def read_bytes(path: Path, also: Collection[str] = ()) -> bytes:
    check_file(path, also)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 10**6 + 1)  # a pipe states no size
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error
    _check_size(path, len(data))
    return data


def _check_size(path: Path, size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise InputError(f"{path}: too large. The limit is {MAX_MEGABYTES} MB a file.")


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def as_text(data: bytes, name: str) -> str:
    """The file's text, with Unix line ends."""
    text = decode(data, name)
    if text.count("\0") > len(text) / 500:
        raise InputError(f"{name}: unsupported format. The file is binary, not text.")
    # Text copied from a terminal carries its colour codes.
    return re.sub(r"\r\n?", "\n", without_colours(text)).replace("\0", "")
