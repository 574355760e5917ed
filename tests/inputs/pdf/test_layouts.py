"""Whole papers, laid out and drawn in the order that publishers and archives use."""

from itertools import groupby

import pytest

from scisumm.inputs.readers.papers import citing_outline, paper_of
from typesetting import drawn, frame, pdf

TITLE = "Counting the sheep of open fields with small networks"
AIM = "We count the sheep in photographs of open fields with a network that is very small."
METHOD = "It was trained on the photographs that the farmers of one valley took in a summer."
RESULT = "It is as accurate as a network that is a hundred times larger and slower than it."
ABSTRACT = f"{AIM} {METHOD} {RESULT}"
OTHER = "This text stands beside the paper and is no part of what its authors wrote there. " * 3
COLOURS = ("white", "black", "brown", "grey", "spotted", "muddy", "shorn", "woolly")
SECTIONS = {
    name: [f"The {one} {place} sheep was taken for a {place} goat at dawn." for one in COLOURS]
    for name, place in zip(
        ("Introduction", "Methods", "Results", "Discussion"),
        ("hill", "river", "barn", "gate"),
        strict=True,
    )
}
WORDS = " ".join(SECTIONS["Introduction"]).split()
FIRST, SECOND = " ".join(WORDS[:42]), " ".join(WORDS[42:])  # cut within a sentence
LEFT, RIGHT, COLUMN, WIDE = 50, 315, 245, 510


def heading(text):
    return text, "H", 11


def small(text, font="S"):
    return text, font, 8


def sections(*names, style=heading):
    return [part for name in names for part in (style(name), " ".join(SECTIONS[name]))]


def later_pages(style=heading):
    return [
        frame(LEFT, 740, COLUMN, *sections("Methods", "Results", style=style)),
        frame(LEFT, 740, COLUMN, *sections("Discussion", style=style)),
        frame(LEFT, 740, COLUMN, style("References"), small("Lee A. Goats. Ann Farm 2001;1:2.")),
    ]


AUTHORS = ("Sample Author, Other Author", "R", 11)
TOP = frame(LEFT, 740, WIDE, (TITLE, "H", 17), AUTHORS)
LABELLED = frame(LEFT, 660, WIDE, heading("Abstract"), (ABSTRACT, "S", 9))
OPENING = frame(LEFT, 400, COLUMN, heading("Introduction"), FIRST)
UNHEADED = frame(LEFT, 400, COLUMN, FIRST)
CLOSING = frame(RIGHT, 400, COLUMN, SECOND)


def assert_whole(*pages):
    paper, _ = paper_of(pdf(pages), "a.pdf")
    read = groupby(paper.sentences, key=lambda sentence: sentence.section.capitalize())
    assert [(name, [one.text for one in group]) for name, group in read] == [
        ("Title", [TITLE]),
        ("Abstract", [AIM, METHOD, RESULT]),
        *SECTIONS.items(),
    ]
    assert paper.warnings == ()


def structured(form):
    labels = ("Objectives", "Study design", "Main outcome measures")
    return "\n".join(map(form.format, labels, (AIM, METHOD, RESULT)))


