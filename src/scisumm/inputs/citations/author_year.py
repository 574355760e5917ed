"""Citations by author and year: "Lee et al. (2010a)", "(Lee and Kim, 2009, 2011; Wu 2012)"."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from scisumm.inputs.citations.markers import Marker
from scisumm.inputs.citations.names import GROUP, authors, is_among, shared_words
from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.locators import MONTH
from scisumm.inputs.documents.works import NO_YEAR, OLD_YEAR, YEAR, Reference, folded

_YEAR = rf"(?:{YEAR}|{OLD_YEAR})"
_LETTERS = r"(?:[a-z](?:, ?[a-z](?![\w.]))*\b)?"
# A reprint has two years: "[1954] 2010", "2010 [1954]" or "1954/2010".
_ONE_DATE = (
    rf"(?:(?:\[{_YEAR}\] ?|{_YEAR}/(?={_YEAR}))?{_YEAR}(?!\d){_LETTERS}(?: ?\[{_YEAR}\])?"
    rf"|\b{NO_YEAR}(?:-[a-z]\b)?)"
)
_PAGES = r"(?:(?:(?:: ?|,? (?:pp?|chap|ch)\. ?)\d+|, \d{1,3}\b)(?:[–-]\d+)?(?:ff?\.?)?){1,5}"
# The dates are found first, since few places in a text have one.
_DATES = re.compile(rf"(?<![\d.]){_ONE_DATE}(?:(?:{_PAGES})?(?:[,;] ?|,? and ){_ONE_DATE}){{0,8}}")
_LINKING = rf"(?:{bylines.PARTICLE}|of|for|on|the|i)"
_NAME = (
    rf"(?:{bylines.PARTICLE} ){{0,3}}{bylines.WORD}(?: (?:{_LINKING} ){{0,2}}{bylines.WORD}){{0,5}}"
)
_AND = r"(?:,? (?:and|&|und|y|e|et(?! al)) |/)"
# Matched from the date backwards.
_AUTHORS = regex.compile(
    r"(?r)(?:\b(?P<initial>[A-Z])\. ?(?:[A-Z]\. ?)?)?(?<![\w´¨-])"
    rf"(?P<names>(?:(?:{_NAME}(?:,|(?<=\p{{Lu}}{{2}});) ){{0,6}}{_NAME}{_AND}){{0,3}}"
    rf"(?:{_NAME}(?:,|(?<=\p{{Lu}}{{2}});) ){{0,6}}{_NAME})(?: [\[(]\p{{Lu}}{{2,9}}[\])])?"
    r"(?P<others>,? ?et\.? ?al| u\. ?a| and (?:colleagues|co-?workers|co-?authors|others))?"
    r"\.?(?: ?['’]s?)?(?P<gap>[ ,.]{0,4}[(\[]? ?(?:(?:e\.g\.|see),? )?)"
)
_SEPARATOR = re.compile(rf"{_AND}|[,;] ")
_APART = re.compile(r"(?:,? [a-z][a-z-]*){1,10} \($")  # "Lee's early survey (2010)"
_CLOSING_YEAR = re.compile(rf"{YEAR}[a-z]?[),;:]")
_WITH_COMMA = re.compile(rf"[a-z.], {YEAR}[a-z]?[);]")
_IBID = re.compile(r"(?i)(?<=[(\[])(?:see |cf\. )?(?:ibid(?:em)?\b\.?|id\.|loc\. cit\.)")


@dataclass(frozen=True)
class _Dated:
    index: int
    authors: list[str]
    years: frozenset[str]
    letter: str  # as in "2010a"
    initials: str  # those near the first author's surname

    @property
    def further(self) -> str:
        """Where a citation's second name may stand, which in "Ortega y Gasset" is the first."""
        return " ".join([*self.authors[0].split()[1:], *self.authors[1:]])


