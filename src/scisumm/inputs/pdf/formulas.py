"""Formulas that a PDF displays between the lines of its running text."""

import re

from scisumm.inputs.pdf.chunks import Body, Chunk
from scisumm.inputs.pdf.lines import Line
from scisumm.text.formulas import FORMULA

_SIGN = re.compile(rf"[=≠≈≃∼≡≤≥<>∝∈⊂⊆→←⇒⇔∑∏∫¼]|{re.escape(FORMULA)}")  # some fonts' "=" is "¼"
_NUMBER = re.compile(r"(?m)(?:^| )[(ð][A-Z]?\.?\d{1,3}(?:\.\d+)?[a-z]?[)Þ]$")
_WORD = re.compile(r"\(?[A-Za-z][a-z-]+[,.;:)]*")
_REACH = 6  # ems below the text, since a fraction or a matrix is drawn in pieces


def is_displayed(chunk: Chunk, above: list[Line], body: Body, is_dropped: bool) -> bool:
    """True if the chunk is a formula under the paragraph `above`, unlike a figure's label.

    A chunk that would otherwise be read as text must also be indented or numbered.
    """
    line, last, tokens = chunk.lines[0], above[-1], chunk.text.split()
    left, right = min(one.left for one in above), max(one.right for one in above)
    is_below = (
        line.page == last.page
        and 0.8 * body.size < last.y - line.y < _REACH * body.size
        and left - 2 * body.size < line.left < max(right, left + body.width)
    )
    words = sum(bool(_WORD.fullmatch(token)) for token in tokens)
    is_numbered = bool(_NUMBER.search(chunk.text))
    if not is_below or chunk.size < 0.85 * body.size:
        return False
    if is_dropped:
        return is_numbered or (bool(_SIGN.search(chunk.text)) and words < 8)
    is_apart = is_numbered or min(one.left for one in chunk.lines) > left + 1.8 * body.size
    return is_apart and bool(_SIGN.search(chunk.text)) and 3 * words < len(tokens)
