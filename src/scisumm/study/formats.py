"""One table as CSV, LaTeX, Markdown and HTML."""

import re
from html import escape

import pandas as pd

from scisumm.text.escaping import latex


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    return f"{round(value, 3) + 0.0:.3f}" if isinstance(value, float) else str(value)


def _cells(frame: pd.DataFrame) -> list[list[str]]:
    """The header, then the rows."""
    rows = frame.astype(object).itertuples(index=False)
    return [list(map(str, frame.columns)), *([_cell(value) for value in row] for row in rows)]


def _numeric(frame: pd.DataFrame) -> list[bool]:
    return [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index becomes columns. An unnamed one only counts the rows."""
    return frame.reset_index() if any(frame.index.names) else frame


def as_csv(frame: pd.DataFrame) -> str:
    return frame.to_csv(index=False, float_format="%.4f", lineterminator="\n")


def as_markdown(frame: pd.DataFrame) -> str:
    header, *rows = ([re.sub(r"([|*])", r"\\\1", cell) for cell in row] for row in _cells(frame))
    rule = ["--:" if numeric else "---" for numeric in _numeric(frame)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def as_html(frame: pd.DataFrame, caption: str) -> str:
    sides = ["right" if numeric else "left" for numeric in _numeric(frame)]

    def line(tag: str, row: list[str]) -> str:
        cells = zip(sides, map(escape, row), strict=True)
        return "".join(f'<{tag} style="text-align:{side}">{text}</{tag}>' for side, text in cells)

    header, *rows = _cells(frame)
    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
    return (
        f"<p><em>{escape(caption)}</em></p>"
        f'<table style="margin-left:0"><thead><tr>{line("th", header)}</tr></thead>'
        f"<tbody>{body}</tbody></table>"
    )


def as_latex(frame: pd.DataFrame, label: str, caption: str) -> str:
    """A float for documents that load booktabs."""
    header, *rows = (" & ".join(map(latex, row)) + r" \\" for row in _cells(frame))
    columns = "".join("r" if numeric else "l" for numeric in _numeric(frame))
    lines = [r"\begin{table}", r"\centering\small", rf"\caption{{{latex(caption)}}}"]
    lines += [rf"\label{{tab:{label}}}", rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header]
    return "\n".join(
        [*lines, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}", r"\end{table}", ""]
    )


def quotation(label: str, text: str) -> str:
    # The classes keep MathJax from reading a paper's dollar signs as formulas.
    return (
        '<blockquote class="tex2jax_ignore mathjax_ignore">'
        f"<strong>{escape(label)}</strong> {escape(text)}</blockquote>"
    )
