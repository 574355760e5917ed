"""JATS, the XML of PubMed Central and of many publishers."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from scisumm.readers import markup
from scisumm.readers.headings import Heading, parse_heading
from scisumm.readers.outline import Block, Outline

_SKIPPED = re.compile(
    "(fig|table-wrap|disp-formula|fn)(-group)?|table|array|caption|graphic|media|tex-math"
    "|annotation|ref-list|ack|glossary|def-list|title|label|supplementary-material|boxed-text"
    "|code|preformat|object-id|sec-meta|kwd-group"
)


def read_jats(article: Element) -> Outline:
    title = markup.line(article.find("front/article-meta/title-group/article-title"), _role)
    # Typed abstracts are mostly teasers and lay summaries, which stand beside the real one.
    abstracts = article.findall("front/article-meta/abstract")
    abstract = min(abstracts, key=lambda one: "abstract-type" in one.attrib, default=None)
    blocks: list[Block] = [Heading("Abstract"), *markup.paragraphs(abstract, _role), Heading("")]
    for part in article.findall("body/*"):
        if part.tag == "sec":
            if part.get("sec-type") == "supplementary-material":
                continue
            label, name = (markup.line(part.find(tag), _role) for tag in ("label", "title"))
            blocks.append(replace(parse_heading(f"{label} {name}"), top=True))
        if _role(part) != "gap":
            blocks += markup.paragraphs(part, _role)
    return Outline(title, blocks)


def _role(element: Element) -> markup.Kind:
    if _SKIPPED.fullmatch(element.tag):
        return "gap"
    if element.get("ref-type") in ("fn", "table-fn", "author-notes"):
        return "mark"
    if element.tag == "xref" and element.get("ref-type") in ("bibr", "ref"):
        return "citation"
    if element.tag == "sup":
        return "raised"
    return "block" if element.tag in ("p", "sec", "list-item") else "text"
