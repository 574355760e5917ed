"""A PDF's footnotes: the lines at a column's foot whose numbers stand raised in the text above."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from scisumm.inputs.documents import headings, marks, notes
from scisumm.inputs.documents.notes import Note
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.pdf.lines import Line

_GAP = 2.3  # ems from one line of the notes to the next, at most
_LARGER = 1.04


@dataclass
class _Found:
    number: int
    page: int
    lines: list[str]


def take_footnotes(
    pages: list[list[Line]], lines: list[Line], citing: bool
) -> tuple[list[Line], list[Note]]:
    """The `lines` without the footnotes. With `citing`, also the footnotes and their marks.

    The `pages` still have their footers, since "12 Ibid." recurs at a page's foot just as those do.
    """
    by_page = _by_page(lines)
    sizes = Counter(pair for page in by_page.values() for pair in _marked_openings(page))
    if not sizes:
        return lines, []
    (size, is_smaller), found, taken = sizes.most_common(1)[0][0], list[_Found](), set[Line]()
    for number, page in by_page.items():
        page = _with_short_notes(page, pages[number])
        # A note that found no room stands on the page after its mark.
        last = found[-1].number if found else 0
        left_over = {
            n: line for n, line in _raised(by_page.get(number - 1, [])).items() if n > last
        }
        runs, raised = list(_runs_at_foot(page, size)), (left_over if found else {}) | _raised(page)
        for run in runs:
            starts = _starts(run, raised, found[-1] if found else None)
            if not is_smaller and 0 not in starts:
                continue  # the text itself
            has_text = any(line.size > _LARGER * size and is_prose(line.text) for line in page)
            goes_on = (
                has_text and run[0].size * _LARGER > size and _goes_on(run, bool(starts), found)
            )
            first = 0 if goes_on else min(starts, default=len(run))
            for place, line in enumerate(run[first:], first):
                if opening := starts.get(place):
                    found.append(_Found(opening[0], number, [opening[1]]))
                else:
                    found[-1].lines.append(line.marked)
            taken.update(run[first:])
    found = found if citing else []
    made = notes.made([(one.number, one.lines) for one in found], "foot")
    kept = {number: [one for one in page if one not in taken] for number, page in by_page.items()}
    for number, pairs in groupby(zip(made, found, strict=True), key=lambda pair: pair[1].page):
        waiting = [note for note, _ in pairs]
        for place in (number, number - 1):
            kept[place], waiting = _with_marks(kept.get(place, []), waiting)
    return [line for number in by_page for line in kept[number]], made


def _with_marks(page: list[Line], own: list[Note]) -> tuple[list[Line], list[Note]]:
    """The page with the notes' marks, and the notes whose numbers it does not have."""
    texts = notes.marked([f" {line.marked}" for line in page], own)  # a mark may open a line
    raised = {
        n
        for text in (one.marked for one in page)
        for x in marks.raised_numbers(text)
        for n in x.split(",")
    }
    lines = [replace(line, marked=text[1:]) for line, text in zip(page, texts, strict=True)]
    return lines, [note for note in own if note.label not in raised]


def endnotes(pages: list[list[Line]], lines: list[Line]) -> list[Note]:
    whole = (_with_short_notes(page, pages[number]) for number, page in _by_page(lines).items())
    return notes.endnotes([line.marked for page in whole for line in page])


def _by_page(lines: list[Line]) -> dict[int, list[Line]]:
    return {page: list(own) for page, own in groupby(lines, key=lambda line: line.page)}


def _raised(page: list[Line]) -> dict[int, Line]:
    """The numbers that stand raised within a line, each with its line in the largest type."""
    return {
        int(number): line
        for line in sorted(page, key=lambda line: (line.size, line.y))
        for mark in marks.raised_numbers(line.marked[1:])
        for number in re.findall(r"\d+", mark)
    }


