"""Markdown's footnotes: `[^key]` with its definition, or `^[the note itself]`."""

import re
from collections.abc import Callable

from scisumm.inputs.documents import notes
from scisumm.inputs.documents.notes import Note

_KEY = r"\[\^(?P<key>[^\]\n]{1,40})\]"
# A definition goes on in indented lines, and after a blank line in those indented by four.
DEFINITION = re.compile(
    rf"(?m)^{_KEY}:(?P<text>.*(?:\n(?![#\[])[ \t]*\S.*|\n\s*\n(?: {{4}}|\t)\S.*)*)"
)
_MARK = re.compile(rf"{_KEY}|\^\[(?P<text>(?:[^][]|\[[^][]*\]){{4,3000}}+)\]")


def take_notes(text: str, citing: bool, plain: Callable[[str], str]) -> tuple[str, list[Note]]:
    """The text without its notes, but with all its line ends. With `citing`, their marks stay."""
    defined = {match["key"]: match["text"] for match in DEFINITION.finditer(text)}
    found: dict[str | int, Note] = {}

    def mark(match: re.Match[str]) -> str:
        key, shown = match["key"] or match.start(), ""
        if citing and (content := match["text"] or defined.get(match["key"])):
            label = str(key if str(key).isdecimal() and match["key"] else len(found) + 1)
            note = found.setdefault(key, Note(str(len(found)), label, plain(content)))
            shown = notes.mark(note.key)
        return shown + "\n" * match[0].count("\n")

    text = _MARK.sub(mark, DEFINITION.sub(lambda match: "\n" * match[0].count("\n"), text))
    return text, list(found.values())
