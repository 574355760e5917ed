"""Where the entries of a reference list start, if neither labels nor layout show it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scisumm.inputs.documents import bylines, headings
from scisumm.inputs.documents.works import NO_YEAR, OLD_YEAR, YEAR, find_arxiv

ANY_DATE = re.compile(rf"(?<!\d){YEAR}(?!\d)|{NO_YEAR}|\({OLD_YEAR}\)|\. {OLD_YEAR}\. ")
LINES_OF_A_WORK = 25

# Names of any spelling with initials, and then at once a year.
_ODD_NAMES = re.compile(
    rf"(?!In )[^\d:.]{{2,30}}, [A-Z]\.(?:(?! [a-z]{{4}})[^\d:]){{0,300}} \(?{YEAR}"
)
# Whatever a line starts with, a date set off like this and then a title.
_ODD_AUTHOR = re.compile(
    rf"(?!In\b)\w{{0,4}}\D{{2,120}}(?:\({YEAR}[a-z]?\)[.:,]?|\. {YEAR}[a-z]?\.) \W?[A-Z]"
)
# How the last line of an entry ends, and how it never does.
_ENDED = re.compile(r"(?:[)\]\d]|(?<!\b[A-Z])(?<!\bJr)\.|(?:://|www\.)\S+)$")
_OPEN = re.compile(r"(?:[,&-]| (?:and|[Ii]n|of|the))$")


def starts_by_wording(lines: Sequence[str]) -> list[int]:
    """The lines that start an entry. In doubt one is cut, as two in one swap their citations."""
    starts = [0]
    for i, (above, line) in enumerate(pairwise(lines), 1):
        if not line:
            continue
        so_far = " ".join(lines[max(starts[-1], i - LINES_OF_A_WORK) : i])
        text = " ".join(lines[i : i + 7])
        is_sure = _opens_with_date(text, above)
        if ANY_DATE.search(so_far) or find_arxiv(so_far):
            is_other = not above or bylines.RULE.match(line) or headings.CAPTION.match(line)
            is_likely = _ENDED.search(above) and (
                _ODD_AUTHOR.match(line) or _opens_like(text, so_far)
            )
            if is_sure or is_other or is_likely:
                starts.append(i)
        elif is_sure and _ENDED.search(above):
            # What had no date is a work without one, or the last words of the entry above.
            is_work = re.search(r" [a-z]{4}", so_far) or len(starts) == 1
            starts[len(starts) - (not is_work) :] = [i]
    return starts


def _opens_with_date(text: str, above: str) -> bool:
    """True for authors, their date and then words, which a journal and its year do not have."""
    if text.startswith(("In ", "In: ")) or _OPEN.search(above):
        return False
    authors = bylines.byline(text)
    date = bylines.date_after(text, authors) if authors else ""
    rest = text[len(authors + date) :][:12]
    is_set_off = _ENDED.search(above) or "(" in date or rest.startswith(". ")
    return bool((date and is_set_off and re.search(r"[^\W\d]{2}", rest)) or _ODD_NAMES.match(text))


def _opens_like(text: str, entry: str) -> bool:
    """True if the text opens with persons, and has its date where the entry above has it."""
    if text.startswith("In ") or not bylines.PERSONS.match(text):
        return False
    if bylines.date_after(entry, bylines.byline(entry)) and not re.match(rf"\D*{YEAR}", text):
        return bool(re.match(r"[^\d.]{2,30}, [A-Z]\.\D{30}", text))  # unlike a journal's name
    return bool(ANY_DATE.search(text[: 600 if bylines.INITIALLED.match(text) else 250]))
