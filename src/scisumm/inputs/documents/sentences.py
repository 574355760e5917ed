"""Split a paragraph into sentences. `benchmarks/splitters.py` compares the libraries."""

import re
from itertools import pairwise

from nupunkt import PunktParameters, PunktSentenceTokenizer

from scisumm.inputs.documents.marks import NUMBERS, without_marks

# Punkt's own list was learnt from legal text, and takes "cancer." and "day." for abbreviations.
_ABBREVIATIONS = (
    "al alg approx cf chap co corp dr e.g eq eqn eqns eqs fig figs i.e inc jr ltd mr mrs nos pp "
    "prof ref refs resp secs sect sp spp st suppl tabs thm u.k u.s viz vol vs w.r.t"
)
# After an abbreviation or an initial, only these words start a sentence.
_STARTERS = "the this these those there they it we our in for however thus here each all"
_PUNKT = PunktSentenceTokenizer(
    PunktParameters(abbrev_types={*_ABBREVIATIONS.split()}, sent_starters={*_STARTERS.split()})
)
_NEVER_LAST = re.compile(r"(?:\b(?:e\.g|i\.e|cf|vs|viz)\.| !) $")  # "!" can be a PDF's arrow
_BEFORE_NUMBER = re.compile(r"(?i)\b(?:app|ca|ch|def|no|sec|tab)\. (?-i:[A-Z]?\d|[A-Z]\b)")
_GOES_ON = re.compile(r"\s*(?:[,;.=−±]|[a-z]+\b(?![-)]))")  # but "mRNA" and "p53" may start one
_CITATION = rf"(?:{NUMBERS}|(?:[,–-]?\[{NUMBERS}\]){{1,9}}|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{{0,40}})"
_BEFORE_INITIAL = r"(?:and|by|to|of|from|with|for|as|see|the|in|or|on|thanks?|\w+ing)\b"
# Ends that the splitter misses. Each alternative stops where a sentence does.
_END = re.compile(
    rf"""
      (?<=[a-z][ ][a-uw-z])\.(?=[ ][A-Z][a-z])                      # at position k. The
    | \b(?!{_BEFORE_INITIAL})[a-z]{{3,30}}[ ][A-Z]\.(?=[ ][A-Z][a-z]+[ ][a-z])  # vitamin D. Serum
    | (?<![ ]al)(?<!Fig)(?<![Rr]ef)(?<=[\w)%]{{2}}[a-zA-Z)%])\.{_CITATION}(?=[ ][A-Z])  # mice.1 The
    | (?<![ ]al)\.(?:[,–-]?[\[(]{NUMBERS}[\])]){{1,9}}(?=[ ][A-Z][a-z])  # in 2010.[12] The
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
    found = [start for start, _ in _PUNKT.span_tokenize(text)][1:]
    starts = [start for start in found if not _continues(text, start)]
    pieces = (text[a:b].strip() for a, b in zip([0, *starts], [*starts, None], strict=True))
    return [piece for piece in pieces if piece]


def _continues(text: str, start: int) -> bool:
    tail = text[max(0, start - 8) : start]
    is_numbered = any(
        m.end() > len(tail) for m in _BEFORE_NUMBER.finditer(tail + text[start : start + 2])
    )
    return is_numbered or bool(
        tail[-1:] != " " or _NEVER_LAST.search(tail) or _GOES_ON.match(text, start)
    )


def ends_sentence(text: str) -> bool:
    tail = _LAST_CITATION.sub("", without_marks(text[-400:]))
    return tail.rstrip(" \"'”’)]").endswith((".", "?", "!"))


def is_prose(text: str) -> bool:
    """True if the text reads as running text, unlike names, addresses and table cells."""
    words = text.split()
    return len(words) >= 8 and sum(w[0].islower() for w in words) >= 0.5 * len(words)
