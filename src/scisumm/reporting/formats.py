"""The one table writer: a data frame as plain text, CSV, Markdown, HTML or LaTeX.

A cell holds text, a number, an `Estimate` or a `Link`. Text stays text in every format.
"""

import re
import textwrap
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from string import Template
from typing import Any

import pandas as pd

from scisumm.text.escaping import css_string, latex, markdown, printable, spreadsheet

_PHONE_CHARACTERS = 46  # that fit across a table on a screen of 390 pixels
_PROSE = 60  # a cell with more characters is a sentence
_BREAK = r"\\\strut "
_STACKED = Template(r"\begin{tabular}[t]{@{}l@{}}$top\\\scriptsize$bottom\end{tabular}")
_TABLE = Template("""<style>
$styles
</style>
<table id="$id" class="$kind" style="margin-left:0">
<thead>$head</thead>
<tbody>
$body
</tbody>
</table>
""")
_FLOAT = Template(r"""% Needs \usepackage{booktabs}. With graphicx too, it shrinks to fit the page.
\begin{$kind}[!htbp]
\centering\small
\caption{$caption}
\label{tab:$label}
\medskip
\sbox0{%
\begin{tabular}{$columns}
\toprule
$head\midrule
$body\bottomrule
\end{tabular}
}%
\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi
\usebox0
\end{$kind}
""")


@dataclass(frozen=True)
class Estimate:
    """A figure with its interval. A significant difference from the baseline gets a star."""

    value: float
    low: float
    high: float
    significant: bool = False
    best: bool = False  # of its column, which LaTeX sets in bold

    @property
    def interval(self) -> str:
        return f"[{self.low:.3f}, {self.high:.3f}]"

    def __str__(self) -> str:
        return f"{self.value:.3f}{'*' * self.significant} {self.interval}"


@dataclass(frozen=True)
class Link:
    """Text that leads to another of the study's tables, in the formats that have links."""

    text: str
    table: str

    def __str__(self) -> str:
        return self.text


def shown_p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _cell(value: object, heading: str, decimals: int) -> str:
    if pd.isna(value) is True:
        return ""
    if not isinstance(value, float):
        return printable(str(value))
    is_p = heading == "p" or heading.startswith("p ")
    return shown_p(value) if is_p else f"{round(value, decimals) + 0.0:.{decimals}f}"


def _written(
    frame: pd.DataFrame, write: Callable[[Any, str], str] = lambda _, text: text, decimals: int = 3
) -> list[list[str]]:
    """The headings, then each row, as readers see them. `write` gets each value with its text."""
    headings = [printable(str(heading)) for heading in frame.columns]
    return [[write(None, heading) for heading in headings]] + [
        [write(x, _cell(x, heading, decimals)) for x, heading in zip(row, headings, strict=True)]
        for row in frame.to_numpy(dtype=object).tolist()
    ]