FIRST_PAGES = {
    "the abstract is drawn last": [TOP, OPENING, CLOSING, LABELLED],
    "the right column is drawn first": [TOP, CLOSING, OPENING, LABELLED],
    "the title is drawn last": [OPENING, CLOSING, LABELLED, TOP],
    "the headings are drawn last": [
        *[TOP, frame(LEFT, 640, WIDE, (ABSTRACT, "S", 9)), frame(LEFT, 380, COLUMN, FIRST)],
        *[CLOSING, drawn(LEFT, 660, *heading("Abstract"))],
        drawn(LEFT, 400, *heading("Introduction")),
    ],
    "a narrow column beside the abstract": [
        *[TOP, frame(400, 660, 160, SECOND), OPENING],
        frame(LEFT, 660, 320, (ABSTRACT, "H", 9)),
    ],
    "keywords between the abstract and its heading": [
        *[TOP, drawn(LEFT, 660, "a r t i c l e i n f o"), drawn(220, 660, "a b s t r a c t")],
        frame(LEFT, 640, 130, small("Keywords:", "I"), small("Sheep\nGoats", "R")),
        frame(
            220, 640, 340, small(f"{ABSTRACT}\n(c) 2015 Elsevier Ltd. All rights reserved.", "R")
        ),
        *[OPENING, CLOSING],
    ],
    "a licence before an abstract without a label": [
        TOP,
        frame(LEFT, 660, 110, small(f"This is an open-access article. {OTHER}")),
        *[frame(180, 660, 380, (ABSTRACT, "S", 11)), OPENING, CLOSING],
    ],
    "a short teaser before it": [
        *[TOP, frame(LEFT, 680, WIDE, (OTHER[:82], "I", 12))],
        *[frame(LEFT, 640, WIDE, (ABSTRACT, "H", 9)), UNHEADED, CLOSING],
    ],
    "addresses in the abstract's size": [
        *[TOP, LABELLED, frame(LEFT, 100, WIDE, (OTHER, "I", 9)), OPENING, CLOSING]
    ],
    "only its width sets the abstract off": [
        *[TOP, frame(LEFT, 660, WIDE, heading("Abstract"), ABSTRACT), UNHEADED, CLOSING]
    ],
    "keywords under a heading, and no heading after": [
        TOP,
        frame(
            LEFT, 660, COLUMN, heading("Abstract"), ABSTRACT, heading("Keywords"), "sheep; goats"
        ),
        *[UNHEADED, CLOSING],
    ],
    **{
        f"labels such as {form!r}": [
            *[TOP, frame(LEFT, 660, WIDE, heading("Abstract"), (structured(form), "S", 9))],
            *[OPENING, CLOSING],
        ]
        for form in ("{} {}", "{}. {}", "{}: {}")
    },
    "labels as headings": [
        TOP,
        frame(
            *(LEFT, 660, WIDE, heading("Abstract"), heading("Background"), AIM),
            *(heading("Methodology/Principal Findings"), METHOD),
            *(heading("Conclusions/Significance"), RESULT, heading("Author summary"), OTHER),
        ),
        *[OPENING, CLOSING],
    ],
    **{
        f"{name!r} within the introduction": [
            *[TOP, LABELLED, OPENING, frame(LEFT, 200, COLUMN, heading(name), (OTHER, "S", size))],
            CLOSING,
        ]
        for name, size in [
            ("Author Summary", 10),
            ("Significance", 9),
            ("Strengths and limitations of this study", 10),
            ("Abbreviations", 8),
            ("Funding information", 8),
            ("How Farmers Count", 8),
        ]
    },
    "a caption of two fonts": [
        *[TOP, LABELLED, OPENING],
        frame(LEFT, 200, COLUMN, (f"Figure 1. {AIM}", "H", 10)),
        *[frame(LEFT, 176, COLUMN, (OTHER, "S", 10)), CLOSING],
    ],
    "the kind of paper above the title": [
        *[drawn(LEFT, 770, "Case Report", "H", 14), TOP],
        *[frame(LEFT, 660, WIDE, (ABSTRACT, "S", 9)), OPENING, CLOSING],
    ],
    "a numbered heading on its paragraph's line": [
        *[TOP, LABELLED, CLOSING],
        frame(LEFT, 400, COLUMN, heading("Introduction"), f"1.1. Flocks of O. aries. {FIRST}"),
    ],
    "two headings on one line, and keywords before the introduction": [
        *[TOP, drawn(LEFT, 660, "Keywords"), drawn(220, 660, "Abstract")],
        frame(220, 640, 340, (ABSTRACT, "S", 9), ("Keywords: sheep", "S", 9)),
        *[UNHEADED, CLOSING],
    ],
    "a drop capital": [
        *[TOP, LABELLED, drawn(LEFT, 388, "T", "R", 30), frame(LEFT + 20, 400, 225, FIRST[1:])],
        CLOSING,
    ],
    "a table of contents": [
        *[TOP, LABELLED, drawn(LEFT, 560, *heading("Contents"))],
        frame(LEFT, 540, WIDE, "\n".join(f"{name} {'. ' * 40} 2" for name in SECTIONS)),
        *[OPENING, CLOSING],
    ],
    **{
        f"the notice {notice!r}": [
            drawn(LEFT, 770, notice, "H", 22),
            TOP,
            LABELLED,
            OPENING,
            CLOSING,
        ]
        for notice in ("HHS Public Access", "Accepted Manuscript", "Preprint submitted to Wool")
    },
}