class AuthorYear:
    """A reference list, indexed by year to find the entries that a citation names."""

    def __init__(self, entries: Sequence[Reference]) -> None:
        self._by_year: dict[str, list[_Dated]] = defaultdict(list)
        self._firsts: set[str] = set()
        for index, entry in enumerate(entries):
            if not (names := _authors(entry.text)):
                continue
            self._firsts.add(names[0])
            dates = _dates_of(entry.text)
            for year, letter in dates.items():
                dated = _Dated(index, names, frozenset(dates), letter, _initials(entry.text))
                self._by_year[year].append(dated)

    def markers(self, text: str) -> list[Marker]:
        found = list(filter(None, (self._marker(text, date) for date in _DATES.finditer(text))))
        ends = [marker.end for marker in found]
        for ibid in _IBID.finditer(text):
            count = bisect(ends, ibid.start())
            if count and _is_last_cited(found[count - 1], text, ibid.start()):
                found.append(Marker(*ibid.span(), found[count - 1].entries))
        return found

    def _marker(self, text: str, date: re.Match[str]) -> Marker | None:
        start, end = max(0, date.start() - 200), date.start()
        is_closed = text[date.end() : date.end() + 1] in (")", "]")
        is_opened = text[:end].rstrip().endswith(("(", "["))
        found = _AUTHORS.match(text, start, end)
        if not found and is_closed and (apart := _APART.search(text, start, end)):
            found = _AUTHORS.match(text, start, apart.start())
        if not found or (not is_opened and _is_a_time(text, found, date.end())):
            return None
        place, written = found.start("names"), found["names"]
        starts = [0, *(one.end() for one in _SEPARATOR.finditer(written))]
        names = [_without_initials(name) for name in _SEPARATOR.split(written)]
        # The first words may not be names: "Recently, Lee and Kim (2010)".
        for first, name in enumerate(names):
            initial = "" if first else found["initial"] or ""
            if named := list(self._named(names[first:], initial, bool(found["others"]), date[0])):
                place += starts[first] + _name_start(name, named[0].authors[0])
                entries = frozenset(one.index for one in named)
                return Marker(place, date.end() + (is_opened and is_closed), entries)
            # A work that the list lacks is not one by its last author.
            if first + 2 == len(names) and not found["others"]:
                joint = written[starts[first] + len(name) : starts[first + 1]]
                is_clause = joint in (", ", "; ") or (joint == ", and " and not first)
                if not is_clause or self._is_first_author(name):
                    break
        return None

    def _is_first_author(self, name: str) -> bool:
        return any(_is_named(name, first) for first in self._firsts)

    def _named(
        self, names: list[str], initial: str, has_others: bool, dates: str
    ) -> Iterator[_Dated]:
        for date in re.findall(_ONE_DATE, re.sub(_PAGES, "", dates)):
            years = _dates_in(date)
            found = [
                one
                for one in {e.index: e for y in years for e in self._by_year.get(y, ())}.values()
                if _is_named(names[0], one.authors[0])
                and all(_is_named(name, one.further) for name in names[1:])
            ]
            found = [one for one in found if initial in one.initials] or found
            fits = [(len(one.years & {*years}), *_fit(one, names, has_others)) for one in found]
            top = max(fits, default=None)
            best = [one for one, fit in zip(found, fits, strict=True) if fit == top]
            for letter in "".join(years.values()) or [""]:
                lettered = [one for one in best if one.letter == letter]
                lettered = lettered or [one for one in found if letter and one.letter == letter]
                plain = [one for one in best if not one.letter or not letter]
                # Markup may drop the letters, which then go by the list's order.
                if letter and len(plain) > 1:
                    plain = plain[ord(letter) - ord("a") :][:1]
                yield from lettered or plain


def _is_last_cited(marker: Marker, text: str, place: int) -> bool:
    """True if the marker names one work, alone, and nothing else is cited up to the place."""
    is_alone = len(marker.entries) == 1 and not text.endswith("; ", 0, marker.start)
    return is_alone and not _CLOSING_YEAR.search(text, marker.end, place)


