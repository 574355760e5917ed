"""Page furniture: running headers and footers, page numbers and line numbers."""

import re
from collections import Counter
from itertools import pairwise

from scisumm.inputs.documents.headings import parse_heading

_PAGE_NUMBER = re.compile(r"\W*(page )?\d{1,5}( ?(of|/) ?\d+)?\W*", re.IGNORECASE)
_LAST_WORDS = re.compile(r"[a-z]+(?: [a-z]+){0,2}\.")  # two pages can end in "respectively."
_FIGURE = re.compile(r"[-−–+±(]?[\d.,]*\d[%)*KM]*|[±–|-]")
_LEADING_NUMBER = re.compile(r"\s*(\d{1,4})(?:\s+|$)")
# What a draft or an archive prints above the title.
NOTICE = re.compile(
    r"(?:(?:preliminary |first |final )?draft|preprint|working paper|manuscript)"
    r"(?:\W*$|\W+(?:version|typeset|submitted|of \w+ \d|no\b|series|do not|\w+ \d+, \d{4}|\d))"
    r"|typeset (?:using|in|with|by)\b|(?:submitted|to be submitted) to\b|to appear in\b"
    r"|accepted (?:for publication|manuscript|article|author)|under review\b|journal pre-?proofs?$"
    r"|(?:hhs|nih) public access|europe pmc funders|author.?s? (?:accepted )?manuscript"
    r"|(?:uncorrected|corrected) proofs?$|article in press$|for peer review|chapter \d+$",
    re.IGNORECASE,
)
_IMPRINT = re.compile(
    r"©|copyright:? (©|\(c\)|\d|.{0,80}open.access)|permission to make digital"
    r"|(open access )?this (work|article) is (licensed|distributed) under"
    r"|this is an open.access article|this is a pdf file of|publisher.s (disclaimer|note):"
    r"|\S{0,2} ?(19|20)\d\d (elsevier|the authors?|published by)|published in final edited form"
    r"|\W?corresponding author|\W?correspondence( to)?:|correspondence should be addressed"
    r"|\W{0,2}((author )?to whom (all )?|address (for )?)correspondence|\W?for correspondence:"
    r"|\W{0,2}(these|both) authors (have )?contributed equally"
    r"|e-?mail( address(es)?)?:|\(?received:? [\w ,./-]{0,20}(19|20)\d\d\b(?! [a-z]{2})"
    r"|(how to|to|please) cite this|citation:|cite this (article|as)|article history"
    r"|((academic |handling )?editor|(edited|reviewed) by|published online|abbreviations"
    r"|source of support|grant information|author roles|first published"
    r"|competing interests?|conflicts? of interests?):"
    r"|(doi: ?)?(https?://(dx\.)?doi\.org/)?10\.\d{4,9}/\S+$",
    re.IGNORECASE,
)
_LEADER = re.compile(r"(?:[.·…] ?){5}\s*(?:\d{1,5}|[ivx]{1,5})$")
_ENDS_IN_PAGE = re.compile(r"[^\W\d_]{3}.* (\d{1,5})$")
_CONTENTS = re.compile(r"(?i)(?:table of )?contents?:?|list of (?:figures|tables)")


def is_imprint(paragraph: str) -> bool:
    """True if the publisher added the paragraph: a licence, dates, or how to cite and write."""
    return bool(_IMPRINT.match(" ".join(paragraph[:200].split())))


def running_lines(edges: list[list[str]]) -> set[str]:
    """Those lines, from the top and bottom of each page, that recur or only number the page."""
    pages = Counter(key for edge in edges for key in {key_of(line) for line in edge})
    return {
        line
        for edge in edges
        for line in edge
        if (pages[key_of(line)] > 1 and key_of(line) and not _LAST_WORDS.fullmatch(line))
        or _is_page_number(line)
    }


def _is_page_number(line: str) -> bool:
    # "2016)." is the end of a citation.
    return bool(_PAGE_NUMBER.fullmatch(line)) and not line.endswith(".")


def key_of(line: str) -> str:
    """What stays the same in a header from page to page."""
    return re.sub(r"[\W\d]+", "", line).lower()


def contents(lines: list[str]) -> set[int]:
    """The indices of the lines of a table of contents, with its heading."""
    runs: list[list[int]] = []
    for place, line in enumerate(lines):
        ends_in_page = line[-1:].isdigit() and _ENDS_IN_PAGE.search(line[-200:])
        if ends_in_page or _LEADER.search(line[-30:]):
            if not runs or place - runs[-1][-1] > 3:  # a long entry wraps
                runs.append([])
            runs[-1].append(place)
    found: set[int] = set()
    for run in (run for run in runs if len(run) > 3):
        led = [place for place in run if _LEADER.search(lines[place][-30:])]
        above = range(max(0, run[0] - 2), run[0])
        headed = [place for place in above if _CONTENTS.fullmatch(lines[place])]
        if headed or len(led) > 2 or _lists_sections([lines[place] for place in run]):
            # A line of text just after the table can end in a number too.
            last = max(p for p in run if p == run[0] or p in led or p - 1 in run)
            found.update(range(min(headed + run), last + 1))
    return found


def _lists_sections(lines: list[str]) -> bool:
    """True if the entries open with an introduction, and their page numbers never fall."""
    pages = [int(match[1]) for line in lines if (match := _ENDS_IN_PAGE.search(line[-200:]))]
    opening = [parse_heading(line.rpartition(" ")[0]).text.lower() for line in lines[:3]]
    return "introduction" in opening and pages == sorted(pages)


def without_line_numbers(lines: list[str]) -> list[str]:
    """Strip the margin of a manuscript whose lines are numbered."""
    numbers = [int(match[1]) for line in lines if (match := _LEADING_NUMBER.match(line))]
    counting = sum(second == first + 1 for first, second in pairwise(numbers))
    if counting < max(10, 0.6 * sum(map(bool, lines))):
        return lines
    return [line[m.end() :] if (m := _LEADING_NUMBER.match(line)) else line for line in lines]


def is_numeric(line: str) -> bool:
    """Whether a line is mostly figures, as a table's row or an axis is."""
    cells = line.split()
    figures = len([*filter(_FIGURE.fullmatch, cells)])
    return figures >= 0.5 * len(cells) and not line.endswith((".", ","))
