"""Read a batch's list of papers, which is a table or has one paper a line."""

import os
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from scisumm.corpus import rows
from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.files.paths import real_path, user_path
from scisumm.inputs.citances import is_remote
from scisumm.inputs.readers import tables
from scisumm.inputs.services.identifiers import parse_identifier

MAX_PAPERS = 10_000

# The names that a column may have. If a row fills several, the first name here counts.
_PAPER = (
    "paper",
    "file",
    "path",
    "pdf",
    "doi",
    "pmid",
    "pmcid",
    "arxiv",
    "identifier",
    "id",
    "url",
)
_CITANCES = ("citances", "citing", "citingpapers")


@dataclass(frozen=True)
class Item:
    """A row of the list."""

    name: str  # the paper's cell, as it is written
    paper: str | Path
    sources: tuple[str | Path, ...]
    fault: str = ""  # why the row cannot be used
    source_names: tuple[str, ...] = ()  # the citances' cell, as it is written, if it is filled
    reference: str = ""  # the paper's entry in some reference list

    @property
    def label(self) -> str:
        """The paper's identifier, or its file's name without any folder."""
        return _last_part(self.name) if isinstance(self.paper, Path) else self.name

    def without_folders(self, message: str) -> str:
        """Leave the folders out of this row's paths, for a message that others may read."""
        paths = [path for path in (self.paper, *self.sources) if isinstance(path, Path)]
        spellings = {str(one) for path in paths for one in (path, real_path(path))}
        for path in sorted(spellings, key=len, reverse=True):
            message = message.replace(path, _last_part(path))
        return message


def _last_part(path: str) -> str:
    return PureWindowsPath(path).name or path  # it splits at either kind of slash


def read_list(path: Path) -> list[Item]:
    """Read the rows, dropping repeats. Relative paths start from the folder that holds the list."""
    text, name = _text(path), str(path)
    if header := rows.find_header(text, _known):
        records = tables.records(text, header, name)
        found = [_row(header, cells, line, path) for line, cells in records]
    else:
        found = [_item(line.strip().strip('",;'), "", path) for line in text.split("\n")]
    items = [item for item in dict.fromkeys(found) if item.name]
    if not 0 < len(items) <= MAX_PAPERS:
        raise InputError(f"{name}: lists {len(items):,} papers; give from 1 to {MAX_PAPERS:,}.")
    if not header and not any(isinstance(i.paper, str) or _exists(i.name, path) for i in items):
        raise InputError(
            f"{name}: no column named 'paper', and no line is a file or an identifier. "
            f"The first line is {items[0].name[:120]!r}."
        )
    return items


def _known(columns: list[str]) -> int:
    papers = sum(column in _PAPER for column in columns)
    return papers and papers + sum(column in _CITANCES for column in columns)


def _text(path: Path) -> str:
    data = opening.read_bytes(path, opening.WORKBOOKS)
    if path.suffix.lower() not in opening.WORKBOOKS:
        return opening.as_text(data, str(path))
    from scisumm.inputs.readers.workbook import sheets

    return next(iter(sheets(data, str(path)).values()), "")


def _row(header: rows.Header, cells: list[str], line: int, listing: Path) -> Item:
    if len(header.columns) == 1:
        cells = [header.delimiter.join(cells).strip(",;")]
    row = {name: cell.strip() for name, cell in zip(header.columns, cells, strict=False)}
    paper, source = (next(filter(None, map(row.get, names)), "") for names in (_PAPER, _CITANCES))
    if any(cell.strip() for cell in cells[len(header.columns) :]):
        return Item(f"line {line}", "", (), "It has more cells than the header. Quote its text.")
    if source and not paper:
        return Item(f"line {line}", "", (), "It names citances, but no paper.")
    is_header = rows.letters(paper) in _PAPER  # lists that were joined repeat their header
    item = _item("" if is_header else paper, source, listing)
    return replace(item, reference=row.get("reference", ""))


def _item(paper: str, source: str, listing: Path) -> Item:
    names = (source,) if source else ()
    sources = tuple(_located(name, listing) for name in names)
    return Item(paper, _located(paper, listing), sources, source_names=names)


def _exists(cell: str, listing: Path) -> bool:
    return os.path.lexists(listing.parent / user_path(cell))


def _located(cell: str, listing: Path) -> str | Path:
    is_named = is_remote(cell) or parse_identifier(cell) or cell.startswith("http")
    return cell if is_named and not _exists(cell, listing) else listing.parent / user_path(cell)
