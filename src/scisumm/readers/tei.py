"""TEI as GROBID writes it."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from scisumm.readers import headings, markup
from scisumm.readers.headings import Heading, parse_heading
from scisumm.readers.outline import Block, Outline

_SKIPPED = {"figure", "table", "note", "listBibl", "head", "label", "fw", "formula"}


def read_tei(root: Element) -> Outline:
    title = markup.line(root.find(".//titleStmt/title"), _role)
    abstract = markup.paragraphs(root.find(".//profileDesc/abstract"), _role)
    body = root.find(".//text/body")
    blocks = [] if body is None else _blocks(body, depth=0)
    # GROBID lists sections and subsections side by side.
    ranked = iter(headings.rank([block for block in blocks if isinstance(block, Heading)]))
    blocks = [next(ranked) if isinstance(block, Heading) else block for block in blocks]
    return Outline(title, [Heading("Abstract"), *abstract, Heading(""), *blocks])


def _blocks(parent: Element, depth: int) -> list[Block]:
    blocks: list[Block] = []
    for child in parent:
        if child.tag == "div":
            blocks += _blocks(child, depth + 1)
        elif child.tag == "head":
            text = markup.line(child, _role)
            if text and not headings.CAPTION.match(text):
                heading = parse_heading(f"{child.get('n', '')} {text}")
                blocks.append(replace(heading, top=heading.top and depth < 2))
        elif _role(child) == "block":
            blocks += [p for p in markup.paragraphs(child, _role) if not headings.CAPTION.match(p)]
    return blocks


def _role(element: Element) -> markup.Kind:
    if element.tag in _SKIPPED:
        return "gap"
    if element.get("type") == "foot":
        return "mark"
    if element.tag == "ref" and element.get("type") == "bibr":
        return "citation"
    if element.tag == "hi" and "sup" in element.get("rend", ""):
        return "raised"
    return "block" if element.tag in ("p", "div", "list", "item", "ab", "s") else "text"
