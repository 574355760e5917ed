"""The entries of a reference list that has no markup."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from scisumm.inputs.documents import headings
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.works import YEAR, Reference, find_year

_LABELS = [
    re.compile(pattern)
    for pattern in (
        r"\[ ?(\d{1,3}) ?\]\.?\s*",
        r"(\d{1,3}) ?[.)]\s*(?!\d)",
        r"\((\d{1,3})\)\s*",
        r"(\d{1,3})\s*(?=[^\W\d]|$)",
    )
]
_KEY = re.compile(r"\[([A-Z][A-Za-z+]{1,8} ?\d\d[a-z]?)\]\s*")
_NAME = r"(?:(?:van|von|d[aei]|de[lnr]|dos) ){0,2}[A-ZÀ-Þ][\w'’-]+"
_AUTHOR = re.compile(
    rf"{_NAME}(?: {_NAME})?(?:, [A-Z](?![A-Z]:)| [A-Z]{{1,3}}\b)|(?:[A-Z]\.[ -]?){{1,3}}{_NAME}"
    rf"|{_NAME}(?: [A-Z]\.| {_NAME}){{1,3}}(?:[,.](?! ?\d{{1,3}}\b)| and | \()"
)
# Names with initials, and then at once a year.
_DATED = re.compile(rf"[^\d:]{{2,30}}, [A-Z]\.(?:(?! [a-z]{{4}})[^\d:]){{0,300}}\({YEAR}")
_LONGEST = 1500  # characters; the last entry runs on into whatever follows it


def list_start(lines: Sequence[str]) -> int | None:
    """The index of the reference list's first line."""
    headed = [
        i + 1
        for i, line in enumerate(lines)
        if len(line) < 40
        and not line.lstrip("0123456789. ")[:1].islower()
        and (
            headings.REFERENCES.match(headings.parse_heading(line).text)
            or line.lower() == "literature"
        )
        and find_year(" ".join(lines[i + 1 : i + 12]))
    ]
    # A table's column may be headed "Reference" too.
    if plural := [i for i in headed if not lines[i - 1].lower().endswith("reference")] or headed:
        # Of two real lists the first, since the methods' or a supplement's comes later.
        return max(plural, key=lambda i: min(_entry_lines(lines[i : i + 12]), 2))
    # Some journals print a numbered list without a heading.
    firsts = (i for i, line in enumerate(lines) if re.match(r"\W?1\b|1[A-Z]", line))
    return next((i for i in list(firsts)[::-1][:50] if _is_numbered_list(lines[i:])), None)


def is_entry(text: str) -> bool:
    return bool(_AUTHOR.match(text) and find_year(text[:400]))


def _entry_lines(lines: Sequence[str]) -> int:
    """How many lines start with an author, after any label."""
    return sum(bool(_AUTHOR.match(line.lstrip("0123456789[](). "))) for line in lines if line)


def _is_numbered_list(lines: Sequence[str]) -> bool:
    found = _numbered(lines)[:5]
    dated = sum(is_entry(entry.text) for entry in found)
    return dated >= max(2, len(found) - 2) and found[0].text[:10] in lines[0]


def entries(lines: Sequence[str], guesses: Sequence[Sequence[int]] = ()) -> list[Reference]:
    """Split the reference list that `lines` begin with into its entries.

    Each of the `guesses` comes from the page's layout, and lists the lines where entries may start.
    """
    if found := _numbered(lines):
        return found
    lines = lines[: list_end(lines)]
    keys = {i: match for i, line in enumerate(lines) if (match := _KEY.match(line))}
    if len(keys) > 1:
        return _cut(lines, keys)
    by_layout = max((_split(lines, starts) for starts in guesses), key=_soundness, default=[])
    by_wording = _split(lines, _starts(lines))
    return by_layout if _soundness(by_layout) > 0.8 * max(0, _soundness(by_wording)) else by_wording


def _split(lines: Sequence[str], starts: Sequence[int]) -> list[Reference]:
    bounds = sorted({0, *starts, len(lines)})
    return [Reference(text) for a, b in pairwise(bounds) if (text := _joined(lines[a:b]))]


def _soundness(found: list[Reference]) -> int:
    """Score a split: its whole entries less its fragments, up to where the list ends."""
    whole = (
        len(text) > 45 and not text[:25].islower() and find_year(text) and text[-1] not in ",-"
        for text in (entry.text for entry in found)
    )
    return max(accumulate(1 if is_whole else -1 for is_whole in whole), default=0)


def list_end(lines: Sequence[str]) -> int:
    ends = (i for i, line in enumerate(lines) if len(line) < 80 and headings.APPENDIX.match(line))
    return next(ends, len(lines))


def _numbered(lines: Sequence[str]) -> list[Reference]:
    labels = max((_in_sequence(lines, pattern) for pattern in _LABELS), key=len)
    filled = [i for i, line in enumerate(lines[:200]) if line]
    # Numbers far down are an appendix's own, and a lone one must open the list.
    reach = 1 if len(labels) < 3 else 8 if len(labels) < 10 else 100
    return _cut(lines, labels) if labels and min(labels) in filled[:reach] else []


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


def _cut(lines: Sequence[str], labels: dict[int, re.Match[str]]) -> list[Reference]:
    return [
        Reference(
            _joined([lines[a][labels[a].end() :], *lines[a + 1 : min(b, a + 25)]]), labels[a][1]
        )
        for a, b in pairwise([*labels, len(lines)])
    ]


def _starts(lines: Sequence[str]) -> list[int]:
    """The lines that start an entry: those that open with a name after a finished, dated entry."""
    starts, is_dated = [0], False
    for i, (above, line) in enumerate(pairwise(lines), 1):
        is_dated |= bool(find_year(above))
        has_ended = above.endswith((".", ")", *"0123456789")) and not re.search(r" [A-Z]\.$", above)
        is_new = _opens(lines[i : i + 3]) and (
            has_ended or _DATED.match(" ".join(lines[i : i + 3]))
        )
        if is_dated and line and (not above or is_new):
            starts.append(i)
            is_dated = False
    return starts


def _opens(lines: Sequence[str]) -> bool:
    return bool(_AUTHOR.match(lines[0]) and find_year(" ".join(lines)) and lines[0][:3] != "In ")


def _joined(lines: Sequence[str]) -> str:
    return one_line(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines)))[:_LONGEST]
