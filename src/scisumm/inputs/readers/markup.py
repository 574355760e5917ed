"""What the XML formats share: safe parsing, and the running text of an element."""

import re
from collections.abc import Callable, Collection
from html.entities import html5
from typing import Literal
from xml.etree.ElementTree import Element, TreeBuilder

from lxml import etree

from scisumm.errors import InputError
from scisumm.inputs.documents import marks, notes
from scisumm.inputs.documents.cleaning import superscript
from scisumm.text.formulas import FORMULA

# XML cannot hold these characters, so they can stand for citation numbers and paragraph ends.
_OPEN, _CLOSE, BREAK = "\x01", "\x02", "\x03"
_NUMBERS = re.compile(r"\d{1,3}[a-z]?(?:[\s,;–−-]+\d{1,3}[a-z]?)*[,;]?")
_CITATIONS = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}(?:[ ,;–−-]*{_OPEN}[^{_CLOSE}]*{_CLOSE})*")

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

_OWN_ENTITIES = re.compile(rb"<!ENTITY\s")
_STYLES = ("italic", "bold", "sup", "sub", "sc", "underline", "hi")
_AFTER_FIELD = dict.fromkeys(("surname", "given-names", "forename", "persName"), " ")
_AFTER_FIELD |= dict.fromkeys(("name", "string-name", "author"), ", ")

# How an element is read. A "gap" is replaced by a space, and a note's "mark" has no text.
Kind = Literal["text", "block", "raised", "citation", "formula", "gap", "mark"]
Role = Callable[[Element], Kind]


class _Builder(TreeBuilder):
    """Builds the standard library's elements for lxml, whose attributes are not always a dict."""

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        return super().start(tag, dict(attributes))


def parse_xml(source: str | bytes, name: str) -> Element:
    """The root element, with namespaces taken off the tags. No DTD or entity is ever fetched.

    Bytes are read in the encoding that they declare. In a string, the declaration is ignored.
    """
    data, encoding = (source.encode(), "utf-8") if isinstance(source, str) else (source, None)
    if _OWN_ENTITIES.search(data):
        raise InputError(
            f"{name}: the XML declares entities, which are never resolved. "
            "Remove the <!ENTITY> declarations."
        )
    parser = etree.XMLParser(encoding=encoding, target=_Builder(), resolve_entities="internal")
    try:
        root: Element = etree.fromstring(_with_numbered_characters(data), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: broken XML ({' '.join(error.msg.split())}).") from error
    # Where a DTD is named, the parser would drop an unknown entity without stopping.
    for unknown in parser.error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY]):
        raise InputError(f"{name}: broken XML ({unknown.message}, line {unknown.line}).")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _with_numbered_characters(data: bytes) -> bytes:
    """Turn names such as `&alpha;` into numbers. JATS defines them in its DTD, as HTML does."""

    def numbered(match: re.Match[bytes]) -> bytes:
        characters = html5.get(match[1].decode(), "") if match[1] else ""
        return b"".join(b"&#%d;" % ord(character) for character in characters) or match[0]

    return re.sub(rb"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w+;)", numbered, data.lstrip())


def paragraphs(element: Element | None, role: Role, citing: bool = False) -> list[str]:
    """The element's paragraphs. With `citing`, links stay and raised citations get brackets."""
    if element is None:
        return []
    if role(element) == "formula":
        return [FORMULA + _stop(element)]
    pieces = [""]
    _gather(element, role, pieces, citing)
    text = _CITATIONS.sub(lambda m: _citation(m, citing), " ".join("".join(pieces).split()))
    text = re.sub(r" ([,;.])(?= |$)", r"\1", re.sub(" {2,}", " ", text))
    return [part.strip() for part in text.split(BREAK) if part.strip()]


def line(element: Element | None, role: Role) -> str:
    return " ".join(paragraphs(element, role))


def whole_text(element: Element, role: Role, skipped: Collection[str]) -> str:
    """All of the element's text, a line for each part, without citations and `skipped` tags."""
    if element.tag in skipped or role(element) == "citation":
        return " "
    inner = (whole_text(child, role, skipped) + (child.tail or "") for child in element)
    text = (element.text or "") + "".join(inner)
    return text if element.tag in _STYLES and role(element) != "raised" else f"\n{text}\n"


def entry_text(element: Element) -> str:
    """An entry of a reference list. Its fields may come without the punctuation between them."""
    text = element.text or ""
    for child in element:
        inner = "" if child.tag == "label" else entry_text(child)
        is_field = child.tag not in _STYLES and not (child.tail or "").strip()
        if child.tag == "issue" and is_field and not text.endswith("("):
            text, inner = text.rstrip().removesuffix("."), f"({inner})"
        elif child.tag == "lpage":
            text = re.sub(r"(?<=\d)\. \s*$", "–", text)
        text += inner + (_AFTER_FIELD.get(child.tag, ". ") if is_field and inner else "")
        text += child.tail or ""
    return " ".join(text.split()).replace(",.", ".")


def _gather(element: Element, role: Role, pieces: list[str], citing: bool) -> None:
    pieces.append(element.text or "")
    for child in element:
        kind = role(child)
        content = "".join(child.itertext()) if kind in ("raised", "citation") else ""
        if kind == "raised":
            inner = {role(one) for one in child.iter()}
            if citing and inner & {"citation", "mark"}:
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
            shown = marks.link(_keys(child), content) if citing else content
            pieces.append(
                f"{_OPEN}{shown}{_CLOSE}" if _NUMBERS.fullmatch(content.strip()) else shown
            )
        elif kind == "block":
            pieces.append(BREAK)
            _gather(child, role, pieces, citing)
            pieces.append(BREAK)
        elif kind == "formula":
            pieces.append(f" {FORMULA}{_stop(child)} ")
        elif kind == "gap":
            pieces.append(" ")
        elif kind == "mark":
            pieces.append(notes.mark(_keys(child)) * citing)
        else:
            _gather(child, role, pieces, citing)
        pieces.append(child.tail or "")


def _keys(link: Element) -> str:
    return (link.get("rid") or link.get("target", "")).replace("#", "")


def _stop(formula: Element) -> str:
    """The full stop with which a displayed formula ends its sentence, if it does."""
    source = re.sub(r"(?s)\\end\{\w+\*?\}|\(\d+\w?\)|[\s$]", "", "".join(formula.itertext()))
    return "." if source.endswith(".") and not source.endswith(("..", "\\right.")) else ""


def _citation(match: re.Match[str], citing: bool) -> str:
    """Keep citation numbers only in brackets, since bare ones would read as quantities."""
    before = match.string[max(0, match.start() - 6) : match.start()].rstrip().lower()
    after = match.string[match.end() : match.end() + 2].lstrip()
    numbers = match[0].replace(_OPEN, "").replace(_CLOSE, "")
    if before.endswith(("[", "(", "ref.", "refs.")) or after.startswith(("]", ")")):
        return numbers
    return f"[{numbers}]" if citing else ""
