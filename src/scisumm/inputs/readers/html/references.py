"""A page's reference list, and the links that lead into it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from lxml.html import HtmlElement

from scisumm.inputs.documents import bibliography, headings
from scisumm.inputs.documents.works import Reference, find_doi, find_year
from scisumm.inputs.readers.html import tree

_LIST = re.compile(r"(?<![\w-])(?:doc-bibliography|bibliography|references|ref-list)(?![\w-])")
_SERVICES = re.compile(
    r"(?i)\W*(?:(?:google scholar|pubmed(?: central| abstract)?|pmc free article|cross ?ref|cas|ads"
    r"|view (?:article|pdf|in \w+)|article|doi|full text|web of science|ncbi|mathscinet)\W*)+"
)
_LABEL = re.compile(r"(?:\[(\w[\w+ ]{0,11})\]|\(?(\d{1,3})(?:[.)]|\s|(?=[A-Z][a-z])))\.?\s*")


def take_references(body: HtmlElement) -> list[Reference]:
    """Take the reference lists out of the page, and give each link to an entry that entry's key."""
    found: list[Reference] = []
    keys: dict[str, str] = {}
    for section in _sections(body):
        items = [item for item in _items(section) if not _SERVICES.fullmatch(tree.line(item))]
        entries = _entries(items)
        if not any(find_year(entry.text) for entry in entries):
            continue
        if len(entries) == len(items):
            entries = [replace(one, key=f"entry{i}") for i, one in enumerate(entries, len(found))]
            for item, entry in zip(items, entries, strict=True):
                keys |= {name: entry.key for inner in item.iter() for name in tree.ids(inner)}
        found += entries
        for element in section:
            tree.replace_with_text(element, "")
    for link in body.iter("a"):
        if key := keys.get(tree.target(link)):
            link.set("rid", key)
    return found


def _sections(body: HtmlElement) -> Iterator[list[HtmlElement]]:
    """The elements under each heading such as "References", and then each list without one."""
    yield from under_headings(body, headings.REFERENCES)
    for element in list(body.iter("section", "div", "ol", "ul")):
        if _LIST.search(tree.names(element)) and body in element.iterancestors():
            yield [element]


def under_headings(body: HtmlElement, name: re.Pattern[str]) -> Iterator[list[HtmlElement]]:
    for heading in list(body.iter(*tree.HEADINGS)):
        text = re.sub(r" ?\(\d+\)$", "", tree.line(heading))  # "References (41)"
        if not name.match(headings.parse_heading(text).text):
            continue
        # A heading may be wrapped in elements of its own.
        outer = heading
        while outer.getnext() is None and outer.getparent() not in (body, None):
            outer = outer.getparent()
        section = []
        for element in outer.itersiblings():
            if _ends_list(element, heading):
                break
            section.append(element)
        yield section


def _ends_list(element: HtmlElement, heading: HtmlElement) -> bool:
    """A lower heading, such as "Primary sources", only divides the list."""
    text = tree.line(element) if element.tag in ("p", *tree.HEADINGS) else ""
    return bool(
        any(one.tag <= heading.tag for one in element.iter(*tree.HEADINGS))
        or headings.CAPTION.match(text)
        or (len(text) < 80 and (headings.APPENDIX.match(text) or headings.BACK_MATTER.match(text)))
    )


def _items(elements: list[HtmlElement]) -> Iterator[HtmlElement]:
    """The entries' elements: a list's items, or the innermost blocks that hold one entry each."""
    for element in elements:
        inner = [child for child in element if child.tag in tree.BLOCKS]
        dated = [child for child in inner if find_year(child.text_content())]
        is_entry = element.tag in ("li", "tr") or (
            len(elements) > 2 and len(dated) < 3 and element.tag not in ("ol", "ul", "table")
        )
        if inner and not is_entry:
            yield from _items(inner)
        elif tree.length(element) and element.tag not in tree.HEADINGS:
            yield element


def _entries(items: list[HtmlElement]) -> list[Reference]:
    texts = list(map(_text, items))
    if all(item.tag == "p" for item in items):
        # Typed paragraphs: an entry may take several, or line breaks may part the entries.
        lines = [line for text in texts for line in text.split("\n")]
        return bibliography.entries(lines, [range(len(lines))]) if lines else []
    entries = []
    for item, text in zip(items, texts, strict=True):
        typed = _LABEL.match(text)
        label = typed[1] or typed[2] if typed else tree.number(item)
        entries.append(Reference(" ".join(text[typed.end() if typed else 0 :].split()), label))
    return entries


def _text(item: HtmlElement) -> str:
    """The entry as printed, with the DOI that one of its links may hold."""
    links = [unquote(link.get("href", "")) for link in item.iter("a")]
    doi = next((find_doi(link) for link in links if "doi.org/10." in link), "")
    text = "\n".join(" ".join(line.split()) for line in _printed(item).split("\0") if line.strip())
    return f"{text} doi:{doi}" if doi and doi not in text else text


def _printed(element: HtmlElement) -> str:
    if element.tag == "br":
        return "\0"
    text = (element.text or "") + "".join(_printed(one) + (one.tail or "") for one in element)
    if element.tag in ("a", "button") and _SERVICES.fullmatch(text):
        return " "
    return f" {text} " if element.tag in tree.BLOCKS or text.strip().isdecimal() else text
