"""Keep text as text in a LaTeX, Markdown or CSV table."""

import re

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}


def latex(text: str) -> str:
    return re.sub(r"[\\~^<>|&%$#_{}]", lambda match: _LATEX.get(match[0], f"\\{match[0]}"), text)


def markdown(text: str) -> str:
    return re.sub(r"[\\`*_|<>\[\]&$~]", r"\\\g<0>", text)


def spreadsheet(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