def _marked_openings(page: list[Line]) -> Iterator[tuple[float, bool]]:
    """The size of each line that surely opens a footnote, and whether the text's is larger."""
    raised = _raised(page)
    for above, line in pairwise(page):
        carrier = raised.get(opening[0]) if (opening := notes.numbered(line.marked)) else None
        # Affiliations have their marks among names, which have capitals.
        if (
            carrier
            and _is_marked(line, carrier)
            and len(re.findall(r" [a-z]{2}", carrier.text)) > 2
        ):
            is_smaller = _LARGER * line.size < carrier.size
            # In the text's own type, a citation's raised number may just have been wrapped.
            is_apart = is_smaller or above.y - line.y > _GAP * line.size
            if is_apart and _is_at_foot(line, page, line.size):
                yield line.size, is_smaller


def _is_marked(line: Line, carrier: Line | None) -> bool:
    """Notes are in smaller type than the line with their mark, or at least raise their numbers."""
    if carrier is None or carrier is line or line.size > _LARGER * carrier.size:
        return False
    return _LARGER * line.size < carrier.size or bool(marks.RAISED.match(line.marked))


def _is_at_foot(line: Line, page: list[Line], size: float) -> bool:
    """One larger line may stand below it: a first page's footer, which does not recur."""
    below = (one for one in page if one.y < line.y and one.size > _LARGER * size)
    return sum(one.left < line.right and line.left < one.right for one in below) < 2


def _with_short_notes(page: list[Line], whole: list[Line]) -> list[Line]:
    """The page with the numbered lines that were taken for its footer."""
    order = {(line.y, line.right): place for place, line in enumerate(whole)}
    kept = {(line.y, line.right) for line in page}
    lost = [
        line
        for line in whole
        if (line.y, line.right) not in kept
        and (opening := notes.numbered(line.marked))
        and opening[1].endswith((".", *"0123456789"))
    ]
    return (
        sorted(page + lost, key=lambda line: order.get((line.y, line.right), 0)) if lost else page
    )


def _runs_at_foot(page: list[Line], size: float) -> Iterator[list[Line]]:
    """The runs of close lines in the notes' type that end a column, but no reference list."""
    run: list[Line] = []
    is_list = False
    for above, line in zip([None, *page], page, strict=False):
        is_small = line.size <= _LARGER * size and _is_at_foot(line, page, size)
        goes_on = run and is_small and -0.5 * size < run[-1].y - line.y < _GAP * size
        if not goes_on:
            yield from [run] * bool(run and not is_list)
            run, is_list = [], bool(above and _heads_list(above))
        run += [line] * is_small
        is_list |= _heads_list(line)
    yield from [run] * bool(run and not is_list)


def _heads_list(line: Line) -> bool:
    name = headings.parse_heading(line.text.lstrip("■ ")).text
    is_named = headings.REFERENCES.match(name) or notes.HEADING.match(name)
    return bool(is_named and name[0].isupper() and not line.text.endswith("."))


def _goes_on(run: list[Line], has_notes: bool, found: list[_Found]) -> bool:
    """True if the run opens with the rest of the last note, and not with a quotation or a table."""
    if not found or run[0].page - found[-1].page > 2 or run[0].cells > 2:
        return False
    end = found[-1].lines[-1]
    return has_notes or not (ends_sentence(end) or re.search(r"/\S*$|\d$", end))


def _starts(
    run: list[Line], raised: dict[int, Line], last: _Found | None
) -> dict[int, tuple[int, str]]:
    """The lines that open a note, with its number and text. A reference list's entries do not."""
    starts: dict[int, tuple[int, str]] = {}
    openings = [notes.numbered(line.marked) for line in run]
    before, confirmed = last.number if last else 0, 0
    for place, (line, opening) in enumerate(zip(run, openings, strict=True)):
        if not opening:
            continue
        number, is_raised = opening[0], bool(marks.RAISED.match(line.marked))
        is_marked = _is_marked(line, raised.get(number))
        is_first = not starts and (number == 1 or (not last and line.page < 3))
        later = [one[0] for one in openings[place + 1 :] if one]
        is_next = number == before + 1 and bool(starts or (last and is_raised))
        is_ahead = 0 < number - before < notes.MOST_SKIPPED and before + 1 not in later
        # A page's number may open a line, just above the note that has this number.
        is_page = not is_raised and number in later[:1]
        if not is_page and (is_next or (is_marked and (is_first or is_ahead))):
            starts[place], before, confirmed = opening, number, confirmed + is_marked
    return starts if 2 * confirmed >= len(starts) or (last and len(starts) < 3) else {}
