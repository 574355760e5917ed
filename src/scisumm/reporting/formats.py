"""One table as CSV, LaTeX, Markdown and HTML."""

import re
import textwrap
import zlib
from collections.abc import Callable
from html import escape
from string import Template
from typing import Any

import pandas as pd
from pandas.io.formats.style import Styler

from scisumm.text.escaping import css_string, latex, spreadsheet

_PHONE_CHARACTERS = 46  # that fit across a table on a screen of 390 pixels
_PROSE = 60  # a cell with more characters is a sentence
_BREAK = r"\\\strut "
_STACKED = Template(r"\begin{tabular}[t]{@{}l@{}}$top\\\scriptsize$bottom\end{tabular}")
_FLOAT = Template(r"""\begin{table}[!htbp]
\centering\small
\caption{$caption}
\label{tab:$label}
\medskip
\sbox0{%
$tabular}%
\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi
\end{table}
""")


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    return f"{round(value, 3) + 0.0:.3f}" if isinstance(value, float) else str(value)


def _as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Every cell and heading as readers see it."""
    return frame.astype(object).map(_cell).rename(columns=str).reset_index(drop=True)


def _sides(frame: pd.DataFrame) -> list[str]:
    return ["right" if pd.api.types.is_numeric_dtype(kind) else "left" for kind in frame.dtypes]


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index becomes columns. An unnamed one only counts the rows."""
    return frame.reset_index() if any(frame.index.names) else frame


def _guarded(value: object) -> object:
    return spreadsheet(value) if isinstance(value, str) else value


def relabelled(frame: pd.DataFrame, change: Callable[[Any], Any]) -> pd.DataFrame:
    """A copy with `change` applied to the headings, and to the columns that are not numeric."""
    frame, labels = frame.copy(), frame.select_dtypes(exclude=["number", "bool"])
    frame[labels.columns] = labels.astype(object).map(change)
    return frame.rename(columns=change)


def as_csv(frame: pd.DataFrame) -> str:
    return relabelled(frame, _guarded).to_csv(index=False, float_format="%.4f", lineterminator="\n")


def as_markdown(frame: pd.DataFrame) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([|*<])", r"\\\1", text)

    cells = _as_text(frame).map(escaped).rename(columns=escaped)
    sides = _sides(frame) if len(frame) else None
    table = cells.to_markdown(index=False, colalign=sides, disable_numparse=True)
    # Without the padding, one changed figure changes one line.
    return re.sub(r"(?<=[|:])-{3,}(?=[|:])", "---", re.sub(" {2,}", " ", table))


def _widths(cells: pd.DataFrame) -> list[int]:
    """Each column's characters: its longest cell, or its heading's longest word."""
    return [
        max(map(len, ["", *cells.iloc[:, number], *heading.split()]))
        for number, heading in enumerate(cells.columns)
    ]


def _unbroken(text: str) -> str:
    """As HTML in which no interval and no signed number is broken across lines."""
    figure = r"\[-?\d\.\d+, -?\d\.\d+\]|(?<!\S)[-+]\d\.\d+"
    return re.sub(figure, r'<span style="white-space:nowrap">\g<0></span>', escape(text))


def as_html(frame: pd.DataFrame, caption: str) -> str:
    """Each column's heading is also its `--label`, which the report shows on narrow screens."""
    cells = _as_text(frame)
    columns = enumerate(zip(cells.columns, _sides(frame), strict=True))
    styles: list[Any] = [
        {"selector": f".col{n}", "props": [("text-align", side), ("--label", css_string(heading))]}
        for n, (heading, side) in columns
    ]
    is_wide = sum(width + 3 for width in _widths(cells)) > _PHONE_CHARACTERS
    table = Styler(cells.map(_unbroken).rename(columns=escape), cell_ids=False).hide()
    table.set_uuid(f"{zlib.crc32(repr(styles).encode()):x}")  # pandas would draw a random one
    table.set_table_attributes(f'class="{"wide" if is_wide else "narrow"}" style="margin-left:0"')
    html = table.set_table_styles(styles).to_html()
    return html + (f'<p class="caption"><em>{escape(caption)}</em></p>' if caption else "")


def _latex_cell(text: str) -> str:
    """With TeX's quotation marks, and with a figure's interval below it, which saves width."""
    if figure := re.fullmatch(r"(\d\.\d+) (\[.+\]|\(.+\))", text):
        return _STACKED.substitute(top=figure[1], bottom=latex(figure[2]))
    return re.sub(r'"([^"]*)"', r"``\1''", latex(text))


def as_latex(frame: pd.DataFrame, label: str, caption: str) -> str:
    """A float for documents that load booktabs and graphicx. It shrinks to fit the page."""
    cells = _as_text(frame)
    widths, sides = _widths(cells), _sides(frame)
    kinds = [side[0] for side in sides]
    if max(widths, default=0) > _PROSE:  # then every column of words wraps, to leave it room
        kinds = [
            f"p{{{min(w // 4, 18)}em}}" if w > 24 else k for w, k in zip(widths, kinds, strict=True)
        ]
    stacks = [textwrap.wrap(name, max(w, 10)) for name, w in zip(cells, widths, strict=True)]
    headings = [
        rf"\shortstack[{side[0]}]{{{_BREAK.join(map(latex, lines))}}}"
        for lines, side in zip(stacks, sides, strict=True)
    ]
    table = Styler(cells.map(_latex_cell).set_axis(headings, axis=1)).hide()
    tabular = table.to_latex(column_format="".join(kinds), hrules=True)
    return _FLOAT.substitute(caption=_latex_cell(caption), label=label, tabular=tabular)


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
