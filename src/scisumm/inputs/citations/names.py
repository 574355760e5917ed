"""Authors' names, as reference lists and citations write them."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz, process

from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.works import NO_YEAR, YEAR, folded

_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_ACCENTS = re.compile("[´¨ˆ˜¸ˇ˘˝˚`]")  # text from a TeX PDF has them as characters of their own
# Authors in no usual form end at the year, at a quoted title, or at a stop that is no initial's.
_END = re.compile(
    rf"{YEAR}|\({NO_YEAR}|[“\"]|(?<=[^\W\d_]{{3}})[.:]|(?<=[A-Z]{{2}})\."
    r"|(?<=[a-z] [A-Z])\.(?= \w+ (?!and )[a-z]{2})"
)
GROUP = re.compile(
    r"\b(?:Group|Consortium|[Cc]ollab|Committee|Investigators|Network|Organi[sz]at)\w*"
)
_NO_NAMES = frozenset(("and", "et", "al", "jr", "the", "eds", "ed"))


def authors(entry: str) -> list[str]:
    """The names that open an entry, without initials. A given name may come as one of its own."""
    names: list[str] = []
    entry = _ACCENTS.sub("", bylines.without_lead(entry)[:400])
    opening = bylines.byline(entry)
    if not (opening and bylines.date_after(entry, opening)):
        opening = _END.split(entry, maxsplit=1)[0]
    for part in re.split(r"[,;&]|\band\b", opening):
        words = [w for w in _WORD.findall(part) if len(w) > 1 and w.lower() not in _NO_NAMES]
        # "Lee MS" has initials, but "LEE" is a name.
        kept = [w for w in words if not w.isupper()] or [
            w for w in words[:2] if len(w) > 2 or not names
        ]
        names += [" ".join(kept[:4])] if kept else []
    return names


def first_author(entry: str) -> str:
    return next(iter(authors(entry)), "")


def is_among(name: str, text: str) -> bool:
    """True if the surname is a word of the text, allowing for a lost or garbled accented letter."""
    found = _words(text)
    return any(
        one in found
        or (len(one) > 4 and process.extractOne(one, found, scorer=fuzz.ratio, score_cutoff=85))
        for one in _surnames(name)
    )


def shared_words(name: str, text: str) -> int:
    """How many of the name's words the text has, spelt just so."""
    return len({*map(_plain, name.split())} & {*_words(text)} - {""})


@lru_cache(maxsize=20_000)
def _surnames(name: str) -> frozenset[str]:
    parts = [word for word in re.split(r"[\s-]", name) if word[:1].isupper()]
    return frozenset(filter(None, map(_plain, [*parts, name])))


@lru_cache(maxsize=20_000)
def _words(text: str) -> tuple[str, ...]:
    text = _ACCENTS.sub("", text)
    return tuple({*map(_plain, [*re.split(r"[^\w'’]", text), *text.split()])})


def _plain(name: str) -> str:
    return folded(anyascii(_ACCENTS.sub("", name)))
