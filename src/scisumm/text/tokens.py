"""NLTK's word tokens and stop words, as the two reproduced papers use them."""

import re
import unicodedata
from functools import lru_cache

from scisumm.text.libraries import import_alone
from scisumm.text.terms import stop_words

# A few "sentences" are whole tables; models read only their start.
MAX_TOKENS = 200

# Without these, NLTK's two dozen rules come down to one split, which is many times as fast.
_NEEDS_NLTK = re.compile(
    r"""[`"'«»“”„‘’\u2012-\u2015]|[:,]{2}|(?i:cannot|gimme|gonna|gotta|lemme|wanna)"""
)
_SEPARATOR = re.compile(r"[;@#$%&?!*\[\](){}<>]|[:,](?!\d)|\.{2,}|--")


def _nltk_split(chunk: str) -> list[str]:
    return import_alone("nltk.tokenize.destructive").NLTKWordTokenizer().tokenize(chunk)


@lru_cache(maxsize=500_000)
def _split(chunk: str) -> tuple[str, ...]:
    split = _nltk_split if _NEEDS_NLTK.search(chunk) else _SEPARATOR.split
    # The tokeniser leaves some full stops on their words.
    tokens = (token.rstrip(".") for token in split(chunk))
    return tuple(token for token in tokens if re.search(r"[^\W_]", token))


def tokenise(text: str) -> list[str]:
    """Lower-case words and numbers, without punctuation."""
    # NLTK's rules do not reach across spaces, so each distinct chunk needs them only once.
    chunks = unicodedata.normalize("NFKC", text).lower().split()
    return [token for chunk in chunks for token in _split(chunk)][:MAX_TOKENS]


@lru_cache(maxsize=50_000)
def content_words(text: str) -> tuple[str, ...]:
    return tuple(token for token in tokenise(text) if token not in stop_words())
