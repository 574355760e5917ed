"""Citations by author and year: "Lee et al. (2010a)", "(Lee and Kim, 2009, 2011; Wu 2012)"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from scisumm.inputs.citations.markers import Marker
from scisumm.inputs.citations.names import authors, is_among, shared_words
from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.locators import MONTH
from scisumm.inputs.documents.works import NO_YEAR, YEAR, Reference, folded

_LETTERS = r"(?:[a-z](?:, ?[a-z](?![\w.]))*\b)?"
# A reprint has two years: "[1954] 2010", "2010 [1954]" or "1954/2010".
_ONE_DATE = (
    rf"(?:(?:\[{YEAR}\] ?|{YEAR}/(?={YEAR}))?{YEAR}(?!\d){_LETTERS}(?: ?\[{YEAR}\])?"
    rf"|\b{NO_YEAR}(?:-[a-z]\b)?)"
)
_PAGES = r"(?:: ?|,? (?:pp?|chap|ch)\. ?)\d+(?:[–-]\d+)?(?:ff?\.?)?"
# The dates are found first, since few places in a text have one.
_DATES = re.compile(rf"(?<![\d.]){_ONE_DATE}(?:(?:{_PAGES})?(?:[,;] ?|,? and ){_ONE_DATE}){{0,8}}")
_LINKING = rf"(?:{bylines.PARTICLE}|of|for|on|the|y|e|i)"
_NAME = (
    rf"(?:{bylines.PARTICLE} ){{0,3}}{bylines.WORD}(?: (?:{_LINKING} ){{0,2}}{bylines.WORD}){{0,5}}"
)
_AND = r"(?:,? (?:and|&|und|et(?! al)) )"
# Matched from the date backwards.
_AUTHORS = regex.compile(
    r"(?r)(?:\b(?P<initial>[A-Z])\. ?(?:[A-Z]\. ?)?)?(?<![\w´¨-])"
    rf"(?P<names>(?:(?:{_NAME}(?:,|(?<=\p{{Lu}}{{2}});) ){{0,6}}{_NAME}{_AND})?"
    rf"(?:{_NAME}(?:,|(?<=\p{{Lu}}{{2}});) ){{0,6}}{_NAME})(?: [\[(]\p{{Lu}}{{2,9}}[\])])?"
    r"(?P<others>,? ?et\.? ?al| and (?:colleagues|co-?workers|co-?authors|others))?"
    r"\.?(?: ?['’]s?)?(?P<gap>[ ,.]{0,4}[(\[]? ?(?:(?:e\.g\.|see),? )?)"
)
_SEPARATOR = re.compile(rf"{_AND}|[,;] ")
_APART = re.compile(r"(?:,? [a-z][a-z-]*){1,10} \($")  # "Lee's early survey (2010)"
_IBID = re.compile(r"(?i)(?<=[(\[])(?:see |cf\. )?(?:ibid(?:em)?\b\.?|id\.|loc\. cit\.)")


@dataclass(frozen=True)
class _Dated:
    index: int
    authors: list[str]
    years: frozenset[str]
    letter: str  # as in "2010a"
    initials: str  # those near the first author's surname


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
        for ibid in _IBID.finditer(text):
            last = max((one for one in found if one.end < ibid.start()), key=_end, default=None)
            if last and _is_last_cited(last, text[: ibid.start()]):
                found.append(Marker(*ibid.span(), last.entries))
        return found

    def _marker(self, text: str, date: re.Match[str]) -> Marker | None:
        start, end = max(0, date.start() - 200), date.start()
        is_closed = text[date.end() : date.end() + 1] in (")", "]")
        is_opened = text[:end].rstrip().endswith(("(", "["))
        found = _AUTHORS.match(text, start, end)
        if not found and is_closed and (apart := _APART.search(text, start, end)):
            found = _AUTHORS.match(text, start, apart.start())
        if not found or (not is_opened and _is_a_day(text, found, date.end())):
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
            is_pair = first + 2 == len(names) and not found["others"]
            if is_pair and ("&" in written or self._is_first_author(name)):
                break  # a work that the list lacks, and not one by its second author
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
                and all(_is_named(name, " ".join(one.authors[1:])) for name in names[1:])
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


def _end(marker: Marker) -> int:
    return marker.end


def _is_last_cited(marker: Marker, text: str) -> bool:
    """True if the marker names one work, alone, and the text cites nothing after it."""
    is_alone = len(marker.entries) == 1 and not text[: marker.start].endswith("; ")
    return is_alone and not re.search(rf"{YEAR}[a-z]?[),;:]", text[marker.end :])


def _is_a_day(text: str, found: regex.Match[str], end: int) -> bool:
    """True for "in March 2010". An author of that name is cited as "(March 2010)"."""
    month = re.search(rf"\b{MONTH}$", found["names"])
    if not month or found["others"]:
        return False
    before = text[: found.start("names") + month.start()]
    if re.search(r"[A-Z]\w+,? (?:and|&) $", before) and not re.search(rf"{MONTH} \S+ $", before):
        return False  # the last of several authors
    is_cited = re.search(r"(?:[(\[;]|\b(?:see|also|e\.g\.|cf\.),?) ?$", before)
    return not (is_cited and text[end : end + 1] in ")],;:")


def _is_named(cited: str, author: str) -> bool:
    """True if the cited words end in the author's name. Those before may be a sentence's."""
    return is_among(cited.split()[-1], author)


def _name_start(cited: str, author: str) -> int:
    """Where the name begins in "Following de Vries"."""
    words = re.finditer(r"\S+", cited)
    return next((word.start() for word in words if shared_words(word[0], author)), 0)


def _without_initials(name: str) -> str:
    """ "Lee" for "Lee AB" and "Lee Jr", while "WHO" and "UN DESA" stay."""
    return re.sub(r"(?<=[a-z]) (?:[A-Z]{1,2}|Jr)$", "", name)


def _authors(entry: str) -> list[str]:
    """The entry's authors. A body also has its acronym, as "WHO" cites the organisation."""
    names, body = authors(entry), bylines.byline(entry)
    words = [word for word in re.findall(r"[^\W\d]+", body) if word[0].isupper()]
    is_body = len(names) == 1 or not bylines.PERSONS.fullmatch(body.rstrip("."))
    if is_body and len(words) > 1 and not bylines.INITIALLED.match(body):
        acronym = "".join(word[0] for word in words if not word.isupper() and word != "The")
        return [f"{acronym * (len(words) > 2 or len(names) > 1)} {body}".strip(), *names[1:]]
    return names


