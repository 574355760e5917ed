"""Whose work a sentence describes: the authors' own, or that of people whom they cite."""

import re
from enum import Enum
from functools import lru_cache

from scisumm.corpus.model import Paper
from scisumm.corpus.sections import section_kind

_MOST_ACCOUNTS = 0.25  # as a share of the sentences; a paper with more is a review
_REVIEW = re.compile(r"\b(?:review|survey of|a survey|overview)\b", re.IGNORECASE)

_NAME = r"(?:(?:van|von|de|der|den)[ ]){0,2}[A-ZÀ-Þ][^\W\d][\w'’-]{0,30}"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_AUTHORS = rf"{_NAME}(?:,?[ ](?:and|&)[ ]{_NAME})?"
# Cited authors as a part of the sentence, and not in brackets beside it.
_NAMED = rf"""(?:
    {_AUTHORS}(?:['’]s?)?[ ]?[(\[]{_YEAR}\b
    | {_NAME}[ ](?:et\.?[ ]?al\b|and[ ](?:colleagues|co-?workers))
    | {_NAME}[ ]and[ ]{_NAME}[ ]?\[\d+\][ ][a-z]
)"""
_ACCOUNT = re.compile(
    rf"""
    ^(?:[^,()]{{0,40}},[ ]|(?:In|But|While|Although|Recently|According[ ]to)[ ])?{_NAMED}
    | ^(?:In[ ]|[\w ]{{0,30}},[ ])?
        [(\[](?:{_AUTHORS}(?:[ ]et[ ]al\.?)?,?[ ]{_YEAR}|\d+)[)\]],?[ ](?:also[ ])?
        (?:the[ ]authors|[a-z]+ed|use|propose|present|describe|show|suggest|argue|report|found)s?\b
    | ^(?:The|A|An)[ ](?:[\w-]+[ ]){{1,4}}(?:of|by|in)[ ]{_NAMED}
    | .{{0,200}}\b(?:was|were|been)[ ](?:\w+[ ])?(?:\w+ed|shown)[ ]by[ ]{_NAMED}
    | ^(?:[\w ]{{0,20}},[ ])?(?:(?:A|An|Most|Many|Several|Some|Much)[ ])?
        (?i:previous|prior|earlier|other|another|past|recent)[ ](?:[\w-]+[ ])?
        (?:work|stud(?:y|ies)|research|researchers|authors|reports?)\b
    """,
    re.VERBOSE,
)
_OWN = re.compile(
    r"\b(?:[Ww]e|[Oo]urs?|us|[Mm]y)\b"
    r"|\b(?:[Tt]his|[Tt]he (?:present|current)) (?:paper|article|study)\b"
)
_CITES = re.compile(rf"\b{_YEAR}[)\];]|\[\d+[\],–-]")
# These openings carry on with the subject of the sentence before.
_CARRIES_ON = re.compile(
    r"(?:[\w ]{0,20}, )?(?i:they|their|he|his|she|her|the authors|it|its|this|these)\b"
)


class Voice(Enum):
    OWN = "own"
    OTHERS = "others"
    UNCLEAR = "unclear"


@lru_cache(maxsize=50_000)
def _stated(text: str, in_related_work: bool) -> Voice:
    if _OWN.search(text):
        return Voice.OWN
    # Elsewhere a citation in brackets proves nothing, since authors cite their tools like that.
    is_account = _ACCOUNT.match(text) or (in_related_work and _CITES.search(text))
    return Voice.OTHERS if is_account else Voice.UNCLEAR


def voices(paper: Paper) -> list[Voice]:
    """For each sentence, whose work it says that it describes."""
    found: list[Voice] = []
    for sentence in paper.sentences:
        voice = _stated(sentence.text, section_kind(sentence.section) == "related work")
        follows = found[-1:] == [Voice.OTHERS] and _CARRIES_ON.match(sentence.text)
        found.append(Voice.OTHERS if voice is Voice.UNCLEAR and follows else voice)
    return found


def accounts_of_others(paper: Paper) -> frozenset[int]:
    """The sids of sentences about other people's work. A review has none: they are its content."""
    pairs = zip(paper.sentences, voices(paper), strict=True)
    sids = frozenset(sentence.sid for sentence, voice in pairs if voice is Voice.OTHERS)
    is_review = _REVIEW.search(paper.title) or len(sids) > _MOST_ACCOUNTS * len(paper.sentences)
    return frozenset() if is_review else sids
