"""Which sentences a reader can use: not the debris of a formula or a table, and not a fragment."""

import re
from functools import lru_cache

FORMULA = "[formula]"

_FEWEST_WORDS = 5
_LEAST_WORDS, _MOST_DEBRIS = 0.4, 0.15  # as shares of a sentence's tokens

# Citations and statistics in brackets interrupt good prose, so they are not judged.
_ASIDE = re.compile(r"(?<!\w)(?:\[[^\[\]]*\d[^\[\]]*\]|\([^()]*\d[^()]*\))")
_EDGES = "()[]\"'`“”‘’.,;:?!*†‡"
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


def _kind(token: str) -> str:
    """A letter for the token: w for a word, n for a figure or a variable, and x for debris."""
    if not (core := token.strip(_EDGES)):
        return ""
    if _FIGURE.fullmatch(core):
        return "n"
    if not _WORD.fullmatch(core):
        return "x"
    # Two small letters that are no word or unit are part of a formula, or of a split word.
    return "w" if len(core) > 2 or not core.islower() or _SHORT_WORD.fullmatch(core) else "x"


def _kinds(text: str) -> str:
    text = _ASIDE.sub(" ", _ASIDE.sub(" ", text))  # twice, since asides nest
    # A statistic, such as "p = 0.03", reads as one figure.
    return "".join(map(_kind, re.sub(r"\S*\s?[=<>≤≥]\s?[−–-]?\s?(?=\.?\d)", " ", text).split()))


@lru_cache(maxsize=50_000)
def is_garbled(text: str) -> bool:
    """True if the sentence has lost a formula, or holds the debris of one or of a table."""
    if FORMULA in text or _BROKEN.search(text):
        return True
    kinds = _kinds(text)
    return (
        kinds.count("w") < _LEAST_WORDS * len(kinds)
        or kinds.count("x") > max(2, _MOST_DEBRIS * len(kinds))
        or bool(re.search("[nx]{8}|x{4}", kinds))
    )


def is_fragment(text: str) -> bool:
    """True if the text is too short to state anything, as a heading or a species' name is."""
    return len(text.split()) < _FEWEST_WORDS
