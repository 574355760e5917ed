"""Keep text as text in a terminal, or in a LaTeX, Markdown or CSV table."""

import re

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
# Escape sequences could repaint the terminal, and direction overrides could reorder its text.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return " ".join(without_controls(text).split())


def without_controls(text: str) -> str:
    """A space in the place of each, so that the other characters keep their indices."""
    return _CONTROLS.sub(" ", text)


def without_colours(text: str) -> str:
    """The text without a terminal's colour codes."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def latex(text: str) -> str:
    return re.sub(r"[\\~^<>|&%$#_{}]", lambda match: _LATEX.get(match[0], f"\\{match[0]}"), text)


def markdown(text: str) -> str:
    return re.sub(r"[\\`*_|<>\[\]&$~]", r"\\\g<0>", text)


def spreadsheet(cell: str) -> str:
    """Prefix a cell that starts like a formula, which a spreadsheet would otherwise run."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def css_string(text: str) -> str:
    """In quotes, with all but letters, digits and spaces as escapes."""
    return "'" + re.sub(r"[^\w ]", lambda match: f"\\{ord(match[0]):06x} ", text) + "'"
