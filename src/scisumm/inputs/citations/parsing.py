"""Read a reference, in any usual style, into the fields that identify its work."""

import re
from functools import lru_cache

from scisumm.inputs.citations.names import GROUP, first_author
from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.locators import Locator, locators
from scisumm.inputs.documents.works import YEAR, Work, find_arxiv, find_doi, find_year

_QUOTED = re.compile(r"(?:[“\"„«]|``)(.{4,}?)(?:[”\"“»]|'')|[‘'](.{4,}?)[’'](?=[,.]|\s[(A-Z\d]|$)")
# What follows a title, or stands in its place.
_NO_TITLE = re.compile(
    r"(?:^|[,.] | (?=[(\[]))(?:[Ii]n:? (?:Proc|[A-Z]\w*[.,:]|[A-Z]{2})|in [A-Z]|Proc\b|Proceedings"
    r"|[(\[]?(?:arXiv|https?:|doi\b|DOI\b|e-?[Pp]rint|[Pp]reprint|Ph\.? ?D)|submitted|in press"
    rf"|to appear|to be published|edited by|eds?\.|\((?:[^()]{{0,60}} )?{YEAR}\)|{YEAR}\.?$)"
    r"|^[a-z-]+/\d| \((?:\w+ ){1,3}(?:Press|Verlag)| \([^()]{2,30}: "
)
# A title goes on after an abbreviation, and to the number of its part.
_STOP = re.compile(
    r"(?:(?<!\b[A-Z])(?<!\bvs)(?<!\bsp)(?<!\bSt)(?<!\bLinn)|(?<=\. [IVX])|(?<=Part [A-Z]))"
    r"\.(?! Part | [IVX]+[.:] | \d\d?\. )(?= [^a-z]|$)|(?<=[?!])(?= [A-Z])"
)
# Names that were too irregular to be read to their end, and then their date.
_MORE_NAMES = re.compile(
    rf"(?=\D*\b[A-Z]\.,? )(?:(?! [a-z]{{4}})\D)+?(?=[.,]? \(?{YEAR}\S* \D{{20}})"
)
_COLLABORATION = re.compile(r" ?[(\[][\w /-]{2,50}[)\]]|, [\w /-]{2,30} [Cc]ollab\w*\.?")
_JOURNAL_ALONE = re.compile(r"(?!\w+ [A-Z]{1,3}\.? \w\w|.* et al)[^,;\d]+,? *\(?")
_MINOR = frozenset(("and", "for", "the", "für", "des", "der", "und", "del", "its", "van"))


@lru_cache(maxsize=4096)
def parse_reference(text: str) -> Work:
    """What an entry says of its work. A field that it does not print stays empty."""
    text = bylines.without_lead(text)
    authors = bylines.byline(text)
    if not bylines.date_after(text, authors) and (more := _MORE_NAMES.match(text, len(authors))):
        authors += more[0]
    date = bylines.date_after(text, authors) if authors else ""
    found = locators(text)
    # A title's numbers come before the journal's, and seldom have a year beside them.
    place = next((one for one in found if one.year), found[-1] if found else Locator("", ""))
    pmid = re.search(r"(?i)(?:pmid|pubmed)\W{0,3}(\d+)", text)
    title = _title(text, len(authors + date), place)
    # Physicists often give the journal alone, as in "Phys. Rev. D 94, 082007 (2016)".
    is_bare = place.page and not title and _JOURNAL_ALONE.fullmatch(text[: place.start])
    return Work(
        title,
        "" if is_bare else _first_surname(authors or text),
        year=find_year(date) or place.year or _last_year(text),
        doi=find_doi(text),
        pmid=pmid[1] if pmid else "",
        arxiv=find_arxiv(text),
        volume=place.volume,
        page=place.page,
        reference=text,
    )


def is_untitled(entry: str) -> bool:
    """True if the entry's few words after its authors can only be a journal's name."""
    listed = parse_reference(entry)
    end = min((one.start for one in locators(entry)), default=None)
    words = re.findall(r"\b[^\W\d]{3,}\b(?![./])", entry[len(bylines.byline(entry)) : end])
    is_wordy = sum(word.islower() and word not in _MINOR for word in words) > 2
    return not (listed.title or is_wordy or len(words) > 6)


def beyond_authors(entry: str) -> set[str]:
    """The words and numbers that follow the entry's authors."""
    return set(re.findall(r"[^\W\d_]{2,}|\d+", entry[len(bylines.byline(entry)) :].lower()))


def _first_surname(authors: str) -> str:
    """The first author's surname, or a group's name."""
    name = re.split(r"[,;.]| and | & | \(", authors.removeprefix("The "))[0]
    if GROUP.search(name):
        return name
    first = first_author(authors)
    is_given_first = bylines.PERSONS.match(authors) and not bylines.INITIALLED.match(authors)
    is_inverted = re.match(r"[^,]+, \w+(?: [A-Z]\.?)*(?:$|[,;.]| and)", authors)
    return first.split()[-1] if first and is_given_first and not is_inverted else first


def _last_year(text: str) -> int | None:
    years = re.findall(rf"(?<![\d/.–-]){YEAR}(?![\d/–-]|\.\d)", text)
    return int(years[-1]) if years else None


def _title(text: str, start: int, place: Locator) -> str:
    """The title, which follows the authors and their date at `start`, or "" if there is none."""
    if group := _COLLABORATION.match(text, start):
        start = group.end()
    rest = text[start : place.start if place.page else None].lstrip(".,:; ")
    if quoted := _QUOTED.match(rest) or (not start and _QUOTED.search(rest)):
        return (quoted[1] or quoted[2]).strip(",. ")
    ends = [match.start() for pattern in (_STOP, _NO_TITLE) if (match := pattern.search(rest))]
    title = rest[: min(ends, default=None)]
    if place.page:
        # The journal's name is left of the numbers. Without a full stop, a comma sets it off.
        after = rest[len(title) :]
        is_abbreviated = re.search(r", (?:[A-Z]\w*\.? ){0,2}[A-Z]\w*$", title) and "." in after[1:]
        if is_abbreviated or not re.search(r"[^\W\d]{2}", after):
            title = re.sub(r"(?:^|,)[^,]*$", "", title.rstrip(", ")) or _before_journal(title)
    if len(re.findall(r"\b[A-Z]\.[, ]", title)) > 2:
        return ""  # more authors, who may have written other works together
    words = re.findall(r"[^\W\d_]{3,}", title)
    is_wordy = any(word.islower() and len(word) > 3 for word in words)
    # Capitalised words before a stop may be the start of a journal's abbreviated name.
    is_whole = re.match(r"\. [A-Z]\w+(?:[ ,]|$)", rest[len(title) :])
    least = 2 if is_wordy or not place.page else 3 if is_whole else 4
    return title.strip(",. ") if len(words) >= least else ""


def _before_journal(text: str) -> str:
    """A title that only its type sets off from the journal's name, whose words have capitals."""
    words = text.split()
    while words and (not words[-1].islower() or len(words[-1]) < 3 or words[-1] in _MINOR):
        words.pop()
    return " ".join(words)
