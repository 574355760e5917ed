"""A PDF's lines of text with their place and type, from PDFium."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2
from pypdfium2 import raw

from scisumm.errors import InputError
from scisumm.files.limits import MAX_PDF_CHARACTERS
from scisumm.inputs.documents.cleaning import joined_formulas, one_line, superscript
from scisumm.inputs.documents.headings import unspaced
from scisumm.inputs.documents.marks import without_marks
from scisumm.inputs.pdf.tokens import Token, page_tokens
from scisumm.text.formulas import FORMULA

# TeX draws an accent as a character of its own, before the letter.
_ACCENTS = dict(
    zip("´¨ˆ˜¸ˇ˘˝˚", "\u0301\u0308\u0302\u0303\u0327\u030c\u0306\u030b\u030a", strict=True)
)
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-z]?)")
BOLD = re.compile(r"bold|medi(?!cal)|demi|black|heavy|bx|[-.]b[di]?$|TB$", re.IGNORECASE)
_ITALIC = re.compile(r"(?i:ital|obli)|It$|[-.]B?I$")

_Halves = tuple[list[Token], list[Token]] | None


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    y: float  # of the baseline, upwards
    size: float
    font: str  # of most of its letters
    uniform: bool  # whether nearly all letters are in that font
    cells: int  # the parts that wide gaps separate
    marked: str = ""  # the text with its raised numbers


def open_pdf(data: bytes, name: str) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            cause = "the PDF is encrypted. Save a copy without the password"
        elif error.err_code == raw.FPDF_ERR_SUCCESS:
            cause = "the PDF is empty: it has no pages"
        else:
            cause = "the PDF is damaged, cut short or has no pages"
        raise InputError(f"{name}: {cause}.") from error


def page_lines(document: pypdfium2.PdfDocument, name: str) -> Iterator[list[Line]]:
    """Each page's lines, in the order in which the file draws them. A damaged page has none."""
    characters = 0
    for number in range(len(document)):
        try:
            page = document[number]
            text = page.get_textpage()
        except pypdfium2.PdfiumError:
            yield []
            continue
        # A small file can draw the same compressed text on every page.
        if (characters := characters + text.count_chars()) > MAX_PDF_CHARACTERS:
            raise InputError(f"{name}: too large. The limit is {MAX_PDF_CHARACTERS:,} characters.")
        rows = list(map(_with_bullet, _rows(page_tokens(text))))
        page.close()
        lines = (_line(row, number) for row in _split_columns(rows))
        yield [line for line in lines if line.text]


def _with_bullet(row: list[Token]) -> list[Token]:
    """Read a symbol font's glyph before the line's first word as a bullet."""
    if len(row) < 2 or not row[1].spaced:
        return row
    is_symbol = unicodedata.category(row[0].text[0]) in ("Cc", "Co")
    if is_symbol or (row[0].text == FORMULA and row[1].text[0].isupper()):
        return [row[0]._replace(text="•"), *row[1:]]
    return row


def _rows(tokens: list[Token]) -> Iterator[list[Token]]:
    row: list[Token] = []
    base = None  # the row's largest token, which is no superscript
    for token in tokens:
        if token.text in _ACCENTS and token.spaced:
            continue  # PDFium moves some accents to the end of the line
        if base and abs(token.y - base.y) > 0.7 * max(token.size, base.size):
            yield row
            row, base = [], None
        row.append(token)
        base = token if base is None or token.size > base.size else base
    if row:
        yield row


def _split_columns(rows: list[list[Token]]) -> list[list[Token]]:
    """Put in reading order a page that draws its two columns row by row, or the right first."""
    if not rows:
        return rows
    middle = (min(row[0].left for row in rows) + max(row[-1].right for row in rows)) / 2
    halves = [_halves(row, middle) for row in rows]
    sides = [side for pair in halves if pair for side in (0, 1) if _is_wordy(pair[side])]
    if sum(first != second for first, second in pairwise(sides)) < max(12, len(sides) / 2):
        return _left_first(rows, halves)
    ordered: list[list[Token]] = []
    right: list[list[Token]] = []
    for row, pair in zip(rows, halves, strict=True):
        if pair:
            ordered.append(pair[0])
            right.append(pair[1])
        else:
            ordered += [*right, row]
            right = []
    return [row for row in ordered + right if row]


