"""Render a checklist as a web page."""

import hashlib

from scisumm.reading.check.checklist import COLUMNS, CheckedCitation, Checklist
from scisumm.reading.check.marks import marked_citation, marked_passage
from scisumm.reading.templating import script, template
from scisumm.systems.support.model import shipped_support
from scisumm.text.escaping import printable


def render_page(checklist: Checklist) -> str:
    numbers = {id(one): number for number, one in enumerate(checklist.citations, 1)}
    unpaired = [one for one in checklist.citations if not one.source]
    return template("check.html").render(
        checklist=checklist,
        cards=[(numbers[id(one)], one) for one in (*checklist.least_supported_first, *unpaired)],
        marked_citation=marked_citation,
        marked_passage=marked_passage,
        measured=shipped_support().measured,
        settings={
            "id": printable(checklist.title)[:40],
            "columns": COLUMNS,
            "rows": list(map(_row, checklist.citations)),
            "keys": list(map(_key, checklist.citations)),
            "storage": f"scisumm-check-{_digest(checklist.title)}",
        },
        **script("dom", "saving", "check"),
    )


def _row(one: CheckedCitation) -> list[str]:
    cells = one.cells() | {"source": one.source and one.source.label}
    return ["" if cell is None else printable(str(cell)) for cell in cells.values()]


def _key(one: CheckedCitation) -> str:
    """What a tick is stored under. It outlasts renumbering, but not a change of words."""
    return _digest(f"{' '.join(one.claim.text.split())}\n{one.entry.text}\n{bool(one.source)}")


def _digest(text: str) -> str:
    """The browser stores no text of a manuscript, since other local pages can read its storage."""
    return hashlib.sha256(printable(text).encode()).hexdigest()[:16]
