"""Page furniture: running headers and footers, page numbers and line numbers."""

import re
from collections import Counter
from itertools import pairwise

_PAGE_NUMBER = re.compile(r"\W*(page )?\d{1,5}( ?(of|/) ?\d+)?\W*", re.IGNORECASE)
_LEADING_NUMBER = re.compile(r"\s*(\d{1,4})(?:\s+|$)")


def running_lines(edges: list[list[str]]) -> set[str]:
    """Those lines, from the top and bottom of each page, that recur or only number the page."""
    pages = Counter(key for edge in edges for key in {_key(line) for line in edge})
    return {
        line
        for edge in edges
        for line in edge
        if (pages[_key(line)] > 1 and _key(line)) or _is_page_number(line)
    }


def _is_page_number(line: str) -> bool:
    # "2016)." is the end of a citation.
    return bool(_PAGE_NUMBER.fullmatch(line)) and not line.endswith(".")


def _key(line: str) -> str:
    return re.sub(r"[\W\d]+", "", line).lower()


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
    figures = sum(bool(re.fullmatch(r"[-−–+±(]?[\d.,]*\d[%)*KM]*|[±–|-]", cell)) for cell in cells)
    return figures >= 0.5 * len(cells) and not line.endswith((".", ","))