def _left_first(rows: list[list[Token]], halves: list[_Halves]) -> list[list[Token]]:
    """Move the right column behind the left, if all of it is drawn before the left one begins."""
    left, right = (
        [
            i
            for i, pair in enumerate(halves)
            if pair and not pair[1 - side] and _is_wordy(pair[side])
        ]
        for side in (0, 1)
    )
    if len(right) < 4:
        return rows
    heights = [rows[i][0].y for i in right]
    beside = [i for i in left if min(heights) - 1 <= rows[i][0].y <= max(heights) + 1]
    if len(beside) < 4 or beside[0] < right[-1]:
        return rows
    end = beside[-1] + 1
    while end < len(rows) and (pair := halves[end]) and not pair[1]:
        end += 1
    # The title and the abstract, which run across the page, keep their place.
    moved = [i for i in range(beside[0]) if (pair := halves[i]) and not pair[0]]
    moved = [i for i in moved if rows[i][0].y <= max(heights) + 3 * rows[i][0].size]
    order = [*sorted({*range(end)} - {*moved}), *moved, *range(end, len(rows))]
    return [rows[i] for i in order]


def _halves(row: list[Token], middle: float) -> _Halves:
    """The row's parts in the two columns, or None if it runs across the gutter."""
    left = [token for token in row if token.left < middle]
    right = [token for token in row if token.left >= middle]
    return (
        None if left and right and right[0].left - left[-1].right < row[0].size else (left, right)
    )


def _is_wordy(tokens: list[Token]) -> bool:
    return sum(token.text.isalpha() for token in tokens) >= 5


def _line(row: list[Token], page: int) -> Line:
    sizes, fonts = Counter[float](), Counter[str]()
    for token in row:
        sizes[token.size] += len(token.text) * (token.text != FORMULA)
        fonts[token.font] += len(token.text) * token.text.isalpha()
    size, (font, letters) = sizes.most_common(1)[0][0], fonts.most_common(1)[0]
    if _ITALIC.search(font) and BOLD.search(font):  # a heading that is mostly a species' name
        upright = (one for one, count in fonts.most_common() if count and not _ITALIC.search(one))
        font = next(filter(BOLD.search, upright), font)
    if all(token.text.isupper() for token in row if token.text.isalpha()):
        size = max(sizes)  # small capitals are often drawn as smaller capitals
    y = min(token.y for token in row if token.size == size)
    gaps = [second.left - first.right for first, second in pairwise(row) if second.spaced]
    # Justifying a line widens all its gaps alike; a table widens some.
    wide = max(1.5 * size, min(2 * min(gaps, default=0), 2.5 * size))
    cells = 1 + sum(gap > wide for gap in gaps)
    uniform = letters >= 0.9 * fonts.total()
    right = max(token.right for token in row)
    marked = _text(row, y, size)
    text = " ".join(without_marks(marked).split())
    if (heading := unspaced(text)) != text:
        text, marked, cells = heading, heading, 1
    return Line(text, page, row[0].left, right, y, size, font, uniform, cells, marked)


def _text(row: list[Token], y: float, size: float) -> str:
    text, raised, right = "", "", row[0].left
    for token in row:
        gap, right = token.left - right, token.right
        if token.size < 0.88 * size and token.y > y + 0.15 * size:
            if not raised and gap > 0.2 * size:
                text += " "
            raised += " " * (raised[-1:].isdigit() and token.text.isdigit()) + token.text
            continue
        # After raised or lowered text PDFium reports a line break, whether or not there is a gap.
        spaced = gap > 0.12 * size if raised or token.text in ",.;:)" else token.spaced
        after = " " * spaced + token.text
        text = _with_raised(text, raised, after) + after
        raised = ""
    text = joined_formulas(_with_raised(text, raised, ""))
    return one_line(_ACCENTED.sub(lambda match: match[2] and match[2] + _ACCENTS[match[1]], text))


def _with_raised(text: str, raised: str, after: str) -> str:
    if not raised:
        return text
    shown = superscript(text, raised, after, citing=True)
    return (text if shown[:1].isalnum() else text.rstrip()) + shown
