"""A page's footnotes and endnotes."""

import re

from lxml.html import HtmlElement

from scisumm.inputs.documents import notes
from scisumm.inputs.documents.notes import Note
from scisumm.inputs.readers import markup
from scisumm.inputs.readers.html import tree
from scisumm.inputs.readers.html.references import under_headings

_NOTE = re.compile(r"(?i)(?:foot|end|side)_?note|(?<![a-z])(?:f?note|fn|ftn|edn|en|n)(?![a-z])")
_LABEL = re.compile(r"(?i)(?:footnote )?[\[(]?(\d{1,3}|[ivxlc]{1,7}|[a-z*†‡])[\]).]?")
_IN_PLACE = re.compile(r"ltx_role_footnote|(?:^|\s)(?:foot|side)note(?:\s|$)")


def take_linked(body: HtmlElement, citing: bool) -> list[Note]:
    """Take out the notes that links lead to or that stand in their sentence, and leave marks."""
    found: dict[HtmlElement, Note] = {}
    elements = list(body.iter())
    order = {element: place for place, element in enumerate(elements)}
    targets = {name: element for element in elements for name in tree.ids(element)}
    for element in elements:
        if element.get("rid") or element.getparent() is None:
            continue
        if (
            element.tag == "span"
            and _IN_PLACE.search(tree.names(element))
            and tree.length(element) > 8
        ):
            note, label = element, str(len(found) + 1)
        elif element.tag == "a" and (shown := _LABEL.fullmatch(element.text_content().strip())):
            target = targets.get(tree.target(element))
            # A note's own link leads back up.
            if target is None or order[target] < order[element]:
                continue
            note, label = _whole(target), shown[1]
            is_note = _NOTE.search(
                f"{tree.target(element)} {tree.names(element)} {tree.names(note)}"
            )
            if not is_note or note in element.iterancestors():
                continue
        else:
            continue
        if note not in found:
            found[note] = Note(str(len(found)), label, _text(note, label, citing))
        tree.replace_with_text(element, "")
        element.set("data-note", "")
        element.set("target", found[note].key)
    for note in found:
        if "data-note" not in note.attrib:
            tree.replace_with_text(note, "")
    return list(found.values())


def _whole(target: HtmlElement) -> HtmlElement:
    """The note whose number or anchor the target is."""
    while tree.length(target) < 5 and target.getparent().tag != "body":
        if (
            tree.length(target)
            and target.tag in tree.BLOCKS
            and not _LABEL.fullmatch(tree.line(target))
        ):
            break  # "Id."
        target = target.getparent()
    return target


def _text(note: HtmlElement, label: str, citing: bool) -> str:
    text = " ".join(markup.paragraphs(note, tree.role, citing))
    while (opening := notes.numbered(text)) and str(opening[0]) == label:
        text = opening[1]
    return re.sub("[↩↑\ufe0e]", "", text).strip()


def take_endnotes(body: HtmlElement) -> list[Note]:
    """Take out the notes that are typed under a heading such as "Notes"."""
    for section in under_headings(body, notes.HEADING):
        lines = [line for element in section for line in tree.lines(element)]
        if found := notes.endnotes(["Notes", *lines]):
            for element in section:
                tree.replace_with_text(element, "")
            return found
    return []
