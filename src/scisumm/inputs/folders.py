"""List the papers in a user's folders, and work through them on all cores."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.inputs.citations.finding import Finding
from scisumm.inputs.readers.pandoc import tex_files

T = TypeVar("T")

MAX_FILES = 10_000
NO_PAPERS = "a folder without papers. No file in it has a format that is read."

_FEW = 4  # fewer files than this are read sooner than a worker process starts
# Files with these suffixes are skipped in a folder. Any other file is tried, and reported.
_OTHER_FILES = (
    "bib csv db gif ini jpeg jpg json jsonl png ris svg tif tiff tsv xls xlsx css js "
    "aux bbl bbx bcf blg bst cbx clo cls dvi eps fdb_latexmk fls lof log lot out sty toc"
)
# The policy of our own pages, which may be saved among the papers.
_OWN_PAGE = b"content=\"default-src 'none'; style-src 'unsafe-inline'"


def listed(source: Path) -> list[Path]:
    """The papers in a folder and its subfolders or, if `source` is a file, that file alone."""
    if not source.is_dir():
        return [source]
    found = list(islice(_files(source), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(f"{source}: over the limit of {MAX_FILES:,} files in a folder.")
    return sorted(found)


def _files(top: Path) -> Iterator[Path]:
    """Walk each folder once. Broken links and closed folders are listed, and so get reported."""
    waiting, seen = [top], {top.resolve()}
    while waiting:
        folder = waiting.pop()
        try:
            paths = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "~$", "__")))
        except OSError:
            yield folder
            continue
        for path in paths:
            # Unlike Path's methods, these answer False for a path that may not be looked at.
            if os.path.isdir(path):  # noqa: PTH112
                real = path.resolve()
                # A link to a folder above would bring in all of that folder's other files.
                is_new = real not in seen and not top.resolve().is_relative_to(real)
                if is_new and not _belongs_to_page(path):
                    seen.add(real)
                    waiting.append(path)
            elif (os.path.isfile(path) or not os.path.exists(path)) and _may_be_paper(path):  # noqa: PTH110, PTH113
                yield path


def _belongs_to_page(folder: Path) -> bool:
    """True for the folder in which a browser saves a page's scripts, frames and pictures."""
    page = re.sub(r"[_-](files|Dateien|fichiers|archivos)$", "", str(folder))
    return page != str(folder) and any(os.path.lexists(page + end) for end in opening.HTML)


def _may_be_paper(path: Path) -> bool:
    if path.suffix.lower() in opening.LATEX:
        return not tex_files.is_part(path)
    if path.suffix.lower() in opening.HTML:
        with suppress(OSError), path.open("rb") as file:
            return _OWN_PAGE not in file.read(1000)
    is_latex_output = path.name.endswith((".synctex.gz", ".run.xml"))
    return path.suffix[1:].lower() not in _OTHER_FILES.split() and not is_latex_output


def distinct_papers(sources: Sequence[Path]) -> list[Path]:
    """The papers in these files and folders, each once, however many links lead to it."""
    # Unlike Path.resolve, realpath does not raise on a link that loops.
    return list({os.path.realpath(path): path for one in sources for path in listed(one)}.values())


def each_file(work: Callable[[Path], T], paths: Sequence[Path]) -> Iterator[T | Finding]:
    """The result for each file, in order. A file that crashes its worker is unreadable."""
    if len(paths) < _FEW:
        yield from map(work, paths)
        return
    # A pool of its own, since a crash would break the one that joblib keeps for the study.
    from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

    from scisumm.parallel import jobs

    done, alone = 0, False
    while done < len(paths):
        waiting = paths[done : done + 1] if alone else paths[done:]
        pool = ProcessPoolExecutor(min(jobs(), len(waiting)))
        try:
            for future in [pool.submit(work, path) for path in waiting]:
                yield future.result()
                done += 1
            alone = False
        except BrokenProcessPool:  # one of the files at work has crashed PDFium
            if alone:
                yield Finding(str(paths[done]), "unreadable", detail="it crashes the reader.")
            done, alone = done + alone, not alone
        finally:
            pool.shutdown(kill_workers=done < len(paths))
