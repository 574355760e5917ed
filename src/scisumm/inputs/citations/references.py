"""Whether an entry of a reference list names a given work."""

import re
from collections.abc import Sequence
from itertools import accumulate

from rapidfuzz import fuzz

from scisumm.inputs.citations.names import GROUP, first_author, is_among
from scisumm.inputs.citations.parsing import beyond_authors, is_untitled, parse_reference
from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.locators import Locator, locator_in_doi, locators
from scisumm.inputs.documents.works import Reference, Work, find_arxiv, find_doi, folded

_CERTAIN = 110  # an id, or a volume and a page, outranks a title
_ALIKE = 90  # of 100, between two titles' letters
_NEARLY_EQUAL = 97
_DISTINCTIVE = 45  # letters; a shorter title may be several papers', or part of a longer one
# Where a title can start or end.
_EDGE = re.compile(r"(?<=[.?!,;:\"“”‘’()\[\]])|(?<=\d{4} )")

_SERIAL = re.compile(r"\d+|\b(?:I{1,3}|IV|VI{0,3})\b")


def names_work(entry: str, work: Work) -> bool:
    """True if the text of an entry names the work."""
    return match_score(work, entry) >= _ALIKE


def naming(work: Work, entries: Sequence[Reference]) -> set[int]:
    """The indices of the entries that name the work."""
    scores = [match_score(work, entry.text) for entry in entries]
    # A list can hold a paper twice, but also its sequel with nearly the same title.
    least = max(_ALIKE, max(scores, default=0) - 1)
    return {i for i, score in enumerate(scores) if score >= least}


def could_name(entry: str, work: Work) -> bool:
    """True if the entry prints nothing by which it could be told from the work."""
    listed, place = parse_reference(entry), _place(work)
    if not (listed.page or listed.arxiv or listed.doi or listed.year) or not listed.first_author:
        return False  # a remark among the references
    if place and listed.page:
        # A collaboration's paper is listed under the collaboration or under its first member.
        return _is_at(place, work, entry) and (
            not _has_authors(work) or bool(GROUP.search(f"{entry} {work.reference}"))
        )
    if (work.title and not is_untitled(entry)) or (work.arxiv and listed.arxiv):
        return False
    if work.doi and listed.doi and not work.arxiv:  # a preprint's DOI is not the journal's
        return False
    if work.year and listed.year and abs(work.year - listed.year) > 2:
        return False
    if _has_authors(work):
        return _is_by(work, entry) or bool(GROUP.search(bylines.byline(entry)))
    return bool(listed.page or listed.arxiv or listed.doi or not work.title)


def match_score(work: Work, entry: str) -> float:
    """How surely the entry names the work: 100 for its very title, and more for an id."""
    if _has_id(work, entry):
        # The chapters of a book may all be listed with its DOI.
        is_other = parse_reference(entry).title and work.title and not _likeness(work, entry)
        return _CERTAIN - 5 * bool(is_other)
    if _is_in_place(work, entry):
        return _CERTAIN
    return 100 if _repeats(work, entry) else _likeness(work, entry)


def _has_id(work: Work, text: str) -> bool:
    # A line's end can put a space anywhere in a DOI, or take a hyphen.
    doi = r"[\s-]*".join(map(re.escape, work.doi.replace("-", "")))
    if doi and re.search(rf"{doi}(?![\w-]|[./]\w)", text, re.IGNORECASE):
        return True
    arxiv = r"(?:\.[A-Z]{2})?[\s-]*".join(map(re.escape, work.arxiv.replace("-", "")))
    if arxiv and re.search(rf"(?<![\d/])(?<!\d\.){arxiv}(?!\d)|(?:abs|pdf)/{arxiv}(?!\d)", text):
        return True
    pmid = rf"(?:pmid|pubmed)\W{{0,3}}{re.escape(work.pmid)}\b"
    return bool(work.pmid and re.search(pmid, text, re.IGNORECASE))


def _place(work: Work) -> Locator | None:
    return (
        Locator(work.volume, work.page) if work.volume and work.page else locator_in_doi(work.doi)
    )


def _is_in_place(work: Work, entry: str) -> bool:
    """True if the entry has the work's first author, year, volume and page."""
    place = _place(work)
    if not (place and _is_at(place, work, entry)):
        return False
    if work.reference and not _has_authors(work):
        return bool(work.year) and _is_same_journal(work.reference, entry)
    # A remark may come before the authors, or another work that could not be set apart.
    pieces = entry.split("; ") if len(locators(entry)) > 1 else []
    later = [piece for piece in pieces if _is_at(place, work, piece)]
    named = None if bylines.byline(entry) else bylines.INITIALLED.search(entry)
    later += [entry[named.start() :]] if named else []
    return any(_is_by(work, text) for text in (entry, *later))


