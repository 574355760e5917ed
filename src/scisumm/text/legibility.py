"""Which sentences a reader can use: not the debris of a formula or a table, and not a fragment."""

import re
from functools import lru_cache

from scisumm.text.formulas import FORMULA
from scisumm.text.terms import stop_words

_MAX_CHARACTERS = 1000  # of a sentence that are judged
_FEWEST_WORDS, _LONGEST_NAME = 4, 6
_LEAST_WORDS, _MOST_DEBRIS = 0.4, 0.15  # as shares of a sentence's tokens

# Citations and statistics in brackets interrupt good prose, so they are not judged.
_ASIDE = re.compile(r"(?<!\w)(?:\[[^\[\]]*\d[^\[\]]*\]|\([^()]*\d[^()]*\))")
_SIGNS = "=<>≤≥"
_RELATION = re.compile(rf"\S*\s?[{_SIGNS}]\s?[−–-]?\s?(?=\.?\d)")
_EDGES = "()[]\"'`“”‘’.,;:?!*†‡"
_CJK_MARKS = "[\u3000-\u303f\uff00-\uff20]"  # these have no space after them
_FIGURE = re.compile(r"[\W_]?\d[\d\W]*[^\W\d]{0,3}(?:-\w+)*|[<>≤≥±×&%–—−/+-]|[^\W\dAaI]")
_WORD = re.compile(r"\w+(?:(?:[-‐‑–—/+'’&.]|\+/)\w+)*[-‐+%]?|°[CF]")
_SHORT_WORD = re.compile(
    "a|am|an|as|at|be|by|do|go|he|if|in|is|it|me|my|no|of|on|or|so|to|up|us|we|et|al|vs|de"
    "|bp|kb|kg|mg|ng|ml|km|cm|mm|nm|ms|hr"
)
_BROKEN = re.compile(
    r"""
    \(cid:\d+\) | [\ufffd\ue000-\uf8ff]                # glyphs that a PDF did not name
    | (?:\|[^|]*){4} | [∑∏∫∝]                          # a table's row, or a displayed formula
    # The holes that lost symbols leave: "maximising , where is the sequence".
    | \b(?:[Ww]here|[Ll]et)[ ](?:and[ ])?(?:is|are|be|denotes?|represents?)[ ](?:the|an?)\b(?!.*\?)
    | \b(?:of|by|from|between|than|the|into|and|[Ii]f|[Ww]here)[ ][,.;](?:[ ](?!\.)|$)
    | \b(?:of|by|from|between|than|the|into|[Ii]f)[ ](?:and|to)[ ](?:is|are|[,.])[ ]
    | \bfrom[ ]to\b(?!-)
    | [a-z][ ][-=][ ][,.] | [a-z]{2}[ ]\.[ ][A-Z][a-z] | =[ ]?[,.]?$
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=100_000)
def _kind(token: str) -> str:
    """A letter for the token: w for a word, n for a figure or a variable, and x for debris."""
    if not (core := token.strip(_EDGES)):
        return ""
    if _FIGURE.fullmatch(core):
        return "n"
    if not _WORD.fullmatch(re.sub(_CJK_MARKS, "", core)):
        return "x"
    # Two small letters that are no word or unit are a variable, or part of a split word.
    return "w" if len(core) > 2 or not core.islower() or _SHORT_WORD.fullmatch(core) else "n"


def _kinds(text: str) -> str:
    text = _ASIDE.sub(" ", _ASIDE.sub(" ", text))  # twice, since asides nest
    if any(sign in text for sign in _SIGNS):  # a statistic, such as "p = 0.03", is one figure
        text = _RELATION.sub(" ", text)
    return "".join(map(_kind, text.split()))


@lru_cache(maxsize=50_000)
def is_garbled(text: str) -> bool:
    """True if the sentence has lost a formula, or holds the debris of one or of a table."""
    if FORMULA in text or _BROKEN.search(text[:_MAX_CHARACTERS]):
        return True
    kinds = _kinds(text[:_MAX_CHARACTERS])
    return (
        kinds.count("w") < _LEAST_WORDS * len(kinds)
        or kinds.count("x") > max(2, _MOST_DEBRIS * len(kinds))
        or bool(re.search("[nx]{8}|x{4}", kinds))
    )


def is_fragment(text: str) -> bool:
    """True if the text is too short to state anything, as a heading or a species' name is."""
    words = text.split()
    has_grammar = any(word.lower() in stop_words() or word.endswith("ed") for word in words)
    return len(words) < _FEWEST_WORDS or (len(words) <= _LONGEST_NAME and not has_grammar)
