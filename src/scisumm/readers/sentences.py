"""Split a paragraph into sentences."""

import re

import sentencex

# Abbreviations of scientific prose that the splitter takes for a sentence's end.
_UNFINISHED = re.compile(
    r"\b(?:(?:figs?|eqs?|eqns?|secs?|sect|tabs?|refs?|nos?|vol|ch|chap|app|alg|thm|def|pp?|al)"
    r"\. [(\[]?(?-i:[A-Z]?\d|[A-Z]\b\W)|(?:e\.g|i\.e|cf|vs|viz|approx|resp|suppl)\. )",
    re.IGNORECASE,
)
# A bullet, or a variable that the splitter takes for an initial: "at position k. The".
_BOUNDARY = re.compile(r"(?:^|\s)[•◦▪■●‣\uf0b7\uf0a7]\s*|(?<=[a-z] [a-uw-z]\.) (?=[A-Z][a-z])")


def split_sentences(paragraph: str) -> list[str]:
    sentences: list[list[str]] = []
    for item in _BOUNDARY.split(" ".join(paragraph.split())):
        previous = ""
        for piece in sentencex.segment("en", item):
            if previous and _continues(previous, piece.strip()):
                sentences[-1].append(piece)
            else:
                sentences.append([piece])
            previous = piece
    return [text for pieces in sentences if (text := "".join(pieces).strip())]


def _continues(previous: str, piece: str) -> bool:
    tail = previous.rstrip()[-12:]
    joint = _UNFINISHED.finditer(f"{tail} {piece[:4]}")
    if not previous[-1].isspace() or piece.startswith((",", ";", ".")):
        return True
    return any(m.start() < len(tail) < m.end() for m in joint)


def ends_sentence(text: str) -> bool:
    return text.rstrip(" \"'”’)]").endswith((".", "?", "!"))


def is_prose(text: str) -> bool:
    """Whether a passage reads as running text, unlike names, addresses and table cells."""
    words = text.split()
    return len(words) >= 8 and sum(w[0].islower() for w in words) >= 0.5 * len(words)