def _is_same_journal(bare: str, entry: str) -> bool:
    """True if the entry has the capitals of the journal that opens `bare`, in order."""
    capitals = re.findall("[A-Z]", re.split(r"\d", bare)[0])
    rest = entry[len(bylines.byline(entry).rpartition(",")[0]) :]
    return bool(capitals and re.search(r"\D*".join(capitals), rest))


def _is_at(place: Locator, work: Work, entry: str) -> bool:
    for one in locators(entry):
        # Some styles give a journal's year in place of its volume.
        is_by_year = str(work.year) in (one.volume, place.volume)
        if one.is_at(one.volume if is_by_year else place.volume, place.page):
            years = set(filter(None, (one.year, parse_reference(entry).year)))
            # A paper's file or record may give the year in which it was first online.
            if not (years and work.year) or years & {work.year, work.year + (not work.reference)}:
                return True
    return False


def _has_authors(work: Work) -> bool:
    return bool(work.first_author or work.byline)


def _is_by(work: Work, entry: str) -> bool:
    """True if the entry's first author is the work's, or its collaboration is named in the work."""
    first = parse_reference(entry).first_author
    if GROUP.search(first):
        own = f"{work.first_author} {work.title} {work.byline} {work.reference}"
        return is_among(GROUP.sub("", first), own)
    if GROUP.search(work.first_author):
        return is_among(GROUP.sub("", work.first_author), entry)
    if work.first_author:
        return is_among(work.first_author, first)
    # An affiliation's letter may stick to a name.
    byline = work.byline + " " + re.sub(r"(?<=[a-z]{2})[a-f]\b", "", work.byline)
    return any(is_among(name, byline) for name in first.split())


def _repeats(work: Work, entry: str) -> bool:
    """True if the entry repeats a reference that has no title or page, such as a thesis's."""
    if not work.reference or work.page:
        return False
    ours, theirs = beyond_authors(work.reference), beyond_authors(entry)
    return len(ours) > 2 and ours == theirs and (not work.first_author or _is_by(work, entry))


def _likeness(work: Work, text: str) -> float:
    title = folded(work.title)
    if not title or (within := fuzz.partial_ratio(title, folded(text))) < _ALIKE - 5:
        return 0
    score, stretch = _best_stretch(title, text)
    is_distinctive = len(title) >= _DISTINCTIVE
    if is_distinctive and len(folded(text)) > len(title) and score < 85:
        score, stretch = within - 6, work.title  # no punctuation sets the title off
    if not score:
        return 0
    # "Part II" is not "Part I", and "H5N1" is not "H7N9".
    ours, theirs = _SERIAL.findall(work.title), _SERIAL.findall(stretch)
    if len(ours) == len(theirs) and ours != theirs:
        return 0
    if (doi := find_doi(text)) and work.doi and not work.doi.lower().startswith(doi.lower()):
        return score * (score >= _NEARLY_EQUAL)  # perhaps its preprint
    # The entry may have a misprint. But a title that was read from a reference may be cut short.
    if _is_elsewhere(work, text) and (
        score < _NEARLY_EQUAL or (work.reference and not is_distinctive)
    ):
        return 0
    if work.first_author:
        before = text.partition(stretch.strip()[:20])[0]
        # One entry may hold several works, as "(a) ... (b) ...", and a group may precede the names.
        first = first_author(re.split(r"\([a-z]\) ", before)[-1])
        is_own = not first or is_among(work.first_author, first) or GROUP.search(before[:150])
        return score if is_own or GROUP.search(work.first_author) else 0
    if work.byline and not _is_by(work, text):
        return score * (is_distinctive and score >= _NEARLY_EQUAL)  # the byline may be misread
    return score


def _is_elsewhere(work: Work, entry: str) -> bool:
    """True if the entry gives another arXiv id, or another volume and page, than the work's."""
    if work.arxiv and find_arxiv(entry):
        return True
    place, found = _place(work), locators(entry)
    return bool(place and found and not any(o.is_at(place.volume, place.page) for o in found))


def _best_stretch(title: str, text: str) -> tuple[float, str]:
    """The run of whole pieces, between punctuation marks, that is most like the title."""
    pieces = _EDGE.split(text)
    letters = list(map(folded, pieces))
    best = 0.0, ""
    for start in (i for i, piece in enumerate(letters) if piece):
        for end, joined in enumerate(accumulate(letters[start:]), start + 1):
            if len(joined) > 1.3 * len(title):
                break
            # With another subtitle it may be another paper.
            doubt = (5 if len(title) >= _DISTINCTIVE else 11) * pieces[end - 1].endswith(":")
            if (score := fuzz.ratio(title, joined) - doubt) > best[0]:
                best = score, "".join(pieces[start:end])
    return best