def _sides(frame: pd.DataFrame) -> list[str]:
    return ["right" if pd.api.types.is_numeric_dtype(kind) else "left" for kind in frame.dtypes]


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index becomes columns. An unnamed one only counts the rows."""
    return frame.reset_index() if any(frame.index.names) else frame


def relabelled(frame: pd.DataFrame, change: Callable[[Any], Any]) -> pd.DataFrame:
    """A copy with `change` applied to the headings, and to the columns that are not numeric."""
    frame = frame.rename(columns=change)
    for n, side in enumerate(_sides(frame)):
        if side == "left":
            frame.isetitem(n, frame.iloc[:, n].astype(object).map(change))
    return frame


def as_text(frame: pd.DataFrame, decimals: int = 3) -> str:
    from tabulate import tabulate

    headings, *rows = _written(frame := flat(frame), decimals=decimals)
    sides = _sides(frame) if rows else None
    return tabulate(rows, headings, "plain", colalign=sides, disable_numparse=True)


def as_csv(frame: pd.DataFrame) -> str:
    """A column of estimates is repeated at the end as three columns of numbers."""

    def guarded(value: object) -> object:
        return spreadsheet(printable(value)) if isinstance(value, str) else value

    numbers = {
        f"{name} {heading}": [getattr(x, part) if isinstance(x, Estimate) else None for x in column]
        for name, column in frame.items()
        if column.dtype == object and any(isinstance(x, Estimate) for x in column)
        for heading, part in {"F1": "value", "low": "low", "high": "high"}.items()
    }
    cells = relabelled(flat(frame.assign(**numbers)), guarded)
    return cells.to_csv(index=False, float_format="%.4f", lineterminator="\n")


def as_markdown(frame: pd.DataFrame) -> str:
    def write(value: Any, text: str) -> str:
        if isinstance(value, Estimate):
            return text.replace("*", r"\*")
        return f"[{markdown(text)}](#{value.table})" if isinstance(value, Link) else markdown(text)

    # Without padding, one changed figure changes one line.
    headings, *rows = ("| " + " | ".join(row) + " |" for row in _written(flat(frame), write))
    rule = "".join(":---|" if side == "left" else "---:|" for side in _sides(flat(frame)))
    return re.sub(" {2,}", " ", "\n".join([headings, f"|{rule}", *rows]))


def _widths(frame: pd.DataFrame) -> list[int]:
    """Each column's characters: its longest cell, or its heading's longest word."""
    columns = zip(*_written(frame), strict=True)
    return [max(map(len, ["", *cells, *heading.split()])) for heading, *cells in columns]


def as_html(frame: pd.DataFrame, caption: str, links_to: str = "") -> str:
    """`links_to` is the page that holds the tables which a `Link` names."""

    def write(value: Any, text: str) -> str:
        if isinstance(value, Link) and links_to:
            return f'<a href="{links_to}#{value.table}">{escape(text)}</a>'
        unbroken = r"\[-?\d\.\d+, -?\d\.\d+\]|(?<!\S)[-+]\d\.\d+"
        return re.sub(unbroken, r'<span style="white-space:nowrap">\g<0></span>', escape(text))

    frame = flat(frame)
    # On a narrow screen, the report shows each cell's `--label` in place of the headings.
    styles = [
        f".col{n} {{text-align: {side}; --label: {css_string(str(name))}}}"
        for n, (name, side) in enumerate(zip(frame.columns, _sides(frame), strict=True))
    ]
    is_wide = sum(width + 3 for width in _widths(frame)) > _PHONE_CHARACTERS
    headings, *rows = _written(frame, write)
    return _TABLE.substitute(
        id=(own := f"T_{zlib.crc32(repr(styles).encode()):x}"),
        styles="\n".join(f"#{own} {style}" for style in styles),
        kind="wide" if is_wide else "narrow",
        head=_html_row("th", headings),
        body="\n".join(_html_row("td", row) for row in rows),
    ) + (f'<p class="caption"><em>{escape(caption)}</em></p>' if caption else "")


def _html_row(tag: str, cells: list[str]) -> str:
    tagged = (f'<{tag} class="col{n}">{cell}</{tag}>' for n, cell in enumerate(cells))
    return f"<tr>{''.join(tagged)}</tr>"


def _latex_cell(value: Any, text: str) -> str:
    """An interval stands below its figure, which saves width."""
    if isinstance(value, Estimate):
        figure = rf"\textbf{{{value.value:.3f}}}" if value.best else f"{value.value:.3f}"
        return _STACKED.substitute(top=figure + "$^*$" * value.significant, bottom=value.interval)
    if pair := re.fullmatch(r"(\d\.\d+) (\(.+\))", text):
        return _STACKED.substitute(top=pair[1], bottom=latex(pair[2]))
    text = re.sub(r'"([^"]*)"', r"``\1''", latex(text)).replace("†", r"$^\dagger$")
    return f"{{{text}}}" if text.startswith(("[", "*")) else text  # or a line's \\ would take it


def as_latex(frame: pd.DataFrame, label: str, caption: str, kind: str = "table") -> str:
    """A float. In a paper of two columns, the kind "table*" spans both."""
    frame = flat(frame)
    widths, sides = _widths(frame), _sides(frame)
    columns = [side[0] for side in sides]
    if max(widths, default=0) > _PROSE:  # then every column of words wraps, to leave it room
        both = zip(widths, columns, strict=True)
        columns = [f"p{{{min(width // 4, 18)}em}}" if width > 24 else c for width, c in both]
    headings = [
        rf"\shortstack[{side[0]}]{{{_BREAK.join(map(latex, textwrap.wrap(name, max(width, 10))))}}}"
        for name, width, side in zip(_written(frame[:0])[0], widths, sides, strict=True)
    ]
    head, *body = (" & ".join(r) + " \\\\\n" for r in [headings, *_written(frame, _latex_cell)[1:]])
    parts = {"columns": "".join(columns), "head": head, "body": "".join(body)}
    caption = _latex_cell(None, printable(caption))
    return _FLOAT.substitute(parts, kind=kind, caption=caption, label=label)


def quotation(label: str, text: str) -> str:
    # The classes keep MathJax from reading a paper's dollar signs as formulas.
    return (
        '<blockquote class="tex2jax_ignore mathjax_ignore">'
        f"<strong>{escape(label)}</strong> {escape(text)}</blockquote>"
    )


def warning(title: str, text: str) -> str:
    return (
        '<p class="notice" style="background:#fff4d6;color:#222;padding:0.6em 1em">'
        f"<strong>{escape(title)}</strong> {escape(text)}</p>"
    )
