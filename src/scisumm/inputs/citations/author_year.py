"""Citations by author and year: "Lee et al. (2010a)", "(Lee and Kim, 2009, 2011; Wu 2012)"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scisumm.inputs.citations.markers import Marker
from scisumm.inputs.citations.names import authors, is_among
from scisumm.inputs.documents.works import YEAR, Reference

_PARTICLE = r"(?:(?i:van|von|de|der|den|del|di|da|dos|la|le|el|al) ){0,2}"
_NAME = rf"{_PARTICLE}(?![a-zß-ÿ])[^\W\d_][^\W\d]{{1,25}}(?:[-'’](?!s\b)[^\W\d]{{1,25}}){{0,2}}"
_YEARS = rf"{YEAR}(?:[a-h](?:, ?[a-h]\b)*)?(?:(?:[,;] ?|,? and ){YEAR}[a-h]?){{0,8}}(?!\d)"
# The years are found first, since few places in a text have one.
_DATE = re.compile(rf"(?<![\d.]){_YEARS}")
_AUTHORS = re.compile(
    rf"(?:\b(?P<initial>[A-Z])\. ?(?:[A-Z]\. ?)?)?(?<![\w-])"
    rf"(?P<names>{_NAME}(?:(?:,|(?<=[A-Z]{{2}});) {_NAME}){{0,5}}"
    rf"(?:,? (?:and|&) {_NAME}(?: {_NAME})?)?)(?:,? Jr\.?| [A-Z]{{1,3}}\.?)?"
    r"(?P<others>,? ?et\.? ?al\b| and (?:colleagues|co-?workers|others))?"
    r"\.?(?: ?['’]s)?[ ,.]{0,4}[(\[]? ?$"
)


@dataclass(frozen=True)
class _Dated:
    index: int
    authors: list[str]
    letter: str  # as in "2010a"
    initials: str  # those near the first author's surname


class AuthorYear:
    """A reference list, indexed by year to find the entries that a citation names."""

    def __init__(self, entries: Sequence[Reference]) -> None:
        self._by_year: dict[int, list[_Dated]] = defaultdict(list)
        names: list[str] = []
        for index, entry in enumerate(entries):
            # A row of dashes stands for the authors of the entry above.
            names = names if re.match(r"[—–_-]{2}", entry.text) else authors(entry.text)
            for year, letter in _years_of(entry.text) if names else ():
                self._by_year[int(year)].append(
                    _Dated(index, _with_acronym(names), letter, _initials(entry.text))
                )

    def markers(self, text: str) -> Iterator[Marker]:
        for date in _DATE.finditer(text):
            if not (found := _AUTHORS.search(text, max(0, date.start() - 120), date.start())):
                continue
            names = [*re.finditer(rf"(?<![\w-]){_NAME}(?: (?!and ){_NAME})?", found["names"])]
            # The first words may not be names: "Recently, Lee and Kim (2010)".
            for first, name in enumerate(names):
                cited = [one[0] for one in names[first:]]
                initial = "" if first else found["initial"] or ""
                if named := frozenset(self._named(cited, initial, bool(found["others"]), date[0])):
                    is_closed = text[date.end() : date.end() + 1] in (")", "]")
                    is_opened = found[0].rstrip().endswith(("(", "["))
                    end = date.end() + (is_opened and is_closed)
                    yield Marker(found.start("names") + name.start(), end, named)
                    break
                if self._has_first_author(name[0]) and first + 2 == len(names):
                    break  # a work that the list lacks, and not one by its second author

    def _has_first_author(self, name: str) -> bool:
        return any(
            is_among(name, one.authors[0]) for dated in self._by_year.values() for one in dated
        )

    def _named(self, names: list[str], initial: str, has_others: bool, dates: str) -> Iterator[int]:
        for year, letters in re.findall(rf"({YEAR})((?:[a-h](?:, ?[a-h]\b)*)?)", dates):
            found = [
                one
                for one in self._by_year.get(int(year), ())
                if is_among(names[0], one.authors[0])
                and all(is_among(name, " ".join(one.authors[1:])) for name in names[1:])
            ]
            found = [one for one in found if initial in one.initials] or found
            fits = [_fit(one, names, has_others) for one in found]
            top = max(fits, default=None)
            best = [one for one, fit in zip(found, fits, strict=True) if fit == top]
            for letter in re.findall("[a-h]", letters) or [""]:
                lettered = [one for one in best if one.letter == letter]
                lettered = lettered or [one for one in found if letter and one.letter == letter]
                plain = [one for one in best if not one.letter or not letter]
                # Markup may drop the letters, which then go by the list's order.
                if letter and len(plain) > 1:
                    plain = plain[ord(letter) - ord("a") :][:1]
                yield from (one.index for one in lettered or plain)


def _with_acronym(names: list[str]) -> list[str]:
    """The World Health Organization is cited as "WHO"."""
    words = [word for word in names[0].split() if word[0].isupper()]
    is_body = len(names) == 1 and len(words) > 2
    return [f"{''.join(word[0] for word in words)} {names[0]}"] if is_body else names


def _initials(entry: str) -> str:
    opening = re.match(r"[^,;]{0,40}(?:, (?:[A-Z]\.[ -]?)+)?", entry)
    return "".join(re.findall(r"\b([A-Z])[A-Z]{0,2}\b", opening[0] if opening else ""))


def _years_of(entry: str) -> list[tuple[str, str]]:
    """The entry's year and letter. If no year follows the authors, every number that may be one."""
    years = re.findall(rf"(?<![\d/])({YEAR})([a-h]\b)?(?!\d)", entry)
    is_early = re.match(rf"(?:(?! [a-z]{{4}})[^\d]){{3,400}}{YEAR}", entry)
    return years[:1] if is_early else list(dict.fromkeys(years))


def _fit(entry: _Dated, names: list[str], has_others: bool) -> tuple[bool, bool]:
    """Whether the number of authors agrees, and whether the cited name is the entry's surname."""
    count = len(entry.authors)
    is_surname = is_among(names[0], entry.authors[0].split()[-1])
    return count > max(2, len(names)) if has_others else count == len(names), is_surname