@pytest.mark.parametrize("kind", FIRST_PAGES)
def test_first_pages(kind):
    assert_whole("\n".join(FIRST_PAGES[kind]), *later_pages())


PLAIN = "\n".join([TOP, LABELLED, OPENING, CLOSING])
COVERS = {
    "repeats the title": [("University of the Hills", "H", 24), (TITLE, "H", 11), AUTHORS, OTHER],
    "cites the paper": [("How to cite", "H", 14), f"Author, S. 2020 {TITLE}. Wool 2.", OTHER],
    "only states terms": [("Open Shelf", "H", 20), "Downloaded from our repository.", OTHER],
    "has the highlights": [(TITLE, "H", 17), AUTHORS, heading("Highlights"), OTHER],
    "has the abstract too": [(TITLE, "H", 17), AUTHORS, heading("Abstract"), ABSTRACT, OTHER],
}


@pytest.mark.parametrize("kind", COVERS)
def test_a_cover_sheet(kind):
    assert_whole(frame(LEFT, 700, WIDE, *COVERS[kind]), PLAIN, *later_pages())


def test_a_title_page_with_the_only_abstract_is_no_cover():
    again = "\n".join([frame(LEFT, 600, WIDE, (TITLE, "R", 13)), OPENING, CLOSING])
    paper, _ = paper_of(pdf(["\n".join([TOP, LABELLED]), again, *later_pages()]), "a.pdf")
    assert paper.abstract == (AIM, METHOD, RESULT)


def test_contents_without_leaders_on_a_page_of_their_own():
    rows = [
        drawn(LEFT, 700 - 20 * n, f"{n} {name}", "H", 11) + drawn(500, 700 - 20 * n, f"{n + 2}")
        for n, name in enumerate(SECTIONS, 1)
    ]
    pages = ["\n".join([TOP, LABELLED]), "\n".join(rows), "\n".join([OPENING, CLOSING])]
    assert_whole(*(page.replace("ETBT", "ET BT") for page in pages), *later_pages())


@pytest.mark.parametrize(
    "name", [str.lower, lambda text: " ".join(text.upper()), lambda text: text.swapcase()]
)
def test_small_capitals_and_spaced_letters(name):
    def style(text):
        return name(text), "H", 10

    first = [TOP, LABELLED, frame(LEFT, 400, COLUMN, style("Introduction"), FIRST), CLOSING]
    assert_whole("\n".join(first), *later_pages(style))


def test_a_large_square_before_each_heading():
    def section(name):
        square, text = drawn(LEFT, 396, "n", "Z", 22), " ".join(SECTIONS[name])
        return f"{square} {drawn(72, 400, name.upper(), 'H')} {frame(LEFT, 386, COLUMN, text)}"

    first, *rest = map(section, SECTIONS)
    assert_whole(f"{TOP} {LABELLED} {first}", *rest)


@pytest.mark.parametrize("step", [0, 8])
def test_subsections_in_the_type_of_sections(step):
    def section(name):
        text = " ".join(SECTIONS[name])
        below = frame(LEFT, 727 - step, COLUMN, heading(f"Sheep and their {name.lower()}"), text)
        return f"{drawn(LEFT, 740, *heading(name))} {below}"

    assert_whole(PLAIN, section("Methods"), section("Results"), *later_pages()[1:])


@pytest.mark.parametrize(
    ("numbers", "parts"),
    [
        (("", "", "", ""), ("Materials", "Methods")),
        (("", "", "", ""), ("1. Sheep", "2. Goats")),
        (("I. ", "II. ", "III. ", "IV. "), ("1. Sheep", "2. Goats", "3. Dogs")),
    ],
)
def test_subsections_that_are_named_or_numbered_like_sections(numbers, parts):
    pages = [[], [], [], []]
    for page, number, (name, texts) in zip(pages, numbers, SECTIONS.items(), strict=True):
        page += [heading(number + name), " ".join(texts[:4])]
        for place, part in enumerate(parts if name == "Methods" else ()):
            page += [heading(part), texts[4 + place]]
        page.append(" ".join(texts[4 + len(parts) * (name == "Methods") :]))
    first, *rest = (frame(LEFT, 400, COLUMN, *page) for page in pages)
    assert_whole(f"{TOP} {LABELLED} {first}", *rest)


