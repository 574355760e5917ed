"""Undo typesetting: ligatures, invisible characters, line-end hyphens and raised marks."""

import re
import unicodedata
from itertools import pairwise

from scisumm.inputs.documents import marks
from scisumm.text.escaping import without_colours
from scisumm.text.formulas import FORMULA

# Ligatures, and the italic and bold letters of mathematics.
_PLAIN = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*range(0xFB00, 0xFB07), *range(0x1D400, 0x1D49C), *range(0x1D6A8, 0x1D800))
}
_CONTROLS = {code: " " for code in (*range(0x20), *range(0x7F, 0xA0)) if code != ord("\n")}
_TABLE = _PLAIN | _CONTROLS | dict.fromkeys((0xAD, 0x200B, 0x2060, 0xFEFF), "")
_TABLE |= dict.fromkeys((0x2010, 0x2011), "-")

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"\b([^\W_]+)-( ?\n ?| )(?=([^\W_]+))")
_PREFIXES = frozenset(("self", "non", "well", "cross", "semi", "quasi", "so", "of", "the", "to"))
_MARK = re.compile(r"[\d\s,;*∗†‡§¶–−-]+")
_ISOTOPE = re.compile(
    r"(?:\d{1,3}(?:[BCFHKNOPSUY]|A[lr]|C[adlorsu]|Fe|Ga|Hg|L[iu]|M[gn]|N[ai]|P[btu]|R[abn]|S[einr]"
    r"|T[chl]|Xe|Z[nr])|1\d\dIn?|[34]He)(?![a-z])(?![A-Z]{2})"
)
_PART_OF_ENTRY = re.compile(  # "3a,5", "3)" or "3(p12)"
    rf"(?=.*[a-z)])({marks.NUMBERS})(?:\)|\(pp?[\d–-]+\))?"
)
# Raised numbers as Unicode, as the TeX that converters of PDFs write, and as pandoc's "^1,2^".
_TYPED = re.compile(
    "(?<![⁻⁺⁰¹²³⁴-⁹])([⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*)(?![⁻⁺⁰¹²³⁴-⁹])"
    rf"| ?(?:\$|\\?\()(?:\{{ ?\}})?\^\{{?(?:\\text ?\{{)?({marks.NUMBERS}) ?\}}*(?:\$|\\?\))"
    rf"|\^({marks.NUMBERS})\^"
)
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹˒⁻", "0123456789,-")
_LETTERED = re.compile(r"(?i)(?:vitamin|hepatitis|influenza|group|type) [A-Z]$")
_TAKES_EXPONENT = re.compile(r"[x×]10$|(?<![\w.-])(10|2|sp|[^\W\d_]|[cdkmnµμ]m)$")
_FORMULA = re.escape(FORMULA)
# Between the pieces of one formula stands no word, and no comma or stop that a space follows.
_PIECES = re.compile(rf"{_FORMULA}(?:(?:(?![,;.]\s|[^\W\d_]{{2}})[^\[]){{0,20}}{_FORMULA})*")


def clean(text: str) -> str:
    """Replace ligatures and invisible characters. Line ends stay, as hyphens are mended later."""
    # Half of a surrogate pair, which JSON and PDF can both hold, cannot be printed or saved.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = without_colours(text).replace("\u00ad\n", "").translate(_TABLE)
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def joined_formulas(text: str) -> str:
    """The text with one mark for each dropped formula, set off from the words beside it."""
    if FORMULA not in text:
        return text
    text = re.sub(rf"(?<={_FORMULA})\s(?=[,;.:)])", "", _PIECES.sub(FORMULA, text))
    return re.sub(rf"(?<=\w)(?={_FORMULA})|(?<={_FORMULA})(?=\w)", " ", text)


def vocabulary(text: str) -> set[str]:
    """The words that the text spells out unbroken, and each hyphenated pair of them."""
    words: set[str] = set()
    for compound in set(_WORD.findall(re.sub(r"\b\w+-\s+\w+", " ", text.lower()))):
        parts = compound.split("-")
        words.update(parts, map("-".join, pairwise(parts)))
    return words


def mend_hyphens(text: str, words: set[str]) -> str:
    """Join words broken at a line's end. The paper's own spelling tells which hyphens are real."""

    def mend(match: re.Match[str]) -> str:
        first, second = match[1].lower(), match[3].lower()
        if f"{first}-{second}" in words:
            return f"{match[1]}-"
        if first + second in words:
            return match[1]
        if "\n" not in match[2] or second in ("and", "or"):  # "pre- and post-editing"
            return match[0]
        is_compound = (
            not (first + second).isalpha()
            or match[3][0].isupper() != match[1][-1].isupper()
            or first in _PREFIXES
            or (first.endswith("ly") and min(len(first), len(second)) > 4)
            or all(len(part) > 3 and part in words for part in (first, second))
        )
        return f"{match[1]}-" if is_compound else match[1]

    return _BROKEN.sub(mend, text)


def superscript(before: str, raised: str, after: str = "", citing: bool = False) -> str:
    """What stands for raised text: an exponent, an isotope's mass, or nothing for a mark.

    In a `citing` paper the mark stays, since it may be a citation.
    """
    if citing and (part := _PART_OF_ENTRY.fullmatch(raised)) and len(before) > 3:
        return marks.raised(part[1])
    if not _MARK.fullmatch(raised):
        return raised
    if not (before[-1:].isalnum() or before.endswith((".", ","))) and _ISOTOPE.match(
        raised + after
    ):
        return raised
    is_exponent = re.fullmatch(r"[−–-]?\d+", raised.strip()) and (
        (_TAKES_EXPONENT.search(before[-4:]) and not _LETTERED.search(before[-12:]))
        or not raised.strip()[0].isdigit()
    )
    if is_exponent:
        return f"^{raised.strip()}"
    return marks.raised(raised) if citing else ""


def with_typed_marks(text: str) -> str:
    """A citing paper's text, with marks for the raised numbers that are typed as characters."""

    def marked(match: re.Match[str]) -> str:
        before, after = text[max(0, match.start() - 12) : match.start()], text[match.end() :][:4]
        numbers = "".join(match.groups("")).translate(_LOWERED)
        # In "labelled with $^{2}$H", the space shows an isotope.
        before += " " * (match[0][0] == " " and after[:1].isupper())
        shown = superscript(before, numbers, after, citing=True)
        return shown if marks.raised_numbers(shown) else match[0]

    return _TYPED.sub(marked, text)
