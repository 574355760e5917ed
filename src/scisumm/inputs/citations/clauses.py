"""Cut a note into clauses that each cite one work, and find the names that open a citation."""

import re
from collections.abc import Iterator

from scisumm.inputs.documents.bylines import PARTICLE
from scisumm.inputs.documents.works import YEAR

PAGES = (
    r"(?:(?:at|pp?\.?|paras?\.?|chs?\.?|chaps?\.?|vols?\.?|esp\.|§+|S\.) ?)*"
    r"(?:\d+|[ivxl]+\b|[IVX]+\b(?! [a-z])|passim)"
)
_NOTE = r"(?:(?:foot)?note|f?n\.?) ?(\d+)"
# "supra note 12", "(n 12)", "above, n. 12" and "note 12 above"
CROSS_REFERENCE = re.compile(
    rf"(?i)\b(?:supra|above|ante|(?<=, )see|op\.? ?cit\.?|cit\.),? \(?(?:at )?{_NOTE}\)?"
    rf"|[(\[](?:as in |see )?{_NOTE}(?: above| supra)?[)\]]"
    rf"|\b{_NOTE},? (?:above|supra)"
)

_SIGNALS = (
    r"see|also|generally|cf|compare|contra|but|accord|and|e\.g|eg|i\.e|in|as|for|from|by|with|on"
    r"|following|according|quoted|cited|quoting|citing|thus|however|here|recently|source|both"
    r"|example|instance|especially|esp|further|to|vgl"
)
_SIGNAL = re.compile(rf"(?i)[\s(\[]*(?:(?:{_SIGNALS})\b[.,:]*\s+)*")
_BOUNDARY = re.compile(
    r"""
      ;\s(?!\d)(?![^()]{0,60}\))                                # but not "(1809; London, 1990)"
    | [.?!][”’"]?\s(?=See\b|Cf\.|But\ssee|Compare|Contra|Accord\b|[Ii]bid\b|Id\.)
    | (?:,\s|\s\(?)(?=(?:as\s)?(?:quot|cit|review|discuss)(?:ing|ed\s(?:in|by))\s|see\salso\s)
    | (?P<weak>(?:[\d)]|cit|[Ii]bid|Id)(?:\.|\.?,?\s(?:and|or|with|but))\s(?=[A-Z]))  # after a page
    """,
    re.VERBOSE,
)
# What tells a further citation from the last one's publisher or address.
_FURTHER = re.compile(rf"(?<![\w/-]){YEAR}(?![\w/-])|n\.d\.|§|supra|\bcit\.|\(n |^[\w .]{{3,40}}, ")
_WORD = rf"(?:(?:and|&|of|for|on|the|{PARTICLE}) )*(?<![\w'’-])"
_CAPITAL = r"(?:[a-z]['’])?[^\W\d_a-zß-ÿ][\w'’-]*"
_GAP = r"(?:(?<![a-z]{2})\.|(?<=Jr)\.)?,? ?"  # a full stop after a word ends the sentence before
_DATE = rf"\((?:{YEAR}|n\.d\.)[^()]{{0,20}}\)|{YEAR}[a-z]?"
# Names that end where the text does, with their role and date.
_NAMES = re.compile(
    rf"(?<![\w'’-])(?P<names>(?:{PARTICLE} )*{_CAPITAL}(?:{_GAP}{_WORD}{_CAPITAL}){{0,30}}\.?"
    r"(?:,? (?:et\.? al\.?|and others))?)(?:,? \(?[Ee]ds?\b\.?\)?)?[.,:]? ?"
    rf"(?P<date>{_DATE})?[.,:]?\s*[“‘\"'«]?$"
)


def spans(text: str, title: str = "") -> Iterator[tuple[int, int]]:
    """The start and end of each clause. None ends within the `title`."""
    whole = (
        [range(*one.span()) for one in re.finditer(re.escape(title), text, re.IGNORECASE)]
        if title
        else []
    )
    start = 0
    found = [one for one in _BOUNDARY.finditer(text) if not any(one.end() in r for r in whole)]
    for boundary, end in zip(found, [*(one.end() for one in found[1:]), len(text)], strict=False):
        if boundary["weak"]:
            # In "Lee, A. (2010). Counting sheep", the title is still to come.
            names = _NAMES.search(text, max(start, boundary.end() - 250), boundary.end())
            is_dated = names and names["date"] and not re.search(r"[a-z], \w\w+ ", names["names"])
            if is_dated or not _FURTHER.search(text[boundary.end() : end]):
                continue
        yield start, boundary.end()
        start = boundary.end()
    yield start, len(text)


def after_signal(text: str, start: int = 0) -> int:
    """Where the text goes on after words such as "See also"."""
    return signal.end() if (signal := _SIGNAL.match(text, start)) else start


def names_before(text: str, end: int) -> tuple[int, str]:
    """Where the names that stand just before `end` start, and those names. There may be none."""
    match = _NAMES.search(text, max(0, end - 250), end)
    if not match:
        return end, ""
    start = min(end, after_signal(text, match.start()))
    return start, text[start : max(start, match.end("names"))]
