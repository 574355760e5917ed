"""What the XML formats share: safe parsing, and the running text of an element."""

import re
from collections.abc import Callable
from html.entities import html5
from typing import Literal
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from scisumm.errors import InputError
from scisumm.readers.cleaning import superscript

# XML cannot hold these characters, so they can stand for citation numbers and paragraph ends.
_OPEN, _CLOSE, BREAK = "\x01", "\x02", "\x03"
_NUMBERS = re.compile(r"\d{1,3}(?:[\s,;–−-]+\d{1,3})*[,;]?")
_CITATIONS = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}(?:[ ,;–−-]*{_OPEN}[^{_CLOSE}]*{_CLOSE})*")

# Says what an element is. A "gap" is left out for a space, and a footnote's "mark" for nothing.
Kind = Literal["text", "block", "raised", "citation", "gap", "mark"]
Role = Callable[[Element], Kind]


def parse_xml(text: str, name: str) -> Element:
    """The root element, with namespaces taken off the tags. No DTD or entity is ever fetched."""
    try:
        root: Element = ElementTree.fromstring(with_named_characters(text))
    except ElementTree.ParseError as error:
        raise InputError(f"{name}: broken XML ({error}).") from error
    except DefusedXmlException as error:
        raise InputError(
            f"{name}: the XML declares entities, which are never resolved. "
            "Remove the <!ENTITY> declarations."
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def with_named_characters(text: str) -> str:
    """JATS takes names such as `&alpha;` from its DTD, and they are the same as HTML's."""

    def numeric(match: re.Match[str]) -> str:
        characters = html5.get(match[1], "") if match[1] else ""
        return "".join(f"&#{ord(character)};" for character in characters) or match[0]

    return re.sub(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w+;)", numeric, text.lstrip(), flags=re.DOTALL)


def paragraphs(element: Element | None, role: Role) -> list[str]:
    if element is None:
        return []
    pieces = [""]
    _gather(element, role, pieces)
    text = _CITATIONS.sub(_citation, " ".join("".join(pieces).split()))
    text = re.sub(r" ([,;.])(?= |$)", r"\1", re.sub(" {2,}", " ", text))
    return [part.strip() for part in text.split(BREAK) if part.strip()]


def line(element: Element | None, role: Role) -> str:
    return " ".join(paragraphs(element, role))


def _gather(element: Element, role: Role, pieces: list[str]) -> None:
    pieces.append(element.text or "")
    for child in element:
        kind = role(child)
        content = "".join(child.itertext()) if kind in ("raised", "citation") else ""
        if kind == "raised":
            cites = any(role(inner) in ("citation", "mark") for inner in child)
            pieces.append("" if cites else superscript("".join(pieces[-3:]), content))
        elif kind == "citation" and _NUMBERS.fullmatch(content.strip()):
            pieces.append(f"{_OPEN}{content}{_CLOSE}")
        elif kind == "block":
            pieces.append(BREAK)
            _gather(child, role, pieces)
            pieces.append(BREAK)
        elif kind == "gap":
            pieces.append(" ")
        elif kind != "mark":
            _gather(child, role, pieces)
        pieces.append(child.tail or "")


def _citation(match: re.Match[str]) -> str:
    """Numbers in brackets stay. Bare ones were raised in print, and would read as quantities."""
    before = match.string[max(0, match.start() - 6) : match.start()].rstrip().lower()
    after = match.string[match.end() : match.end() + 2].lstrip()
    if before.endswith(("[", "(", "ref.", "refs.")) or after.startswith(("]", ")")):
        return match[0].replace(_OPEN, "").replace(_CLOSE, "")
    return ""