@pytest.mark.parametrize("form", ["{}: ", r"{}.\320"], ids=["colon", "dash"])
def test_headings_on_the_first_lines_of_their_paragraphs(form):
    first, *rest = (
        frame(LEFT, 400, COLUMN, form.format(name) + " ".join(texts))
        for name, texts in SECTIONS.items()
    )
    assert_whole(f"{TOP} {LABELLED} {first}", *rest)


def test_hidden_text_that_came_with_a_figure():
    hidden = frame(60, 600, COLUMN, (" ".join(SECTIONS["Discussion"]), "S", 10))
    methods, discussion, references = later_pages()
    assert_whole(PLAIN, methods, f"{hidden} {discussion}", references)


@pytest.mark.parametrize("height", [740, 770], ids=["below the header", "as the first header"])
def test_a_heading_that_is_also_the_running_header(height):
    entries = [
        f"[{n}] Lee A. Goats of the {name} hill. Farm 2001;1:2."
        for n, name in enumerate(COLOURS, 1)
    ]
    pages = [
        f"{drawn(LEFT, y, *heading('References'))} {frame(LEFT, 720, WIDE, *map(small, part))}"
        for y, part in [(height, entries[:3]), (770, entries[3:6]), (770, entries[6:])]
    ]
    assert_whole(PLAIN, *later_pages()[:2], *pages)
    outline = citing_outline(pdf([PLAIN, *later_pages()[:2], *pages]), "a.pdf")
    assert [entry.label for entry in outline.references] == [*"12345678"]


def test_a_notice_of_three_lines_on_every_page():
    notice = frame(LEFT, 785, WIDE, OTHER + OTHER[:82])
    assert_whole(*(f"{notice} {page}" for page in [PLAIN, *later_pages()]))


def test_a_title_in_capitals_of_the_text_s_size_under_a_draft_notice():
    top = frame(
        LEFT, 770, WIDE, small("Draft version May 1, 2020"), TITLE.upper(), small(AUTHORS[0])
    )
    paper, _ = paper_of(pdf(["\n".join([top, LABELLED, OPENING, CLOSING])]), "a.pdf")
    assert paper.title == TITLE.upper()


def test_a_title_in_the_text_s_own_type_under_a_small_note():
    top = frame(LEFT, 770, WIDE, small("Compiled on the first of May"), TITLE, small(AUTHORS[0]))
    paper, _ = paper_of(pdf(["\n".join([top, LABELLED, OPENING, CLOSING])]), "a.pdf")
    assert paper.title == TITLE


def test_a_root_in_the_title():
    parts = [(LEFT, 740, "Flocks of size", "B", 17), (156, 753, r"\326", "Y", 17)]
    parts += [(166, 740, "n in open fields", "B", 17), (LEFT, 710, *AUTHORS)]
    page = "\n".join([*(drawn(*part) for part in parts), LABELLED, OPENING, CLOSING])
    assert paper_of(pdf([page]), "a.pdf")[0].title == "Flocks of size √n in open fields"


def test_a_ligature_that_comes_out_as_a_sign():
    line = drawn(LEFT, 200, "@e goats ran. @is cost +5 ewes, 2 @ 3 pounds.", "S")  # a wide sign
    paper, _ = paper_of(pdf([f"{PLAIN} {line}"]), "a.pdf")
    assert paper.texts[-2:] == ["The goats ran.", "This cost +5 ewes, 2 @ 3 pounds."]


def test_a_box_may_cite():
    box = frame(LEFT, 200, COLUMN, heading("Key messages"), ("Goats climb well [1].", "S", 10))
    outline = citing_outline(pdf([f"{PLAIN} {box}", *later_pages()]), "a.pdf")
    assert "Goats climb well [1]." in outline.blocks
