"""Limits well above real use, checked before the slow work."""

import re

from scisumm.errors import InputError

MAX_MEGABYTES = 50
MAX_CITING = 500  # papers taken from the services, unless the user asks for more
MAX_PAGES = 1000
MAX_PDF_CHARACTERS = 10_000_000
MAX_ROWS = 2**20  # of a workbook; as many as one sheet of Excel can hold
MAX_PAIRS = 5_000_000

_SENTENCE_END = re.compile(r"[a-z]{3}[.?!]\s+[A-Z]")


def check_size(name: str, size: int, measured: str = "a file") -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise InputError(f"{name}: too large. The limit is {MAX_MEGABYTES} MB {measured}.")


def check_pairs(name: str, sentences: int, citances: int) -> None:
    if sentences * citances > MAX_PAIRS:
        raise InputError(
            f"{name}: at least {sentences:,} sentences and {citances:,} citances exceed the limit "
            f"of {MAX_PAIRS:,} sentence-citance pairs. Give fewer citances at a time."
        )


def fewest_sentences(text: str) -> int:
    """A low estimate of the text's sentences: half, to allow for references and captions."""
    return _SENTENCE_END.subn("", text)[1] // 2
