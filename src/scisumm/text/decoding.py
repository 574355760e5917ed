"""Bytes to text, and markup to plain text."""

import html
import re
from pathlib import Path

from scisumm.errors import InputError


def text_and_encoding(data: bytes, name: str) -> tuple[str, str | None]:
    """The text, and the encoding that it was read in, which is None if characters were lost."""
    from bs4 import UnicodeDammit  # slow to load, and a cached run reads no text

    if not data:  # which Beautiful Soup would log as a failure
        return "", "utf-8"
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if read.unicode_markup is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252.")
    encoding = None if read.contains_replacement_characters else read.original_encoding
    return read.unicode_markup, encoding


def decode(data: bytes, name: str) -> str:
    """For the corpus, whose encodings are known. A user's file goes through `files.opening`."""
    return text_and_encoding(data, name)[0]


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), str(path))


def unescape(text: str) -> str:
    """Decode entities until none is left: parts of the corpus are escaped two or three times."""
    # Only closed entities count, or "R&D&notation" would gain a negation sign.
    while (plain := re.sub(r"&#?\w+;", lambda match: html.unescape(match[0]), text)) != text:
        text = plain
    return text


def tidy(text: str) -> str:
    """Plain text on one line, without entities or soft hyphens."""
    return " ".join(re.sub("\u00ad ?", "", unescape(text)).split())
