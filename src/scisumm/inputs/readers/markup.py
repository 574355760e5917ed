"""What the XML formats share: safe parsing, and the running text of an element."""

import re
from collections.abc import Callable
from html.entities import html5
from typing import Literal
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from scisumm.errors import InputError
from scisumm.inputs.documents import marks
from scisumm.inputs.documents.cleaning import superscript

# XML cannot hold these characters, so they can stand for citation numbers and paragraph ends.
_OPEN, _CLOSE, BREAK = "\x01", "\x02", "\x03"
_NUMBERS = re.compile(r"\d{1,3}(?:[\s,;–−-]+\d{1,3})*[,;]?")
_CITATIONS = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}(?:[ ,;–−-]*{_OPEN}[^{_CLOSE}]*{_CLOSE})*")

_STYLES = ("italic", "bold", "sup", "sub", "sc", "underline", "hi")
_AFTER_FIELD = dict.fromkeys(("surname", "given-names", "forename", "persName"), " ")
_AFTER_FIELD |= dict.fromkeys(("name", "string-name", "author"), ", ")

# Says what an element is. A "gap" is left out for a space, and a footnote's "mark" for nothing.
Kind = Literal["text", "block", "raised", "citation", "gap", "mark"]
Role = Callable[[Element], Kind]


def parse_xml(text: str | bytes, name: str) -> Element:
    """The root element, with namespaces taken off the tags. No DTD or entity is ever fetched."""
    try:
        root: Element = ElementTree.fromstring(_resolved(text))
    except DefusedXmlException as error:
        raise InputError(
            f"{name}: the XML declares entities, which are never resolved. "
            "Remove the <!ENTITY> declarations."
        ) from error
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # or an unknown encoding
        raise InputError(f"{name}: broken XML ({error}).") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _resolved(source: str | bytes) -> str | bytes:
    if isinstance(source, str):
        return with_named_characters(source)
    return with_named_characters(source.decode("latin-1")).encode("latin-1")  # keeps every byte


def with_named_characters(text: str) -> str:
    """JATS takes names such as `&alpha;` from its DTD, and they are the same as HTML's."""

    def numeric(match: re.Match[str]) -> str:
        characters = html5.get(match[1], "") if match[1] else ""
        return "".join(f"&#{ord(character)};" for character in characters) or match[0]

    return re.sub(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w+;)", numeric, text.lstrip(), flags=re.DOTALL)


def paragraphs(element: Element | None, role: Role, citing: bool = False) -> list[str]:
    """A `citing` paper keeps its links, and its raised citations come in brackets."""
    if element is None:
        return []
    pieces = [""]
    _gather(element, role, pieces, citing)
    text = _CITATIONS.sub(lambda m: _citation(m, citing), " ".join("".join(pieces).split()))
    text = re.sub(r" ([,;.])(?= |$)", r"\1", re.sub(" {2,}", " ", text))
    return [part.strip() for part in text.split(BREAK) if part.strip()]


def line(element: Element | None, role: Role) -> str:
    return " ".join(paragraphs(element, role))


def entry_text(element: Element) -> str:
    """An entry of a reference list. Its fields may come without the punctuation between them."""
    text = element.text or ""
    for child in element:
        inner = entry_text(child)
        is_field = child.tag not in _STYLES and not (child.tail or "").strip()
        text += inner + (_AFTER_FIELD.get(child.tag, ". ") if is_field and inner else "")
        text += child.tail or ""
    return " ".join(text.split())


def _gather(element: Element, role: Role, pieces: list[str], citing: bool) -> None:
    pieces.append(element.text or "")
    for child in element:
        kind = role(child)
        content = "".join(child.itertext()) if kind in ("raised", "citation") else ""
        if kind == "raised":
            inner = {role(one) for one in child}
            if citing and "citation" in inner:
                _gather(child, role, pieces, citing)
            elif (
                citing
                and re.fullmatch(r"[,–−-]", content.strip())
                and _CLOSE in "".join(pieces[-3:])
            ):
                pieces.append(content)  # between two raised citations
            elif not inner & {"citation", "mark"}:
                pieces.append(superscript("".join(pieces[-3:]), content, child.tail or "", citing))
        elif kind == "citation" and (citing or _NUMBERS.fullmatch(content.strip())):
            keys = (child.get("rid") or child.get("target", "")).replace("#", "")
            shown = marks.link(keys, content) if citing else content
            pieces.append(
                f"{_OPEN}{shown}{_CLOSE}" if _NUMBERS.fullmatch(content.strip()) else shown
            )
        elif kind == "block":
            pieces.append(BREAK)
            _gather(child, role, pieces, citing)
            pieces.append(BREAK)
        elif kind == "gap":
            pieces.append(" ")
        elif kind != "mark":
            _gather(child, role, pieces, citing)
        pieces.append(child.tail or "")


def _citation(match: re.Match[str], citing: bool) -> str:
    """Numbers in brackets stay. Bare ones were raised in print, and would read as quantities."""
    before = match.string[max(0, match.start() - 6) : match.start()].rstrip().lower()
    after = match.string[match.end() : match.end() + 2].lstrip()
    numbers = match[0].replace(_OPEN, "").replace(_CLOSE, "")
    if before.endswith(("[", "(", "ref.", "refs.")) or after.startswith(("]", ")")):
        return numbers
    return f"[{numbers}]" if citing else ""
