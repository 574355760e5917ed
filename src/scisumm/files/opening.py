"""Open a user's file, or say why it cannot be read."""

import json
import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files.limits import MAX_MEGABYTES, check_size
from scisumm.text.escaping import without_colours

SWAPPED = "Are the arguments swapped? Give the paper first, then the citances."

WORKBOOKS = (".xlsx", ".xlsm")
WORD = (".docx", ".docm")
LATEX = (".tex", ".ltx", ".latex")
HTML = (".html", ".htm", ".xhtml")

_UNSUPPORTED = {
    "doc odt rtf pages": "a word processor's file. Save it as .docx or PDF",
    "xls xlsx xlsm xlsb ods numbers": "a spreadsheet's own file. Save it as CSV",
    "mht mhtml webarchive": "a browser's archive. Save the page as HTML",
    "epub ps ppt pptx": "a format that is not read. Convert it to PDF or plain text",
    "bib bbl ris": "a bibliography, which holds neither a paper nor citing sentences",
    "zip gz tgz bz2 xz tar 7z": "an archive. Unpack it first",
    "png jpg jpeg tif tiff gif": "an image. Run OCR on it first",
}

_BINARY = "unsupported format. The file is binary, not text."


def check_file(path: Path, also: Collection[str] = ()) -> None:
    """Refuse a missing, oversized or unsupported file. `also` lists further suffixes to accept."""
    try:
        size = path.stat().st_size
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file.") from error
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error
    if path.is_dir():
        cause = "not a file" if os.access(path, os.R_OK) else "which you may not read"
        raise InputError(f"{path}: a folder, {cause}.")
    suffix = path.suffix.lower()
    for suffixes, cause in _UNSUPPORTED.items():
        if suffix[1:] in suffixes.split() and suffix not in also:
            raise InputError(f"{path}: unsupported format. {suffix} is {cause}.")
    check_size(str(path), size)


def read_bytes(path: Path, also: Collection[str] = ()) -> bytes:
    check_file(path, also)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_MEGABYTES * 10**6 + 1)  # a pipe states no size
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error
    check_size(str(path), len(data))
    return data


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def as_text(data: bytes, name: str, declared: str = "") -> str:
    """The text, with Unix line ends.

    It must be Unicode or in the encoding that it `declared`, since code pages cannot be told apart.
    """
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, -16 or -32
    except UnicodeDecodeError as error:
        # Editors leave the declaration in place when they save as Unicode, so it comes second.
        with suppress(LookupError, ValueError):
            return as_text(data.decode(declared).encode(), name)
        line = len((error.object[: error.start] + b".").splitlines())
        fault = f'line {line} is not UTF-8. Save the file as UTF-8 (in Excel, as "CSV UTF-8").'
        raise InputError(f"{name}: {_BINARY if 0 in data else fault}") from error
    if text.count("\0") > 1 + len(text) / 500:
        raise InputError(f"{name}: {_BINARY}")
    # Text copied from a terminal carries its colour codes.
    return re.sub(r"\r\n?", "\n", without_colours(text)).replace("\0", "")
