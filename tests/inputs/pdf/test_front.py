"""Titles, abstracts and sections, as different publishers set them."""

import pytest

from scisumm.inputs.readers.papers import paper_of
from typesetting import drawn, flowed, pdf

TITLE = "Counting the sheep of open fields with very small networks of neurons"
AUTHORS = ("Sample Author, Other Author and Third Author", "R", 11)
AIM = "We count the sheep in photographs of open fields with a network that is very small."
METHOD = "It was trained on the photographs that the farmers of one valley took in a summer."
RESULT = "It is as accurate as a network that is a hundred times larger and slower than it."
ABSTRACT = f"{AIM} {METHOD} {RESULT}"
SPANISH = "Contamos las ovejas en fotografias de campos abiertos con una red muy pequena. " * 3


def prose(place):
    return " ".join(
        f"The {colour} sheep beside the {place} was mistaken for a goat in the early morning."
        for colour in ("white", "black", "brown", "grey", "spotted", "muddy", "shorn", "woolly")
    )


def heading(text):
    return text, "B", 12


def small(text):
    return text, "R", 9


REST = [heading("Results"), prose("barn"), heading("Discussion"), prose("gate")]
BODY = [heading("Introduction"), prose("hill"), *REST]


def read(*passages, **options):
    return paper_of(flowed(*passages, **options), "a.pdf")


@pytest.mark.parametrize(
    "front",
    [
        [("The Open Farming Journal", "B", 20), (TITLE, "B", 15)],
        [("Sheep and Goat Husbandry Research", "B", 22), (TITLE, "B", 15)],
        [(f"Short Communication\n{TITLE}", "B", 14)],
        [("Research Article", "I", 18), (TITLE, "B", 18)],
        [(TITLE[:33], "B", 20), (TITLE[33:], "I", 20)],
        [("Volume 9, issue 2", "R", 9), (TITLE, "B", 10)],
        [(f"{TITLE}*", "B", 16)],
    ],
    ids=["journal", "named in the footer", "kind", "kind apart", "italics", "body size", "note"],
)
def test_the_title(front):
    footer = "Sheep and Goat Husbandry Research 2020, 9:2 doi:10.1234/sheep.2020.9."
    paper, work = read(*front, AUTHORS, heading("Abstract"), ABSTRACT, *BODY, header=footer)
    assert (paper.title, work.doi, work.year) == (TITLE, "10.1234/sheep.2020.9", 2020)


@pytest.mark.parametrize("opening", ["E. coli", "2.5 million germs", "Precision@k"])
def test_a_title_that_opens_like_something_else(opening):
    title = f"{opening} in the wool of hill sheep"
    assert read((title, "B", 16), ("Sample Author, Other Author", "R", 12), *BODY)[0].title == title


ABSTRACTS = {
    "run-in Summary": [small(f"Summary {ABSTRACT}"), *BODY],
    "Summary as a heading": [heading("SUMMARY"), small(ABSTRACT), *BODY],
    "letter-spaced": [small("a b s t r a c t"), small(ABSTRACT), *BODY],
    "beside another heading": [small("A R T I C L E I N F O A B S T R A C T"), ABSTRACT, *BODY],
    "only its parts' labels": [
        *map(small, [f"Background: {AIM}", f"Methods: {METHOD}", f"Results: {RESULT}"]),
        *BODY,
    ],
    "only its parts' headings": [
        *[("Background", "B", 10), AIM, ("Methods", "B", 10), METHOD],
        *[("Conclusions", "B", 10), RESULT, *BODY],
    ],
    "Spanish first": [heading("Resumen"), SPANISH, heading("Abstract"), ABSTRACT, *BODY],
    "Spanish first, without labels": [small(SPANISH), small(ABSTRACT), *BODY],
    "Spanish first, under one label": [heading("Abstract"), SPANISH, ABSTRACT, *BODY],
    "Spanish second": [small(f"Abstract: {ABSTRACT}"), small(f"Resumen: {SPANISH}"), *BODY],
    "an introduction in other type": [heading("Abstract"), small(ABSTRACT), prose("hill"), *REST],
    "an introduction after keywords": [
        *[heading("Abstract"), ABSTRACT, "Keywords: sheep, counting.", prose("hill"), *REST]
    ],
    "neither has a heading": [(ABSTRACT, "B", 10), prose("hill"), *REST],
}


@pytest.mark.parametrize("kind", ABSTRACTS)
def test_the_abstract(kind):
    paper, _ = read((TITLE, "B", 16), AUTHORS, *ABSTRACTS[kind])
    assert paper.abstract == (AIM, METHOD, RESULT)
    sections = [sentence.section for sentence in paper.sentences[4:]]
    assert sections == ["Introduction"] * 8 + ["Results"] * 8 + ["Discussion"] * 8


def test_headings_that_are_smaller_than_the_text_or_letter_spaced():
    names = ["Introduction", "Flocks at night", "R e s u l t s", "Conclusion"]
    body = [part for name in names for part in ((name, "B", 8), prose(name[0] + "-gate"))]
    paper, _ = read((TITLE, "B", 16), AUTHORS, f"Abstract: {ABSTRACT}", *body)
    found = [*dict.fromkeys(sentence.section for sentence in paper.sentences)]
    assert found[2:] == ["Introduction", "Flocks at night", "Results", "Conclusion"]


def test_an_indent_opens_a_paragraph():
    lines = [AIM, METHOD, RESULT, AIM]
    text = [drawn(72 + 12 * (n == 2), 650 - 12 * n, line) for n, line in enumerate(lines)]
    page = [drawn(72, 720, TITLE, "B", 14), drawn(72, 680, "Results", "B", 12), *text]
    assert paper_of(pdf(["\n".join(page)]), "a.pdf")[0].paragraph_starts == {1, 3}


def test_raised_digits():
    text = "We fed ^125^I to the flock at a pH of 6.3^17,26^. Each had 2x10^8^ cells of it."
    paper, _ = read((TITLE, "B", 16), heading("Abstract"), ABSTRACT, *BODY, text)
    assert paper.texts[-2:] == [
        "We fed 125I to the flock at a pH of 6.3.",
        "Each had 2x10^8 cells of it.",
    ]
