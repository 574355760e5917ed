"""One table as CSV, LaTeX, Markdown and HTML."""

import re
import zlib
from html import escape

import pandas as pd

from scisumm.text.escaping import latex, spreadsheet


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


def as_csv(frame: pd.DataFrame) -> str:
    labels = frame.select_dtypes(exclude=["number", "bool"])
    frame = frame.copy()
    frame[labels.columns] = labels.astype(object).map(_guarded)
    return frame.rename(columns=_guarded).to_csv(
        index=False, float_format="%.4f", lineterminator="\n"
    )


def as_markdown(frame: pd.DataFrame) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([|*<])", r"\\\1", text)

    cells = _as_text(frame).map(escaped).rename(columns=escaped)
    sides = _sides(frame) if len(frame) else None
    table = cells.to_markdown(index=False, colalign=sides, disable_numparse=True)
    # Without the padding, one changed figure changes one line.
    return re.sub(r"(?<=[|:])-{3,}(?=[|:])", "---", re.sub(" {2,}", " ", table))


def as_html(frame: pd.DataFrame, caption: str) -> str:
    cells = _as_text(frame).map(escape).rename(columns=escape)
    table = cells.style.hide().set_table_attributes('style="margin-left:0"')
    table.set_uuid(f"{zlib.crc32(repr(_sides(frame)).encode()):x}")  # pandas would draw one
    table.cell_ids = False
    table.set_table_styles(
        [
            {"selector": f".col{column}", "props": f"text-align:{side}"}
            for column, side in enumerate(_sides(frame))
        ]
    )
    return f"<p><em>{escape(caption)}</em></p>{table.to_html()}"


def as_latex(frame: pd.DataFrame, label: str, caption: str) -> str:
    """A float for documents that load booktabs."""
    cells = _as_text(frame).map(latex).rename(columns=latex)
    return cells.style.hide().to_latex(
        column_format="".join(side[0] for side in _sides(frame)),
        position_float="centering",
        hrules=True,
        caption=latex(caption),
        label=f"tab:{label}",
    )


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
