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
from tabulate import tabulate

from scisumm.text.escaping import css_string, latex, markdown, printable, spreadsheet

_PHONE_CHARACTERS = 46  # that fit across a table on a screen of 390 pixels
_PROSE = 60  # a cell with more characters is a sentence
_BREAK = r"\\\strut "
_STACKED = Template(r"\begin{tabular}[t]{@{}l@{}}$top\\\scriptsize$bottom\end{tabular}")
_FLOAT = Template(r"""% Needs \usepackage{booktabs}. With graphicx too, it shrinks to fit the page.
\begin{$kind}[!htbp]
\centering\small
\caption{$caption}
\label{tab:$label}
\medskip
\sbox0{%
$tabular}%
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
) -> pd.DataFrame:
    """Every cell and heading as readers see it. `write` gets each value with its plain text."""
    headings = [printable(str(heading)) for heading in frame.columns]
    rows = [
        [write(x, _cell(x, heading, decimals)) for x, heading in zip(row, headings, strict=True)]
        for row in frame.astype(object).itertuples(index=False)
    ]
    return pd.DataFrame(rows, columns=[write(None, heading) for heading in headings], dtype=object)


def _sides(frame: pd.DataFrame) -> list[str]:
    return ["right" if pd.api.types.is_numeric_dtype(kind) else "left" for kind in frame.dtypes]


def _tabulated(cells: pd.DataFrame, sides: list[str], style: str) -> str:
    rows = cells.to_numpy().tolist()
    return tabulate(rows, [*cells], style, colalign=sides if rows else None, disable_numparse=True)


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index becomes columns. An unnamed one only counts the rows."""
    return frame.reset_index() if any(frame.index.names) else frame


def relabelled(frame: pd.DataFrame, change: Callable[[Any], Any]) -> pd.DataFrame:
    """A copy with `change` applied to the headings, and to the columns that are not numeric."""
    frame, labels = frame.copy(), frame.select_dtypes(exclude=["number", "bool"])
    frame[labels.columns] = labels.astype(object).map(change)
    return frame.rename(columns=change)


def as_text(frame: pd.DataFrame, decimals: int = 3) -> str:
    frame = flat(frame)
    return _tabulated(_written(frame, decimals=decimals), _sides(frame), "plain")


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

    frame = flat(frame)
    table = _tabulated(_written(frame, write), _sides(frame), "pipe")
    # Without the padding, one changed figure changes one line.
    return re.sub(r"(?<=[|:])-{3,}(?=[|:])", "---", re.sub(" {2,}", " ", table))


def _widths(frame: pd.DataFrame) -> list[int]:
    """Each column's characters: its longest cell, or its heading's longest word."""
    cells = _written(frame)
    return [
        max(map(len, ["", *cells.iloc[:, number], *heading.split()]))
        for number, heading in enumerate(cells.columns)
    ]


def as_html(frame: pd.DataFrame, caption: str, links_to: str = "") -> str:
    """`links_to` is the page that holds the tables which a `Link` names."""

    def write(value: Any, text: str) -> str:
        if isinstance(value, Link) and links_to:
            return f'<a href="{links_to}#{value.table}">{escape(text)}</a>'
        unbroken = r"\[-?\d\.\d+, -?\d\.\d+\]|(?<!\S)[-+]\d\.\d+"
        return re.sub(unbroken, r'<span style="white-space:nowrap">\g<0></span>', escape(text))

    frame = flat(frame)
    # On a narrow screen, the report shows each cell's `--label` in place of the headings.
    styles: list[Any] = [
        {
            "selector": f".col{n}",
            "props": [("text-align", side), ("--label", css_string(str(name)))],
        }
        for n, (name, side) in enumerate(zip(frame.columns, _sides(frame), strict=True))
    ]
    is_wide = sum(width + 3 for width in _widths(frame)) > _PHONE_CHARACTERS
    table = _styler(_written(frame, write))
    table.set_uuid(f"{zlib.crc32(repr(styles).encode()):x}")  # pandas would draw a random one
    table.set_table_attributes(f'class="{"wide" if is_wide else "narrow"}" style="margin-left:0"')
    html = table.set_table_styles(styles).to_html()
    return html + (f'<p class="caption"><em>{escape(caption)}</em></p>' if caption else "")


def _styler(cells: pd.DataFrame) -> Any:
    from pandas.io.formats.style import Styler  # which imports matplotlib

    return Styler(cells, cell_ids=False).hide()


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
        for name, width, side in zip(_written(frame).columns, widths, sides, strict=True)
    ]
    table = _styler(_written(frame, _latex_cell).set_axis(headings, axis=1))
    tabular = table.to_latex(column_format="".join(columns), hrules=True)
    caption = _latex_cell(None, printable(caption))
    return _FLOAT.substitute(kind=kind, caption=caption, label=label, tabular=tabular)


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
