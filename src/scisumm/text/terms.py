"""Stemmed index terms."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from scisumm.text.libraries import import_alone

_stemmer = Stemmer.Stemmer("english")


@cache
def stop_words() -> frozenset[str]:
    """NLTK's English list, from a package that ships it: NLTK itself would download it."""
    return frozenset(import_alone("bm25s.stopwords").STOPWORDS_EN_PLUS)


def plain_words(text: str) -> list[str]:
    """Runs of letters or digits, with ligatures and accents undone."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W_]+", text.lower())


@lru_cache(maxsize=50_000)
def terms(text: str) -> tuple[str, ...]:
    stop = stop_words()
    return tuple(_stemmer.stemWords([w for w in plain_words(text) if w not in stop and len(w) > 1]))
