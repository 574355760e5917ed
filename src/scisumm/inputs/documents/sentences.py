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
_NEVER_LAST = re.compile(
    r"(?:\b(?:e\.g|i\.e|[Cc]f|vs|viz|cvs?|var|syn|subsp|ssp|pv|bv|incl|excl|esp|[Ss]upp"
    r"|Mt|Ms|Drs)\.| !) $"
)  # "!" can be a PDF's arrow
# These are words too, or can end a sentence, so only a number or a code after them tells.
_NUMBERED = (
    "acc app art arts ca cat ch cl cor def ed ex ext lem n no nr num p par para pg pl prop pt reg "
    "rel rev sec ser tab v ver fn max jan feb mar apr jun jul aug sep sept oct nov dec"
)
_CODE = r"(?:[#§] ?)?(?:[A-Z]{1,7}(?:[-_: ]?\d|/)|[a-z]{0,3}-?\d|[IVXL]+\b|[A-Z]\b(?![ ][a-z]))"
_NUMBER = r"[A-Z]?\d|[IVX]+\b[^ ]|[A-Z]\b(?![ ][a-z])|No\."
_BEFORE_NUMBER = re.compile(
    rf"\b(?i:no|nos|acc|cat|ref)\. (?={_CODE})|\b(?i:{_NUMBERED.replace(' ', '|')})\. (?={_NUMBER})"
)
_GOES_ON = re.compile(
    r"""
      \s*(?:[,;.=−±&§]|[a-z]+\b(?![-)]))  # but "mRNA" and "p53" may start a sentence
    | \((?!\w\)|[ivx]+\)|\d\d\))[^()]{1,150}[^().?!]\)  # a remark, as in "i.v. (Sigma) and"
      (?:[,;:.]|$|(?<!\d{4}\))[ ][a-z(\[])              # but "(Lee, 2010) found" starts one
    """,
    re.VERBOSE,
)
# After "i.v." or "L.", a time or a citation that the sentence goes on from.
_DOTTED = re.compile(r"(?:\b[a-z]\.[a-z]|\b[A-Z])\. $")
_AFTER_DOTTED = re.compile(rf"\[{NUMBERS}\](?:[,;.]| [a-z])|\d[\d.]* (?:s|min|h|d|days?)\b")
# A species with its authority, as in "Ocimum sanctum L.", is no sentence on its own.
_SPECIES = re.compile(r"[A-Z][a-z]*\.? [a-z]{3,} (?:\([A-Z][\w. ]{0,15}\) )?(?:[A-Z]\.|Linn\.) ?")
_REACH = 120  # characters within which a bracket must close, since one may have been lost
_CITATION = rf"(?:{NUMBERS}|(?:[,–-]?\[{NUMBERS}\]){{1,9}}|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{{0,40}})"
_BEFORE_INITIAL = (
    r"(?:and|but|by|to|of|from|with|for|as|see|the|in|or|on|that|than|while|whereas|against"
    r"|between|thanks?|\w+ing)\b"
)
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
        starts = [0]
        for start in _possible_starts(item):
            if not _continues(item, starts[-1], start):
                starts.append(start)
        sentences += (item[start:end].strip() for start, end in pairwise([*starts, len(item)]))
    return [sentence for sentence in sentences if sentence]


def _possible_starts(text: str) -> list[int]:
    ends = [0, *(match.end() + 1 for match in _END.finditer(text)), len(text)]
    pieces = ((first, text[first:end].rstrip()) for first, end in pairwise(ends))
    return [first + at for first, piece in pieces for at, _ in _PUNKT.span_tokenize(piece)][1:]


def _continues(text: str, opening: int, start: int) -> bool:
    """True if the sentence that begins at `opening` goes on at `start`."""
    tail = text[max(0, start - 8) : start]
    numbered = _BEFORE_NUMBER.finditer(tail + text[start : start + 12])
    return bool(
        tail[-1:] != " "
        or any(match.end() == len(tail) for match in numbered)
        or _NEVER_LAST.search(tail)
        or _GOES_ON.match(text, start)
        or (_DOTTED.search(tail) and _AFTER_DOTTED.match(text, start))
        or _SPECIES.fullmatch(text, opening, start)
        or (
            re.search(r"\S \([^()]*$", text[max(opening, start - _REACH) : start])
            and re.match(r"[^()]*\)", text[start : start + _REACH])
        )
    )


def ends_sentence(text: str) -> bool:
    tail = _LAST_CITATION.sub("", without_marks(text[-400:]))
    return tail.rstrip(" \"'”’)]").endswith((".", "?", "!"))


def is_prose(text: str) -> bool:
    """True if the text reads as running text, unlike names, addresses and table cells."""
    words = text.split()
    return len(words) >= 8 and sum(w[0].islower() for w in words) >= 0.5 * len(words)
