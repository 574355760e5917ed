"""Nothing of the running text is lost or merged, and nothing else gets in."""

import pytest

import scisumm
from scisumm.inputs.readers.papers import paper_of


def jats(body, abstracts="<abstract><p>Sheep sleep.</p></abstract>", title="Sheep"):
    front = f"<title-group><article-title>{title}</article-title></title-group>{abstracts}"
    return f"<article><front><article-meta>{front}</article-meta></front>{body}</article>"


def section(name, text):
    return f"<sec><title>{name}</title><p>{text}</p></sec>"


def texts(source, name="a.xml"):
    return paper_of(source.encode(), name)[0].texts[1:]


def test_a_paragraph_may_open_with_a_number():
    text = "Sheep\n\n1 Methods\n\nWe asked around.\n\n12 Welsh farmers answered all our questions."
    assert texts(text, "a.txt")[-1] == "12 Welsh farmers answered all our questions."


@pytest.mark.parametrize(
    ("heading", "paragraph"),
    [
        ("Summary", "Sheep do well in all of the fields that we saw."),
        ("Informed consent", "Each of the farmers signed the form that we sent."),
        ("Doses", "Received 20 mg a day, the lambs grew as fast as before."),
        ("Hiring", "Resume Parsing is how the farm finds its new shepherds."),
    ],
)
def test_a_section_that_only_looks_like_front_or_back_matter(heading, paragraph):
    others = [f"The flock was led to the {place}, and stayed there." for place in ("hill", "barn")]
    text = f"# Sheep\n{others[0]}\n## Sheep in barns\n{others[1]}\n## {heading}\n{paragraph}\n"
    assert texts(text, "a.md") == [*others, paragraph]


def test_an_abstract_alone_gets_a_warning(tmp_path):
    for body, warned in {
        "": True,
        f"<body>{section('Results', 'Sheep dream.')}</body>": False,
    }.items():
        (tmp_path / "a.xml").write_text(jats(body))
        reading = scisumm.summarize(tmp_path / "a.xml", ["Sheep sleep [1]."])
        assert ("Only the abstract" in reading.warning) == warned


@pytest.mark.parametrize(
    "name", ["Availability of supporting data", "Contributor Information", "Appendix B: Proofs"]
)
def test_back_matter_in_the_body(name):
    body = section("Results", "Sheep dream.") + section(name, "Write to us.")
    assert texts(jats(f"<body>{body}</body>")) == ["Sheep sleep.", "Sheep dream."]


@pytest.mark.parametrize("head", ["<head>Appendix</head>", '<head n="A">Proofs</head>'])
def test_an_appendix_that_grobid_leaves_in_the_body(head):
    parts = ['<head n="1">Introduction</head><p>Sheep sleep.</p>', f"{head}<p>It is plain.</p>"]
    parts += ["<head>Results</head><p>It is so.</p>"]
    body = "".join(f"<div>{part}</div>" for part in parts)
    title = "<teiHeader><titleStmt><title>Sheep</title></titleStmt></teiHeader>"
    assert texts(f"<TEI>{title}<text><body>{body}</body></text></TEI>") == ["Sheep sleep."]


def test_a_statement_among_the_methods_hides_no_later_subsection():
    text = "# Sheep\n## Methods\n### Funding\nWe paid.\n### Fields\nWe chose two.\n"
    assert texts(text, "a.md") == ["We chose two."]


def test_isotopes_and_formulas_stay():
    tex = r"<tex-math>\documentclass{minimal}\begin{document}$$x_1$$\end{document}</tex-math>"
    text = (
        f"We gave <sup>14</sup>C to <inline-formula>{tex}</inline-formula> ewes.<sup>3</sup> In "
        f"all, <inline-formula>{tex}<math>y</math></inline-formula> lambs were born."
    )
    assert texts(jats(f"<body><p>{text}</p></body>"))[1:] == [
        "We gave 14C to x_1 ewes.",
        "In all, y lambs were born.",
    ]


def test_of_typed_abstracts_the_real_one_counts():
    kinds = {"toc": "Look here.", "author-highlights": "Read this.", "normal": "Sheep sleep."}
    abstracts = "".join(
        f'<abstract abstract-type="{k}"><p>{t}</p></abstract>' for k, t in kinds.items()
    )
    assert texts(jats("", abstracts)) == ["Sheep sleep."]


def test_plain_text_with_a_draft_notice_and_contents():
    names = ["Introduction", "Methods", "Results", "Discussion"]
    contents = "\n".join(f"{n} {name} . . . . . . . . {n + 1}" for n, name in enumerate(names, 1))
    prose = [f"This part of the paper is what we call its {name.lower()}." for name in names]
    body = [f"{n} {name}\n\n{prose[n - 1]}" for n, name in enumerate(names, 1)]
    text = "\n\n".join(["Draft version May 1, 2020", "Counting Sheep", "Contents", contents, *body])
    paper, _ = paper_of(text.encode(), "a.txt")
    assert [(s.section, s.text) for s in paper.sentences] == [
        ("Title", "Counting Sheep"),
        *zip(names, prose, strict=True),
    ]


def test_plain_text_whose_running_header_repeats_a_heading():
    prose = "We counted the sheep of the valley on each day of the summer."
    entry = "Lee A. Goats on steep hills and how to find them again. Ann Farm. 200{};1:2-3."
    pages = [f"Sheep\n\nResults\n\n{prose}", *(f"References\n\n{entry.format(n)}" for n in (1, 2))]
    assert texts("\n\f".join(pages), "a.txt") == [prose]


def test_the_letters_of_mathematics_are_plain_ones():
    assert texts(jats("<body><p>Each got 5 \U0001d707g (\U0001d443 = 0.1).</p></body>"))[1:] == [
        "Each got 5 μg (P = 0.1)."
    ]
