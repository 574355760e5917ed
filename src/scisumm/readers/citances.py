"""Read citances from a file or from Semantic Scholar, in their order."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.readers import files, tables
from scisumm.readers.cleaning import one_line
from scisumm.readers.s2_replies import read_reply

_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|(TEI|article|PAPER)\b)")
_JSON = re.compile(r"\s*(\{\s*[\"}]|\[\s*[{\]])")
_TASK_ROW = re.compile(r"\A\W*Cita(nce|tion) Number\s*:|\|\s*Citation Text\s*:")
_SECTION = re.compile(
    r"^[#*\d. \t]*(abstract(?=[.:—] ?\w)|(?:abstract|introduction|methods|results|discussion"
    r"|conclusions?|references)(?=[*: \t]*$))",
    re.IGNORECASE | re.MULTILINE,
)


def read_citances(source: str | Path) -> tuple[Citance, ...]:
    if is_remote(source):
        from scisumm.readers.s2_client import fetch_citances

        return tidied(fetch_citances(str(source)), str(source))
    path = Path(source).expanduser()
    return tidied(_read(path), str(path))


def is_remote(source: object) -> bool:
    return isinstance(source, str | Path) and str(source).lower().startswith("s2:")


def tidied(citances: Iterable[Citance], name: str) -> tuple[Citance, ...]:
    """The citances that are not blank, each on one line. There must be at least one."""
    kept = tuple(
        replace(c, text=text, citing_paper=one_line(c.citing_paper), marker=one_line(c.marker))
        for c in citances
        if (text := one_line(c.text))
    )
    if not kept:
        raise InputError(f"{name}: no citances found.")
    return kept


def _read(path: Path) -> list[Citance]:
    name, suffix, data = str(path), path.suffix.lower(), files.read_bytes(path)
    if files.is_pdf(data):
        raise InputError(f"{name}: a PDF, so a paper and not citances. {files.SWAPPED}")
    text = files.as_text(data, name)
    if not text.strip():
        raise InputError(f"{name}: no citances found. The file is empty.")
    if _XML.match(text) or suffix in (".xml", ".nxml", ".tei"):
        raise InputError(f"{name}: XML, so a paper and not citances. {files.SWAPPED}")
    if suffix == ".json" or _JSON.match(text):
        return read_reply(text, name)
    if _TASK_ROW.search(text):
        return tables.read_task_rows(text)
    is_table = suffix in (".csv", ".tsv", ".tab")
    header = tables.find_header(text)
    if header and (is_table or _is_bare(header)):
        return tables.read_table(text, header, name)
    if is_table:
        raise tables.missing_column(text, name)
    sections = {section.lower() for section in _SECTION.findall(text)}
    if len(sections) > 1 or len(re.findall(r"(?m)^##+ \w", text)) > 1:
        raise InputError(f"{name}: has sections, so a paper and not citances. {files.SWAPPED}")
    return [Citance(line) for line in text.split("\n")]


def _is_bare(header: tables.Header) -> bool:
    """Whether a line of a .txt file is only column names, and no citance with the word "text"."""
    columns = header.columns
    return any("citing" in name for name in columns) or (
        max(map(len, columns)) < 14 and (header.line == 0 or len(columns) == 1)
    )
