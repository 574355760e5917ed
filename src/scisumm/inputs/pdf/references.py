"""A PDF's reference list, whose entries show by their labels, indents or spacing."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from statistics import median, mode

from scisumm.inputs.documents import bibliography, marks
from scisumm.inputs.documents.works import Reference
from scisumm.inputs.pdf.lines import Line

_LABEL = re.compile(r"[\[(]?\d{1,3}[\]).]")
_WIDEST_INDENT = 45  # points


def find_references(lines: list[Line]) -> list[Reference]:
    lines = _with_labels_attached(lines)
    # Some journals raise an entry's number.
    texts = [marks.raised_as("{} ", line.marked) for line in lines]
    return bibliography.reference_lists(
        texts, lambda start, end: [_by_indent(lines[start:end]), _by_spacing(lines[start:end])]
    )


def _with_labels_attached(lines: list[Line]) -> list[Line]:
    """Join each label to its entry, since a PDF may draw the column of labels separately."""
    rows = defaultdict(list)
    for place, line in enumerate(lines):
        rows[line.page, round(line.y)].append(place)
    attached: dict[int, Line] = dict(enumerate(lines))
    for row in rows.values():
        for left, right in pairwise(sorted(row, key=lambda place: lines[place].left)):
            label, line = lines[left], lines[right]
            if _LABEL.fullmatch(label.text) and line.left - label.right < _WIDEST_INDENT:
                attached[right] = replace(line, marked=f"{label.text} {line.marked}")
                del attached[left]
    return list(attached.values())


def _by_indent(lines: list[Line]) -> list[int]:
    lefts: dict[int, Counter[int]] = defaultdict(Counter)
    for line in lines:
        lefts[line.page][round(line.left)] += 1

    def indent(line: Line) -> float:
        """The line's distance from its column's margin, which a stray line does not shift."""
        near = {x: n for x, n in lefts[line.page].items() if -1 < line.left - x < _WIDEST_INDENT}
        return line.left - min(x for x, n in near.items() if n >= max(near.values()) / 8)

    indents = list(map(indent, lines))
    usual = mode([round(one) for one in indents[:30] if one > 3.5] or [_WIDEST_INDENT])
    indented = [one > usual / 2 for one in indents]
    # Mostly the indent hangs, but some journals indent an entry's first line.
    return [place for place, is_indented in enumerate(indented) if is_indented == indented[0]]


def _by_spacing(lines: list[Line]) -> list[int]:
    steps = [above.y - line.y for above, line in pairwise(lines)]
    within = sorted(step for step in steps if step > 0)
    if not within:
        return []
    usual = median(within[: len(within) // 2 + 1])
    return [place for place, step in enumerate(steps, 1) if not 0 < step < 1.2 * usual]
