"""A page as an outline."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml.html import HtmlElement

from scisumm.inputs.documents import headings, notes
from scisumm.inputs.documents.headings import Block, Heading, could_be_heading, parse_heading
from scisumm.inputs.documents.marks import without_marks
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.documents.sentences import is_prose
from scisumm.inputs.documents.works import Work, find_doi, find_year, folded
from scisumm.inputs.readers import markup
from scisumm.inputs.readers.html import furniture, tree
from scisumm.inputs.readers.html.notes import take_endnotes, take_linked
from scisumm.inputs.readers.html.references import take_references
from scisumm.inputs.readers.parts import UNSTYLED, Part, title_and_blocks
from scisumm.inputs.readers.plain import listed_references

_ABSTRACT = re.compile(r"(?<![a-z])abstract(?![a-z])")
_OTHER_ABSTRACT = re.compile("graphic|teaser|highlight|plain|lay-|summary")
_ABOVE_TITLE = re.compile(
    r"(?i)(?:running (?:head|title)|short title|article type|word count)\b"
    r"|(?:title(?: page)?:?|(?:original|research|review)(?: research)?(?: article| paper)?)$"
)
_TITLE = re.compile(r"(?:^|\s)(?:title|msotitle)(?:\s|$)")


def read_html(text: str, name: str, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, links and the reference list are kept."""
    root = tree.parse(text, name)
    body = root.find("body")
    _wrap_loose_text(body)
    _remove_labels(body)
    _mark_unstyled_headings(body)
    references = take_references(body)
    whole = "" if citing else without_marks("\n".join(tree.lines(body)))
    linked, typed = take_linked(body, citing), take_endnotes(body)
    title = _stated(root, "citation_title", "dc.title") or _shown_title(body)
    furniture.remove(body)
    article = furniture.article(body)
    abstract = _take_abstract(body)
    parts = list(_without_added(_parts(article, citing)))
    front = " ".join(text for _, text in parts[:6] if not is_prose(text))
    title, blocks = title_and_blocks(_from_start(parts, title, bool(abstract)), title)
    if citing and not references:  # a list without a heading
        references = listed_references("\n".join(tree.lines(article)))
    opening: list[Block] = [Heading("Abstract"), *abstract, Heading("")] if abstract else []
    work = replace(_work(root), byline=_stated(root, "author") or front)
    blocks = opening + notes.with_marks(blocks, typed)
    outline = Outline(title, blocks, work, is_marked_up=bool(abstract), whole_text=whole)
    return replace(outline, references=references, notes=linked + typed) if citing else outline


def _stated(root: HtmlElement, *names: str) -> str:
    """The first of the <meta> fields, which publishers fill in for search engines."""
    fields = [(one.get("name", "").lower(), one.get("content", "")) for one in root.iter("meta")]
    value = next((value for name in names for field, value in fields if field == name), "")
    return re.sub(r"</?(?:i|b|em|sub|sup|span)\b[^<>]*>", "", value).strip()


def _work(root: HtmlElement) -> Work:
    author = _stated(root, "citation_author", "dc.creator")
    dates = ("citation_publication_date", "citation_date", "citation_online_date", "dc.date")
    return Work(
        first_author=author.partition(",")[0] if "," in author else author.rpartition(" ")[2],
        year=find_year(_stated(root, *dates)),
        doi=find_doi(_stated(root, "citation_doi", "prism.doi", "dc.identifier")),
        pmid=_stated(root, "citation_pmid"),
        arxiv=_stated(root, "citation_arxiv_id"),
        volume=_stated(root, "citation_volume"),
        page=_stated(root, "citation_firstpage"),
    )


def _shown_title(body: HtmlElement) -> str:
    """The first heading, if it is called the title or the window's title repeats it."""
    window = folded(body.getparent().findtext("head/title") or "")
    shown = [(one, tree.line(one)) for one in body.xpath("(.//h1 | .//h2)[position() < 6]")]
    found = [text for one, text in shown if one.tag == "h1" and _TITLE.search(tree.names(one))]
    found += [text for _, text in shown if folded(text) in window and len(text) > 15]
    # The site's name may be a heading too.
    return max((text for text in found if not parse_heading(text).is_known), key=len, default="")


def _wrap_loose_text(body: HtmlElement) -> None:
    """Make a paragraph of each run of text that stands between blocks."""
    for parent in list(filter(_is_block, body.iter())):
        children = list(parent)
        if not any(map(_is_block, children)):
            continue
        paragraph = parent.makeelement("p")
        paragraph.text, parent.text = parent.text, None
        wrapped = [paragraph]
        for child in children:
            if _is_block(child):
                paragraph = parent.makeelement("p")
                paragraph.text, child.tail = child.tail, None
                wrapped += [child, paragraph]
            else:
                paragraph.append(child)
        parent[:] = [one for one in wrapped if len(one) or one.attrib or (one.text or "").strip()]