def _initials(entry: str) -> str:
    opening = re.match(r"[^,;]{0,40}(?:, (?:[A-Z]\.[ -]?)+)?", entry)
    return "".join(re.findall(r"\b([A-Z])[A-Z]{0,2}\b", opening[0] if opening else ""))


def _dates_in(text: str) -> dict[str, str]:
    """Each year, or word such as "inpress", with its letters."""
    found = re.findall(rf"(?<!\d)({YEAR})(?!\d)({_LETTERS})|({NO_YEAR})(?:-([a-z])\b)?", text)
    return {
        year or folded(word)[:6]: re.sub(r"\W", "", letters + letter)
        for year, letters, word, letter in reversed(found)
    }


def _dates_of(entry: str) -> dict[str, str]:
    """The entry's date. If none follows the authors, every number that may be its year."""
    if date := bylines.date_after(entry, bylines.byline(entry)):
        return _dates_in(date)
    early = re.match(rf"(?:(?! [a-z]{{4}})[^\d:]){{3,400}}{YEAR}[a-z]?", entry)
    return _dates_in(early[0] if early else re.sub(r"/\d+", "", entry))


def _fit(entry: _Dated, names: list[str], has_others: bool) -> tuple[int, bool, bool]:
    """How many words of the name agree exactly, whether the number of authors does, and whether
    the name is the entry's surname."""
    count, first = len(entry.authors), entry.authors[0]
    is_counted = count > max(2, len(names)) if has_others else count == len(names)
    return shared_words(names[0], first), is_counted, _is_named(names[0], first.split()[-1])
