"""Where a PDF says that it was published: arXiv's stamp, and the journal's line."""

import re
from collections import Counter
from dataclasses import replace

import pypdfium2

from scisumm.inputs.documents.locators import Locator, locators
from scisumm.inputs.documents.works import Work, find_stamp, find_year
from scisumm.inputs.pdf.lines import Line

_OWN_LINE = re.compile(r"(?i)cite (this|as)|citation:|©")
_VOLUME = re.compile(r"(?i)\bvol(?:ume|\.)? ?(\d+)")


def read_imprint(document: pypdfium2.PdfDocument, pages: list[list[Line]]) -> Work:
    """The paper's own arXiv id, or its volume, page and year, as far as the file prints them."""
    pages = [page for page in pages if page][:3]
    # The stamp runs up the margin, and so is in no line.
    arxiv = find_stamp(document[pages[0][0].page].get_textpage().get_text_range())
    edges = [_edges(page) for page in pages]
    # A reference at the foot of a page gets one vote, and the running header one from each page.
    stated = [line.text for line in pages[0] if _OWN_LINE.search(line.text)]
    stated += [max(pages[0], key=lambda line: line.y).text, document.get_metadata_value("Subject")]
    votes = Counter(
        replace(place, start=0)
        for text in [*stated, *stated, *(text for page in edges for text in page)]
        for place in locators(text[:200])
        if place.year and place.volume.strip("0")  # a preprint's volume may be "000"
    )
    place = next((one for one, count in votes.most_common(1) if count > 1), None) or _apart(edges)
    return Work(arxiv=arxiv, year=place.year, volume=place.volume, page=place.page)


def _edges(page: list[Line]) -> list[str]:
    heights = [line.y for line in page]
    top, bottom = max(heights), min(heights)
    return [line.text for line in page if min(top - line.y, line.y - bottom) < 2.5 * line.size]


def _apart(edges: list[list[str]]) -> Locator:
    """The locator of a journal that prints its volume in one place, and the page in another."""
    line = next((text for page in edges for text in page if _VOLUME.search(text)), "")
    folios = [
        {int(n) - place for text in page for n in re.findall(r"^\d{1,6}\b|\b\d{1,6}$", text)}
        for place, page in enumerate(edges)
    ]
    counted = Counter(first for page in folios for first in page).most_common(1)
    if (volume := _VOLUME.search(line)) and counted and counted[0][1] > 1 and counted[0][0] > 1:
        return Locator(volume[1], str(counted[0][0]), find_year(line))
    return Locator("", "")
