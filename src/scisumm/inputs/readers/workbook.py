"""Excel's own files, as the CSV text that their sheets would be saved as."""

import csv
import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator

import openpyxl
from openpyxl.utils.escape import unescape

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.files import limits
from scisumm.inputs.readers import tables

_COLUMNS = 100  # a formatted sheet can claim all 16,384


def sheets(data: bytes, name: str) -> dict[str, str]:
    """Each visible sheet as CSV, by its title. A formula is read as its saved value."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        limits.check_size(name, sum(part.file_size for part in parts), "when unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            texts: dict[str, io.StringIO] = defaultdict(io.StringIO)
            for title, cells in _rows(book, name):
                csv.writer(texts[title], lineterminator="\n").writerow(cells)
            return {title: text.getvalue() for title, text in texts.items()}
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parts raise
        raise InputError(
            f"{name}: not a workbook that can be read: it is damaged, or needs a password. "
            "Save it as CSV."
        ) from error


def _rows(book: openpyxl.Workbook, name: str) -> Iterator[tuple[str, list[str]]]:
    """Each row of the visible sheets, with its sheet's title.

    The limits apply to what is read, since a small file can repeat one string in every cell, or
    give a row any number.
    """
    rows = characters = 0
    for sheet in (one for one in book.worksheets if one.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs state them wrongly
        for row in sheet.iter_rows(values_only=True, max_col=_COLUMNS):
            if (rows := rows + 1) > limits.MAX_ROWS:
                raise InputError(f"{name}: too large. The limit is {limits.MAX_ROWS:,} rows.")
            cells = []
            if row.count(None) < len(row):
                for cell in row:
                    text = "" if cell is None else str(cell)
                    characters += len(text) + 1
                    limits.check_size(name, characters, "of text in the cells")
                    # Excel writes a control character, such as a carriage return, as _x000D_.
                    cells.append(text and " ".join(unescape(text).split()))
            yield sheet.title, cells if any(cells) else []


def read_workbook(data: bytes, name: str) -> list[Citance]:
    texts = sheets(data, name)
    found = {title: header for title in texts if (header := tables.find_header(texts[title]))}
    if not found:
        raise tables.missing_column("".join(texts.values()).replace(",,", ""), name)
    if len(found) > 1:
        raise InputError(
            f"{name}: the sheets {' and '.join(map(repr, found))} each have a column 'text'. "
            "Keep one, or hide the others."
        )
    ((title, header),) = found.items()
    return tables.read_table(texts[title], header, name)
