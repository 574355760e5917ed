"""Which entries of a reference list name a given paper."""

import re
from collections.abc import Sequence
from itertools import accumulate

from rapidfuzz import fuzz

from scisumm.inputs.citations.names import first_author, is_among
from scisumm.inputs.documents.works import Reference, Work, find_doi, folded

_ALIKE = 90  # of 100, between two titles' letters
_NEARLY_EQUAL = 97
_DISTINCTIVE = 45  # letters; a shorter title may be several papers', or part of a longer one
# Where a title can start or end.
_EDGE = re.compile(r"(?<=[.?!,;:\"“”‘’()\[\]])|(?<=\d{4} )")

_GROUP = re.compile(
    r"\b(?:Group|Consortium|Collaborat|Committee|Investigators|Network|Organi[sz]at)"
)
_SERIAL = re.compile(r"\d+|\b(?:I{1,3}|IV|VI{0,3})\b")


def naming(work: Work, entries: Sequence[Reference]) -> set[int]:
    """The indices of the entries that name the work, by DOI or PMID, or by title and author."""
    if certain := {i for i, entry in enumerate(entries) if _has_id(work, entry.text)}:
        return certain
    scores = [_likeness(work, entry.text) for entry in entries]
    # A list can hold a paper twice, but also its sequel with nearly the same title.
    least = max(_ALIKE, max(scores, default=0) - 1)
    return {i for i, score in enumerate(scores) if score >= least}


def lacks_titles(entries: Sequence[Reference]) -> bool:
    """True if most entries give only authors, journal, volume and page, and no title to match."""
    titled = sum(bool(re.search(r"(?:\b[^\W\d]{2,30} ){3}\w", entry.text)) for entry in entries)
    return len(entries) > 2 and titled < len(entries) / 3


def _has_id(work: Work, text: str) -> bool:
    # A line's end can put a space anywhere in a DOI, or take a hyphen.
    doi = r"[\s-]*".join(map(re.escape, work.doi.replace("-", "")))
    if doi and re.search(rf"{doi}(?![\w-]|[./]\w)", text, re.IGNORECASE):
        return True
    pmid = rf"(?:pmid|pubmed)\W{{0,3}}{re.escape(work.pmid)}\b"
    return bool(work.pmid and re.search(pmid, text, re.IGNORECASE))


def _likeness(work: Work, text: str) -> float:
    title = folded(work.title)
    if not title or (within := fuzz.partial_ratio(title, folded(text))) < _ALIKE - 5:
        return 0
    score, stretch = _best_stretch(title, text)
    is_distinctive = len(title) >= _DISTINCTIVE
    if is_distinctive and len(folded(text)) > len(title) and score < 85:
        score, stretch = within - 6, work.title  # no punctuation sets the title off
    # "Part II" is not "Part I", and "H5N1" is not "H7N9".
    ours, theirs = _SERIAL.findall(work.title), _SERIAL.findall(stretch)
    if len(ours) == len(theirs) and ours != theirs:
        return 0
    if (doi := find_doi(text)) and work.doi and not work.doi.lower().startswith(doi.lower()):
        return score * (score >= _NEARLY_EQUAL)  # perhaps its preprint
    if work.first_author:
        before = text.partition(stretch.strip()[:20])[0]
        # One entry may hold several works, as "(a) ... (b) ...", and a group may precede the names.
        first = first_author(re.split(r"\([a-z]\) ", before)[-1])
        is_own = not first or is_among(work.first_author, first) or _GROUP.search(before[:150])
        return score if is_own else 0
    # An affiliation's letter may stick to a name.
    byline = work.byline + " " + re.sub(r"(?<=[a-z]{2})[a-f]\b", "", work.byline)
    if work.byline and not any(is_among(name, byline) for name in first_author(text).split()):
        return score * (is_distinctive and score >= _NEARLY_EQUAL)  # the byline may be misread
    return score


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
