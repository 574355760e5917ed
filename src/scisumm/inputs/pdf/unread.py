"""Name the pages of a PDF whose text could not be read, such as scanned ones."""

import re
from collections import Counter, defaultdict
from itertools import groupby

import pypdfium2
from pypdfium2 import raw

from scisumm.inputs.pdf.lines import Line

_FEW_CHARACTERS = 300  # a library's stamp or a header has fewer, and a page of text far more
_CAPTION = re.compile(
    r"(?m)^\W*(?:\w+ ){0,2}(?i:fig(?:ure)?|table|scheme|plate)\.? ?[A-Z]?\d|(?:FIGURE|TABLE) \d"
)
_CAUSES = {
    "picture": "scanned, or only a picture. Run OCR on the PDF",
    "symbols": "the text comes out as symbols. Run OCR on the PDF",
    "turned": "the text runs sideways",
    "damaged": "the PDF is damaged there",
}


def unread_causes(document: pypdfium2.PdfDocument, lines: list[Line]) -> list[str | None]:
    """For each page, why it was not read. `lines` are those that were read, without headers."""
    texts = defaultdict(list)
    for line in lines:
        texts[line.page].append(line.text)
    return [_cause(document, number, "".join(texts[number])) for number in range(len(document))]


def page_warnings(causes: list[str | None], covers: range) -> tuple[str, ...]:
    """One sentence for each cause. Nothing is lost with a cover that is mostly a picture."""
    pages = defaultdict(list)
    for number, cause in enumerate(causes):
        if cause and number not in covers:
            pages[cause].append(number + 1)
    return tuple(
        f"{'Pages' if len(numbers) > 1 else 'Page'} {_ranges(numbers)} of {len(causes)} could "
        f"not be read: {_CAUSES[cause]}."
        for cause, numbers in pages.items()
    )


def _cause(document: pypdfium2.PdfDocument, number: int, text: str) -> str | None:
    if len(text) > _FEW_CHARACTERS:
        return "symbols" if sum(map(str.isalnum, text)) < 0.3 * len(text) else None
    try:
        page = document[number]
        drawn = page.get_textpage().get_text_bounded()
        kinds = Counter(one.type for one in page.get_objects())
    except pypdfium2.PdfiumError:
        return "damaged"
    page.close()
    if _CAPTION.search(drawn):  # a figure or a table, which would be left out anyway
        return None
    if sum(map(str.isalpha, drawn)) > 2 * _FEW_CHARACTERS:
        return "turned"
    # Some printer drivers draw each letter as a path.
    has_picture = kinds[raw.FPDF_PAGEOBJ_IMAGE] or kinds[raw.FPDF_PAGEOBJ_PATH] > _FEW_CHARACTERS
    return "picture" if has_picture else None


def _ranges(numbers: list[int]) -> str:
    """Write 1, 3, 4 and 5 as "1, 3-5"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
