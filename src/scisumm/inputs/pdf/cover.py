"""The cover sheet that a repository or a publisher puts before a paper's own first page."""

import re

from scisumm.inputs.documents import headings
from scisumm.inputs.documents.headings import parse_heading
from scisumm.inputs.documents.works import folded
from scisumm.inputs.pdf.chunks import Body, Chunk
from scisumm.inputs.pdf.front import find_title, lists_authors
from scisumm.inputs.pdf.lines import BOLD

_MOST_SHEETS = 2
_NOTICES = re.compile(
    r"(?i)repository|terms (?:and|&) conditions|terms of use|downloaded from|stable url"
    r"|general rights|take.?down|citation for (?:the )?published|document version|cover sheet"
    r"|(?:how to|to|please) cite|open access archive|permanent link|publication record"
)


def first_page(chunks: list[Chunk], body: Body) -> int:
    """The number of the paper's own first page, on which a cover's title stands once more."""
    start = chunks[0].page
    for page in range(start + 1, start + 1 + _MOST_SHEETS):
        before = [chunk for chunk in chunks if chunk.page < page]
        own = [chunk for chunk in chunks if chunk.page == page]
        following = [chunk for chunk in chunks if page <= chunk.page < page + 3]
        if _has_text(before, body) or (_has_abstract(before) and not _has_abstract(following)):
            break
        if own and _opens_paper(own, before, body):
            return page
    return start


def _has_text(chunks: list[Chunk], body: Body) -> bool:
    is_headed = any(headings.MAIN.match(parse_heading(chunk.text).text) for chunk in chunks)
    return is_headed or sum(len(chunk.text) for chunk in chunks if chunk.is_like(body)) > 3000


def _has_abstract(chunks: list[Chunk]) -> bool:
    names = (headings.ABSTRACT_NAME, headings.SUMMARY_NAME, headings.RUN_IN_ABSTRACT)
    return any(name.match(chunk.text) for chunk in chunks for name in names)


def _opens_paper(page: list[Chunk], before: list[Chunk], body: Body) -> bool:
    title, taken = find_title(page, [], body, "")
    if len(title.split()) < 3 or parse_heading(title).number:
        return False
    if not (taken[0].size > 1.1 * body.size or BOLD.search(taken[0].style[1]) or title.isupper()):
        return False
    first = [chunk for chunk in before if chunk.page == before[0].page]
    if folded(title) == folded(find_title(first, [], body, "")[0]):
        return True
    cover = " ".join(chunk.text for chunk in before)
    has_authors = any(lists_authors(one.text) for one in page if taken[-1].is_above(one, within=6))
    notices = {notice.lower() for notice in _NOTICES.findall(cover)}
    is_repeated = len(title.split()) > 3 and folded(title) in folded(cover)
    return has_authors and (is_repeated or len(notices) > 1)
