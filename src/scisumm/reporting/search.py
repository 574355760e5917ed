"""What the report's search looks through: each section of the lessons and the manual."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scisumm.reporting import markup
from scisumm.reporting.folders import Records
from scisumm.reporting.lesson import Lesson, prose


def _plain(markdown: str) -> str:
    text = re.sub(r"\$\$[^$]*\$\$|\]\([^)]*\)|[\[*`$\\]|:?-{3,}:?", "", markdown)
    return " ".join(text.replace("|", " ").split())


def _sections(page: str, title: str, markdown: str) -> Iterator[dict[str, str]]:
    opening, *parts = re.split(r"(?m)^#{2,3} (.+)", markdown)
    yield {"address": page, "page": title, "heading": title, "text": _plain(opening).lstrip("# ")}
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        address = f"{page}#{markup.anchor(heading)}"
        yield {"address": address, "page": title, "heading": _plain(heading), "text": _plain(text)}


def index(
    lessons: Sequence[Lesson],
    exercises: Sequence[Lesson],
    docs: Mapping[str, str],
    records: Records,
) -> str:
    """A script, since a page that is opened as a file may not fetch JSON."""
    pages = [(one.page, one.title, one.text) for one in lessons]
    pages += [
        (one.appendix_page, one.title, prose(one.appendix)) for one in lessons if one.appendix
    ]
    pages += [(f"exercises/{one.page}", one.title, one.text) for one in exercises]
    pages += [(f"docs/{name}.html", markup.title(text), text) for name, text in docs.items()]
    sections = [section for page in pages for section in _sections(*page) if section["text"]]
    sections += [
        {"address": f"appendix.html#{Path(path).stem}", "page": "All tables"}
        | {"heading": table["title"], "text": table["caption"]}
        for record in records.values()
        for path, table in record["exhibits"].items()
        if "html" in table
    ]
    return f"window.sections = {json.dumps(sections)};\n"
