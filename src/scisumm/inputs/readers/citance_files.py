"""A file of citances, in any of its formats."""

import re
from pathlib import Path

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.inputs.documents import bibliography, notes
from scisumm.inputs.readers import tables
from scisumm.inputs.readers.markdown_notes import DEFINITION
from scisumm.inputs.readers.records import read_json

_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|(TEI|article|PAPER)\b)")
_JSON = re.compile(r"\s*(\{\s*[\"}]|\[\s*[{\]\"'])")
_TASK_ROW = re.compile(r"\A\W*Cita(nce|tion) Number\s*:|\|\s*Citation Text\s*:")
_SECTION = re.compile(
    r"^[#*\d. \t]*(abstract(?=[.:—] ?\w)|(?:abstract|introduction|methods|results|discussion"
    r"|conclusions?|references)(?=[*: \t]*$))",
    re.IGNORECASE | re.MULTILINE,
)
# The code fence around a pasted list, and Excel's carriage return as other programs export it.
_LEFTOVERS = re.compile(r"(?m)^```\w* *$|_x000D_(?=\s)")
_PAPERS = (".pdf", ".xml", ".nxml", ".tei", ".jats")
_TABLES = (".csv", ".tsv", ".tab")


def is_paper(data: bytes, name: str) -> bool:
    """True if the file is a citing paper, and False if it is a list of citances."""
    suffix = Path(name).suffix.lower()
    if opening.is_pdf(data) or suffix in _PAPERS or data.startswith(b"<?xml"):
        return True
    if suffix in (*opening.WORD, *opening.LATEX, *opening.HTML):
        return True
    if suffix in (*_TABLES, ".json", *opening.WORKBOOKS):
        return False
    text = opening.as_text(data, name)
    lines = [line.strip("■#* \t") for line in text.split("\n")]
    if _XML.match(text) or DEFINITION.search(text) or notes.endnotes(lines):
        return True
    start = bibliography.list_start(lines)
    # A numbered list of citances is no reference list, since nothing stands above it.
    return bool(start and len(" ".join(text.split("\n")[:start])) > 100)


def citances_of(data: bytes, name: str) -> list[Citance]:
    suffix = Path(name).suffix.lower()
    if opening.is_pdf(data):
        raise InputError(f"{name}: this is a PDF of a paper, not citances. {opening.SWAPPED}")
    if suffix in opening.WORKBOOKS:
        from scisumm.inputs.readers.workbook import read_workbook

        return read_workbook(data, name)
    text = _LEFTOVERS.sub("", opening.as_text(data, name))
    if not text.strip():
        raise InputError(f"{name}: no citances found. The file is empty.")
    if _XML.match(text) or suffix in _PAPERS[1:]:
        raise InputError(f"{name}: this is the XML of a paper, not citances. {opening.SWAPPED}")
    if suffix == ".json" or _JSON.match(text):
        return read_json(text, name)
    if _TASK_ROW.search(text):
        return tables.read_task_rows(text)
    header = tables.find_header(text)
    if header and (suffix in _TABLES or tables.is_only_names(header)):
        return tables.read_table(text, header, name)
    if suffix in _TABLES:
        raise tables.missing_column(text, name)
    if _has_sections(text):
        raise InputError(f"{name}: it has sections, as a paper does. {opening.SWAPPED}")
    return [Citance(line) for line in text.split("\n")]


def _has_sections(text: str) -> bool:
    sections = {section.lower() for section in _SECTION.findall(text)}
    return len(sections) > 1 or len(re.findall(r"(?m)^##+ \w", text)) > 1
