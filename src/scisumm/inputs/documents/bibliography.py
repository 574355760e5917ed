"""The entries of a reference list that has no markup."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile

from scisumm.inputs.documents import bylines, headings
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.entry_starts import ANY_DATE, LINES_OF_A_WORK, starts_by_wording
from scisumm.inputs.documents.locators import locators
from scisumm.inputs.documents.sentences import is_prose
from scisumm.inputs.documents.works import Reference, letters

_LABELS = [
    re.compile(pattern)
    for pattern in (
        r"\[ ?(\d{1,3}) ?\]\.?\s*",
        r"(\d{1,3}) ?[.)]\s*(?!\d)",
        r"\((\d{1,3})\)\s*",
        r"(\d{1,3})\s*(?=[^\W\d]|\(a\)|$)",
    )
]
_KEY = re.compile(r"\[([^\W\d][^\[\]]{0,60})\](?:\s+|$|(?=[A-Z]))")  # "[Lee10]", "[LO]", "[S1]"
_FIRST_LABEL = re.compile(r"\W?S?1\b|1[A-Z]")
_MOST_LINES = 150  # of an entry, which in chemistry may hold dozens of works

# For the lines from a start to an end, the guesses that `entries` takes.
Layout = Callable[[int, int], Sequence[Sequence[int]]]


def reference_lists(lines: Sequence[str], layout: Layout = lambda *_: ()) -> list[Reference]:
    """The entries of all the reference lists among a paper's lines."""
    found: list[Reference] = []
    starts = _list_starts(lines)
    for above, start, end in zip([0, *starts], starts, [*starts[1:], len(lines)], strict=False):
        own = entries(lines[start:end], layout(start, start + _list_end(lines[start:end])))
        scope = letters("".join(lines[above:start])) if len(starts) > 1 else ""
        if found and 2 * sum(is_entry(one.text) for one in own) < len(own):
            continue  # a table with a column of references
        found += [replace(one, scope=scope) for one in own]
    return found


def list_start(lines: Sequence[str]) -> int | None:
    """The index of the first reference list's first line."""
    return next(iter(_list_starts(lines)), None)


def without_list(lines: Sequence[str]) -> str:
    """The text before the reference list, and the tables, methods or appendices after it."""
    start = list_start(lines) or len(lines)
    resuming = headings.CAPTION, headings.METHODS, headings.APPENDIX
    after = (i for i in range(start, len(lines)) if any(one.match(lines[i]) for one in resuming))
    return "\n".join([*lines[:start], *lines[next(after, len(lines)) :]])


def _list_starts(lines: Sequence[str]) -> list[int]:
    headed = _headed(lines)
    # Some journals print no heading. But beside a list that has one, it takes more to be a list.
    firsts = [i for i, line in enumerate(lines) if _FIRST_LABEL.match(line)][-100:]
    bare = [
        i
        for i in firsts
        if not any(0 <= i - start < 8 for start in headed)
        and _is_numbered_list(lines[i : i + 80], is_strict=bool(headed) and i < headed[0])
    ]
    starts: list[int] = []
    for start in sorted({*headed, *bare}):
        # After a running header, or after the methods, a numbered list just goes on.
        was_numbered = starts and _numbered(lines[starts[-1] : start])
        opening = next(filter(None, lines[start : start + 8]), "")
        if not starts or _FIRST_LABEL.match(opening) or (not was_numbered and is_entry(opening)):
            starts.append(start)
    return starts or _unheaded(lines)


def _headed(lines: Sequence[str]) -> list[int]:
    headed = [
        i + 1
        for i, line in enumerate(lines)
        if len(line) < 40
        and not line.lstrip("0123456789. ")[:1].islower()
        and (
            headings.REFERENCES.match(
                re.sub(
                    r"(?i)^(suppl\w+|appendix|additional) ", "", headings.parse_heading(line).text
                )
            )
            or line.lower() == "literature"
        )
        and ANY_DATE.search(" ".join(lines[i + 1 : i + 12]))
    ]
    # A table's column may be headed "Reference" too.
    plural = [i for i in headed if not lines[i - 1].lower().endswith("reference")] or headed
    counts = [min(_entry_lines(lines[i : i + 12]), 2) for i in plural]
    best = [i for i, count in zip(plural, counts, strict=True) if count == max(counts)]
    return best if any(counts) else best[:1]