def _is_block(element: HtmlElement) -> bool:
    """True also for an unknown element, or a <font>, around headings."""
    if element.tag in ("span", "a", "sup"):
        return next(element.iter(*tree.HEADINGS), None) is not None
    return next(element.iter(*tree.BLOCKS), None) is not None


def _remove_labels(body: HtmlElement) -> None:
    """Take out what a manuscript has above its title, and the label "Title:"."""
    for element in body.xpath("./p[position() < 5]"):
        text = tree.line(element)
        if _ABOVE_TITLE.match(text):
            tree.replace_with_text(element, "")
        elif labelled := re.match(r"(?i)(?:full |article |manuscript )?title: ?(.+)", text):
            tree.replace_with_text(element, labelled[1])
            element.tag = "h1"
            element.set("class", "title")


def _mark_unstyled_headings(body: HtmlElement) -> None:
    """Give a level to the short lines that are bold, or that only a heading could be."""
    has_styles = len(list(body.iter(*tree.HEADINGS))) > 2
    lines = body.xpath(".//p[not(ancestor::table)] | .//li[not(*[self::p])][.//strong or .//b]")
    texts = [tree.line(one) if tree.length(one) else "" for one in lines]
    filled = [(one, text) for one, text in zip(lines, texts, strict=True) if text]
    has_title = has_styles
    has_begun = False  # before that, a short line names the authors or their institute
    for place, (element, text) in enumerate(filled):
        following = [text for _, text in filled[place + 1 : place + 3]]
        bold = element.xpath(".//text()[ancestor::strong or ancestor::b]")
        is_bold = folded("".join(bold)) == folded(text)
        heading = parse_heading(text)
        if headings.CAPTION.match(text) or headings.KEYWORDS.match(text) or not text[0].isalnum():
            continue
        if has_begun and headings.ABSTRACT_LABEL.match(text) and text[0].isupper():
            is_heading = is_bold or not has_styles
        elif is_bold and place < 3 and not (has_begun or has_title or heading.is_known):
            is_heading = has_title = 2 < len(text.split()) < 40
        elif not could_be_heading(text.rstrip(".:") if is_bold else text):
            is_heading = False
        elif heading.is_known or is_bold:
            is_heading = heading.is_known or has_begun or has_styles
        else:
            is_item = element.getparent().tag == "li" or re.search(r"\d{4}", text)
            opens = any(map(is_prose, following[: 2 if heading.number or text.isupper() else 1]))
            is_heading = has_begun and opens and not (has_styles or is_item)
        has_begun |= (is_heading and heading.is_known) or (is_prose(text) and len(text) > 150)
        if is_heading and not furniture.is_links(element):
            element.tag = f"h{UNSTYLED}"


def _take_abstract(body: HtmlElement) -> list[str]:
    """The paragraphs of the element that the page calls its abstract. It leaves a mark behind."""
    for element in body.iter("section", "div", "blockquote", "p"):
        names = f"{tree.names(element)} {element.get('data-title', '').lower()}"
        if (
            not _ABSTRACT.search(names)
            or _OTHER_ABSTRACT.search(names)
            or tree.length(element) > 5000
        ):
            continue
        texts = [text for level, text in _parts(element, citing=False) if not level]
        labels = [tree.line(one).lower() for one in element.iter(*tree.HEADINGS)]
        # A wrapper may hold several abstracts.
        is_wrapper = any(_OTHER_ABSTRACT.search(label) for label in labels if label != "summary")
        if any(map(is_prose, texts)) and not is_wrapper:
            element.clear(keep_tail=True)
            element.tag, element.text = "h1", "Abstract"
            return [headings.RUN_IN_ABSTRACT.sub("", texts[0], count=1), *texts[1:]]
    return []


def _parts(element: HtmlElement, citing: bool) -> Iterator[Part]:
    if element.tag in tree.HEADINGS:
        if text := tree.line(element):
            yield int(element.tag[1]), text
    elif _is_block(element) and any(map(_is_block, element)):
        for child in element:
            yield from _parts(child, citing)
    elif not furniture.is_links(element):
        is_item = "li" in (element.tag, element.getparent().tag)
        for text in markup.paragraphs(element, tree.role, citing):
            yield 0, f"• {text}" if is_item else text


def _without_added(parts: Iterator[Part]) -> Iterator[Part]:
    skipped = 0  # the level of the publisher's heading that the present text stands under
    for level, text in parts:
        if level and (level <= skipped or not skipped):
            skipped = level if furniture.ADDED.match(text) else 0
        if not skipped:
            yield level, text


def _from_start(parts: list[Part], title: str, has_abstract: bool) -> list[Part]:
    """The parts after the abstract's mark or the title. What stands above those is the site's."""
    if has_abstract and (1, "Abstract") in parts:
        return parts[parts.index((1, "Abstract")) + 1 :]
    titled = (i for i, (_, text) in enumerate(parts) if title and folded(text) == folded(title))
    return parts[next(titled, -1) + 1 :]
