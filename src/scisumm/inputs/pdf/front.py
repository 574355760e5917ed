"""What a PDF's first page says about it: title, DOI and year."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from scisumm.inputs.documents.furniture import NOTICE
from scisumm.inputs.documents.headings import parse_heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose
from scisumm.inputs.documents.works import YEAR, Work, find_doi, folded
from scisumm.inputs.pdf.chunks import Body, Chunk, same_size
from scisumm.inputs.pdf.lines import BOLD, Line

_BANNER = re.compile(
    r"^proceedings\b|^arxiv:|https?:|www\.|^doi\b|\bissn\b|@\w+\.\w", re.IGNORECASE
)
_JOURNAL = re.compile(
    r"^(the )?((\w+ ){0,3}journal( of| for| on|$)|(annals|archives|bulletin|transactions) o[fn]"
    r"|acta |revista |frontiers in (\w+ ?){1,2}$)",
    re.IGNORECASE,
)
_KIND = re.compile(
    r"(?:(?:original|research|review|short|brief|rapid|case|clinical|regular|full|length|mini"
    r"|special|technical|systematic|invited|open|access|articles?|papers?|communications?|reports?"
    r"|methods?|methodology|note|study|letter|editorial|commentary|perspective|investigation|series)\W*){1,5}",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:(?:[A-ZÀ-Þ][\w'’.-]*|van|von|de|der) ){1,4}[A-ZÀ-Þ][\w'’.-]*")
_ISSUE = re.compile(rf"{YEAR}|vol|\d+(?:{YEAR}|no|issue)")
_OWN_YEAR = re.compile(rf"(?:(?<![\d/.–-])|(?<=\d\d[./-]\d\d[./-])){YEAR}(?![\d–-]|\.\d)")
_DATED = re.compile(
    r"©|\(c\)|copyright|publish|proceedings|\bvol|doi|journal|\d[:;]\s?\d", re.IGNORECASE
)


def find_title(
    first_page: list[Chunk], others: Sequence[Line], body: Body, stated: str
) -> tuple[str, list[Chunk]]:
    """The title, and the chunks that hold it. `stated` is the one in the file's metadata.

    `others` are the lines of the first pages, where headers cite the journal by its name.
    """
    runs = _runs(first_page, body)
    texts = [_without_kind(run) for run in runs]
    scores = {}
    for place, (run, text) in enumerate(zip(runs, texts, strict=True)):
        heading, size = parse_heading(text), run[0].size / body.size
        if len(folded(text)) < 4 or len(text) > 400 or _is_banner(text):
            continue
        if heading.is_known or (not heading.top and size < 1.3):
            continue
        below, words = [*texts[place + 1 : place + 3], ""], len(text.split())
        stands_out = bool(BOLD.search(run[0].lines[0].font) or text.isupper())
        stands_out &= size > 0.95 and words > 3
        has_authors = any(map(lists_authors, below))
        is_stated = words > 2 and folded(text) == folded(stated) and (size > 1.1 or stands_out)
        if size > 1.1 or is_stated or (stands_out and has_authors and not lists_authors(text)):
            is_journal = words < 10 and _names_journal(text, below[0], others)
            # A journal's name can be larger than the title, but it is short.
            weight = min(words, 6) / 6 * (1.3 if has_authors else 1)
            weight *= 0.6 if lists_authors(text) and "," in text else 1
            scores[place] = (not is_journal, is_stated, (size - 0.8) * weight)
    plain = [i for i, text in enumerate(texts) if len(folded(text)) > 3 and not _is_banner(text)]
    if scores:
        place = max(scores, key=lambda i: scores[i])
    else:
        # A note in small type can stand above a title in the text's own.
        place = max(plain[:3] or [0], key=lambda i: runs[i][0].size > 0.95 * body.size)
        if (
            ends_sentence(texts[place])
            or len(texts[place]) > 300
            or parse_heading(texts[place]).is_known
        ):
            return "", []
    last = place + texts[place].endswith(":")  # a subtitle follows
    title = "\n".join(texts[place : last + 1]).rstrip("*∗†‡☆⋆★, ")
    return title, [chunk for run in runs[place : last + 1] for chunk in run]


def without_title(chunks: list[Chunk], title: list[Chunk]) -> list[Chunk]:
    """Leave out the title, and any banner above it: "Methods" there names the kind of paper."""
    if not title:
        return chunks
    page, top = title[0].page, title[0].lines[0].y
    return [
        chunk
        for chunk in chunks
        if chunk.page > page
        or not (chunk in title or (len(chunk.lines) == 1 and chunk.lines[0].y > top))
    ]


def _is_banner(text: str) -> bool:
    return bool(_BANNER.search(text) or NOTICE.match(text))


def _runs(chunks: list[Chunk], body: Body) -> list[list[Chunk]]:
    """Group the chunks that may be one title, which italics or wide spacing have cut up."""
    runs = [chunks[:1]]
    for chunk in chunks[1:]:
        above, line = runs[-1][-1].lines[-1], chunk.lines[0]
        step = (above.y - line.y) / line.size
        goes_on = step < 1.35 or (
            step < 2.1 and (line.font == above.font or line.text[0].islower())
        )
        is_large = same_size(above.size, line.size) and line.size > 1.1 * body.size
        is_other = lists_authors(chunk.text) and ("," in chunk.text or step >= 1.35)
        is_other |= parse_heading(line.text).is_known or line.left > above.right
        # Bitmap fonts state no size, so there only the wording tells.
        is_cut = len(runs) == 1 and len(chunk.lines) == 1 and line.size == above.size
        is_cut &= line.text.split()[0].isalpha() and line.text.split()[0].islower()
        if (is_large or is_cut) and step > 0.5 and goes_on and not is_other:
            runs[-1].append(chunk)
        else:
            runs.append([chunk])
    return runs


def _without_kind(run: list[Chunk]) -> str:
    """The run's text, without first lines such as "Short Communication" or "Draft version 2"."""
    lines = [line.text for chunk in run for line in chunk.lines]
    return "\n".join(dropwhile(lambda line: _KIND.fullmatch(line) or NOTICE.match(line), lines))


