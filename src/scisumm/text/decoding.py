"""Bytes to text, and markup to plain text."""

import html
import re
from pathlib import Path

from charset_normalizer import from_bytes

from scisumm.errors import InputError


def decode(data: bytes, name: str) -> str:
    # Left to its own ranking, the detector misreads cp1252 files, and UTF-8 with Greek letters.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    match = min(matches, key=lambda found: found.encoding != "utf_8", default=None)
    if match is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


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
