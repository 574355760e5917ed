"""A notebook's cells and outputs as HTML, for a page of the report or for slides."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from scisumm.reporting import markup

_APPENDIX = "## Appendix"  # from this heading on, a lesson's cells get a page of their own


def figure(source: str, caption: str, width: int = 800, height: int = 0) -> str:
    size = f'width="{width}"' + f' height="{height}"' * bool(height)
    image = f'<img src="{source}" {size} alt="{escape(caption)}">'
    if not source.startswith("data:"):  # a browser would refuse to open that
        image = f'<a class="enlarge" href="{source}" title="Enlarge">{image}</a>'
    return f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>"


def with_downloads(table: str, name: str, has_latex: bool = True) -> str:
    """A table's HTML, with links to its files. A worked example's table has only a CSV."""
    latex = f' · <a href="latex/{name}.tex">LaTeX</a>' * has_latex
    return f'{table}<p class="downloads"><a href="tables/{name}.csv">CSV</a>{latex}</p>'


def _output(output: Mapping[str, Any], example: str) -> str:
    """`example` is the name that a table gets if the notebook has not saved it."""
    data = output.get("data", {})
    data = data | {kind: "".join(data[kind]) for kind in data if kind.startswith("text/")}
    about = output.get("metadata", {})
    if "image/png" in data:
        image = about.get("image/png", {})
        source = about.get("figure") or "data:image/png;base64," + "".join(data["image/png"])
        size = image.get("width", 750), image.get("height", 0)
        return figure(source.strip(), image.get("alt", ""), *size)
    if "table" in about or "csv" in about:
        return with_downloads(data["text/html"], about.get("table", example), "table" in about)
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markup.typeset([("output", data["text/markdown"])])[0]
    return markup.plain(data.get("text/plain") or "".join(output.get("text", "")))


@dataclass(frozen=True)
class Cell:
    source: str
    html: str
    is_code: bool
    tags: tuple[str, ...]
    outputs: tuple[str, ...]  # as HTML

    @property
    def is_example(self) -> bool:
        """The text speaks of such a cell's code, so it shows even while the rest is hidden."""
        return "example" in self.tags


@dataclass(frozen=True)
class Lesson:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def page(self) -> str:
        return f"{self.name}.html"

    @property
    def appendix_page(self) -> str:
        return f"{self.name}_appendix.html"

    @cached_property
    def _stored(self) -> list[dict[str, Any]]:
        cells = json.loads(self.path.read_bytes())["cells"]
        # The runner's own cell holds this machine's paths.
        return [c for c in cells if "injected-parameters" not in c["metadata"].get("tags", ())]

    def _example_name(self, cell: int, output: int) -> str:
        return f"{self.name}_{cell}_{output}"

    @cached_property
    def examples(self) -> dict[str, str]:
        """The CSV of each table that is only shown, by its path in the report."""
        return {
            f"tables/{self._example_name(i, j)}.csv": output["metadata"]["csv"]
            for i, cell in enumerate(self._stored)
            for j, output in enumerate(cell.get("outputs", ()))
            if "csv" in output.get("metadata", {})
        }

    @cached_property
    def _cells(self) -> list[Cell]:
        sources = [(cell["cell_type"], "".join(cell["source"])) for cell in self._stored]
        cells = []
        for i, ((kind, source), html) in enumerate(
            zip(sources, markup.typeset(sources), strict=True)
        ):
            outputs = enumerate(self._stored[i].get("outputs", ()))
            shown = tuple(_output(one, self._example_name(i, j)) for j, one in outputs)
            tags = tuple(self._stored[i]["metadata"].get("tags", ()))
            cells.append(Cell(source, html, kind != "markdown", tags, shown))
        return cells

    @cached_property
    def main(self) -> list[Cell]:
        ends = (i for i, cell in enumerate(self._cells) if cell.source.startswith(_APPENDIX))
        return self._cells[: next(ends, None)]

    @property
    def appendix(self) -> list[Cell]:
        return self._cells[len(self.main) :]

    @cached_property
    def text(self) -> str:
        return prose(self.main)

    @property
    def title(self) -> str:
        return markup.title(self.text) or self.name

    @property
    def question(self) -> str:
        """Each lesson opens with one, in bold."""
        return found[1] if (found := re.search(r"(?m)^\*\*(.+?\?)\*\*", self.text)) else ""

    @property
    def sections(self) -> dict[str, str]:
        """Headings by their anchors."""
        return {markup.anchor(h): h for h in re.findall(r"(?m)^## (.+)", self.text)}


def prose(cells: list[Cell]) -> str:
    """The Markdown of these cells."""
    return "\n\n".join(cell.source for cell in cells if not cell.is_code)
