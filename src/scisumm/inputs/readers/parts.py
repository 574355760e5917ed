"""Headings with levels and paragraphs, as Markdown and HTML have them, as a title and blocks."""

from dataclasses import replace

from scisumm.inputs.documents import headings, marks
from scisumm.inputs.documents.headings import Block, Heading, could_be_heading, parse_heading

Part = tuple[int, str]  # a heading with its level, or a paragraph at level 0

UNSTYLED = 7  # the level of a line that only looks like a heading, as a bold one does


def title_and_blocks(parts: list[Part], title: str) -> tuple[str, list[Block]]:
    """The stated `title` or else the one that the parts open with, and the blocks after it."""
    parts = [(level, marks.without_marks(text) if level else text) for level, text in parts]
    if parts and (place := _title_place(parts, title)) is not None:
        title = title or parts[place][1]
        parts = parts[place + 1 :]
    ranked = iter(_ranked([(level, parse_heading(part)) for level, part in parts if level]))
    return title, [
        next(ranked) if level else part
        for level, part in parts
        if level or not headings.CAPTION.match(part)
    ]


def _title_place(parts: list[Part], stated: str) -> int | None:
    first = next((place for place, (level, _) in enumerate(parts) if level), 0)
    level, text = parts[first]
    if stated:
        return first if text == stated else None
    if not level:  # there is no heading at all
        return 0 if could_be_heading(text) else None
    heading = parse_heading(text)
    is_highest = all(other > level for other, _ in parts[first + 1 :] if other)
    if not heading.is_known and (heading.number is None or (is_highest and heading.number != 1)):
        return first
    return 0 if first and len(parts[0][1]) < 250 and not parts[0][1].endswith(".") else None


def _ranked(found: list[tuple[int, Heading]]) -> list[Heading]:
    """Decide which headings open a section. Converters give "Abstract" and its like any level."""
    special = (headings.ABSTRACT_NAME, headings.REFERENCES, headings.BACK_MATTER)
    levels = [level for level, h in found if not any(s.match(h.text) for s in special)]
    if (top := min(levels, default=0)) == UNSTYLED:
        return headings.rank([heading for _, heading in found])
    first = next((level for level, h in found if h.text.lower() == "introduction"), top)
    return [replace(heading, top=heading.top and level <= first) for level, heading in found]
