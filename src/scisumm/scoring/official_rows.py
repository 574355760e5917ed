"""How the organisers' scripts read a Task 1 file, faults included (see docs/scoring.md)."""

import re
from dataclasses import dataclass
from functools import lru_cache

from scisumm.corpus.rows import Row

_TAG = re.compile(r"<(/?)([A-Za-z_][\w.:-]*)([^<>]*?)(/?)>|<")


@dataclass(frozen=True)
class Answer:
    ids: tuple[str, ...] = ()
    text: str = ""
    facets: tuple[str, ...] | None = ()  # None where the file has no facet column


def read_answers(rows: list[Row], year: int) -> dict[tuple[str, ...], Answer]:
    """Map each pair of reference and citing article to its answer. In 2017 the marker counts too.

    Of several citances with the same key only the last is kept, as in the organisers' scripts.
    """
    answers: dict[tuple[str, ...], Answer] = {}
    for row in rows:
        cell = row["Reference Text"]
        if cell == "NA":
            continue
        key = tuple(row[c].replace(".xml", "") for c in ("Reference Article", "Citing Article"))
        if year == 2017:
            key += (_unquote(_unbracket(row.get("Citation Marker Offset", "")), "'"),)
        answers.setdefault(key, Answer())
        sentences = _sentences(cell if year == 2017 else cell.replace("&amp;", "&"), year)
        if sentences and all(sentences):
            facets = read_facets(row.get("Discourse Facet"), year)
            answers[key] = Answer(read_ids(row["Reference Offset"]), " ".join(sentences), facets)
    return answers


def read_ids(cell: str) -> tuple[str, ...]:
    return tuple(_unquote(piece.strip()) for piece in _unbracket(cell).split(","))


def _unbracket(cell: str) -> str:
    return cell.removeprefix("[").removesuffix("]")


def _unquote(piece: str, quotes: str = "'\"") -> str:
    return re.sub(f"^[{quotes}]|[{quotes}]$", "", piece)


def read_facets(cell: str | None, year: int) -> tuple[str, ...] | None:
    if cell is None:
        return ("none",) if year == 2017 else None
    if cell.startswith("["):
        pieces = cell[1:-1].split(",")
    elif year == 2017:
        pieces = [cell]
    else:
        pieces = cell.split(",") if cell else []
    return tuple(_unquote(piece.strip().lower().replace(" ", "_")) for piece in pieces)


@lru_cache(maxsize=4096)  # every run is scored against the same gold cells
def _sentences(cell: str, year: int) -> tuple[str, ...]:
    """The text of each top-level `S`, up to the next tag of any kind."""
    found: dict[str, str] = {}
    depth = 0
    for tag in _TAG.finditer(cell):
        closing, name, attributes, empty = tag.groups()
        if name is None or (closing and depth == 0):
            break
        if closing:
            depth -= 1
            continue
        if depth == 0 and (name == "S" or (name == "s" and year == 2017)):
            sid = re.search(r"\bsid\s*=\s*([\"'])(.*?)\1", attributes)
            text = "" if empty else cell[tag.end() :].partition("<")[0]
            found[sid[2] if sid else f"#{len(found) + 1}"] = text
        depth += not empty
    return tuple(found.values())
