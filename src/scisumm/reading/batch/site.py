"""Write each paper's page, and the index. A run goes on where the last one stopped."""

import contextlib
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from scisumm.cache.storage import write_atomically
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.inputs.citing_files import listed
from scisumm.inputs.services.web import shared_outages
from scisumm.inputs.topics import Opened, open_sources
from scisumm.reading.batch.listing import Item, read_list
from scisumm.reading.page import template
from scisumm.reading.reader import model_file, reader
from scisumm.reading.reading import Reading
from scisumm.text.counting import counted

_DONE = ".done"  # a folder with a note on each page; without it, the pages are made again


@dataclass(frozen=True)
class Page:
    name: str
    file: str = ""
    title: str = ""
    coverage: str = ""
    warning: str = ""
    failure: str = ""
    stamp: str = ""  # of its inputs and settings; empty if another run might find more


@shared_outages()
def build_site(
    listing: Path, out: Path, settings: dict[str, Any], max_citing: int, tell: Callable[[str], None]
) -> list[Page]:
    items, read = read_list(user_path(listing)), reader(**settings)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: a file, where the pages need a folder.")
    index = out / "index.html"
    if index.exists() and b'content="scisumm"' not in index.read_bytes():
        raise InputError(f"{index}: another site's index. Choose another folder.")
    model = model_file(settings.get("model", "consensus")).read_bytes()
    choices = json.dumps([settings, max_citing, _digest(model)], default=str)
    pages: list[Page] = []
    try:
        for number, item in enumerate(items, 1):
            page, told = _page(item, out, choices, max_citing, read)
            pages.append(page)
            tell(f"[{number}/{len(items)}] {item.name}: {told}")
    finally:
        waiting = [Page(item.name, failure="Not reached yet.") for item in items[len(pages) :]]
        write_atomically(index, template("index.html").render(pages=pages + waiting).encode())
    return pages


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _page(
    item: Item,
    out: Path,
    choices: str,
    max_citing: int,
    read: Callable[[Opened], Reading],
) -> tuple[Page, str]:
    # The digest keeps apart two papers of one name, such as a/paper.pdf and b/paper.pdf.
    slug = re.sub(r"[^a-z0-9]+", "-", item.name.lower())[-60:].strip("-") or "paper"
    names = [item.name, *(Path(source).name for source in item.sources)]
    file = f"{slug}-{_digest(names)[:8]}.html"
    note = out / _DONE / f"{file}.json"
    try:
        if item.fault:
            raise InputError(item.fault)
        stamp = _digest([choices, [_state(name) for name in (item.paper, *item.sources)]])
        with contextlib.suppress(OSError, TypeError, ValueError):
            if (done := Page(**json.loads(note.read_bytes()))).stamp == stamp and (
                out / file
            ).exists():
                return done, "done before"
        reading = read(opened := open_sources(item.paper, item.sources, max_citing=max_citing))
    except Exception as error:  # whatever it is, the other papers can still be done
        cause = str(error) if isinstance(error, InputError) else repr(error)
        return Page(item.name, failure=cause), f"failed: {cause}"
    coverage = reading.coverage or f"{counted(len(reading.topic.citances), 'citance')}."
    stamp *= not opened.gathered.failures
    page = Page(item.name, file, reading.topic.paper.title, coverage, reading.warning, stamp=stamp)
    write_atomically(out / file, reading.to_html().encode())
    write_atomically(note, json.dumps(asdict(page)).encode())
    return page, f"{coverage} {reading.warning}"


def _state(name: str | Path) -> object:
    if isinstance(name, str) or not name.exists():
        return str(name)
    files = filter(Path.exists, listed(name))
    return [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
