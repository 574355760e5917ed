"""A page's words, numbers and signs from PDFium, with the glyphs mended that it misreads."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, repeat
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from scisumm.text.formulas import FORMULA

_TABS = r"\t\v\f\x1c-\x1f"
# Asking PDFium about whole words and numbers, not letters, is what keeps this fast.
_TOKEN = re.compile(rf"([^\S{_TABS}]*)([^\W\d_]+|\d+|[\ud800-\udbff][\udc00-\udfff]|[\S{_TABS}])")
_MATHS_FONT = re.compile(r"(?i)cm(?:ex|sy|mi)|ms[ab]m|math|mt-?(?:extra|sy|ex|mi)|^symbol")
_UNMAPPED = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffd]")
# Where TeX's two font encodings keep them.
_LIGATURES = {
    chr(first + place): letters
    for first in (0x0B, 0x1B)
    for place, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))
}
_AFTER_TH = re.compile(r"e|is|us|ey|eir|en|ere|erefore|ereafter|ese|ose|at|ree|ird|irty|r?ough")


class Token(NamedTuple):
    text: str
    spaced: bool
    left: float
    right: float
    y: float
    size: float
    font: str


def page_tokens(page: pypdfium2.PdfTextPage) -> list[Token]:
    tokens = _with_unmapped_read(list(_drawn(page)))
    words = cache(lambda: Counter(token.text.lower() for token in tokens))  # seldom needed
    for place, (token, after) in enumerate(pairwise(tokens)):
        if len(token.text) > 1:
            continue
        width, rise = token.right - token.left, after.y - token.y
        is_beside = -2 < after.left - token.right < 1.5 * after.size and -1 < rise < token.size
        if token.text == "√":  # TeX hangs it from its bar
            root = token._replace(y=after.y, size=after.size)
            tokens[place : place + 2] = root, after._replace(spaced=False)
        elif token.size > 1.4 * after.size and is_beside and after.text.isalpha():
            tokens[place : place + 2] = _large_opening(token, after, words())
        elif (
            width > token.size
            and not (after.spaced or token.text in "—–%…" or token.text.isalpha())
            and _AFTER_TH.fullmatch(after.text)
        ):  # some publishers' "Th" ligature comes out as an arbitrary sign
            tokens[place] = token._replace(text="Th")
    return [token for token in tokens if token.text]


def _large_opening(token: Token, after: Token, words: Counter[str]) -> list[Token]:
    """Put a drop capital, or the ornament before a heading, on the line that it opens."""
    level = token._replace(y=after.y, size=after.size, font=after.font)
    if token.text.isupper() and token.size > 1.8 * after.size:
        # "A" and "I" are words as well. The page's other words tell.
        is_word = token.text in "AI" and words[after.text.lower()] > 1
        is_word &= not words[(token.text + after.text).lower()]
        return [level, after._replace(spaced=is_word)]
    if after.text[0].isupper() and len(after.text) > 3 and not token.text.isalnum():
        return [token._replace(text=""), after]
    return [token, after]


def _with_unmapped_read(tokens: list[Token]) -> list[Token]:
    """Read the glyphs whose fonts do not say which characters they draw."""
    # Old papers have nameless bitmap fonts, either for all their text or for formulas alone.
    nameless = [token.text for token in tokens if not token.font]
    codes = sum(bool(_UNMAPPED.match(text)) for text in nameless)
    are_formulas = codes and 2 * len(nameless) < len(tokens)
    ligatures = _LIGATURES if 20 * codes < len(nameless) else {}

    def read(token: Token) -> Token:
        if not token.font:
            text = FORMULA if are_formulas else ligatures.get(token.text, token.text)
            return token._replace(text=text)
        is_lost = _UNMAPPED.match(token.text) and _MATHS_FONT.search(token.font)
        return token._replace(text=FORMULA) if is_lost else token

    return list(map(read, tokens))


def _drawn(page: pypdfium2.PdfTextPage) -> Iterator[Token]:
    handle, matrix, box = page.raw, raw.FS_MATRIX(), raw.FS_RECTF()
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(256)
    codes = map(raw.FPDFText_GetUnicode, repeat(handle), range(page.count_chars()))
    # PDFium reports a hyphen at a line's end as U+0002.
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    text = text.replace("\x02", "-").replace("\xad", "-")

    def font_at(place: int) -> str:
        font.value = b""
        raw.FPDFText_GetFontInfo(handle, place, font, len(font), None)
        return _font_name(font.value)

    # A nameless font can draw a glyph under the code of a tab.
    text = re.sub(f"[{_TABS}]", lambda match: " " if font_at(match.start()) else match[0], text)

    def height(place: int) -> float:
        raw.FPDFText_GetCharOrigin(handle, place, x, y)
        return y.value

    for first, end, spaced in _token_places(text, height):
        raw.FPDFText_GetMatrix(handle, first, matrix)
        if abs(matrix.b) > 0.1 * abs(matrix.a):
            continue  # turned text: an archive's stamp, a watermark or an axis label
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.c, matrix.d)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
        size = round(size, 1) if size > 1.5 else 10.0  # bitmap fonts state no true size
        yield Token(text[first:end], spaced, x.value, box.right, y.value, size, font_at(first))


def _token_places(text: str, height: Callable[[int], float]) -> Iterator[tuple[int, int, bool]]:
    """Each token's start and end, and whether a space precedes it."""
    for match in _TOKEN.finditer(text.rstrip()):
        first, end = match.span(2)
        cuts = []
        # Raised digits can follow others: "pH 6.3" with the citation 17.
        if end - first > 1 and match[2].isdigit() and abs(height(first) - height(end - 1)) > 1:
            cuts = [i for i in range(first + 1, end) if abs(height(i) - height(i - 1)) > 1]
        for start, stop in pairwise([first, *cuts, end]):
            yield start, stop, start == first and bool(match[1])


@cache
def _font_name(stated: bytes) -> str:
    """The name that all subsets of a font share: "Minion-Bold" for "ABCDEF+Minion-Bold2"."""
    name = re.sub(r"^.*\+(?![0-9a-f]{2}$)|^[A-Z][a-z]{5}(?=Adv)", "", stated.decode("latin-1"))
    return re.sub(r"(?<=Bold|ular|alic|oman|ight)\d$|\+[0-9a-f]{2}$", "", name)
