"""The footnotes and endnotes of JATS and TEI."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from scisumm.inputs.documents.notes import Note
from scisumm.inputs.readers import markup

_CITATIONS = ("element-citation", "biblStruct")  # whose fields have no punctuation between them


def read_notes(elements: Iterable[Element], role: markup.Role) -> list[Note]:
    """The notes. One that stands in its sentence becomes its own mark."""
    found = []
    for number, element in enumerate(elements, 1):
        key = element.get("id") or element.get(markup.XML_ID) or f"unnamed{number}"
        label = element.get("n") or markup.line(element.find("label"), role).strip("[](). ")
        for citation in [one for one in element.iter() if one.tag in _CITATIONS]:
            citation.text, citation[:] = markup.entry_text(citation), []
        text = " ".join(markup.paragraphs(element, role, citing=True))
        found.append(Note(key, label or str(number), text))
        element.set("target", key)
    return found
