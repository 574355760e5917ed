"""Abbreviations that a paper defines in brackets, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterable, Mapping

from scisumm.text.terms import plain_words

_SHORT = r"[A-Za-z][\w-]{1,9}"


def definitions(sentences: Iterable[str]) -> dict[str, str]:
    """The abbreviations that the texts define, as in "inhaled corticosteroids (ICS)".

    The long form is the fewest words that hold the short form's letters in order.
    """
    found: dict[str, str] = {}
    for sentence in sentences:
        for match in re.finditer(rf"\(({_SHORT})\)", sentence):
            short = match[1]
            if short in found or sum(map(str.isupper, short)) < 2:
                continue
            letters = list(filter(str.isalpha, short.removesuffix("s").lower()))
            words = plain_words(sentence[: match.start()])[-len(letters) - 2 :]
            for start in reversed(range(len(words))):
                rest = iter("".join(words[start:]))
                if words[start][0] == letters[0] and all(letter in rest for letter in letters):
                    found[short] = " ".join(words[start:])
                    break
    return found


def spelt_out(text: str, defined: Mapping[str, str]) -> str:
    """The text, followed by the long forms that it only abbreviates."""
    words = dict.fromkeys([*re.findall(r"[\w-]+", text), *re.findall(r"\w+", text)])
    plain = " ".join(plain_words(text))
    return " ".join([text, *(defined[w] for w in words if defined.get(w, plain) not in plain)])
