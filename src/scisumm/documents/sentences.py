"""Split a paragraph into sentences. `benchmarks/splitters.py` compares the libraries."""

import re
from itertools import pairwise

from nupunkt import sent_spans

from scisumm.documents.marks import NUMBERS, without_marks

# Abbreviations of scientific prose that the splitter takes for a sentence's end.
_UNFINISHED = re.compile(
    r"\b(?:(?:figs?|eqs?|eqns?|secs?|sect|tabs?|refs?|nos?|vol|ch|chap|app|alg|thm|def|pp?|al|ca)"
    r"\.,? [(\[]?(?-i:[A-Z]?\d|[A-Z]\b\W)|(?:e\.g|i\.e|cf|vs|viz|approx|resp|suppl)\. "
    r"|(?:pv|var|subsp|ssp|spp?|cv|f|syn|al)\. (?-i:[a-z(]))",
    re.IGNORECASE,
)
_CITATION = rf"(?:{NUMBERS}|(?:[,–-]?\[{NUMBERS}\]){{1,9}}|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{{0,40}})"
_BEFORE_INITIAL = r"(?:and|by|to|of|from|with|for|as|see|the|in|or|on|thanks?|\w+ing)\b"
# Ends that the splitter misses. Each alternative stops where a sentence does.
_END = re.compile(
    rf"""
      (?<=[a-z][ ][a-uw-z])\.(?=[ ][A-Z][a-z])                      # at position k. The
    | \b(?!{_BEFORE_INITIAL})[a-z]{{3,30}}[ ][A-Z]\.(?=[ ][A-Z][a-z]+[ ][a-z])  # vitamin D. Serum
    | (?<![ ]al)(?<!Fig)(?<![Rr]ef)(?<=[\w)%]{{2}}[a-zA-Z)%])\.{_CITATION}(?=[ ][A-Z])  # mice.1 The
    | (?<![ ]al)\.[ ]?(?:[,–-]?\[{NUMBERS}\]){{1,9}}(?=[ ][A-Z][a-z])  # in 2010. [12] The
    """,
    re.VERBOSE,
)
_BULLET = re.compile(r"(?:^|\s)[•◦▪■●‣\uf0b7\uf0a7]\s*")
_LAST_CITATION = re.compile(rf"(?<=\.)(?:[,–-]?\[{NUMBERS}\])+$")


def split_sentences(paragraph: str) -> list[str]:
    sentences: list[str] = []
    for item in _BULLET.split(" ".join(paragraph.split())):
        ends = [0, *(match.end() for match in _END.finditer(item)), len(item)]
        for start, end in pairwise(ends):
            sentences += _split(item[start:end].strip())
    return sentences


def _split(text: str) -> list[str]:
    starts = [start for start, _ in sent_spans(text)[1:] if not _continues(text, start)]
    pieces = (text[a:b].strip() for a, b in zip([0, *starts], [*starts, None], strict=True))
    return [piece for piece in pieces if piece]


def _continues(text: str, start: int) -> bool:
    tail, head = text[max(0, start - 14) : start], text[start : start + 5].lstrip()
    if not (tail[-1:].isspace() or text[start : start + 1].isspace()) or head[:1] in ",;.":
        return True
    tail = tail.rstrip()
    return any(m.start() < len(tail) < m.end() for m in _UNFINISHED.finditer(f"{tail} {head}"))


def ends_sentence(text: str) -> bool:
    tail = _LAST_CITATION.sub("", without_marks(text[-400:]))
    return tail.rstrip(" \"'”’)]").endswith((".", "?", "!"))


def is_prose(text: str) -> bool:
    """Whether a passage reads as running text, unlike names, addresses and table cells."""
    words = text.split()
    return len(words) >= 8 and sum(w[0].islower() for w in words) >= 0.5 * len(words)
