"""A formula that cannot be read leaves one mark in its sentence."""

import pytest

from citing import FILLER, NUMBERED, TITLE, jats, xref
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.documents.cleaning import joined_formulas
from scisumm.inputs.documents.works import Work
from scisumm.inputs.readers.papers import paper_of, read_paper
from typesetting import drawn, pdf

PROSE = "The sheep in each of the fields were counted twice a day by the same two people in turn."
LEAD = "The number of sheep that we expect to find in a field of any given size is then given by"


def last_sentences(*drawings):
    opening = [drawn(72, 740, "Counting Sheep", "B", 16), drawn(72, 710, "Introduction", "B", 12)]
    text = [drawn(72, 690 - 12 * row, line) for row, line in enumerate([*[PROSE] * 5, LEAD])]
    return paper_of(pdf(["\n".join([*opening, *text, *drawings])]), "a.pdf")[0].texts[6:]


@pytest.mark.parametrize(
    "formula",
    [
        [drawn(220, 606, "n = a + b x", "I")],
        [drawn(220, 606, "n = a + b x", "I"), drawn(430, 606, "(1)")],
        [drawn(250, 614, "a + b", "I"), drawn(220, 606, "n =", "I"), drawn(256, 598, "x", "I")],
        [drawn(220, 612, "n = a + b,", "I"), drawn(220, 596, "a = 2 x.", "I")],
    ],
)
def test_a_displayed_formula(formula):
    after = "where the last term is the area of the field as it stands in the register of the farm."
    assert last_sentences(*formula, drawn(72, 580, after)) == [f"{LEAD} [formula] {after}"]


def test_a_label_in_a_figure_is_no_formula():
    after = "the area of the field as it stands in the register that is kept at each of the farms."
    assert last_sentences(drawn(220, 450, "n = 12"), drawn(72, 300, after)) == [f"{LEAD} {after}"]


def test_glyphs_without_characters():
    line = (
        r"BT 72 618 Td /R 10 Tf (the sum ) Tj /M 10 Tf (\001\003\004) Tj /R 10 Tf ( of it.) Tj ET"
    )
    assert last_sentences(line) == [f"{LEAD} the sum [formula] of it."]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("if @@ + 2 @ , then", "if @, then"),
        ("from @ to @", "from @ to @"),
        ("both @, @ and@", "both @, @ and @"),
    ],
)
def test_one_mark_for_each_formula(text, marked):
    assert joined_formulas(text.replace("@", "[formula]")) == marked.replace("@", "[formula]")


@pytest.mark.parametrize(
    ("markup", "read"),
    [
        ("<disp-formula><label>(1)</label><math>n=2</math></disp-formula>", "[formula]"),
        ("</p><disp-formula><tex-math>n=2</tex-math></disp-formula><p>", "[formula]"),
        (
            "<inline-formula><math><semantics><mi>n</mi><annotation-xml><ci>n</ci>"
            "</annotation-xml></semantics></math></inline-formula>",
            "n",
        ),
        ("<inline-formula><inline-graphic/></inline-formula>", "[formula]"),
        (
            "<inline-formula><alternatives><textual-form>two n</textual-form>"
            "<tex-math>$2n$</tex-math><inline-graphic/></alternatives></inline-formula>",
            "2n",
        ),
        (
            "<inline-formula><textual-form>&lt;i>n&lt;/i></textual-form></inline-formula>",
            "n",
        ),
    ],
)
def test_jats(markup, read):
    body = f"<body><sec><title>Results</title><p>We expect {markup} in a field.</p></sec></body>"
    paper, _ = paper_of(f"<article><front/>{body}</article>".encode(), "a.xml")
    assert paper.texts == [f"We expect {read} in a field."]


def test_the_real_paper_with_bitmap_formulas(shared):
    texts = read_paper(shared / "acl-pdfs/C02-1025/C02-1025.pdf").texts
    [proposal] = [text for text in texts if text.startswith("We propose maximizing")]
    assert proposal.count("[formula]") == 5


def test_the_mark_is_no_citation():
    formula = "<disp-formula>n=2</disp-formula>"
    text = f"{FILLER} We expect {formula} lambs. Sheep number {formula} in all [{xref(3)}]."
    result = find_in(jats("Goats", text, NUMBERED).encode(), "a.xml", Work(TITLE))
    assert [(one.text, one.marker) for one in result.citances] == [
        ("Sheep number [formula] in all [3].", "[3]")
    ]
