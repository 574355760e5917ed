"""A PDF as an outline."""

from dataclasses import replace

from scisumm.errors import InputError
from scisumm.files import limits
from scisumm.inputs.documents import bibliography, marks, notes
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.pdf import cover, front
from scisumm.inputs.pdf.chunks import body_type, group, without_contents, without_furniture
from scisumm.inputs.pdf.footnotes import endnotes, take_footnotes
from scisumm.inputs.pdf.imprint import read_imprint
from scisumm.inputs.pdf.lines import Line, open_pdf, page_lines
from scisumm.inputs.pdf.order import in_reading_order
from scisumm.inputs.pdf.references import find_references
from scisumm.inputs.pdf.text import blocks
from scisumm.inputs.pdf.unread import page_warnings, unread_causes


def read_pdf(data: bytes, name: str, citances: int, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, raised numbers and the reference list are kept."""
    with open_pdf(data, name) as document:
        if len(document) > limits.MAX_PAGES:
            raise InputError(
                f"{name}: {len(document):,} pages exceed the limit of {limits.MAX_PAGES:,}. "
                "Save the paper's own pages as a file."
            )
        stated_title = document.get_metadata_value("Title")
        pages, sentences = [], 0
        for page in page_lines(document, name):
            pages.append(page)
            sentences += limits.fewest_sentences(" ".join(line.text for line in page))
            limits.check_pairs(name, sentences, citances)
        lines = without_furniture(pages)
        _check_text(lines, len(pages), name)
        imprint = read_imprint(document, pages)
        causes = unread_causes(document, lines)
    printed = [] if citing else [marks.raised_as(" ", line.marked) for line in lines]
    ended = endnotes(pages, lines) if citing else []
    lines, footnotes = take_footnotes(pages, without_contents(lines), citing)
    body = body_type(lines)
    chunks = group(lines, body)
    start = cover.first_page(chunks, body)
    warnings = page_warnings(causes, covers=range(chunks[0].page, start))
    chunks = in_reading_order([chunk for chunk in chunks if chunk.page >= start], body)
    pages = [page for page in pages if page]
    own = [page for page in pages if page[0].page >= start]
    first_page = [chunk for chunk in chunks if chunk.page == start]
    opening = [line for page in own[:3] for line in page]
    title, taken = front.find_title(first_page, opening, body, stated_title)
    rest = front.without_title(chunks, taken)
    references = find_references(lines) if citing else []
    work = imprint | front.identify(own, body) | front.identify(pages, body)
    text = notes.with_marks(blocks(rest, body, citing), ended)
    outline = Outline(title, text, work, references, warnings=warnings, notes=footnotes + ended)
    return replace(outline, whole_text=bibliography.without_list(printed))


def _check_text(lines: list[Line], pages: int, name: str) -> None:
    text = " ".join(line.text for line in lines)
    # A scan may carry a library's stamp or cover sheet as text.
    if not text or (pages > 2 and len(text) < 60 * pages):
        raise InputError(
            f"{name}: the PDF has no text: it is empty or scanned. Run OCR on a scan first."
        )
    if sum(map(str.isalpha, text)) < 0.3 * len(text):
        raise InputError(f"{name}: the PDF's text comes out as symbols, not words. Run OCR on it.")
