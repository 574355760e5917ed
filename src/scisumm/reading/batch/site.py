"""Write each paper's page, and the index. A run goes on where the last one stopped."""

import contextlib
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from scisumm.cache.storage import write_atomically
from scisumm.errors import InputError
from scisumm.files.outputs import check_output, write_output
from scisumm.files.paths import user_path
from scisumm.inputs.folders import listed
from scisumm.inputs.readers.pandoc.tex_files import with_included
from scisumm.inputs.services.web import shared_outages
from scisumm.inputs.topics import Opened, open_sources
from scisumm.reading.batch.listing import Item, read_list
from scisumm.reading.reader import model_file, reader
from scisumm.reading.result import Reading
from scisumm.reading.templating import template
from scisumm.text.counting import counted

_INDEX = "index.html"
_DONE = ".done"  # a folder with a note on each page; without it, the pages are made again


@dataclass(frozen=True)
class Page:
    """What the index says about one row of the list."""

    name: str
    file: str = ""
    title: str = ""
    coverage: str = ""
    warning: str = ""
    failure: str = ""
    stamp: str = ""  # a digest of its inputs and settings; empty if a source failed to answer


@shared_outages()
def build_site(
    listing: Path, out: Path, settings: dict[str, Any], max_citing: int, tell: Callable[[str], None]
) -> list[Page]:
    items, read = read_list(user_path(listing)), reader(**settings)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: this is a file, but the pages need a folder.")
    check_output(index := out / _INDEX, [user_path(listing)], "the index")
    model = model_file(settings.get("model", "consensus")).read_bytes()
    choices = json.dumps([settings, max_citing, _digest(model), _INDEX], default=str)
    pages: list[Page] = []
    try:
        for number, (file, item) in enumerate(_by_file(items).items(), 1):
            page, told = _page(item, out / file, choices, max_citing, read)
            pages.append(page)
            tell(f"[{number}/{len(items)}] {item.name}: {told}")
    finally:
        waiting = [
            Page(item.label, failure="The run stopped before this paper was done.")
            for item in items[len(pages) :]
        ]
        write_output(index, template("index.html").render(pages=pages + waiting).encode())
    return pages


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _by_file(items: list[Item]) -> dict[str, Item]:
    """Give each row a file name of its own, which stays the same when other rows are added."""
    named: dict[str, Item] = {}
    for item in items:
        # Folders above the list's own say where the files lie, and pages are often published.
        is_outside = re.match(r"[/\\~]|\.\.|\w+:[/\\]", item.name)
        name = item.label if is_outside else item.name
        slug = re.sub(r"[^a-z0-9]+", "-", name.lower())[-60:].strip("-") or "paper"
        digest = _digest([item.name, *item.source_names])
        short = f"{slug}-{digest[:8]}.html"
        named[f"{slug}-{digest}.html" if short in named else short] = item
    return named


def _page(
    item: Item,
    path: Path,
    choices: str,
    max_citing: int,
    read: Callable[[Opened], Reading],
) -> tuple[Page, str]:
    """Write a row's page unless it is up to date. Also return a line of progress."""
    note = path.parent / _DONE / f"{path.name}.json"
    try:
        if item.fault:
            raise InputError(item.fault)
        states = [_state(name) for name in (item.paper, *item.sources)]
        stamp = _digest([choices + item.reference, states])
        with contextlib.suppress(OSError, TypeError, ValueError):
            done = Page(**json.loads(note.read_bytes()))
            if done.stamp == stamp and path.exists():
                return done, "done before"
        opened = open_sources(item.paper, item.sources, (), max_citing, item.reference)
        reading = read(opened)
    except Exception as error:  # whatever it is, the other papers can still be done
        cause = str(error) if isinstance(error, InputError) else repr(error)
        shown = cause if isinstance(error, InputError) else f"{type(error).__name__} was raised."
        return Page(item.label, failure=item.without_folders(shown)), f"failed: {cause}"
    reading = replace(reading, caution=item.without_folders(reading.caution))
    coverage = reading.coverage or f"{counted(len(reading.topic.citances), 'citance')}."
    title, stamp = reading.topic.paper.title, "" if opened.gathered.failures else stamp
    page = Page(item.label, path.name, title, coverage, reading.warning, stamp=stamp)
    write_output(path, reading.to_html(_INDEX).encode())
    write_atomically(note, json.dumps(asdict(page)).encode())
    return page, f"{coverage} {reading.warning}"


def _state(name: str | Path) -> object:
    """Return a value that changes whenever this file, or any paper in this folder, changes."""
    if isinstance(name, str) or not name.exists():
        return str(name)
    files = filter(Path.exists, with_included(listed(name)))
    return [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
