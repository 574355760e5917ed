"""Render a checklist as plain text for the terminal."""

from collections.abc import Iterator

from scisumm.reading.check.checklist import CheckedCitation, Checklist
from scisumm.reading.terminal import SUPPORT, place, wrap


def render_text(checklist: Checklist, width: int, brief: bool) -> str:
    lines = [wrap(checklist.title, "", width), wrap(checklist.coverage, "", width)]
    if (citations := checklist.least_supported_first) and not brief:
        lines += ["", "Citations, the least supported first", wrap(SUPPORT, "", width)]
        for number, one in enumerate(citations, 1):
            lines += ["", wrap(one.citation.citance.text, f"{number:>3}. ", width)]
            lines += [wrap(text, lead.rjust(8), width) for lead, text in _facts(one)]
    return "\n".join([*lines, *render_lists(checklist, width)])


def render_lists(checklist: Checklist, width: int) -> list[str]:
    """What could not be paired."""
    lines = []
    for heading, items in checklist.lists().items():
        lines += ["", f"{heading} ({len(items):,})"] * bool(items)
        lines += [wrap(" ".join(item), "  - ", width) for item in items]
    return lines


def _facts(one: CheckedCitation) -> Iterator[tuple[str, str]]:
    assert one.comparison
    assert one.source
    support = one.comparison.support
    yield "", f"{one.citation.citance.marker}: {one.source.name}. {one.source.remark}"
    if not support.claim.is_whole:
        yield "", f"held only to: {support.claim.wording}"
    facts = [f"support {support.probability:.0%}", *["not found"] * (not support.is_found)]
    facts += [f"not in the source: {', '.join(support.absent)}"] if support.absent else []
    yield "", "; ".join(facts)
    for passage in one.comparison.passages if support.is_found else ():
        yield "-> ", f"{place(passage.sentence)} {passage.sentence.text}"
