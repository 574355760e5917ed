"""Stemmed index terms. Needs no NLTK, whose import alone would take a second."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

_stemmer = Stemmer.Stemmer("english")


@cache
def stop_words() -> frozenset[str]:
    """NLTK's English list, from a package that ships it: NLTK itself would download it."""
    from bm25s.stopwords import STOPWORDS_EN_PLUS

    return frozenset(STOPWORDS_EN_PLUS)


def plain_words(text: str) -> list[str]:
    """Runs of letters or digits, with ligatures and accents undone."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W_]+", text.lower())


@lru_cache(maxsize=50_000)
def terms(text: str) -> tuple[str, ...]:
    stop = stop_words()
    return tuple(_stemmer.stemWords([w for w in plain_words(text) if w not in stop and len(w) > 1]))
