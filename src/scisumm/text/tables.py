"""Rows as CSV that a spreadsheet shows as they are."""

import csv
import io
from collections.abc import Iterable

from scisumm.text.escaping import printable, spreadsheet


def csv_text(rows: Iterable[Iterable[object]], line_end: str = "\r\n") -> str:
    """Text is kept on one line, and from being read as a formula. Numbers stay numbers."""
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(
        [spreadsheet(printable(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