def _unheaded(lines: Sequence[str]) -> list[int]:
    """The start of a list by author and year, as several such entries in a row show it."""
    dated = [i for i, line in enumerate(lines) if _has_initials_and_date(line)]
    return [first for first, third in zip(dated, dated[2:], strict=False) if third - first < 15][:1]


def _has_initials_and_date(line: str) -> bool:
    authors = bylines.INITIALLED.match(line) if re.match(r"\D{4,300}\d{4}", line) else None
    return bool(authors and bylines.date_after(line, authors[0]))


def is_entry(text: str) -> bool:
    """True if the text opens with authors, and has a date."""
    return bool(ANY_DATE.search(text[:600]) and bylines.byline(bylines.without_lead(text)))


def _entry_lines(lines: Sequence[str]) -> int:
    """How many lines start with an author, after any label."""
    bare = (re.sub(r"^(?:\[[^]]*\]|[\d\W])*(?:a\) )?", "", line) for line in lines)
    return sum(bool(bylines.byline(line)) for line in bare)


def _is_numbered_list(lines: Sequence[str], is_strict: bool) -> bool:
    found = (_numbered(lines) or _keyed(lines))[:5]
    sound = sum(is_entry(one.text) and bool(not is_strict or locators(one.text)) for one in found)
    least = 3 if is_strict else max(2, len(found) - 2)
    opening = " ".join(lines[:2])
    return sound >= least and found[0].label in ("1", "S1") and found[0].text[:10] in opening


def entries(lines: Sequence[str], guesses: Sequence[Sequence[int]] = ()) -> list[Reference]:
    """Split the reference list that `lines` begin with into its entries.

    Each of the `guesses` comes from the page's layout, and lists the lines where entries may start.
    """
    if found := _numbered(lines):
        return found
    lines = lines[: _list_end(lines)]
    if found := _keyed(lines):
        return found
    by_layout = max((_split(lines, starts) for starts in guesses), key=_soundness, default=[])
    by_wording = _split(lines, starts_by_wording(lines))
    is_sound = _soundness(by_layout) > 0.8 * max(0, _soundness(by_wording))
    return _without_tail(by_layout if is_sound else by_wording)


def _without_tail(found: list[Reference]) -> list[Reference]:
    """Drop the captions, tables and notices that follow the list without a heading."""
    found = [one for one in found if not headings.CAPTION.match(one.text)]
    sums = [0, *accumulate(3 if _is_whole_entry(one.text) else -1 for one in found)]
    end = sums.index(max(sums))
    dated = takewhile(lambda one: ANY_DATE.search(one.text), found[end:])
    return [*found[:end], *dated] if end else found


def _is_whole_entry(text: str) -> bool:
    authors = bylines.byline(text)
    rest = text[len(authors + bylines.date_after(text, authors)) :]
    return bool((authors or bylines.RULE.match(text)) and ANY_DATE.search(text) and len(rest) > 8)


def _split(lines: Sequence[str], starts: Sequence[int]) -> list[Reference]:
    bounds = sorted({0, *starts, len(lines)})
    texts = (_joined(_own(lines[a:b], LINES_OF_A_WORK)) for a, b in pairwise(bounds))
    return [Reference(text) for text in texts if text]


def _soundness(found: list[Reference]) -> int:
    """Score a split: its whole entries less its fragments, up to where the list ends."""
    whole = (
        len(text) > 25
        and not text[:25].islower()
        and ANY_DATE.search(text)
        and text[-1] not in ",-"
        for text in (entry.text for entry in found)
    )
    return max(accumulate(1 if is_whole else -1 for is_whole in whole), default=0)


