"""A LaTeX paper's references, from BibTeX's databases or from the lists that are made of them."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.works import YEAR, Reference
from scisumm.inputs.readers.html import tree
from scisumm.inputs.readers.pandoc import program
from scisumm.inputs.readers.pandoc.tex_source import group

LIST = re.compile(r"(?s)\\begin\{(?:mcite)?thebibliography\}.*?(?:\\end\{\w*thebibliography\}|\Z)")

_ITEM = re.compile(
    r"(?s)\\(?:bibitem|harvarditem)\s*(?:\[((?:[^]{]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*+)\])?"
    r"\s*\{([^{}]*)\}"
)
# The styles' own markup. A command's first argument here is the name of a field, not text.
_FIELD = re.compile(
    r"\\(?:bibinfo|bibfield|href|BibitemShut|Eprint)\s*(?:@noop\s*)?\{[^{}]*\}"
    r"|\\hskip[^\\]*|\\penalty ?\d+ ?"
)
_COMMAND = re.compile(r"\\(?!(?:[a-zA-Z]|ss|ae|oe|aa|AA|AE|OE)(?![a-zA-Z]))[a-zA-Z@]+\*?")
_DATED_LABEL = re.compile(rf"(.*?\w.*?)[ ,(]*({YEAR}[a-z]?)")


@dataclass(frozen=True)
class Entry:
    reference: Reference
    authors: str = ""  # as a citation names them; empty where it shows the entry's label
    year: str = ""


def from_list(text: str, name: str) -> dict[str, Entry]:
    r"""The \bibitem entries, by their keys."""
    _, *found = _ITEM.split(" ".join(LIST.findall(text)))
    items = list(zip(found[::3], found[1::3], found[2::3], strict=True))
    plain = _plain([part for label, _, entry in items for part in (label or "", entry)], name)
    entries = {}
    for place, (_, key, _) in enumerate(items):
        label, printed = plain[2 * place : 2 * place + 2]
        dated = _DATED_LABEL.match(label)
        label = label.replace(" ", "") if label and not dated else str(place + 1)
        entries[key.strip()] = Entry(Reference(printed, label), *(dated.groups() if dated else ()))
    return entries


def _plain(sources: list[str], name: str) -> list[str]:
    """Each piece as text. Only accents are left to pandoc, which drops what it does not know."""
    if not sources:
        return []
    pieces = (re.sub(r"\\(?:begin|end)\{\w*\}", "", _FIELD.sub("", one)) for one in sources)
    pieces = (re.sub(r"\\citeauthoryear\s*\{[^{}]*\}(?=\s*\{[^{}]*\}\s*\{)", "", p) for p in pieces)
    pieces = (re.sub(r"\\doi\s*\{", "{doi:", piece).replace("}{", "} {") for piece in pieces)
    pieces = (
        re.sub(r"(?<!\\)([_&#%])|[$]|(?<!\\)\^", _escaped, _COMMAND.sub("", p)) for p in pieces
    )
    # The letter keeps an empty piece's paragraph, and so the order.
    source = "\n\n".join(f"X {' '.join(_balanced(piece).split())} " for piece in pieces)
    page = tree.parse(program.to_html(source.encode(), name, "latex"), name)
    return [tree.line(one)[2:] for one in page.iter("p")]


def _balanced(piece: str) -> str:
    whole = f"{{{piece} }}"
    return piece if group(whole, 0) == whole else re.sub(r"[\\{}]", "", piece)


def _escaped(match: re.Match[str]) -> str:
    return f"\\{match[1]}" if match[1] else ""


def from_databases(texts: Sequence[str], keys: Collection[str], name: str) -> dict[str, Entry]:
    """The entries with the given keys. One that pandoc cannot parse is left out."""
    records = dict[str, str]()
    strings = []
    for record in (one for text in texts for one in re.split(r"(?m)^[ \t]*(?=@\w+\s*[{(])", text)):
        if re.match(r"(?i)@string", record):
            strings.append(record)
        elif key := re.match(r"@\w+\s*[{(]\s*([^\s,]+)\s*,", record):
            records.setdefault(key[1].lower(), _mended(record))
    cited = [records[key] for key in dict.fromkeys(map(str.lower, keys)) if key in records]
    parents = re.findall(r"(?i)crossref\s*=\s*[{\"]([^}\"]*)", "".join(cited))
    shared = "".join([*strings, *(records.get(parent.lower(), "") for parent in parents)])
    found: dict[str, Entry] = {}

    def read(some: list[str]) -> None:
        source = "\n".join([shared, *some]).encode()
        items = json.loads(program.convert(source, name, "biblatex", "csljson"))
        found.update({item["id"].lower(): _entry(item) for item in items})

    program.readable(cited, read)
    return {key: found[key.lower()] for key in keys if key.lower() in found}


def _mended(record: str) -> str:
    """The record without what pandoc would stop at or drop."""
    record = re.sub(r"(?m)^[ \t]*%.*", "", record)
    record = re.sub(r'(?i)(journal\s*=\s*[{"]+)\\(?=[a-z]{2,}[}"])', r"\1", record)  # "\apj"
    # Pandoc reads `eprint` only beside the archive's name.
    is_named = re.search("(?i)archiveprefix|eprinttype", record)
    return record if is_named else re.sub(r"(?i)\b(?=eprint\s*=)", "eprinttype={arxiv}, ", record)


def _entry(item: dict[str, Any]) -> Entry:
    people = item.get("author") or item.get("editor") or []
    parts = ("dropping-particle", "non-dropping-particle", "family", "literal")
    names = [" ".join(one[part] for part in parts if part in one) for one in people]
    initials = ["".join(f"{word[0]}." for word in one.get("given", "").split()) for one in people]
    listed = ", ".join(
        filter(None, (x for pair in zip(names, initials, strict=True) for x in pair))
    )
    year = "".join(
        str(date[0]) for date in item.get("issued", {}).get("date-parts", [])[:1] if date
    )
    place = ", ".join(item[one] for one in ("container-title", "volume", "page") if one in item)
    ids = [f"{one}:{item[one]}" for one in ("DOI", "PMID") if one in item]
    fields = [f"{listed} ({year or 'n.d.'})", item.get("title"), place, *ids, item.get("URL")]
    text = re.sub(r"</?(?:i|b|span|su[bp])\b[^<>]*>", "", ". ".join(filter(None, fields)))
    authors = f"{names[0]} et al." if len(names) > 2 or "others" in names else " and ".join(names)
    return Entry(Reference(one_line(text)), authors or item.get("title", "Anon."), year or "n.d.")


def as_database(compiled: str) -> str:
    """The .bbl that biblatex reads, as the database that it was made from."""
    records = []
    for record in compiled.split("\\entry{")[1:]:
        record = re.sub(r"\\bibnamedelim\w\s*|\\bibinitdelim\s*", " ", record)
        fields = dict(_fields(record))
        fields |= re.findall(r"\\verb\{(doi|eprint)\}\s*\\verb (\S+)", record)
        listed = ", ".join(f"{field}={{{value}}}" for field, value in fields.items())
        records.append(f"@article{{{record.partition('}')[0]}, {listed}}}")
    return "\n".join(records)


def _fields(record: str) -> Iterator[tuple[str, str]]:
    fields = "title|subtitle|journaltitle|booktitle|year|volume|pages|eprinttype"
    for match in re.finditer(rf"\\field\{{({fields})\}}(?=\{{)", record):
        yield match[1], group(record, match.end()).replace("\\bibrangedash ", "--")[1:-1]
    if names := re.search(r"\\name\{(?:author|editor)\}\{\d+\}\{[^{}]*\}(?=\{)", record):
        listed = group(record, names.end())
        found = re.finditer(r"\bfamily=(?=\{)", listed)
        yield "author", " and ".join(group(listed, one.end()) for one in found)
