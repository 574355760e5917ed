"""Bytes to text, and markup to plain text."""

import html
import re
from pathlib import Path

from scisumm.errors import InputError


def decode(data: bytes, name: str) -> str:
    """For the task's own files, in UTF-8 or Windows-1252. Papers go through `files.opening`."""
    from bs4 import UnicodeDammit  # slow to load, and a cached run reads no text

    if not data:  # which Beautiful Soup would log as a failure
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252.")
    return text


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
