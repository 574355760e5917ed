"""The short forms of a note: "Lee, Counting Sheep, 12", "Lee (n 4) 12", "Lee, op. cit."."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scisumm.inputs.citations.clauses import CROSS_REFERENCE, PAGES, names_before
from scisumm.inputs.citations.names import authors, is_among
from scisumm.inputs.documents.bylines import PARTICLE
from scisumm.inputs.documents.works import YEAR, folded

_NAME = rf"(?:{PARTICLE} )*[A-ZÀ-Þ][\w'’-]+"
_INITIALS = r"(?:, (?:[A-Z]\.[ -]?)+(?=[,(&]|and |\d))?"
_COAUTHORS = re.compile(
    rf"{_INITIALS}(?P<more>(?:, {_NAME}){{0,3}},? ?(?:and|&) (?:[A-Z]\. ?)*{_NAME}(?: {_NAME})?"
    rf"{_INITIALS}(?=[,(]| \(| at | supra| op| {YEAR}))?(?:,? (?:et\.? al\.?|and others))?"
    r"(?:,? \(?eds?\b\.?\)?)?"
)
_CITED_ABOVE = re.compile(r"(?i)\b(?:(?:op|loc|art)\.? ?cit\b|cit\.|supra\b|a\. ?a\. ?O\b)")
_DATE = re.compile(
    rf"[.,]? ?\(?({YEAR})([a-z]?)\b(?P<titled>[^()]{{0,20}}\)?[.,:]? [“‘\"']?[A-Z])?"
)
_TITLE = re.compile(
    r"[,:]? [“‘\"'](?P<quoted>.+?)[,.]?(?:[”\"]|[’'](?!\w))"
    rf"|, (?P<bare>[A-ZÀ-Þ].*?)(?=,? {PAGES}(?![\w-]* [A-Za-z]{{3}})(?:\W|$)"
    r"|\s?[(\[;]|(?<!\b[A-Z])\.(?: |$)|,? ?$)"
)
_IN_TITLE = re.compile(r", [“‘\"']?[A-Z][\w ]* (?:to|of|on|against) $")  # "Kim, Reply to Lee"
JOINT = re.compile(r" and |&|\bet\.? al\b")
_MINOR = frozenset(("the", "a", "an", "and", "of", "in", "on"))


@dataclass(frozen=True)
class Mention:
    """A surname in a note, and what follows it."""

    rest: str
    names: tuple[str, ...] = ()  # the given names and co-authors that stand with it
    is_joint: bool = False  # with co-authors or "et al."
    title: str = ""
    has_subtitle: bool = False
    year: int | None = None
    note: str = ""  # the label of the note that it points to
    is_citation: bool = False  # and not a name in a remark, a full reference or "Lee 2010b"


def surname(byline: str) -> str:
    """The first author's surname, or a body's whole name."""
    first = next(iter(authors(byline)), "")
    return first.split()[-1] if first else ""


def mentions(text: str, name: str, byline: str) -> Iterator[Mention]:
    """Each place where the text names a first author of this surname, who has this `byline`."""
    last = name.split()[-1]
    for word in re.finditer(r"[^\W\d_](?:['’-]?\w)+", text):
        if not (word[0][0].isupper() and folded(word[0]) == folded(last)):
            continue
        start, names = names_before(text, word.end())
        given = names.removesuffix(word[0])
        if re.search(r",|&|\band\b", given) or _IN_TITLE.search(text, max(0, start - 60), start):
            continue  # a later author, or a word of a title
        others = _COAUTHORS.match(text, word.end())
        more, end = (others["more"] or "", others.end()) if others else ("", word.end())
        if more.startswith(",") and not all(is_among(one, byline) for one in _names(more)):
            more, end = "", word.end()  # "Lee, Sheep and Goats"
        named = [one for one in _names(f"{given} {more}") if not is_among(one, name)]
        is_joint = bool(JOINT.search(text, word.end(), end))
        yield replace(_mention(text[end : end + 400]), names=tuple(named), is_joint=is_joint)


def _names(text: str) -> list[str]:
    return [one for one in re.findall(r"[^\W\d_][\w'’-]+", text) if one[0].isupper()]


def _mention(rest: str) -> Mention:
    if date := _DATE.match(rest):
        return Mention(rest, year=int(date[1]), is_citation=not (date[2] or date["titled"]))
    pointer = CROSS_REFERENCE.search(rest) or _CITED_ABOVE.search(rest)
    before = rest[: pointer.start()].rstrip(", ") if pointer else rest
    is_paged = bool(re.fullmatch(rf"(?:,| at) ?{PAGES}[\d\W]*(?:ff?\.?)?\W*", before))
    found = None if is_paged else _TITLE.match(before)
    # What stands between the name and the pointer must be a title, or the pointer is another's.
    if pointer and before[found.end() if found else 0 :].strip(",. "):
        pointer = None
    note = next(filter(None, pointer.groups()), "") if pointer else ""
    if not found:
        return Mention(rest, note=note, is_citation=bool(pointer) or is_paged)
    title, after = found["quoted"] or found["bare"], before[found.end() :]
    after = "" if after.startswith(". ") else after
    dated = re.search(rf"[(\[][^()]*?({YEAR})[)\]]|, [A-Z]\w+,? ({YEAR})", after[:200])
    year = int(dated[1] or dated[2]) if dated else None
    has_subtitle = ":" in title or bool(re.match(r", \d{4}[–-]", after))  # "..., 1700–1832"
    return Mention(
        rest, title=title, has_subtitle=has_subtitle, year=year, note=note, is_citation=True
    )


def abridges(short: str, title: str) -> bool:
    """True if the words of the short title stand in the title, in the same order."""
    wanted, words = _words(short), iter(_words(title))
    return bool(wanted) and all(word in words for word in wanted)


def _words(title: str) -> list[str]:
    words = map(folded, re.split(r"[\s/–—-]", title))
    return [word for word in words if word and word not in _MINOR]
