"""Excel's own files, as the CSV text that their sheets would be saved as."""

import csv
import io
import warnings
import zipfile

import openpyxl

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.files.limits import MAX_MEGABYTES
from scisumm.inputs.readers import tables

_COLUMNS = 100  # a formatted sheet can claim all 16,384


def sheets(data: bytes, name: str) -> dict[str, str]:
    """The visible sheets by their names. A formula counts by its saved value."""
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > (
            MAX_MEGABYTES * 10**6
        ):
            raise InputError(f"{name}: too large. The limit is {MAX_MEGABYTES} MB, unpacked.")
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {s.title: _as_csv(s) for s in book.worksheets if s.sheet_state == "visible"}
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parts raise
        raise InputError(
            f"{name}: not a workbook that can be read: it is damaged, or needs a password. "
            "Save it as CSV."
        ) from error


def _as_csv(sheet: "openpyxl.worksheet.worksheet.Worksheet") -> str:
    sheet.reset_dimensions()  # some programs state them wrongly
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in sheet.iter_rows(values_only=True, max_col=_COLUMNS):
        cells = ["" if cell is None else " ".join(str(cell).split()) for cell in row]
        writer.writerow(cells if any(cells) else [])
    return text.getvalue()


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
