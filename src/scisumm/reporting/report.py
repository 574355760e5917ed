"""A run's `results/README.md`, and its report: a small site that needs no network."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from scisumm.cache.storage import write_atomically
from scisumm.corpus.splits import Corpus
from scisumm.reporting import changes, folders, formats, markup
from scisumm.reporting.folders import CHECKOUT, Output, Records
from scisumm.reporting.lesson import Lesson
from scisumm.text.escaping import markdown

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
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
_TEMPLATES.globals |= {"code_colours": markup.CODE_COLOURS, "top": "."}


def _render(template: str, target: Path, **values: Any) -> None:
    write_atomically(target, _TEMPLATES.get_template(template).render(**values).encode())


def _write_lesson(out: Output, name: str, lessons: Sequence[Lesson], **values: Any) -> None:
    """An executed notebook as a page, between its neighbours in `lessons`, and as slides."""
    index = [lesson.name for lesson in lessons].index(name)
    values |= {"lesson": lessons[index], "title": lessons[index].title}
    neighbours = dict(enumerate(lessons))
    turn = {"previous": neighbours.get(index - 1), "next": neighbours.get(index + 1)}
    _render("lesson.html", out.page(name), **values, **turn)
    _render("slides.html", out.page(f"slides/{name}"), **values, top="..")


def _from_docs(target: str) -> str:
    """Where a link on a page of docs/ leads in the report."""
    target = re.sub(r"^\.\./results/README\.md(?=#)", "../appendix.html", target)
    target = target.replace("../results/README.md", "../index.html")
    return re.sub(r"^([\w-]+)\.md", r"\1.html", target.replace("../results/", "../../results/"))


def _write_docs(out: Output, **values: Any) -> dict[str, str]:
    """The manual, which the lessons link to. Returns its pages' titles by name."""
    titles = {}
    for path in sorted(CHECKOUT.glob("docs/*.md")):
        text = path.read_text(encoding="utf-8")
        title = titles[path.stem] = text.partition("\n")[0].lstrip("# ")
        page = {"title": title, "body": markup.as_html(text, _from_docs), "top": ".."}
        _render("doc.html", out.page(f"docs/{path.stem}"), **values, **page)
    return titles


def write_report(
    out: Output,
    corpus: Corpus,
    records: Records,
    moved: tuple[str, pd.DataFrame] | None = None,
    in_checkout: bool = False,
) -> None:
    """The whole report. `moved` is what a tweak changed, from `comparison.against_defaults`.

    The README of a run `in_checkout` links to the source notebooks, since git has no report.
    """

    def image(relative: str) -> str:
        return base64.b64encode((out.root / relative).read_bytes()).decode()

    changed = changes.in_force(changes.recorded(records.values()))
    marks = {
        "notice": folders.notice(corpus),
        "changed": changed and f"{changed} {changes.CAVEAT} {changes.RESET}",
    }
    lessons = [Lesson(out.executed(name)) for name in records]
    for name in records:
        _write_lesson(out, name, lessons, **marks)
    values = marks | {"lessons": lessons, "records": records, "image": image}
    values |= {"docs": _write_docs(out, **marks), "moved": _moved(*moved) if moved else {}}
    _render("index.html", out.page("index"), title="Citation-based summarisation", **values)
    _render("appendix.html", out.page("appendix"), title="Appendix: all tables", **values)
    _render("results.md", out.readme, in_checkout=in_checkout, **values)
    if corpus.is_sample:
        write_atomically(out.tables / folders.SAMPLE_MARK, f"{marks['notice']}\n".encode())


def _moved(text: str, table: pd.DataFrame) -> dict[str, str]:
    if table.empty:
        return {"caption": text, "html": markup.as_html(text), "markdown": ""} if text else {}
    return {
        "caption": text,
        "html": formats.as_html(table, text),
        "markdown": formats.as_markdown(table),
    }
