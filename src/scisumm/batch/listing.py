"""The list of papers: a table, or one paper a line."""

from dataclasses import dataclass
from pathlib import Path

from scisumm.corpus import rows
from scisumm.errors import InputError
from scisumm.inputs.citances import is_remote
from scisumm.readers import files, tables
from scisumm.services.identifiers import parse_identifier

MAX_PAPERS = 10_000

# Of a row's cells under these names, the first that is filled counts.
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
    name: str  # as the list has it
    paper: str | Path
    sources: tuple[str | Path, ...]


def read_list(path: Path) -> list[Item]:
    """Paths in it start from its own folder."""
    text, name = _text(path), str(path)
    header = rows.find_header(text, _known)
    if header:
        found = [
            _row(header, cells, f"{name}: line {n}")
            for n, cells in tables.records(text, header, name)
        ]
    else:
        found = [(line.strip().strip('",;'), "") for line in text.split("\n")]
        first = next((paper for paper, _ in found if paper), "")
        if first and not any(
            isinstance(_located(p, path), str) or _exists(p, path) for p, _ in found if p
        ):
            raise InputError(
                f"{name}: no column named 'paper', and no line is a file or an identifier. "
                f"The first line is {first[:120]!r}."
            )
    items = [
        Item(paper, _located(paper, path), (_located(source, path),) if source else ())
        for paper, source in dict.fromkeys(found)
        if paper
    ]
    if not 0 < len(items) <= MAX_PAPERS:
        raise InputError(f"{name}: lists {len(items):,} papers; give from 1 to {MAX_PAPERS:,}.")
    return items


def _known(columns: list[str]) -> int:
    papers = sum(column in _PAPER for column in columns)
    return papers and papers + sum(column in _CITANCES for column in columns)


def _text(path: Path) -> str:
    data = files.read_bytes(path, files.WORKBOOKS)
    if path.suffix.lower() not in files.WORKBOOKS:
        return files.as_text(data, str(path))
    from scisumm.readers.workbook import sheets

    return next(iter(sheets(data, str(path)).values()), "")


def _row(header: rows.Header, cells: list[str], where: str) -> tuple[str, str]:
    if len(header.columns) == 1:
        cells = [header.delimiter.join(cells).strip(",;")]
    if any(cell.strip() for cell in cells[len(header.columns) :]):
        raise InputError(f"{where} has more cells than the header. Put quotes around its text.")
    row = {name: cell.strip() for name, cell in zip(header.columns, cells, strict=False)}
    paper, source = (next(filter(None, map(row.get, names)), "") for names in (_PAPER, _CITANCES))
    if source and not paper:
        raise InputError(f"{where} names citances, but no paper.")
    return ("", "") if rows.letters(paper) in _PAPER else (paper, source)  # the header again


def _exists(cell: str, listing: Path) -> bool:
    try:
        return (listing.parent / Path(cell).expanduser()).exists()
    except (OSError, RuntimeError):  # too long for a name, or an unknown user's home
        return False


def _located(cell: str, listing: Path) -> str | Path:
    is_named = is_remote(cell) or parse_identifier(cell) or cell.startswith(("http", "~"))
    return (
        cell
        if is_named and not _exists(cell, listing)
        else listing.parent / Path(cell).expanduser()
    )
