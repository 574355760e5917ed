"""Citances from CSV and TSV, and from the task's own rows."""

import csv
import re
from itertools import pairwise

from scisumm.corpus import rows
from scisumm.corpus.annotations import read_citance
from scisumm.corpus.model import Citance
from scisumm.corpus.repairs import RepairLog
from scisumm.corpus.rows import Header
from scisumm.errors import InputError
from scisumm.inputs.documents.sentences import ends_sentence
from scisumm.inputs.documents.works import find_year

_TASK_COLUMNS = {rows.letters(column): column for column in rows.INPUT_COLUMNS}
_TEXT_COLUMNS = ("text", "citationtext", "citationtextclean")
_KNOWN_COLUMNS = {*_TASK_COLUMNS, "text", "citingpaper", "marker", "year", "section", "link"}


def find_header(text: str) -> Header | None:
    return rows.find_header(text, _known)


def _known(columns: list[str]) -> int:
    has_text = any(name in _TEXT_COLUMNS for name in columns)
    return has_text * len(_KNOWN_COLUMNS.intersection(columns))


def is_only_names(header: Header) -> bool:
    """True if the line holds only column names, and is not a citance with the word "text"."""
    columns = header.columns
    if _known(columns) > 1 or (header.delimiter == "\t" and len(columns) > 1):
        return True
    return max(map(len, columns)) < 14 and (header.line == 0 or len(columns) == 1)


def missing_column(text: str, name: str) -> InputError:
    first = text.strip().partition("\n")[0][:120]
    return InputError(
        f"{name}: no column named 'text' (or 'Citation Text'). The first line is {first!r}. "
        "Name the column of citances 'text', or save them one a line in a .txt file."
    )


def read_table(text: str, header: Header, name: str) -> list[Citance]:
    if header.columns.count("text") > 1:
        raise InputError(f"{name}: two columns are named 'text'. Rename one.")
    citances = []
    for line, cells in records(text, header, name):
        if len(header.columns) == 1:
            cells = [header.delimiter.join(cells)]  # a lone column needs no quotes
        elif any(cell.strip() for cell in cells[len(header.columns) :]):
            raise InputError(
                f"{name}: line {line} has {len(cells)} cells, but the header has "
                f"{len(header.columns)}. Put quotes around text that holds {header.delimiter!r}."
            )
        row = dict(zip(header.columns, cells, strict=False))
        if all(rows.letters(cell[:40]) == column for column, cell in row.items()):
            continue  # the header again, where files were joined
        if "text" in header.columns:
            citances.append(_citance(row))
        else:
            citances.append(
                _task_citance({c: row.get(key, "") for key, c in _TASK_COLUMNS.items()})
            )
    return citances


def _citance(row: dict[str, str]) -> Citance:
    # An apostrophe keeps a spreadsheet from running a cell as a formula.
    row = {name: re.sub(r"^'(?=[=+@-])", "", cell) for name, cell in row.items()}
    return Citance(
        row.get("text", ""),
        row.get("citingpaper") or row.get("citingarticle", ""),
        row.get("marker") or row.get("citationmarker", ""),
        year=find_year(row.get("year", "")),
        section=row.get("section", "").strip(),
        link=row.get("link", "").strip(),
    )


def records(text: str, header: Header, name: str) -> list[tuple[int, list[str]]]:
    """The rows under the header, each with the number of its first line."""
    names, *lines = [line.rstrip(" \n") + "\n" for line in text.split("\n")[header.line :]]
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    padded = len(header.columns) > 1
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=padded, strict=True)
    found, first = [], header.line + 2
    number = first
    try:
        for cells in reader:
            if _joins_rows(cells, lines[number - first : reader.line_num], header, names):
                raise InputError(
                    f"{name}: a quote on line {number} is closed only on line "
                    f"{first + reader.line_num - 1}, but these lines look like separate rows. "
                    "Remove the stray quotes, or put the cell's text on one line."
                )
            found.append((number, cells))
            number = first + reader.line_num
    except csv.Error as error:
        if header.delimiter == "\t":  # often written without quoting, so a quote is just text
            return list(enumerate((line.split("\t") for line in lines), first))
        raise InputError(
            f"{name}: the row at line {number} has a stray or unclosed quote. "
            "Inside quoted text, write a quote twice."
        ) from error
    return found


def _joins_rows(cells: list[str], lines: list[str], header: Header, names: str) -> bool:
    """True if a pair of stray quotes has made one record of rows. `names` is the header's line."""
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) < 2:
        return False
    if len(header.columns) == 1:
        return all(ends_sentence(one) and not two[0].islower() for one, two in pairwise(filled))
    if not any("\n" in cell and header.delimiter in cell for cell in cells):
        return False
    mark = re.escape(header.delimiter)
    if header.delimiter != "\t" and f"{header.delimiter} " not in names:
        # In prose, a comma or a semicolon stands before a space or between digits.
        mark = rf"(?<!\d){mark}(?!\s)|{mark}(?![\s\d])"
    return all(len(re.findall(mark, lines[end])) >= len(header.columns) - 1 for end in (0, -1))


def read_task_rows(text: str) -> list[Citance]:
    """The `Name: value | Name: value` lines of an `.ann.txt` file."""
    return [_task_citance(rows.split_fields(line)) for line in rows.lines(text)]


def _task_citance(row: rows.Row) -> Citance:
    return read_citance(row, "", RepairLog(""))
