"""Rows as CSV that a spreadsheet shows as they are."""

import csv
import io
from collections.abc import Iterable
from typing import Literal

from scisumm.text.escaping import printable, spreadsheet


def csv_text(
    rows: Iterable[Iterable[object]], line_end: str = "\r\n", quote_all: bool = False
) -> str:
    """Text is kept on one line, and from being read as a formula. Numbers stay numbers."""
    text = io.StringIO()
    quoting: Literal[0, 1] = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, lineterminator=line_end, quoting=quoting).writerows(
        [spreadsheet(printable(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
