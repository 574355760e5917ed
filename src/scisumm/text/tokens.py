"""NLTK's word tokens and stop words, as the two reproduced papers use them."""

import re
import unicodedata
from functools import cache, lru_cache

from nltk.tokenize import NLTKWordTokenizer

from scisumm.text.terms import stop_words

# A few "sentences" are whole tables; models read only their start.
MAX_TOKENS = 200

_tokenizer = cache(NLTKWordTokenizer)


def tokenise(text: str) -> list[str]:
    """Lower-case words and numbers, without punctuation."""
    tokens = _tokenizer().tokenize(unicodedata.normalize("NFKC", text).lower())
    # Given several sentences at once, the tokeniser leaves full stops on their last words.
    return [token.rstrip(".") for token in tokens if re.search(r"[^\W_]", token)][:MAX_TOKENS]


@lru_cache(maxsize=50_000)
def content_words(text: str) -> tuple[str, ...]:
    return tuple(token for token in tokenise(text) if token not in stop_words())
