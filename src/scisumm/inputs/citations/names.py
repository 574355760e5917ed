"""Authors' names, as reference lists and citations write them."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz, process

from scisumm.inputs.documents.works import YEAR, folded

_WORD = re.compile(r"[^\W\d_][\w'’-]*")
# The authors end at the year, at a quoted title, or at a full stop that is no initial's.
_END = re.compile(
    rf"{YEAR}|[“\"]|(?<=[^\W\d_]{{3}})[.:]|(?<=[A-Z]{{2}})\."
    r"|(?<=[a-z] [A-Z])\.(?= \w+ [a-z]{2})"
)
_NO_NAMES = frozenset(("and", "et", "al", "jr", "the", "eds", "ed"))


def authors(entry: str) -> list[str]:
    """The names that open an entry, without initials. A given name may come as one of its own."""
    names: list[str] = []
    for part in re.split(r"[,;&]|\band\b", _END.split(entry[:400], maxsplit=1)[0]):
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


@lru_cache(maxsize=20_000)
def _surnames(name: str) -> frozenset[str]:
    parts = [word for word in re.split(r"[\s-]", name) if word[:1].isupper()]
    return frozenset(filter(None, map(_plain, [*parts, name])))


@lru_cache(maxsize=20_000)
def _words(text: str) -> tuple[str, ...]:
    return tuple({*map(_plain, [*re.split(r"[^\w'’]", text), *text.split()])})


def _plain(name: str) -> str:
    return folded(anyascii(name))
