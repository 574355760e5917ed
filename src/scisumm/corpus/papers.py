"""The corpus's XML: reference papers, parsed strictly, and citing papers, which are ill-formed."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from scisumm.corpus.model import ABSTRACT, TITLE, Paper, Sentence
from scisumm.errors import InputError
from scisumm.text.decoding import tidy

# Summaries were pasted together by hand, and many tags lost their start or their end.
_S_TAG = re.compile(
    r"</?(?:S|ABSTRACT|COMMUNITY|HUMAN)(?:\s[^<>\n]*)?>"
    r"|</S\b"
    r"|(?:<?\bS\s+)?\b(?:s?sid|d)\s*=[\s\d\"]*(?:ssid\s*=[\s\d\"]*)?>"
    r"|^\W*\d+\"?\s+(?=ssid)",
    re.MULTILINE,
)
_SECTION_OR_SENTENCE = re.compile(
    r"<SECTION\b|<S\s+sid\s*=\s*\"(\d*)\"[^>]*>(.*?)(?=</S>|<S\s|\Z)", re.DOTALL
)


def parse_paper(xml: str, paper_id: str, name: str) -> Paper:
    """A reference paper from the task's XML. `name` stands for the file in messages."""
    try:
        root = ElementTree.fromstring(xml)
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(f"{name}: broken XML ({error}).") from error
    sentences: list[Sentence] = []
    abstract: list[str] = []
    section_index = 0
    for part in root:
        section_index += part.tag == "SECTION"
        digits = re.match(r"\d+", part.get("number", ""))
        number = int(digits[0]) if digits else None
        for element in part.iter("S"):
            text, sid = tidy("".join(element.itertext())), element.get("sid", "").strip()
            if part.tag == "ABSTRACT" and text:
                abstract.append(text)
            if sid.isdecimal():
                sentences.append(Sentence(int(sid), text, _heading(part), section_index, number))
    title = next((sentence.text for sentence in sentences if sentence.section == TITLE), "")
    return Paper(paper_id, title, tuple(abstract), tuple(sentences))


def _heading(part: Element) -> str:
    if part.tag == "S":
        return TITLE if part.get("sid") == "0" else ""
    return ABSTRACT if part.tag == "ABSTRACT" else tidy(part.get("title", "")).rstrip(". ")


@dataclass(frozen=True)
class CitingSentence:
    sid: int | None
    text: str
    position: float
    section_position: float


def parse_citing_paper(xml: str) -> list[CitingSentence]:
    """A citing paper's sentences.

    They are found by pattern, since an XML parser drops some from the ill-formed files.
    """
    found, section = [], 0
    for match in _SECTION_OR_SENTENCE.finditer(xml):
        if match[1] is None:
            section += 1
        else:
            found.append((int(match[1]) if match[1] else None, tidy(match[2]), section))
    return [
        CitingSentence(sid, text, (place + 1) / len(found), index / max(section, 1))
        for place, (sid, text, index) in enumerate(found)
    ]


def strip_tags(fragment: str) -> list[str]:
    """The lines of an `S`-tagged fragment. It is not XML: a bare `<` is part of the text."""
    return [line for piece in _S_TAG.sub("\n", fragment).splitlines() if (line := tidy(piece))]
