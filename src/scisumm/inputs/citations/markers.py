"""Citations in running text, each with the entries of the reference list that it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scisumm.inputs.documents.marks import NUMBERS, Link
from scisumm.inputs.documents.works import Reference

_DASH = "[–−—-]"
_LEAD = r"(?:(?:see|also|e\.g\.|i\.e\.|cf\.|refs?\.?|reviewed|in|for|a|review|example),? ){0,5}"
_LIST = r"\d{1,3}[a-h*•]{0,2}(?:(?: ?[,;–−—-]{1,2} ?|,? and )\d{1,3}[a-h*•]{0,2}){0,60}"
_PLACE = r"[,:;] ?(?!and \d)[^\W\d][\w.§ ]{1,25}(?:\(\d+\)|[\d.–-]{0,9})"  # ", Sect. 2"
_BRACKET = rf"\[ ?{_LEAD}{_LIST}(?:{_PLACE})? ?\]"
STYLES = {
    "brackets": re.compile(rf"{_BRACKET}(?: ?{_DASH} ?{_BRACKET})?", re.IGNORECASE),
    "parentheses": re.compile(
        rf"(?<![\w)])\( ?{_LEAD}{NUMBERS}(?:,? and \d{{1,3}})?(?:(?=;){_PLACE})? ?\)"
        rf"(?: ?{_DASH} ?\(\d{{1,3}}\))?|(?<=[a-z]{{3}})\({NUMBERS}\)|(?<=; ){NUMBERS}(?=\))",
        re.IGNORECASE,
    ),
}
_SPELT_OUT = re.compile(rf"\b[Rr]efs?\.? {NUMBERS}(?: and \d{{1,3}})?\b")
_KEYS = re.compile(r"\[[A-Z][^\[\]]{2,120}\]")
_NO_CITATION = re.compile(
    r"\b(?:eqs?|eqns?|equations?|formulae?|example|step|rule|compounds?)\.? ?$", re.IGNORECASE
)


@dataclass(frozen=True)
class Marker:
    start: int
    end: int
    entries: frozenset[int]  # indices into the reference list

    def overlaps(self, other: "Marker | Link") -> bool:
        return self.start < other.end and other.start < self.end


def numbers_in(text: str) -> list[int]:
    """The numbers that a marker names, with ranges filled in: 2, 3, 4 and 7 for "[2-4, 7]"."""
    found: list[int] = []
    for first, last in re.findall(rf"(\d+)(?:[a-h\]) ]*{_DASH}+[\[( ]*(\d+))?", text):
        # Some journals shorten "112-115" to "112-5".
        last = first[: max(0, len(first) - len(last))] + last
        if first.startswith("0") or int(last) < int(first):
            return []
        found += range(int(first), int(last) + 1)
    return found


def numeric(text: str, style: str, labels: dict[str, int]) -> Iterator[Marker]:
    """The citations by number or key in the text. `labels` maps each label to its entry's index."""
    highest = max((int(label) for label in labels if label.isdecimal()), default=0)
    for match in [*STYLES[style].finditer(text), *_SPELT_OUT.finditer(text)]:
        numbers = numbers_in(re.sub(rf"(?<=[\d*•]){_PLACE} ?[\])]", "]", match[0]))
        # A few entries at the list's end may have gone unread.
        if numbers and max(numbers) <= highest + 3 and not _is_no_citation(match):
            named = frozenset(labels[str(n)] for n in numbers if str(n) in labels)
            yield Marker(*match.span(), named)
    for match in _KEYS.finditer(text):
        if named := frozenset(
            labels[k] for k in re.split(r"[,;] ?", match[0][1:-1]) if k in labels
        ):
            yield Marker(*match.span(), named)


def _is_no_citation(match: re.Match[str]) -> bool:
    """True if the match is an interval, an equation's number or the number of a list's item."""
    if re.search(
        r"(interval|range|∈)( of)? ?$", match.string[max(0, match.start() - 14) : match.start()]
    ):
        return bool(re.fullmatch(r".\d+, ?\d+.", match[0]))
    if not re.fullmatch(r"\(\d+\)", match[0]):
        return False
    text, number = match.string, int(match[0][1:-1])
    before = text[max(0, match.start() - 12) : match.start()]
    opens_item = re.match(r" \w", text[match.end() : match.end() + 2])
    follows_pause = re.search(r"(^|[:;,]|(?<!al)\.|\band|\bor) ?$", before)
    around = text[max(0, match.start() - 300) : match.end() + 300]
    is_next = re.search(rf"(?:[:;,.]|\band|\bor) \((?:{number - 1}|{number + 1})\) \w", around)
    is_item = opens_item and (
        (follows_pause and (is_next or number == 1)) or (number == 1 and is_next)
    )
    return bool(_NO_CITATION.search(before) or is_item)


def linked(text: str, links: Sequence[Link], entries: Sequence[Reference]) -> list[Marker]:
    """The citations that the markup links. Ranges are filled in, as only their ends are linked."""
    index = {entry.key: place for place, entry in enumerate(entries) if entry.key}
    markers = []
    for link in links:
        named = [index[key] for key in link.keys if key in index]
        shown = text[link.start : link.end].strip("[]() ")
        if (
            named
            and re.fullmatch(NUMBERS, shown)
            and len(numbers := numbers_in(shown)) > len(named)
        ):
            named += [min(named) + number - numbers[0] for number in numbers]
        markers += [Marker(link.start, link.end, frozenset(named))] if named else []
    ranges = [
        Marker(a.start, b.end, frozenset(range(max(a.entries), min(b.entries))))
        for a, b in pairwise(markers)
        if re.fullmatch(rf"[\]) ]*{_DASH}+[\[( ]*", text[a.end : b.start])
    ]
    return markers + ranges
