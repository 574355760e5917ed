"""The authors that open an entry of a reference list, in any of the usual forms."""

import regex

from scisumm.inputs.documents.works import NO_YEAR, OLD_YEAR, YEAR

_PARTICLES = (
    "af al av ben bin da dal das de degli dei del della den der des di do dos du el ibn la las le "
    "lo los op ten ter van vande vanden vander von zu zum zur"
    " ['’]t"
)
PARTICLE = rf"(?:{'|'.join(_PARTICLES.split())})"
# Text from a TeX PDF has an accent as a character of its own.
_LETTER = r"[\p{L}\p{M}´¨ˆ˜¸ˇ˘˝˚`]"
# A capitalised word, also as in "d'Alembert", "al-Farabi" and "O'Neill-Smith".
WORD = (
    rf"(?:\p{{Ll}}{{1,4}}['’]|[ae][dlnrs]-|de|van)?[´¨ˇ]?[\p{{Lu}}\p{{Lo}}]{_LETTER}{{0,25}}"
    rf"(?:(?:- ?|['’](?!s\b)){_LETTER}{{1,25}}){{0,3}}(?!{_LETTER})"
)

_PART = rf"(?!\p{{Lu}}\b(?!['’])){WORD}"
_SURNAME = rf"(?:{PARTICLE} ){{0,3}}{_PART}(?: (?:(?:{PARTICLE}|[eiIy]) ){{0,2}}{_PART}){{0,2}}"
_DOTTED = r"(?:\p{Lu}[hu]?\.?-)?\p{Lu}[hu]?\.(?:[ -]?-?\p{Lu}[hu]?\.|-\p{Ll}\.|\p{Lu}(?=,)){0,5}"
_BARE = r"\p{Lu}{1,4}(?:[ -]\p{Lu}(?![.'’]| \p{Ll}{4}|-\w\w)\b){0,3}\b(?!['’])"
_GIVEN = rf"{_PART}(?: \p{{Lu}}\b\.?| {_PART}){{0,3}}"
_JUNIOR = r"(?:,? (?:Jr|Sr|II|III|2nd|3rd)\b\.?)?"
_INITIALS_LAST = rf"{_SURNAME}{_JUNIOR},? (?:{_DOTTED}|{_BARE})(?: {PARTICLE}\b)?{_JUNIOR}"
_INITIALS_FIRST = rf"(?!Ph\. ?D){_DOTTED} ?{_SURNAME}{_JUNIOR}"
_IN_FULL = rf"(?:{_GIVEN}|{_DOTTED}) {_SURNAME}{_JUNIOR}(?=[.,;:]| \(| and | &| et\b| {YEAR}|$)"
_AND = r"[,;]? (?:and|&|AND|und) "
_OTHERS = r"(?:[,;]? (?:et\.? ?al\b\.?|and others))?"


def _listed(first: str, later: str) -> str:
    further = rf"(?:[,;] (?:(?:…|\.\.\.|\. \. \.) ?)?{later}){{0,100}}+"
    return rf"{first}{further}(?:{_AND}{later})?{_OTHERS}"


# The first form that fits is taken.
_WITH_INITIALS = (
    _listed(_INITIALS_FIRST, _INITIALS_FIRST),  # A. Lee, B. Kim and C. Wu
    rf"{_INITIALS_LAST}(?={_AND}{_DOTTED}){_AND}{_INITIALS_FIRST}",  # Lee, A. and B. Kim
    _listed(rf"{_SURNAME}, {_DOTTED}(?=, {_DOTTED})", _INITIALS_FIRST),  # Lee, A., B. Kim
    _listed(_INITIALS_LAST, _INITIALS_LAST),  # Lee A, Kim B; Lee, A., & Kim, B.
)
_WITHOUT_INITIALS = (
    rf"{_SURNAME},? et\.? ?al\b\.?",
    _listed(rf"{_SURNAME}, {_GIVEN}", _IN_FULL),  # Lee, Ann, and Bo Kim
    _listed(_IN_FULL, _IN_FULL),  # Ann Lee and Bo Kim
)
INITIALLED = regex.compile("|".join(_WITH_INITIALS))
PERSONS = regex.compile("|".join((*_WITH_INITIALS, *_WITHOUT_INITIALS)))

_EDITORS = r"(?:[,.]? \(?[Ee]d(?:itor)?s?\b\.?\)?)?"
_ONE_DATE = rf"(?:(?:{YEAR}|{OLD_YEAR})[a-z]?\b|{NO_YEAR}(?:-[a-z])?)"
# The date that follows the authors, also with a reprint's second year or with a month.
DATE = regex.compile(
    rf"{_EDITORS}[.,:]{{0,2}} ?(?:[(\[]{_ONE_DATE}[^()]{{0,25}}?[)\]](?: ?\(?{YEAR}\)?)?"
    rf"|(?<= ){_ONE_DATE}(?: ?\[\d{{4}}\]|/{YEAR})?)"
)
# Any author before a date, such as "Ministry of Harbours (2010)" or "WHO. 2010".
_BODY = regex.compile(
    rf"(?!In\b)(?:(?:\p{{Lu}}\.){{2,4}} |\[\p{{Lu}}+\] )?{WORD}"
    rf"(?:,? (?:[(\[]?{WORD}[)\]]?|\p{{Ll}}{{1,3}}|&)){{0,14}}?(?={DATE.pattern})"
)
# A rule, a ditto or nothing at all stands for the authors of the entry above.
RULE = regex.compile(
    rf"[—–―─_-](?: ?[—–―─_-])+|[—―]|(?:Idem|Id\.)(?!\w)"
    rf"|(?=\(?{_ONE_DATE}[^()]{{0,15}}[).][.:,]? \D{{9}})"
)
# "For a review, see", before the authors.
_LEAD = regex.compile(
    r"(?:(?!\. )\D){0,150}?\b(?:[Ss]ee|[Cc]f\.)"
    r"(?:,? (?:also|e\.g\.|for example|for instance|generally))*[,:]? (?:\(?a\) )?"
    r"|\(?a\) |For [^:]{0,150}: "
)


def without_lead(entry: str) -> str:
    lead = None if INITIALLED.match(entry) else _LEAD.match(entry)
    return entry[lead.end() :] if lead else entry


def byline(entry: str) -> str:
    """The persons or the body that the entry opens with, or "" if it opens with neither."""
    persons, body = (match[0] if (match := one.match(entry)) else "" for one in (PERSONS, _BODY))
    # In "Lee A, Annals of Farming 2010" the journal is no part of a body's name.
    return persons if "," in body and INITIALLED.match(entry) else max(persons, body, key=len)


def date_after(entry: str, authors: str) -> str:
    """The date, if it follows the entry's authors at once."""
    return match[0] if (match := DATE.match(entry, len(authors))) else ""
