"""An executed notebook as a lesson of the report, and as slides."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from scisumm.cache.steps import cached
from scisumm.reporting import markup

Cell = Mapping[str, Any]


def in_report(target: str) -> str:
    """Where a notebook's link to another notebook or to a page of docs/ leads in the report."""
    target = re.sub(r"^(?:\.\./)?docs/([\w-]+)\.md", r"docs/\1.html", target)
    return re.sub(r"^(\d\d_\w+)\.ipynb", r"\1.html", target)


@cached
def _typeset(sources: list[tuple[str, str]], renderers: list[str]) -> list[str]:
    """Each (cell type, source) as HTML. A tweak changes a lesson's outputs, but not these."""
    return [
        markup.as_html(text, in_report, formulas=True)
        if kind == "markdown"
        else markup.python_code(text)
        for kind, text in sources
    ]


def _figure(output: Cell) -> str:
    details = output["metadata"].get("image/png", {})
    caption, width = escape(details.get("alt", "")), details.get("width", 750)
    image = "".join(output["data"]["image/png"]).strip()
    return (
        f'<figure><img src="data:image/png;base64,{image}" width="{width}" alt="{caption}">'
        f"<figcaption>{caption}</figcaption></figure>"
    )


def _output(output: Cell) -> str:
    if "image/png" in output.get("data", {}):
        return _figure(output)
    data = {k: "".join(v) for k, v in output.get("data", {}).items() if k.startswith("text/")}
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return markup.as_html(data["text/markdown"])
    return markup.plain(data.get("text/plain") or "".join(output.get("text", "")))


@dataclass(frozen=True)
class Slide:
    heading: str
    body: str


@dataclass(frozen=True)
class Lesson:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def cells(self) -> list[Cell]:
        cells = json.loads(self.path.read_bytes())["cells"]
        # The runner's own cell holds this machine's paths.
        return [c for c in cells if "injected-parameters" not in c["metadata"].get("tags", ())]

    @cached_property
    def _markdown(self) -> str:
        return "\n\n".join("".join(c["source"]) for c in self.cells if c["cell_type"] == "markdown")

    @property
    def title(self) -> str:
        return found[1] if (found := re.search(r"(?m)^# (.+)", self._markdown)) else self.name

    @property
    def question(self) -> str:
        """Each lesson opens with one, in bold."""
        return found[1] if (found := re.search(r"(?m)^\*\*(.+?\?)\*\*", self._markdown)) else ""

    @property
    def sections(self) -> dict[str, str]:
        """Headings by their anchors."""
        return {markup.anchor(h): h for h in re.findall(r"(?m)^## (.+)", self._markdown)}

    def body(self) -> str:
        parts, sources = [], [(cell["cell_type"], "".join(cell["source"])) for cell in self.cells]
        for cell, html in zip(self.cells, _typeset(sources, markup.RENDERERS), strict=True):
            if cell["cell_type"] == "markdown":
                parts.append(html)
            elif cell["cell_type"] == "code":
                kind = "code" if self._is_example(cell) else "code plumbing"
                parts.append(f'<div class="{kind}">{html}</div>')
                parts += [f'<div class="output">{_output(one)}</div>' for one in cell["outputs"]]
        return "\n".join(parts)

    @staticmethod
    def _is_example(cell: Cell) -> bool:
        """The text speaks of these cells' code, so it shows even while the rest is hidden."""
        return "example" in cell["metadata"].get("tags", ())

    def slides(self) -> Iterator[Slide]:
        """The opening of each section, each cell tagged `slide`, and each figure."""
        heading = self.title
        for cell in self.cells:
            source = "".join(cell["source"])
            if cell["cell_type"] == "markdown":
                if opening := re.match(r"##? (.+)", source):
                    heading, source = opening[1], source[opening.end() :]
                if opening or "slide" in cell["metadata"].get("tags", ()):
                    for part in _screens(source):
                        yield Slide(heading, markup.as_html(part, _from_slides, formulas=True))
            for output in cell.get("outputs", ()):
                if "image/png" in output.get("data", {}):
                    yield Slide(heading, _figure(output))


def _from_slides(target: str) -> str:
    return target if (moved := in_report(target)) == target else f"../{moved}"


def _screens(markdown: str, words: int = 75) -> list[str]:
    """Paragraphs in groups that fit a slide. A formula stays with the text around it."""
    screens = [""]
    for paragraph in filter(None, re.split(r"\n\n|\n(?=- )", markdown.strip())):
        goes_on = paragraph.startswith("$$") or paragraph[0].islower()
        if screens[-1] and not goes_on and len(f"{screens[-1]} {paragraph}".split()) > words:
            screens.append("")
        screens[-1] += f"{paragraph}\n\n"
    return list(filter(None, screens))
