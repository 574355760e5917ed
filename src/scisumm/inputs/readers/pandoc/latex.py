"""LaTeX, with the files that it includes and its references."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from scisumm.errors import InputError
from scisumm.inputs.documents import marks
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.readers.html.reader import read_html
from scisumm.inputs.readers.pandoc import program, tex_references, tex_source
from scisumm.inputs.readers.pandoc.tex_files import TexFiles
from scisumm.inputs.readers.pandoc.tex_references import Entry

Node = dict[str, Any]  # of pandoc's syntax tree: its type "t" and its content "c"


def read_latex(data: bytes, name: str, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, links and the reference list are kept."""
    files = TexFiles(data, name)
    citations: list[Node] = []

    def noted(node: Node) -> Node:
        citations.extend([node] * (node.get("t") == "Cite"))
        return node

    try:
        document = json.loads(_parsed(files, name), object_hook=noted)
    except RecursionError as error:
        raise InputError(f"{name}: the LaTeX is nested too deeply.") from error
    keys = dict.fromkeys(one["citationId"] for node in citations for one in node["c"][0])
    entries = _entries(files, [key for key in keys if key != "*"], name)
    for node in citations:
        node.update(t="Span", c=[["", [], []], _printed(node["c"][0], entries, citing)])
    page = program.to_html(json.dumps(document).encode(), name, "json", "--number-sections")
    outline = read_html(page, name, citing)
    listed = [replace(entry.reference, key=key) for key, entry in entries.items()] * citing
    warnings = tuple(dict.fromkeys(files.warnings))
    if len(warnings) > 5:
        warnings = (*warnings[:4], f"{len(warnings) - 4} more parts were left out.")
    return replace(outline, references=listed or outline.references, warnings=warnings)


def _parsed(files: TexFiles, name: str) -> str:
    """Pandoc's syntax tree of the paper, without the few paragraphs that it may stop at."""

    def parse(pieces: list[str]) -> str:
        return program.convert("\n\n".join(pieces).encode(), name, "latex", "json")

    text = tex_references.LIST.sub("", files.text)
    macros, paragraphs = tex_source.reduced(text, files.packages())
    try:
        return parse(macros + paragraphs)
    except program.PandocError:
        macros = program.readable(macros, parse)
        whole = set(program.readable(paragraphs, lambda some: parse(macros + some)))
        # After a brace that is never closed, the rest of a section passes for one paragraph.
        paragraphs = [
            x for one in paragraphs for x in ([one] if one in whole else one.split("\n\n"))
        ]
        kept = program.readable(paragraphs, lambda some: parse(macros + some))
        if sum(map(len, kept)) < sum(map(len, paragraphs)) / 2:
            raise
    for paragraph in filter(str.strip, Counter(paragraphs) - Counter(kept)):
        opening = " ".join(paragraph.split())[:50]
        files.warnings.append(f'The paragraph "{opening}…" was left out: pandoc cannot read it.')
    return parse(macros + kept)


def _entries(files: TexFiles, keys: list[str], name: str) -> dict[str, Entry]:
    """A database comes before the list that was made of it, which may be old or print no titles."""
    databases, compiled = files.bibliographies()
    databases.append(tex_references.as_database(compiled + files.text))
    entries = tex_references.from_databases(databases, keys, name)
    if not entries or len(entries) < len(keys):
        entries = tex_references.from_list(compiled + files.text, name) | entries
    if (lacking := [key for key in keys if key not in entries]) and entries:
        shown = ", ".join(lacking[:5]) + ", …" * (len(lacking) > 5)
        files.warnings.append(f"No entry could be read for the citations of {shown}.")
    return entries


def _printed(cited: list[Node], entries: dict[str, Entry], citing: bool) -> list[Node]:
    """A citation as LaTeX would print it: "Lee (2010)", "(see Lee, 2010, p. 3)" or "[4, 7]"."""
    found = [entries.get(one["citationId"]) for one in cited]
    is_dated = any(entry and entry.authors for entry in found)
    is_in_text = is_dated and cited[0]["citationMode"]["t"] == "AuthorInText"
    printed: list[Node] = []
    for one, entry in zip(cited, found, strict=True):
        if not (entry and entry.authors):
            shown = entry.reference.label if entry else "?"
        elif one["citationMode"]["t"] == "SuppressAuthor":
            shown = entry.year
        else:
            shown = (
                f"{entry.authors} ({entry.year})"
                if is_in_text
                else f"{entry.authors}, {entry.year}"
            )
        before, after = one["citationPrefix"], one["citationSuffix"]
        printed += [_text("; " if is_dated else ", ")] * bool(printed)
        printed += [*before, _text(" ")] * bool(before)
        printed.append(_text(marks.link(one["citationId"], shown) if citing else shown))
        printed += [_text(", "), *after] * bool(after)
    opening, closing = ("", "") if is_in_text else ("(", ")") if is_dated else ("[", "]")
    return [_text(opening), *printed, _text(closing)]


def _text(text: str) -> Node:
    return {"t": "Str", "c": text}
