"""Citations worked out on paper, in each style and format."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citing import CITING, DOI, ENTRY, FILLER, NUMBERED, TITLE, WORK, found, jats, numbered, xref
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.citations.markers import numbers_in
from scisumm.inputs.citations.references import naming
from scisumm.inputs.documents.works import Reference, Work

DATED = [
    "Kim, B. and Lee, A. (2010). The price of wool since the war. Annals of Farming, 8, 1-9.",
    "Lee, A. (2010). Goats on steep hills and how to find them again. Annals of Farming, 7, 1-9.",
    f"Lee, A., Kim, B. and Wu, C. (2010a). {TITLE}. Annals of Farming, 9, 1-9.",
    "Lee, A., Kim, B. and Wu, C. (2010b). Dogs that herd geese. Annals of Farming, 9, 10-19.",
    "Wu, C. (2009). Fences and gates of the northern valleys. Annals of Farming, 6, 1-9.",
]


@pytest.mark.parametrize("form", ["pdf", "txt", "md"])
@pytest.mark.parametrize("label", ["[{}] ", "{}. ", "{} "])
@pytest.mark.parametrize(
    "marker", ["[3]", "[2-5]", "[1, 3]", "[2]-[4]", "[3, p. 5]", "(3)", "(1,2-4)"]
)
def test_numbers(form, label, marker):
    other = "(1, 5)" if marker[0] == "(" else "[1, 5]"
    ours = f"Sheep can be counted {marker}."
    result = found(
        form, [f"Goats climb {other}.", ours, "The share lies in [0, 3]."], numbered(label)
    )
    (citance,) = result.citances
    assert (citance.text, citance.marker, citance.section) == (ours, marker, "Introduction")
    assert citance.citing_paper == CITING


@pytest.mark.parametrize(
    ("form", "raised"), [("pdf", "^{}^"), ("md", "<sup>{}</sup>"), ("txt", "{}")]
)
def test_superscripts(form, raised):
    sentences = [f"Goats climb.{raised.format('1,5')}", f"Sheep are counted.{raised.format('2-4')}"]
    (citance,) = found(form, sentences, numbered("{}. ")).citances
    assert (citance.text, citance.marker) == ("Sheep are counted.[2-4]", "[2-4]")


@pytest.mark.parametrize(
    "marker", ["[2, 3 and 5]", "[3, Sect. 2]", "[3, Eq. (2)]", "[3a]", "(1, 3; Fig. 2)"]
)
def test_markers_with_words_in_them(marker):
    sentences = [
        f"Sheep are counted {marker}.",
        "Goats climb [1, Sect. 3].",
        "See the range [1, 3].",
    ]
    citances = found("txt", sentences, numbered("({}) "), heading="■ REFERENCES").citances
    assert [citance.marker for citance in citances] == [marker]


@pytest.mark.parametrize(
    ("text", "citance"),
    [
        (
            "Goats climb [1]. Dogs herd [2]. [3] Counted sheep at night.",
            "[3] Counted sheep at night.",
        ),
        ("Goats climb. [1] Sheep are counted. [3] Dogs herd geese.", "Sheep are counted. [3]"),
    ],
)
def test_a_marker_between_two_sentences_goes_by_the_paper_s_habit(text, citance):
    assert [one.text for one in found("txt", [text], numbered("[{}] ")).citances] == [citance]


def test_an_initial_tells_namesakes_apart():
    entries = [DATED[1].replace("Lee, A.", "Lee, B."), f"Lee, A. (2010). {TITLE}. Farming, 9, 1-9."]
    sentences = ["Goats climb (B. Lee, 2010).", "Sheep are counted (A. Lee, 2010)."]
    assert [one.text for one in found("txt", sentences, entries).citances] == sentences[1:]


@pytest.mark.parametrize("form", ["pdf", "txt"])
def test_a_second_list_after_the_methods(form):
    more = [f"{n}. Other A. The wool of flock {n}. Ann Farm. 2003;3:1-2." for n in (6, 7, 8)]
    entries = [*numbered("{}. "), "Methods", FILLER, "References", *more]
    assert len(found(form, ["Sheep are counted [3]."], entries).citances) == 1


def test_a_list_without_titles_is_no_denial():
    entries = [f"[{n}] A. Lee, B. Kim, Ann. Farm. {n}, 1 (2010)." for n in (1, 2, 3)]
    assert "prints no titles" in str(found("txt", ["Sheep are counted [3]."], entries))


def test_footnotes_equations_and_lists_are_no_citations():
    brackets = ["Goats climb [1, 2].", "Dogs herd [4].", "Wool is warm.^3^", "It is given by (3)."]
    assert found("pdf", brackets, numbered("[{}] ")).outcome == "listed"
    parentheses = ["Goats climb (1, 2, 4).", "See Eq. (3).", "We (1) ran, (2) hid, and (3) slept."]
    assert found("pdf", parentheses, numbered("{}. ")).outcome == "listed"


@pytest.mark.parametrize("form", ["pdf", "txt"])
@pytest.mark.parametrize(
    ("sentence", "marker"),
    [
        ("Recently, Lee et al. (2010a) counted sheep.", "Lee et al. (2010a)"),
        ("Sheep are counted (Wu, 2009; Lee et al., 2010a).", "Lee et al., 2010a"),
        ("Sheep are counted (Lee et al. 2010b, a).", "Lee et al. 2010b, a"),
        ("Sheep are counted (Lee, Kim, & Wu, 2008, 2010a).", "Lee, Kim, & Wu, 2008, 2010a"),
        ("Lee et al.'s (2010a) network is small.", None),
        ("Sheep are counted (Lee AB et al., 2008 and 2010a).", "Lee AB et al., 2008 and 2010a"),
        ("Sheep are counted (LEE; KIM; WU, 2010a).", "LEE; KIM; WU, 2010a"),
        ("Geese are herded (Lee et al., 2010b).", ""),
        ("Goats climb (Lee, 2010).", ""),
        ("Wool is dear (Kim and Lee, 2010).", ""),
    ],
)
def test_author_and_year(form, sentence, marker):
    citances = found(form, [sentence], DATED).citances
    assert [one.text.replace("’", "'") for one in citances] == [sentence] * (marker != "")
    assert not marker or citances[0].marker == marker


@pytest.mark.parametrize("form", ["pdf", "txt"])
def test_a_list_without_a_heading_gives_no_citance_of_its_own(form):
    result = found(form, ["Sheep can be counted [3]."], numbered("[{}] "), heading="")
    assert [citance.text for citance in result.citances] == ["Sheep can be counted [3]."]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        (f" [{xref(2)}–{xref(5)}].", " [2–5]."),
        (f" [{xref(2, '2–4')}].", " [2–4]."),
        (f" ({xref(1)}, {xref(3)}).", " (1, 3)."),
        (f".<sup>{xref(1)},{xref(3)}</sup>", ".[1,3]"),
        (f".<sup>{xref(2)}</sup><sup>–</sup><sup>{xref(4)}</sup>", ".[2–4]"),
        (f"{xref(3, '<sup>3</sup>')}.", "[3]."),
        (f" ({xref(3, 'Lee et al. 2010')}).", " (Lee et al. 2010)."),
    ],
)
def test_jats(markup, shown):
    paragraph = f"Goats climb [{xref(1)}]. Sheep are counted{markup} {FILLER}"
    (citance,) = find_in(
        jats(CITING, paragraph, NUMBERED, "10.1234/x").encode(), "a.xml", WORK
    ).citances
    assert (citance.text, citance.marker in shown) == (f"Sheep are counted{shown}", True)
    assert (citance.year, citance.section, citance.link) == (
        2015,
        "Results",
        "https://doi.org/10.1234/x",
    )


@pytest.mark.parametrize("target", [' target="#b0"', ""])
def test_tei_whether_or_not_grobid_found_the_link(target):
    author = "<author><persName><forename>A</forename><surname>Lee</surname></persName></author>"
    tei = (
        f'<TEI><text><body><div><head>Results</head><p>Sheep are counted <ref type="bibr"{target}>'
        f'(Lee, 2010)</ref>. {FILLER}</p></div></body><back><listBibl><biblStruct xml:id="b0">'
        f'<analytic><title>{TITLE}</title>{author}</analytic><date when="2010-05"/>'
        "</biblStruct></listBibl></back></text></TEI>"
    )
    (citance,) = find_in(tei.encode(), "a.xml", Work(TITLE, "Lee")).citances
    assert (citance.text, citance.citing_paper) == ("Sheep are counted (Lee, 2010).", "a.xml")


@pytest.mark.parametrize(
    ("work", "entry", "named"),
    [
        (Work(TITLE.upper(), "Lee"), ENTRY.replace("small", "smal"), True),
        (Work(TITLE, byline="Ann Leea and Bo Kimb"), f'A. Lee, "{TITLE}," Ann Farm, 2010.', True),
        (
            Work("Other", doi=DOI),
            f"Lee A. Ann Farm 9, 1 (2010). doi:{DOI.replace('/', '/ ')}.",
            True,
        ),
        (Work("Other", pmid="123"), "Lee A. Ann Farm 9, 1 (2010). PMID: 123", True),
        (Work("Other", doi=DOI), f"Lee A. Ann Farm 9, 1 (2010). doi:{DOI}5", False),
        (Work("Other", pmid="123"), "Lee A. Ann Farm 9, 123 (2010). PMID: 1234", False),
        (Work(TITLE, "Bøe"), ENTRY.replace("Lee", "Boe"), True),
        (Work(TITLE, "Lee"), f"The Sheep Study Group; {ENTRY}", True),
        (Work(TITLE, "Lee"), f"(a) {NUMBERED[0]} (b) {ENTRY}", True),
        (Work(TITLE, "Kim"), ENTRY, False),
        (Work(TITLE, "Wu"), f"Sample A. Comment on {TITLE}. Ann Farm. 2011.", False),
        (Work("Counting the sheep"), ENTRY, False),
        (Work(f"{TITLE}, part II"), ENTRY.replace(TITLE, f"{TITLE}, part I"), False),
    ],
)
def test_which_entry_names_the_paper(work, entry, named):
    assert naming(work, [Reference(NUMBERED[0]), Reference(entry)]) == ({1} if named else set())


@given(
    st.lists(st.tuples(st.integers(1, 300), st.integers(0, 9)), min_size=1), st.sampled_from("-–−")
)
def test_ranges_are_filled_in(ranges, dash):
    text = ", ".join(
        f"{first}{dash}{first + more}" if more else str(first) for first, more in ranges
    )
    assert numbers_in(f"[{text}]") == [
        (n, "") for a, more in ranges for n in range(a, a + more + 1)
    ]


@given(
    st.lists(
        st.sampled_from([*DATED, *numbered("{}. "), "References", "[3]", "\n", FILLER]) | st.text()
    )
)
def test_no_text_breaks_the_search(pieces):
    result = find_in("\n".join(pieces).encode(), "a.txt", WORK)
    assert "Error:" not in result.detail
    assert not any(TITLE in citance.text for citance in result.citances)
