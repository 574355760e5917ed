"""Take from a page what surrounds the article, and what is no running text within it."""

import re
from collections import Counter

from lxml.html import HtmlElement

from scisumm.inputs.readers.html import tree
from scisumm.text.formulas import FORMULA

_TAGS = ("nav", "aside", "footer", "dialog", "button", "label", "figure", "table", "pre")
# Words in an element's classes, id or role.
_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|menu|breadcrumbs?|banner|masthead|sidebar|footer|toolbar"
    r"|contentinfo|complementary|dialog|modal|popup|popover|tooltip|dropblock|cookies?|consent"
    r"|share|social|advert\w*|ads?|promo|newsletter|recommend\w*|related|cited-?by|metrics"
    r"|comments|toc|authors?|affiliations?|keywords|caption|fig|figure|table-wrap"
    r"|sr-only|off-screen|overlay|visually-?hidden|mathjax_preview|katex-html|mjx-chtml)(?![a-z])"
)
# An id is often made from a section's heading, such as "Related work".
_ONLY_BY_ID = re.compile(r"(?i)(?:nav|navigation|menu|header|sidebar|footer|comments|toc)$|cookie")
_FORMULA = re.compile(r"math display|disp(?:lay)?-formula|(?<!inline-)equation(?:group)?(?:\s|$)")
_HIDDEN = re.compile(r"display: ?none")
# Sections that a publisher adds.
ADDED = re.compile(
    r"(?i)(?:cited by|citing (?:articles|literature)|this article is cited by|similar (?:content|"
    r"articles)|related (?:articles|content)|recommended(?: articles|$)|about this article|share "
    r"this|rights and permissions|cite this|people also|(?:article )?metrics$|comments$)"
)


def remove(body: HtmlElement) -> None:
    prose, waiting = _prose(body), list(body)
    while waiting:
        element = waiting.pop()
        if _is_formula(element):
            tree.replace_with_text(element, f" {FORMULA} ")
        elif _is_furniture(element) and not _holds_article(element, prose[element], prose[body]):
            tree.replace_with_text(element, " " if element.tag in tree.BLOCKS else "")
        else:
            waiting += element


def _is_formula(element: HtmlElement) -> bool:
    is_block = element.tag == "math" and element.get("display") == "block"
    return is_block or bool(_FORMULA.search(element.get("class", "")))


def _is_furniture(element: HtmlElement) -> bool:
    if element.get("rid"):  # a citation, which may be a button or open a tooltip
        return False
    named = f"{element.get('class', '')} {element.get('role', '')}".lower()
    is_named = _NAMES.search(named) or _ONLY_BY_ID.match(element.get("id", ""))
    # In a sentence, "Fig. 2" and a citation have such names too.
    is_inline = element.tag in ("a", "span", "sup", "cite") and tree.length(element) < 30
    return bool(
        (element.tag in _TAGS and not _is_citation_button(element))
        or (
            is_named
            and not (is_inline and not re.search("hidden|sr-only|screen|jax|katex|mjx", named))
        )
        or (_is_hidden(element) and element.tag not in ("section", "div"))
    )


def _is_citation_button(element: HtmlElement) -> bool:
    return element.tag == "button" and bool(re.search(r"\d[a-z\W]{0,3}$", element.text_content()))


def _is_hidden(element: HtmlElement) -> bool:
    return "hidden" in element.attrib or bool(_HIDDEN.search(element.get("style", "")))


def _holds_article(element: HtmlElement, own: int, whole: int) -> bool:
    """A wrapper may be called "with-sidebar", and an old page may be laid out as a table."""
    is_layout = element.tag != "table" or next(element.iter(*tree.HEADINGS), None) is not None
    return is_layout and own > whole / 2


def _prose(body: HtmlElement) -> Counter[HtmlElement]:
    """The length of each element's longer runs of text. Menus and lists of links have none."""
    found = Counter[HtmlElement]()
    for element in reversed(list(body.iter())):
        own, after = (len((text or "").strip()) for text in (element.text, element.tail))
        found[element] += own * (own > 60)
        found[element.getparent()] += found[element] + after * (after > 60)
    return found


def article(body: HtmlElement) -> HtmlElement:
    """The innermost <main> or <article> that holds most of the prose, or else the body."""
    prose = _prose(body)
    found = body.xpath(".//main | .//article | .//*[@role='main']")
    return next((one for one in reversed(found) if prose[one] > 0.7 * prose[body]), body)


def is_links(element: HtmlElement) -> bool:
    """True if the element is mostly links that are no citations."""
    linked = (link for link in element.iter("a") if link.get("href") and not link.get("rid"))
    return sum(map(tree.length, linked)) > 0.7 * tree.length(element)
