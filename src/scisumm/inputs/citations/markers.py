"""Citations by number or by key, and those that markup links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from scisumm.inputs.citations.lookalikes import is_lookalike
from scisumm.inputs.documents.marks import NUMBERS, Link
from scisumm.inputs.documents.works import Reference

_DASH = "[–−—-]"
_LEADS = (
    r"see|also|e\.g\.|i\.e\.|cf\.|refs?\.?|references?|reviewed|in|for|a|review|example|instance"
    r"|compare|but|and|especially|particular"
)
_LEAD = rf"(?i:(?:{_LEADS}),? ){{0,5}}"
_NUMBER = r"\d{1,3}(?:[a-z](?:[,–−-] ?[a-z]\b){0,9}\b)?[*•]{0,2}"  # "2", "2b" or "2a–c"
_LIST = rf"{_NUMBER}(?:(?: ?[,–−—-]{{1,2}} ?|,? and ){_NUMBER}){{0,60}}"
# A place in the cited work, as in "[2, §4]" or "[2, Ch. 3, Thm. 2]", but not "[2, n]".
_PLACE = (
    r"(?:(?:[,:] ?| (?=pp?\.|§|and ref))(?:[^\W\d]{2}|p\.|p \d|§|\(\d|[IVX]+\.\d)[^;\[\]]{0,60}"
    r"|: ?\d[\d–-]*)"
)
_ITEM = re.compile(rf" ?{_LEAD}({_LIST}){_PLACE}? ?")
_BRACKETS = re.compile(rf"\[([^\[\]]{{1,300}})\](?: ?{_DASH} ?\[(\d{{1,3}})\])?")
_PARENTHESES = re.compile(
    rf"(?<![\w)])\( ?{_LEAD}({NUMBERS}(?:,? and \d{{1,3}})?)"
    r"(?:; ?[^\W\d][^()]{1,30}|, pp?\. ?[\d–-]+)? ?\)"
    rf"(?: ?{_DASH} ?\((\d{{1,3}})\))?|(?<=[a-z]{{3}})\(({NUMBERS})\)|(?<=; )({NUMBERS})(?=\))"
)
_SPELT_OUT = re.compile(rf"\b[Rr]efs?\.? {NUMBERS}(?: and \d{{1,3}})?\b")
_CITED = re.compile(
    rf"(\d+)((?:[a-z](?:[,–−-] ?[a-z]\b)*\b)?)(?:[\]) ]*{_DASH}+[\[( ]*(\d+)([a-z]\b)?)?"
)


@dataclass(frozen=True)
class Marker:
    start: int
    end: int
    entries: frozenset[int]  # indices into the reference list

    def overlaps(self, other: "Marker | Link") -> bool:
        return self.start < other.end and other.start < self.end


def numbers_in(text: str) -> list[tuple[int, str]]:
    """The numbers that a marker names, each with its letters, and with ranges filled in."""
    found: list[tuple[int, str]] = []
    for first, letters, last, last_letter in _CITED.findall(text):
        # Some journals shorten "112-115" to "112-5".
        last = first[: max(0, len(first) - len(last))] + last
        if first.startswith("0") or int(last) < int(first):
            return []
        if first == last and last_letter:
            letters += f"-{last_letter}"
        found.append((int(first), re.sub(r"(\w)[–−-] ?(\w)", _letters_between, letters)))
        found += [(n, "") for n in range(int(first) + 1, int(last))]
        found += [(int(last), last_letter)] * (first != last)
    return found


def _letters_between(ends: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(ends[1]), ord(ends[2]) + 1)))


class Labels:
    """A reference list, indexed by the numbers or keys that the text cites it by."""

    def __init__(self, entries: Sequence[Reference], scope: str = "") -> None:
        """Of lists with the same labels, that with the given `scope` counts, or else the first."""
        self._parts: dict[str, list[tuple[int, str]]] = defaultdict(list)
        scopes: dict[str, str] = {}
        for entry in sorted(entries, key=lambda entry: entry.scope != scope):
            scopes.setdefault(entry.label, entry.scope)
        for index, entry in enumerate(entries):
            if entry.label and entry.scope == scopes[entry.label]:
                self._parts[_key(entry.label)].append((index, entry.part))
        self._highest = max((int(key) for key in self._parts if key.isdecimal()), default=0)

    def in_brackets(self, text: str) -> Iterator[Marker]:
        for match in _BRACKETS.finditer(text):
            items = [_ITEM.fullmatch(item) for item in match[1].split(";")]
            numbers = ",".join(item[1] for item in items if item)
            if items[0]:
                yield from self._numbered(match, numbers + (f"-{match[2]}" if match[2] else ""))
            elif (named := self._keyed(match[1])) and not is_lookalike(match):
                yield Marker(*match.span(), named)
        yield from self._spelt_out(text)

    def in_parentheses(self, text: str) -> Iterator[Marker]:
        for match in _PARENTHESES.finditer(text):
            numbers = "-".join(filter(None, match.groups()))
            # "(2b)" is a compound or an equation, unless that entry has a part b.
            if all(self._has_part(n, letters) for n, letters in numbers_in(numbers) if letters):
                yield from self._numbered(match, numbers)
        yield from self._spelt_out(text)

    def _has_part(self, number: int, letters: str) -> bool:
        return any(part and part in letters for _, part in self._parts.get(str(number), ()))

    def _spelt_out(self, text: str) -> Iterator[Marker]:
        for match in _SPELT_OUT.finditer(text):
            yield from self._numbered(match, match[0])

    def _numbered(self, match: re.Match[str], numbers: str) -> Iterator[Marker]:
        cited = numbers_in(numbers)
        # A few entries at the list's end may have gone unread.
        if cited and max(cited)[0] <= self._highest + 3 and not is_lookalike(match):
            named = (
                i for n, letters in cited for i in _chosen(self._parts.get(str(n), []), letters)
            )
            yield Marker(*match.span(), frozenset(named))

    def _keyed(self, text: str) -> frozenset[int]:
        """The entries that "see Lee10, Thm. 3; Kim12" names. A key may hold a comma itself."""
        keys = []
        for item in text.split(";"):
            item = re.sub(rf"^ ?{_LEAD}", "", item)
            pieces = [item, *item.split(",")]
            if series := re.fullmatch(rf"([A-Z]+)(\d\d?){_DASH}\1?(\d\d?)", item):  # "S1–S3"
                pieces = [f"{series[1]}{n}" for n in range(int(series[2]), int(series[3]) + 1)]
            known = [key for key in map(_key, pieces) if key in self._parts and not key.isdecimal()]
            # In "[x, C]" the letter is no key.
            keys += known if known and _key(item).startswith(known[0]) else []
        return frozenset(index for key in keys for index, _ in self._parts[key])


def _key(label: str) -> str:
    return re.sub(r"[\s+^,.]", "", label)  # TeX raises the plus in "[LKW+10]"


def _chosen(parts: Sequence[tuple[int, str]], letters: str) -> list[int]:
    """The works of an entry that these letters name. Without letters, all of them."""
    return [index for index, part in parts if not (letters and part) or part in letters]


def linked(text: str, links: Sequence[Link], entries: Sequence[Reference]) -> list[Marker]:
    """The citations that the markup links. Ranges are filled in, as only their ends are linked."""
    if not links:
        return []
    by_key = defaultdict(list)
    for index, entry in enumerate(entries):
        for key in entry.key.split():
            by_key[key].append((index, entry.part))
    # The works that one number stands for.
    runs = groupby(range(len(entries)), lambda index: entries[index].key.split()[:1] or index)
    groups = [list(run) for _, run in runs]
    place = {index: number for number, group in enumerate(groups) for index in group}
    markers = []
    for link in links:
        shown = text[link.start : link.end].strip("[]() ")
        cited = numbers_in(shown) if re.fullmatch(NUMBERS, shown) else []
        parts = [part for key in link.keys for part in by_key.get(key, ())]
        named = _chosen(parts, cited[0][1] if len(cited) == 1 else "") or _chosen(parts, "")
        if named and len(cited) > len(link.keys):
            places = (place[min(named)] + number - cited[0][0] for number, _ in cited)
            named += [index for at in places if 0 <= at < len(groups) for index in groups[at]]
        markers += [Marker(link.start, link.end, frozenset(named))] if named else []
    ranges = [
        Marker(a.start, b.end, frozenset(range(max(a.entries), min(b.entries))))
        for a, b in pairwise(markers)
        if re.fullmatch(rf"[\]) ]*{_DASH}+[\[( ]*", text[a.end : b.start])
    ]
    return markers + ranges