def _list_end(lines: Sequence[str]) -> int:
    """The index of the heading of the appendix that follows the list."""
    for i, line in enumerate(lines):
        if len(line) < 80 and headings.APPENDIX.match(line):
            return i
        if headings.FIRST_APPENDIX.fullmatch(line):
            above, below = "".join(lines[max(0, i - 2) : i]), " ".join(lines[i + 1 : i + 3])
            if above.endswith(".") and is_prose(below) and not ANY_DATE.search(below[:30]):
                return i
    return len(lines)


def _numbered(lines: Sequence[str]) -> list[Reference]:
    labels = max((_in_sequence(lines, pattern) for pattern in _LABELS), key=len)
    filled = [i for i, line in enumerate(lines[:200]) if line]
    # Numbers far down are an appendix's own, and a lone one must open the list.
    reach = 1 if len(labels) < 3 else 8 if len(labels) < 10 else 100
    if not labels or min(labels) not in filled[:reach]:
        return []
    known = {match[1] for match in labels.values()}
    return [one for entry in _cut(lines, labels) for one in _with_run_on(entry, known)]


def _in_sequence(lines: Sequence[str], pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """The labels that count up, by line. Other leading numbers are volumes or pages."""
    found = [(i, match) for i, line in enumerate(lines) if (match := pattern.match(line))]
    numbers = [int(match[1]) for _, match in found]
    chosen: dict[int, tuple[int, int]] = {}  # by number: how well it fits, and its place
    for place, number in enumerate(numbers):
        before, after = numbers[max(0, place - 3) : place], numbers[place + 1 : place + 4]
        fit = (number - 1 in before or number == 1) + (number + 1 in after)
        if fit > chosen.get(number, (0, 0))[0]:
            chosen[number] = fit, place
    kept = sorted(place for number, (_, place) in chosen.items() if 0 < number <= 2 * len(chosen))
    return dict(found[place] for place in kept)


def _with_run_on(entry: Reference, known: set[str]) -> Iterator[Reference]:
    """The entry, and those that follow it without starting a line."""
    while (number := str(int(entry.label) + 1)) not in known:
        labels = re.finditer(rf"(?<=[.\])\d]) [\[(]?{number}[\]).] ?(?=\D)", entry.text)
        if not (found := next((m for m in labels if is_entry(entry.text[m.end() :])), None)):
            break
        yield replace(entry, text=entry.text[: found.start()])
        entry = Reference(entry.text[found.end() :], number)
    yield entry


def _keyed(lines: Sequence[str]) -> list[Reference]:
    keys = {i: match for i, line in enumerate(lines) if (match := _KEY.match(line))}
    # "[Online]" and "[PubMed]" may start a line too, but not just once.
    names = [match[1] for match in keys.values()]
    keys = {i: match for i, match in keys.items() if names.count(match[1]) == 1}
    is_first = keys and not ANY_DATE.search(" ".join(lines[: min(keys)]))
    return _cut(lines, keys) if len(keys) > 1 and is_first else []


def _cut(lines: Sequence[str], labels: dict[int, re.Match[str]]) -> list[Reference]:
    found = []
    for a, b in pairwise([*labels, len(lines)]):
        own = [lines[a][labels[a].end() :], *lines[a + 1 : min(b, a + _MOST_LINES)]]
        is_composite = re.search(r"\bb\) ", " ".join(own[:LINES_OF_A_WORK]))
        most = _MOST_LINES if is_composite else LINES_OF_A_WORK
        found.append(Reference(_joined(_own(own, most, is_last=b == len(lines))), labels[a][1]))
    return found


def _own(lines: Sequence[str], most: int, is_last: bool = False) -> Sequence[str]:
    """An entry's lines, without the text that follows the list."""
    is_dated = False
    for i, (above, line) in enumerate(pairwise(lines[:most]), 1):
        is_dated |= bool(ANY_DATE.search(above))
        is_heading = len(line) < 40 and headings.parse_heading(line).is_known and line[-1] != "."
        is_other = is_last and (not line or headings.CAPTION.match(line) or line.startswith("[S1]"))
        if is_dated and (is_other or (is_heading and above.endswith("."))):
            return lines[:i]
    return lines[:most]


def _joined(lines: Sequence[str]) -> str:
    return one_line(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines)))
