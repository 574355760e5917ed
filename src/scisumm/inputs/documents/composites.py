"""Make each entry of a reference list one work, with its own authors."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.locators import locators
from scisumm.inputs.documents.works import Reference, find_arxiv, find_year

_LONGEST = 1500  # characters; the last entry may run on into whatever follows it
_PAUSE = re.compile(r"(?<=[;.\d\])]) (?:and |[Ss]ee also )?(?!In\b)")


def single_works(entries: Sequence[Reference]) -> list[Reference]:
    """The entries with their works apart, and with names where a rule stands for those above."""
    found: list[Reference] = []
    for entry in entries:
        for part, lettered in _lettered(entry.text) if entry.label else [("", entry.text)]:
            for text in _unlettered(lettered[: 4 * _LONGEST]):
                if found and (rule := bylines.RULE.match(text)):
                    text = f"{bylines.byline(found[-1].text)} {text[rule.end() :].lstrip('. ')}"
                text = text[:_LONGEST].strip().replace(" , ", ", ", 1)
                found.append(replace(entry, text=text, part=part or entry.part))
    return found


def _lettered(text: str) -> list[tuple[str, str]]:
    """The works of an entry such as "a) ...; b) ...", each with its letter."""
    marks: list[re.Match[str]] = []
    for letter in ascii_lowercase:
        pattern = re.compile(rf"(?:^|(?<=[ ;.:]))(?:\(?{letter}\)|\[{letter}\]) ?(?=[^\W\d]|\W\w)")
        if mark := pattern.search(text, marks[-1].end() if marks else 0):
            marks.append(mark)
        elif letter == "a" and (mark := re.match(r"(?=.*\d{4}.*[;.] \(?b\) )", text)):
            marks.append(mark)  # some journals print no letter before the first
        else:
            break
    # A title may have its own "(a) ... and (b) ...".
    if len(marks) < 2 or not re.search(r"\d|www|http", text[marks[0].end() : marks[1].start()]):
        return [("", text)]
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return [
        (letter, text[mark.end() : end].rstrip("; "))
        for letter, mark, end in zip(ascii_lowercase, marks, ends, strict=False)
    ]


def _unlettered(text: str) -> Iterator[str]:
    """The works that follow each other in one entry, as in physics."""
    starts = [0]
    for pause in _PAUSE.finditer(text):
        before, after = text[starts[-1] : pause.start()], text[pause.end() :]
        if (find_year(before) or find_arxiv(before)) and _is_another(before, after):
            starts.append(pause.end())
    yield from (text[a:b] for a, b in pairwise([*starts, len(text)]))


def _is_another(before: str, after: str) -> bool:
    if not (authors := bylines.INITIALLED.match(after)):
        return False
    is_finished = bool(locators(before) or find_arxiv(before) or before.endswith(");"))
    if before.endswith(";"):
        return is_finished and bool(find_year(after) or find_arxiv(after))
    # Otherwise both must have their date straight after their authors.
    date = bylines.date_after(after, authors[0])
    has_words = date and re.search(r"[^\W\d]{2}", after[len(authors[0] + date) :][:12])
    is_alike = bylines.date_after(before, bylines.byline(before))
    return bool(has_words and is_alike and (is_finished or re.search(r", [A-Z]\.", authors[0])))