def _is_a_time(text: str, found: regex.Match[str], end: int) -> bool:
    """True for "in March 2010" and "in Paris 2010", where no author of that name is cited."""
    if found["others"]:
        return False
    month = re.search(rf"\b{MONTH}$", found["names"])
    start = found.start("names") + (month.start() if month else 0)
    before = text[max(0, start - 40) : start]
    is_unlike_others = "," not in found["gap"] and bool(_WITH_COMMA.search(text))
    if not month:
        return is_unlike_others and " " not in found["names"] and before.endswith((" in ", " at "))
    if re.search(r"[A-Z]\w+,? (?:and|&) $", before) and not re.search(rf"{MONTH} \S+ $", before):
        return False  # the last of several authors
    is_opened = re.search(r"(?:[(\[;]|\b(?:see|also|e\.g\.|cf\.),?) ?$", before)
    return is_unlike_others or not (is_opened and text[end : end + 1] in ")],;:")


def _is_named(cited: str, author: str) -> bool:
    """True if the cited words end in the author's name. Those before may be a sentence's."""
    *others, last = cited.split()
    # Many groups are a "Collaboration".
    return is_among(last, author) and not (
        others and GROUP.fullmatch(last) and not is_among(others[-1], author)
    )


def _name_start(cited: str, author: str) -> int:
    """Where the name begins in "Following de Vries"."""
    words = re.finditer(r"\S+", cited)
    return next((word.start() for word in words if shared_words(word[0], author)), 0)


def _without_initials(name: str) -> str:
    """ "Lee" for "Lee AB" and "Lee Jr", while "WHO" and "UN DESA" stay."""
    return re.sub(r"(?<=[a-z]) (?:[A-Z]{1,2}|Jr)$", "", name)


def _authors(entry: str) -> list[str]:
    """The entry's authors. A body also has its acronyms, as "CDC" cites the centres."""
    names, body = authors(entry), bylines.byline(entry)
    if names and re.search(r"et\.? ?al\.?$", body):
        names += ["", ""]  # at least two more
    if GROUP.search(group := body.partition(",")[0]):
        body = group
    elif bylines.INITIALLED.match(body) or (len(names) > 1 and bylines.PERSONS.fullmatch(body)):
        return names
    words = re.findall(r"\b(?!The\b)[A-Z](?=[a-z])", body)
    acronyms = ["".join(words[:end]) for end in range(3, len(words) + 1)]
    return [" ".join([*acronyms, body]), *names[1:]] if " " in body else names


def _initials(entry: str) -> str:
    opening = re.match(r"[^,;]{0,40}(?:, (?:[A-Z]\.[ -]?)+)?", entry)
    return "".join(re.findall(r"\b([A-Z])[A-Z]{0,2}\b", opening[0] if opening else ""))


def _dates_in(text: str) -> dict[str, str]:
    """Each year, or word such as "inpress", with its letters."""
    found = re.findall(rf"(?<!\d)({_YEAR})(?!\d)({_LETTERS})|({NO_YEAR})(?:-([a-z])\b)?", text)
    return {
        year or folded(word)[:6]: re.sub(r"\W", "", letters + letter)
        for year, letters, word, letter in reversed(found)
    }


def _dates_of(entry: str) -> dict[str, str]:
    """The entry's date. If none follows the authors, every number that may be its year."""
    if date := bylines.date_after(entry, bylines.byline(entry)):
        return _dates_in(date)
    early = re.match(rf"(?:(?! [a-z]{{4}})[^\d:]){{3,400}}{_YEAR}[a-z]?", entry)
    return _dates_in(early[0] if early else re.sub(r"/\d+", "", entry))


def _fit(entry: _Dated, names: list[str], has_others: bool) -> tuple[int, bool, bool]:
    """How many words of the name agree exactly, whether the number of authors does, and whether
    the name is the entry's surname."""
    count, first = len(entry.authors), entry.authors[0]
    is_counted = count > max(2, len(names)) if has_others else count == len(names)
    return shared_words(names[0], first), is_counted, _is_named(names[0], first.split()[-1])
