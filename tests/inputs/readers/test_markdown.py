"""Markdown loses no running text to a slip in its markup."""

import pytest

import scisumm
from scisumm.inputs.readers.papers import paper_of

FIRST = "We count the sheep of a field when it is dark."
SECOND = "They do not move at all while they are asleep."
THIRD = "The count is right on nine nights out of ten."


def markdown(slip, later=""):
    return (
        f"---\ntitle: Sheep\n---\n# Methods\n\n{FIRST}\n\n$$\na = b\n$$\n\n{slip}\n\n{SECOND}\n\n"
        f"{later}\n\n# Results\n\n{THIRD}"
    )


def read(text):
    return paper_of(text.encode(), "a.md")[0]


@pytest.mark.parametrize(
    ("slip", "later"),
    [
        *((slip, "") for slip in ("```", "~~~python", "<!--", "<pre", "<?", "<![CDATA[")),
        ("```", "```\nx = 1\n```"),
        ("```python", "```python\nx = 1\n```"),
        ("<!--", "<!-- a note that is no part of the paper. -->"),
    ],
)
def test_an_unclosed_block_is_named_and_swallows_nothing(slip, later):
    paper = read(markdown(slip, later))
    assert (paper.texts[1:], paper.sentences[-1].section) == ([FIRST, SECOND, THIRD], "Results")
    assert paper.warnings == (
        f"The {slip} on line 12 is never closed, so what follows it was read as text.",
    )


@pytest.mark.parametrize(
    "block", [f"```\n# Run\n\n{FIRST}\n```", f"<!--\n\n{FIRST}\n\n-->", "<!---->", "    x = f(1)"]
)
def test_a_closed_block_is_left_out_without_a_warning(block):
    paper = read(f"{markdown(block)}\n\n{block}")
    assert (paper.texts[1:], paper.warnings) == ([FIRST, SECOND, THIRD], ())


def test_a_stray_formula_mark():
    assert read(markdown("$$", "$$ c = d $$")).texts[2].endswith(SECOND)


@pytest.mark.parametrize(
    "form", ["<!-- page 2 -->\n{}", "<p>{}</p>", "<div>\n{}\n</div>", '<img src="a">\n{}', "\t{}"]
)
def test_a_paragraph_that_markdown_takes_for_html_or_code(form):
    assert read(f"# Sheep\n\n## Methods\n\n{form.format(FIRST)}").texts[1:] == [FIRST]


@pytest.mark.parametrize(
    "slip",
    [
        "<table>",
        "<table><tr><td>A cell may hold a whole sentence of its own.</td></tr>",
        "<figure><figcaption>A caption is a whole sentence as well.</figcaption>",
    ],
)
def test_the_paragraph_after_an_unclosed_table_or_figure(slip):
    assert read(f"# Sheep\n\n## Methods\n\n<div>\n{slip}\n{FIRST}\n</div>").texts[1:] == [FIRST]


def test_a_comment_inside_a_div():
    start = "# Sheep\n\n## Methods\n\n<div>\n<!--"
    paper = read(f"{start}\n{FIRST}\n</div>\n\n<!-- done -->")
    assert (paper.texts[1:], "line 6 is never closed" in paper.warnings[0]) == ([FIRST], True)
    paper = read(f"{start} {SECOND} -->\n{FIRST}\n</div>")
    assert (paper.texts[1:], paper.warnings) == ([FIRST], ())


def test_a_closed_comment_stays_hidden_beside_a_second_opening():
    start = f"# Sheep\n\n## Methods\n\n<div>\n<!-- {SECOND}"
    paper = read(f"{start} --> <!--\n{FIRST}\n</div>")
    assert (paper.texts[1:], len(paper.warnings)) == ([FIRST], 1)
    paper = read(f"{start} <!-- -->\n{FIRST}\n</div>")
    assert (paper.texts[1:], paper.warnings) == ([FIRST], ())


def test_the_warning_reaches_the_reader(tmp_path):
    (tmp_path / "a.md").write_text(markdown("```"))
    assert "line 12 is never closed" in scisumm.summarize(tmp_path / "a.md", [FIRST]).warning


@pytest.mark.parametrize("slip", ["<!-- to do\n{}\n<!-- done -->", "<!-- to do\n\n{}\n\nA --> B"])
def test_a_closing_that_belongs_to_something_else(slip):
    paper = read(f"# Sheep\n\n## Methods\n\n{slip.format(FIRST)}")
    assert (FIRST in " ".join(paper.texts), "line 5" in paper.warnings[0]) == (True, True)


def test_two_unclosed_fences_are_named():
    paper = read(markdown("```", "## Data\n\n```"))
    assert paper.warnings[0].startswith("Lines 12 to 18 hold a heading and running text")
