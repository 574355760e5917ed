"""Rows of the task's two annotation formats, as dictionaries of untouched strings."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

Row = dict[str, str]

INPUT_COLUMNS = (
    "Citance Number",
    "Reference Article",
    "Citing Article",
    "Citation Marker Offset",
    "Citation Marker",
    "Citation Offset",
    "Citation Text",
    "Citation Text Clean",
)
ANSWER_COLUMNS = ("Reference Offset", "Reference Text", "Discourse Facet")
COLUMNS = INPUT_COLUMNS + ANSWER_COLUMNS

_DELIMITERS = ",\t;|"
_LINES_TO_HEADER = 20

# Citances hold pipes of their own, so only a pipe before a known field separates.
_FIELD = re.compile(
    r"(?:^|\|)[\s|]*(" + "|".join([*COLUMNS, "Citation Number", "Annotator"]) + r")\s*:"
)


def split_fields(line: str) -> Row:
    """One `Name: value | Name: value` line. Of a repeated field the first counts."""
    _, *parts = _FIELD.split(line.strip().removesuffix("|"))
    row: Row = {}
    for name, value in zip(parts[::2], parts[1::2], strict=True):
        row.setdefault("Citance Number" if name == "Citation Number" else name, value.strip())
    return row


def field_names(line: str) -> list[str]:
    return _FIELD.findall(line)


def lines(text: str) -> list[str]:
    # Not splitlines(): mojibake holds U+0085, which is no line break here.
    return [line for line in re.split(r"[\r\n]+", text) if line.strip()]


def csv_records(text: str, delimiter: str = ",") -> list[list[str]]:
    """The records of a CSV file that are not blank."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    records = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return [record for record in records if any(cell.strip() for cell in record)]


@dataclass(frozen=True)
class Header:
    line: int  # counted from 0
    delimiter: str
    columns: list[str]  # in lower case, letters and digits only


def find_header(text: str, known: Callable[[list[str]], int]) -> Header | None:
    """The line and the separator under which most columns are `known`, if any is.

    Spreadsheets often have a title above the header, and save with their locale's separator.
    """
    filled = ((n, line) for n, line in enumerate(io.StringIO(text, newline="")) if line.strip())
    found = [
        Header(number, mark, [letters(cell) for cell in cells])
        for number, line in islice(filled, _LINES_TO_HEADER)
        if not line.rstrip().endswith(".")  # a sentence: "... speech, text, and images."
        for mark in _DELIMITERS
        for cells in csv.reader([line[:20_000]], delimiter=mark, skipinitialspace=True)
    ]
    best = max(found, key=lambda h: (known(h.columns), -h.line, len(h.columns)), default=None)
    return best if best and known(best.columns) else None


def corpus_csv_rows(text: str) -> list[Row]:
    """The rows of one of the corpus's CSV files.

    Columns are taken by position, since one file misnames a column and another has 1,024.
    """
    padding = [""] * len(COLUMNS)
    return [dict(zip(COLUMNS, record + padding, strict=False)) for record in csv_records(text)[1:]]


def article_name(cell: str) -> str:
    return re.sub(r"\.(xml|txt)$", "", cell.strip())


def letters(text: str) -> str:
    """Only the letters and digits, in lower case, so that retyped copies of a text match."""
    return re.sub(r"[^a-z0-9]", "", text.lower())


def integers(cell: str) -> tuple[int, ...]:
    """The ids in an offset cell, however it is quoted, in order and without repeats."""
    cell = re.sub(r"(?:int|float)\d+\(", "(", cell)  # NumPy prints 7 as np.int64(7)
    return tuple(dict.fromkeys(int(digits) for digits in re.findall(r"(\d+)(?:\.0\b)?", cell)))


def tagged_sids(cell: str) -> tuple[int, ...]:
    return tuple(dict.fromkeys(int(sid) for sid in re.findall(r"\bsid\s*=\s*\"*\s*(\d+)", cell)))


def facets(cell: str) -> tuple[str, ...]:
    found = re.findall("method|result|aim|implication|hypothesis", cell.lower())
    return tuple(dict.fromkeys(found))
