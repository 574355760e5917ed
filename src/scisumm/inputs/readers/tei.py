"""TEI as GROBID writes it."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from scisumm.inputs.documents import headings
from scisumm.inputs.documents.headings import Heading, parse_heading
from scisumm.inputs.documents.locators import first_page
from scisumm.inputs.documents.outline import Block, Outline
from scisumm.inputs.documents.works import Reference, Work, find_arxiv, find_year
from scisumm.inputs.readers import markup
from scisumm.inputs.readers.xml_notes import read_notes

_SKIPPED = {"figure", "table", "note", "listBibl", "head", "label", "fw"}


def read_tei(root: Element, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, links and the reference list are kept."""
    title = markup.line(root.find(".//titleStmt/title"), _role)
    abstract = markup.paragraphs(root.find(".//profileDesc/abstract"), _role)
    body = root.find(".//text/body")
    notes = read_notes(filter(_is_note, root.iterfind(".//text//note")), _role) if citing else []
    blocks = [] if body is None else _blocks(body, 0, citing)
    blocks = _with_appendix_named(blocks)
    for annex in root.iterfind(".//text/back/div[@type='annex']") if citing else ():
        blocks += [Heading("Appendix"), *_blocks(annex, 0, citing)]
    # GROBID lists sections and subsections side by side.
    ranked = iter(headings.rank([block for block in blocks if isinstance(block, Heading)]))
    blocks = [next(ranked) if isinstance(block, Heading) else block for block in blocks]
    blocks = [Heading("Abstract"), *abstract, Heading(""), *blocks]
    listed = root.findall(".//text//listBibl/*") if citing else []
    references = [_entry(one) for one in listed if one.tag in ("bibl", "biblStruct")]
    whole = "" if citing else markup.whole_text(root, _role, ("listBibl", "sourceDesc", "label"))
    return Outline(title, blocks, _work(root), references, True, notes=notes, whole_text=whole)


def _with_appendix_named(blocks: list[Block]) -> list[Block]:
    """Lettered sections after the last numbered one are an appendix: "A Proofs", "A.1 Lemmas"."""
    found = [(i, block) for i, block in enumerate(blocks) if isinstance(block, Heading)]
    numbered = [i for i, heading in found if heading.number is not None]
    concluded = [i for i, heading in found if "conclu" in heading.text.lower()]
    last = max(numbered + concluded, default=len(blocks))
    for place, heading in found:
        if place > last and re.match(r"A(\.1\.?)? [A-Z]", heading.text):
            return [*blocks[:place], Heading("Appendix"), *blocks[place + 1 :]]
    return blocks


def _work(root: Element) -> Work:
    def stated(path: str) -> str:
        return markup.line(root.find(f"teiHeader//sourceDesc//{path}"), _role)

    dates = " ".join(date.get("when", "") for date in root.iterfind("teiHeader/fileDesc//date"))
    return Work(
        first_author=stated("author/persName/surname"),
        year=find_year(dates),
        doi=stated("idno[@type='DOI']"),
        pmid=stated("idno[@type='PMID']"),
        arxiv=find_arxiv("arXiv:" + stated("idno[@type='arXiv']")),
        volume=_scope(root, "teiHeader//sourceDesc", "volume"),
        page=_scope(root, "teiHeader//sourceDesc", "page"),
    )


def _scope(parent: Element, path: str, unit: str) -> str:
    """A volume or a first page."""
    found = parent.find(f"{path}//biblScope[@unit='{unit}']")
    return "" if found is None else found.get("from") or first_page(found.text or "")


def _entry(reference: Element) -> Reference:
    key = reference.get(markup.XML_ID, "")
    if reference.tag == "bibl":
        return Reference(markup.entry_text(reference), key=key)
    # In the order of print. GROBID puts the title first.
    authors = ", ".join(map(markup.entry_text, reference.iterfind(".//author/persName")))
    years = [date.get("when", "")[:4] for date in reference.iter("date")]
    titles = map(markup.entry_text, reference.iter("title"))
    locator = ", ".join(filter(None, (_scope(reference, ".", unit) for unit in ("volume", "page"))))
    ids = [f"{one.get('type', '')}:{one.text}" for one in reference.iter("idno")]
    return Reference(". ".join(filter(None, [authors, *years, *titles, locator, *ids])), key=key)


def _blocks(parent: Element, depth: int, citing: bool) -> list[Block]:
    blocks: list[Block] = []
    for child in parent:
        if child.tag == "div":
            blocks += _blocks(child, depth + 1, citing)
        elif child.tag == "head":
            text = markup.line(child, _role)
            if text and not headings.CAPTION.match(text):
                heading = parse_heading(f"{child.get('n', '')} {text}")
                blocks.append(replace(heading, top=heading.top and depth < 2))
        elif _role(child) in ("block", "formula"):
            texts = markup.paragraphs(child, _role, citing)
            blocks += [text for text in texts if not headings.CAPTION.match(text)]
    return blocks


def _is_note(element: Element) -> bool:
    kind = element.get("place") or element.get("type", "")
    return element.tag == "note" and kind.startswith(("foot", "end", "bottom"))


def _role(element: Element) -> markup.Kind:
    if _is_note(element) or element.get("type") in ("foot", "noteAnchor"):
        return "mark"
    if element.tag == "formula" and element.get("rend") != "inline":
        return "formula"
    if element.tag in _SKIPPED and element.get("rend") != "inline":
        return "gap"
    if element.tag == "ref" and element.get("type") == "bibr":
        return "citation"
    if element.tag == "hi" and "sup" in element.get("rend", ""):
        return "raised"
    return "block" if element.tag in ("p", "div", "list", "item", "ab", "s") else "text"
