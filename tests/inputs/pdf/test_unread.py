"""A PDF of which only some pages can be read."""

import pytest

from scisumm.errors import InputError
from scisumm.inputs.pdf import lines
from scisumm.inputs.readers.papers import paper_of
from typesetting import drawn, pdf

SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q "


def page(text):
    return "\n".join(drawn(72, 700 - 12 * line, text) for line in range(20))


SHEEP = page("We count the sheep of a field when it is dark and they are all asleep.")
GOATS = page("We count the goats of a hill when it is light and they are all awake.")


@pytest.mark.parametrize(
    ("unread", "cause"),
    [
        (SCAN, "scanned"),
        (SCAN + drawn(72, 400, "Scanned by the library of a farming college"), "scanned"),
        ("0 0 m 1 1 l S " * 400, "scanned"),
        (page("!#$ %&* +#! $$%& *+! #$%"), "symbols"),
        (f"q 0 1 -1 0 792 0 cm {GOATS} Q".replace(" 700 ", " 400 "), "sideways"),
    ],
    ids=["scan", "stamped", "outlines", "symbols", "turned"],
)
def test_the_pages_are_named_and_the_rest_is_read(unread, cause):
    paper = paper_of(pdf([SHEEP, unread, unread, GOATS, unread]), "a.pdf")[0]
    (warning,) = paper.warnings
    assert warning.startswith("Pages 2-3, 5 of 5 could not be read")
    assert (cause in warning, "goats" in paper.texts[-1]) == (True, True)


@pytest.mark.parametrize(
    "other",
    [
        "",
        SCAN + drawn(72, 90, "Figure 2: A flock."),
        f"q 0 1 -1 0 792 0 cm {page('Lee and Kim on sheep and goats TABLE 1 | Continued')} Q",
    ],
    ids=["blank", "figure", "turned table"],
)
def test_a_page_without_running_text_is_no_loss(other):
    assert paper_of(pdf([SHEEP, other, GOATS]), "a.pdf")[0].warnings == ()


def test_the_limit_is_on_the_text_of_all_pages(monkeypatch):
    monkeypatch.setattr(lines, "MAX_PDF_CHARACTERS", 2000)
    with pytest.raises(InputError, match=r"a\.pdf: too large.*2,000 characters"):
        paper_of(pdf([SHEEP, GOATS]), "a.pdf")
