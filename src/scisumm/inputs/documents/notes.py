"""Footnotes and endnotes, and their marks in the running text. A mark is a link without text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from scisumm.inputs.documents import headings, marks
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.headings import Block

HEADING = re.compile(r"(?i)(?:foot|end ?)?notes[.:]?$")

_PREFIX = "note:"
_NUMBERED = re.compile(
    r"[\[(]?(\d{1,3})(?:[\]).]\s*|\s+|(?=[A-Z]))"
    r"(?=[^\W\d_]|[“‘\"'(\[§]|\d+ [A-Z])"  # unlike a page that ends a citation
)
_SPACED_MARK = re.compile(f" +(?=\ufdd2{_PREFIX}[^\ufdd3]*\ufdd3\ufdd4(?!\\w))")
MOST_SKIPPED = 15  # notes in a row that may have gone unread
_MOST_LINES = 200  # of one endnote


@dataclass(frozen=True)
class Note:
    key: str  # by which its mark names it
    label: str  # as printed
    text: str  # with its own raised numbers and links


def mark(key: str) -> str:
    return marks.link(" ".join(_PREFIX + one for one in key.split()), "")


def keys_of(link: marks.Link) -> list[str]:
    """The notes that the link marks. There are none if it is a citation."""
    return [key.removeprefix(_PREFIX) for key in link.keys if key.startswith(_PREFIX)]


def closed_up(text: str) -> str:
    """The text without the spaces that would be left over where its marks are taken out."""
    return _SPACED_MARK.sub("", text)


def numbered(line: str) -> tuple[int, str] | None:
    """The number that the line opens with, raised or not, and the rest of the line."""
    if (first := marks.RAISED.match(line)) and first[1].isdecimal():
        return int(first[1]), line[first.end() :].lstrip(". ")
    line = unicodedata.normalize("NFKC", line[:3]) + line[3:]  # "¹²"
    return (int(match[1]), line[match.end() :]) if (match := _NUMBERED.match(line)) else None


def made(found: Sequence[tuple[int, list[str]]], kind: str) -> list[Note]:
    """The notes with these numbers and lines.

    Where the next number is missing, the later lines may be another note's, and are left out.
    """
    notes = []
    for place, (number, lines) in enumerate(found):
        if [next_number for next_number, _ in found[place + 1 : place + 2]] not in (
            [number + 1],
            [1],
        ):
            ends = (i for i, line in enumerate(lines, 1) if re.search(r"(?<!\b[A-Z])\.$", line))
            lines = lines[: next(ends, None)] if kind == "end" or found[place + 1 :] else lines
        text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines))
        notes.append(Note(f"{kind}{place}", str(number), one_line(text)))
    return notes


def endnotes(lines: Sequence[str]) -> list[Note]:
    """The numbered notes under a heading such as "Notes"."""
    starts = [i for i, line in enumerate(lines) if HEADING.match(line.strip())]
    return max((_counted(lines[start + 1 :]) for start in starts[-20:]), key=len, default=[])


def _counted(lines: Sequence[str]) -> list[Note]:
    """Split the lines where a number follows the last. Other leading numbers are pages."""
    lines = [line.strip() for line in lines if line.strip()]
    lines = lines[: next((i for i, line in enumerate(lines) if _ends_notes(line)), None)]
    openings = [numbered(line) for line in lines]
    found: dict[int, list[str]] = {}
    last = 0
    for place, (line, opening) in enumerate(zip(lines, openings, strict=True)):
        ahead = [one[0] for one in openings[place + 1 : place + 30] if one]
        # A page that equals the next number is soon followed by the note of that number.
        step = opening[0] - last if opening else 0
        is_next = step == 1 or (
            found and 1 < step < MOST_SKIPPED and ahead[:1] == [last + step + 1]
        )
        if opening and is_next and opening[0] not in ahead[:1]:
            last = opening[0]
            found[last] = [opening[1]]
        elif found and len(found[last]) < _MOST_LINES:
            found[last].append(line)
        elif found or place > 2:
            break
    return made(list(found.items()), "end")


def _ends_notes(line: str) -> bool:
    ends = (headings.REFERENCES, headings.APPENDIX, headings.BACK_MATTER)
    line = line.lstrip("■▪ ") or line
    is_heading = line[0].isupper() and len(line) < 40 and not line.endswith(".")
    return is_heading and not HEADING.match(line) and any(end.match(line) for end in ends)


def with_marks(blocks: Sequence[Block], notes: Sequence[Note]) -> list[Block]:
    """The blocks with each note's mark in the place of its raised number."""
    texts = marked([block if isinstance(block, str) else "" for block in blocks], notes)
    return [new if isinstance(old, str) else old for old, new in zip(blocks, texts, strict=True)]


def marked(texts: Sequence[str], notes: Sequence[Note]) -> list[str]:
    """As `with_marks`. Of equal numbers, the one that stands in order counts, or else none."""
    places: dict[str, list[tuple[int, int, int]]] = defaultdict(list)  # text, start and end
    for place, text in enumerate(texts):
        for raised in marks.RAISED.finditer(text):
            # A range cites a reference list, and a number that opens a text is a note's own.
            for number in re.split("[,; ]+", raised[1]) if raised.start() else ():
                places[number].append((place, *raised.span()))
    result, found, last = list(texts), [], (0, 0, 0)
    following = [places[note.label] for note in notes[1:]] + [[]]
    for note, ahead in zip(notes, following, strict=False):
        fitting = places[note.label]
        if len(fitting) > 1:
            fitting = [one for one in fitting if last <= one <= max(ahead, default=one)]
            # An author's name has the number of an affiliation.
            fitting = [one for one in fitting if re.search(r"\b[a-z]{4}|[.”’]\W", texts[one[0]])]
        if len(fitting) == 1:
            last = fitting[0]
            found.append((last, note.key))
    for (place, start, end), keys in groupby(sorted(found, reverse=True), key=itemgetter(0)):
        shown = mark(" ".join(key for _, key in keys))
        result[place] = result[place][:start] + shown + result[place][end:]
    return result
