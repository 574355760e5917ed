"""A run's `results/README.md`, and its report: a small site that stands alone, without a network.

Every address is written as seen from the report's top folder, and `_linked` fits it to its page.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from scisumm.corpus.splits import Corpus
from scisumm.reporting import changes, folders, formats, markup, search
from scisumm.reporting.folders import CHECKOUT, Output, Records
from scisumm.reporting.lesson import Lesson, figure, with_downloads
from scisumm.reporting.slides import slides
from scisumm.text.escaping import markdown

_HERE = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"),
    autoescape=jinja2.select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters |= {
    "html": markup.as_html,
    "escaped": markdown,
    "stem": lambda path: Path(path).stem,
}
_TEMPLATES.globals |= {"figure": figure, "with_downloads": with_downloads}
_ADDRESS = re.compile(r' (href|src|action)="(?![a-z]+:)([^"#?]+)([^"]*)"')

Page = tuple[str, dict[str, Any]]  # a template, and its values


def report_files(
    out: Output,
    corpus: Corpus,
    records: Records,
    moved: tuple[str, pd.DataFrame] | None = None,
    in_checkout: bool = False,
) -> dict[str, bytes]:
    """The report and the README of the run in `out`, by their paths in a run's folder.

    `moved` is what a tweak changed, from `comparison.against_defaults`.
    The README of a run `in_checkout` links to the source notebooks, since git has no report.
    """
    changed = changes.in_force(changes.recorded(records.values()))
    lessons = [Lesson(out.executed(name)) for name in records]
    exercises = [Lesson(path) for path in sorted(CHECKOUT.glob("notebooks/exercises/*.ipynb"))]
    docs = {path.stem: path.read_text("utf-8") for path in sorted(CHECKOUT.glob("docs/*.md"))}
    shared = {
        "notice": folders.notice(corpus),
        "changed": changed and f"{changed} {changes.CAVEAT} {changes.RESET}",
        "lessons": lessons,
        "exercises": exercises,
        "docs": {name: markup.title(text) for name, text in docs.items()},
        "records": records,
        "moved": _moved(*moved) if moved else {},
    }
    pages = _lesson_pages(lessons) | _other_pages(exercises, docs)
    files = _copies(out, lessons, exercises)
    files["assets/code.css"] = markup.code_colours().encode()
    files["assets/sections.js"] = search.index(lessons, exercises, docs, records).encode()
    present = {*files, *pages}
    for path, (template, values) in pages.items():
        html = _TEMPLATES.get_template(template).render(shared | values)
        files[path] = _linked(html, path, present).encode()
    files = {f"report/{path}": data for path, data in files.items()}
    readme = _TEMPLATES.get_template("results.md").render(shared, in_checkout=in_checkout)
    files["results/README.md"] = readme.encode()
    if corpus.is_sample:
        files[f"results/tables/{folders.SAMPLE_MARK}"] = f"{shared['notice']}\n".encode()
    return files


def _lesson_pages(lessons: Sequence[Lesson]) -> dict[str, Page]:
    pages: dict[str, Page] = {}
    for previous, lesson, following in zip(
        [None, *lessons], lessons, [*lessons[1:], None], strict=False
    ):
        own = {"lesson": lesson, "title": lesson.title}
        turn = {"previous": previous, "next": following}
        pages[lesson.page] = "lesson.html", own | turn
        pages[f"slides/{lesson.page}"] = "slides.html", own | {"slides": slides(lesson)}
        if lesson.appendix:
            title = f"Appendix to {lesson.title}"
            pages[lesson.appendix_page] = "lesson_appendix.html", own | {"title": title}
    return pages


def _other_pages(exercises: Sequence[Lesson], docs: Mapping[str, str]) -> dict[str, Page]:
    pages: dict[str, Page] = {
        "index.html": ("index.html", {"title": "Citation-based summarisation"}),
        "appendix.html": ("appendix.html", {"title": "All tables"}),
        "search.html": ("search.html", {"title": "Search"}),
    }
    for one in exercises:
        pages[f"exercises/{one.page}"] = "exercise.html", {"title": one.title, "lesson": one}
    bodies = markup.typeset([("manual", text) for text in docs.values()])
    for (name, text), body in zip(docs.items(), bodies, strict=True):
        pages[f"docs/{name}.html"] = "page.html", {"title": markup.title(text), "body": body}
    return pages


def _copies(
    out: Output, lessons: Sequence[Lesson], exercises: Sequence[Lesson]
) -> dict[str, bytes]:
    """All files that the pages link to or load, by their paths in the report."""
    sources = [(_HERE, "assets/**/*"), (out.root, "figures/*.png"), (CHECKOUT, "docs/*.png")]
    sources += [(out.root / "results", own) for own in ("tables/*", "latex/*", "manifest.json")]
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder, pattern in sources
        for path in folder.glob(pattern)
        if path.is_file()
    }
    files |= {f"exercises/{one.path.name}": one.path.read_bytes() for one in exercises}
    return files | {path: csv.encode() for one in lessons for path, csv in one.examples.items()}


def _linked(html: str, page: str, files: Collection[str]) -> str:
    """A link to what this report lacks, such as a lesson that did not run, becomes plain text."""
    up = "../" * page.count("/")
    return _ADDRESS.sub(lambda m: f' {m[1]}="{up}{m[2]}{m[3]}"' * (m[2] in files), html)


def _moved(text: str, table: pd.DataFrame) -> dict[str, str]:
    if table.empty:
        return {"caption": text, "html": markup.as_html(text), "markdown": ""} if text else {}
    return {
        "caption": text,
        "html": formats.as_html(table, text),
        "markdown": formats.as_markdown(table),
    }