def lists_authors(text: str) -> bool:
    parts = re.split(r"\s*(?:[,;·•|&\n]|\band\b)\s*", re.sub(r"[*∗†‡§\d^]", "", text[:300]))
    parts = [part.strip() for part in parts if len(part) > 4]  # no degrees or affiliations' letters
    names = [part for part in parts if _NAME.fullmatch(part)]
    return len(names) > 0.6 * len(parts) and not re.search(
        r"(?i)\b(of|the|in|for|with)\b", text[:60]
    )


def _names_journal(text: str, below: str, others: Sequence[Line]) -> bool:
    if _JOURNAL.match(" ".join(text.split())) or "journal homepage" in below.lower():
        return True
    name = folded(text)
    return any(_ISSUE.match(folded(line.text).partition(name)[2]) for line in others)


def identify(pages: list[list[Line]], body: Body) -> Work:
    """The first page's own DOI and year. Those in running text belong to other works."""
    first = pages[0]
    edges = [end(page, key=lambda line: line.y) for page in pages[1:3] for end in (min, max)]
    apart = [
        line.text
        for line in [*first, *edges]
        if not (line.font == body.font and line.size == body.size and is_prose(line.text))
    ]
    dois = Counter(doi for text in apart if (doi := find_doi(text)) and doi[-1] not in "/-")
    # A DOI that the end of a line cut short starts the whole one.
    whole = [
        doi
        for doi, _ in dois.most_common()
        if not any(o.startswith(doi) and o != doi for o in dois)
    ]
    dated = " ".join(text for text in apart if _DATED.search(text))
    years = Counter(map(int, re.findall(_OWN_YEAR, dated)))
    return Work(
        byline=" ".join(line.text for line in first if not is_prose(line.text)),
        year=max(years, key=lambda year: (years[year], year), default=None),
        doi=next(iter(whole), ""),
    )
