"""A run's `results/README.md`, and its static HTML report, which needs no network."""

import base64
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2

from scisumm.cache import write_atomically
from scisumm.corpus.splits import Corpus
from scisumm.reporting import folders
from scisumm.reporting.folders import Output

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=jinja2.select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def _render(template: str, target: Path, **values: Any) -> None:
    write_atomically(target, _TEMPLATES.get_template(template).render(**values).encode())


def write_page(out: Output, name: str) -> None:
    """An executed notebook as a page. Formulas become MathML, which browsers draw themselves."""
    import nbformat
    from latex2mathml.converter import convert
    from nbconvert import HTMLExporter
    from pygments.formatters import HtmlFormatter

    notebook, formulas = nbformat.read(out.executed(name), 4), []

    def set_aside(match: re.Match) -> str:
        formulas.append(convert(match[2], display="block" if match[1] == "$$" else "inline"))
        return f"FORMULA{len(formulas) - 1}HERE"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(?s)(\$\$?)(.+?)\1", set_aside, cell.source)
    exporter = HTMLExporter(template_name="basic", exclude_anchor_links=True)
    exporter.exclude_input_prompt = exporter.exclude_output_prompt = True
    body = exporter.from_notebook_node(notebook)[0]
    body = re.sub(r"FORMULA(\d+)HERE", lambda match: formulas[int(match[1])], body)
    colours = HtmlFormatter().get_style_defs(".highlight")
    _render("notebook.html", out.page(name), title=name, body=body, colours=colours)


def write_summaries(
    out: Output, corpus: Corpus, records: Mapping[str, Mapping[str, Any]], moved: Any = None
) -> None:
    def image(relative: str) -> str:
        return base64.b64encode((out.root / relative).read_bytes()).decode()

    notice = folders.notice(corpus)
    openings = {name: record["opening"] for name, record in records.items() if "opening" in record}
    first = {
        p: records[name]["exhibits"][p] for name in openings for p in openings[name]["exhibits"]
    }
    # The test results, which most readers come for, go before the lessons that lead up to them.
    order = sorted(records, key=lambda name: not records[name].get("on_test_papers"))
    values = {
        "notice": notice,
        "headline": " ".join(opening["headline"] for opening in openings.values()),
        "opening": first,
        "exhibits": {
            name: {
                path: one for path, one in records[name]["exhibits"].items() if path not in first
            }
            for name in order
        },
        "image": image,
        "notebooks": list(records),
    }
    _render("results.md", out.readme, **values)
    _render("index.html", out.page("index"), title="Report", **values)
    # The papers' tables have fixed columns, so the mark stands beside them.
    mark = out.root / "results" / "tables" / "SYNTHETIC_SAMPLE.txt"
    mark.unlink(missing_ok=True)
    if corpus.is_sample:
        write_atomically(mark, f"{notice}\n".encode())
