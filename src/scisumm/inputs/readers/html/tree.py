"""Parse HTML, and read an element's text. Nothing that a page links to or embeds is opened."""

import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from bs4.dammit import EncodingDetector
from lxml import etree, html
from lxml.html import HtmlElement

from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.inputs.readers import markup

MOST_ELEMENTS = 300_000

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "h7")  # the last is ours, for a bold line
BLOCKS = (
    *HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "center", "dd", "div", "dl", "dt"),
    *("footer", "form", "header", "li", "main", "ol", "p", "section", "ul"),
    *("table", "tbody", "td", "th", "thead", "tr"),
)
_NO_TEXT = (
    *("annotation", "annotation-xml", "audio", "canvas", "del", "iframe", "noscript", "object"),
    *("script", "select", "style", "svg", "template", "textarea", "video"),
)
# Control characters, which lxml refuses, and Word's conditions around a list's numbers.
_UNWANTED = re.compile(
    r"(?i)[\x00-\x08\x0b-\x1f\ufffe\uffff]|<!\[(?:if|endif)[^>]{0,80}>"
    r"|&#0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?"
    r"|&#x0*(?:[0-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?"
)
_RAISED = re.compile(r"vertical-align: ?super")


def decoded(data: bytes, name: str) -> str:
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or ""
    # Browsers read a page that declares Latin-1 as Windows-1252.
    return opening.as_text(data, name, "cp1252" if declared == "iso-8859-1" else declared)


def parse(text: str, name: str) -> HtmlElement:
    # Without `huge_tree`, an embedded image of 10 MB would end the page.
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    text = _UNWANTED.sub("", text)
    root = etree.fromstring(text.encode(), parser)
    if root is None or root.find("body") is None:
        raise InputError(f"{name}: the page has no text. Save it once the article is shown.")
    if root.xpath("boolean(" + "*/" * 200 + "*)"):
        raise InputError(f"{name}: the HTML is nested too deeply.")
    if root.xpath("count(//*)") > MOST_ELEMENTS:
        raise InputError(f"{name}: too large. The limit is {MOST_ELEMENTS:,} elements of HTML.")
    etree.strip_elements(root, *_NO_TEXT, with_tail=False)
    for element in root.iter("br"):
        element.text = "\n"
    for exponent in root.xpath("//msup/*[2] | //msubsup/*[3]"):
        exponent.tag = "sup"
    for items in root.iter("ol"):
        _number_items(items)
    for element in root.xpath("//*[@rid or @data-rid or @data-note]"):
        # Scripted links name their target so. Here, `rid` and `data-note` are the reader's own.
        named = element.attrib.pop("rid", "") or element.get("data-rid", "")
        if named and not target(element):
            element.set("href", f"#{named.split(' ')[0]}")
        element.attrib.pop("data-note", "")
    return root


def _number_items(items: HtmlElement) -> None:
    start = items.get("start", "")
    for place, item in enumerate(
        items.iterchildren("li"), int(start[:6]) if start.isdecimal() else 1
    ):
        item.set("value", item.get("value") or str(place))


def names(element: HtmlElement) -> str:
    """What the page calls the element: its classes, id and role."""
    return " ".join(element.get(name, "") for name in ("class", "id", "role")).lower()


def target(link: HtmlElement) -> str:
    """The id that a link points to. A saved page has its whole address before that."""
    return unquote(link.get("href", "").partition("#")[2])


def ids(element: HtmlElement) -> list[str]:
    return [value for name in ("id", "name", "data-bib-id") if (value := element.get(name))]


def replace_with_text(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def role(element: Element) -> markup.Kind:
    if element.get("data-note") is not None:
        return "mark"
    if element.tag == "sup" or _RAISED.search(element.get("style", "")):
        return "raised"
    if element.get("rid"):
        return "citation"
    return "block" if element.tag in BLOCKS else "text"


def line(element: HtmlElement) -> str:
    return markup.line(element, role)


def lines(element: HtmlElement) -> list[str]:
    """Each paragraph or item, with its number. A raised number stays, as a note's own may be."""
    if not any(child.tag in BLOCKS for child in element):
        found = markup.paragraphs(element, role, citing=True)
    else:
        found = [one for child in element for one in lines(child)]
    return [f"{number(element)}. {found[0]}", *found[1:]] if found and number(element) else found


def length(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def number(item: HtmlElement) -> str:
    """The number that a browser shows before an item of an ordered list."""
    return item.get("value", "") if item.tag == "li" else ""
