"""The same four notes in every format. The second and the third cite the work."""

import pytest

from citing import FILLER, FINDING, PAPER, TITLE, cited_in, jats
from scisumm.inputs.readers.papers import read_paper
from typesetting import drawn, flowed, pdf
from word_files import RAISED, docx, note_mark, paragraph, run

NOTES = [
    "Bo Kim, Goats on Steep Hills (York, 2001), 3.",
    f"Ann Lee, {TITLE} (Leeds, 2010), 12.",
    "Ibid., 14.",
    "Kim, Goats, 9.",
]
TEXT = f"{FILLER} Goats climb hills.{{}} {FINDING}.{{}} "
TEXT += "It does so at night,{} too. Goats do not.{}"
EXPECTED = [f"{FINDING}.", "It does so at night, too."]


def text(mark):
    return TEXT.format(*(mark.format(n=n, note=note) for n, note in enumerate(NOTES, 1)))


def each(form):
    return "".join(form.format(n=n, note=note) for n, note in enumerate(NOTES, 1))


def page(mark, notes=""):
    return f"<h1>Herding by night</h1><h2>Introduction</h2><p>{text(mark)}</p>{notes}"


def tei(mark, notes=""):
    section = f"<div><head>Results</head><p>{text(mark)}</p></div>"
    return f"<TEI><text><body>{section}{notes}</body></text></TEI>"


def word(mark, *after, **notes):
    pieces = [x for n, part in enumerate(TEXT.split("{}")[:4], 1) for x in (part, mark(n))]
    return docx(paragraph("Introduction", style="H1"), paragraph(*pieces), *after, **notes)


FILES = {
    "keys.md": f"# Herding\n\n## Results\n\n{text('[^k{n}]')}\n\n" + each("[^k{n}]: {note}\n"),
    "inline.md": f"# Herding\n\n## Results\n\n{text('^[{note}]')}",
    "typed.md": f"# Herding\n\n## Results\n\n{text('<sup>{n}</sup>')}\n\n## Notes\n\n"
    + each("{n}. {note}\n"),
    "typed.txt": f"Herding\n\nResults\n\n{text('{n}')}\n\nNotes\n\n" + each("{n}. {note}\n"),
    "group.xml": jats(
        "Herding", text('<sup><xref ref-type="fn" rid="f{n}">{n}</xref></sup>')
    ).replace("<back>", "<back>" + each('<fn id="f{n}"><label>{n}</label><p>{note}</p></fn>')),
    "inline.xml": jats("Herding", text("<fn><p>{note}</p></fn>")),
    "grobid.tei": tei(
        '<ref type="foot" target="#foot_{n}">{n}</ref>',
        each('<note place="foot" n="{n}" xml:id="foot_{n}"><p>{note}</p></note>'),
    ),
    "inline.tei": tei('<note place="end">{note}</note>'),
    "linked.html": page(
        '<sup><a id="r{n}" href="#fn{n}">{n}</a></sup>',
        "<footer><ol>"
        + each('<li id="fn{n}">{note} <a href="#r{n}">↩</a></li>')
        + "</ol></footer>",
    ),
    "from word.html": page(
        '<a name="_ftnref{n}" href="#_ftn{n}"><span>[{n}]</span></a>',
        each('<div><p><a name="_ftn{n}" href="#_ftnref{n}">[{n}]</a> {note}</p></div>'),
    ),
    "arxiv.html": page(
        '<span class="ltx_role_footnote"><sup>{n}</sup><span><sup>{n}</sup>{note}</span></span>'
    ),
    "typed.html": page("<sup>{n}</sup>", "<h2>Notes</h2><ol>" + each("<li>{note}") + "</ol>"),
    "foot.tex": "\\section{Results}" + text("\\footnote{{{note}}}"),
    "end.tex": "\\section{Results}" + text("\\endnote{{{note}}}"),
    "foot.docx": word(note_mark, notes=NOTES),
    "end.docx": word(lambda n: note_mark(n, "endnote"), notes=NOTES, kind="endnote"),
    "typed.docx": word(
        lambda n: run(str(n), RAISED),
        paragraph("Notes"),
        *(paragraph(run(str(n), RAISED), f" {note}") for n, note in enumerate(NOTES, 1)),
    ),
    "end.pdf": flowed(
        ("Herding by night", "B", 16),
        ("Results", "B", 12),
        text("^{n}^"),
        ("Notes", "B", 12),
        *((f"{n}. {note}", "R", 9) for n, note in enumerate(NOTES, 1)),
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_the_citance_is_the_sentence_that_carries_the_note(request, tmp_path, name):
    if name.endswith((".tex", ".docx")):
        request.getfixturevalue("pandoc")
    content = FILES[name]
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert cited_in(path) == EXPECTED
    assert read_paper(path).texts[-3:] == [*EXPECTED, "Goats do not."]


def test_a_paper_with_only_notes_is_no_list_of_citances(command, tmp_path):
    (tmp_path / "paper.xml").write_text(PAPER)
    (tmp_path / "a.md").write_text(FILES["keys.md"])
    status, out, _ = command("summarize", "paper.xml", "a.md", "--json")
    assert (status, out.count('"marker": "note ')) == (0, 2)


def test_biblatex_s_footnotes(pandoc, tmp_path):
    (tmp_path / "a.bib").write_text(
        f"@book{{lee, author={{Lee, A}}, title={{{TITLE}}}, year=2010}}"
    )
    body = rf"{FINDING}.\footcite[3]{{lee}} Goats do not. It is so.\footnote{{See \cite{{lee}}.}}"
    (tmp_path / "a.tex").write_text(rf"\addbibresource{{a.bib}}\section{{Results}} {body}")
    assert cited_in(tmp_path / "a.tex") == [f"{FINDING}.", "It is so."]


def sheet(body, notes, size=8, x=72):
    """A column of the body's lines, with the notes' lines at its foot."""
    lines = [drawn(x, 700 - 12 * n, line) for n, line in enumerate(body)]
    lines += [drawn(x, 70 + 12 * (len(notes) - n), line, size=size) for n, line in enumerate(notes)]
    return "\n".join(lines)


@pytest.mark.parametrize(("number", "size"), [("^{}^ ", 8), ("{}. ", 8), ("{} ", 9), ("^{}^ ", 10)])
def test_a_pdf_s_footnotes(tmp_path, number, size):
    """They outweigh the text, and each page ends with the same "Ibid."."""
    pages = [drawn(72, 740, "Herding by night", "B", 16) + "\n", "", ""]
    for place, farm in enumerate(("north", "south", "east")):
        n, flock = 2 * place + 1, f"The flock of the {farm} farm was then led to the barn"
        body = [f"{flock}, and it stayed there.", f"{flock} for the night.^{n}^ Dogs"]
        body += [f"bark on the {farm} farm.^{n + 1}^ {flock} again."]
        remark = [f"The tally of the {farm} farm was cut in wood, and kept in the barn."] * 9
        notes = [number.format(n) + NOTES[n == 3], *remark, number.format(n + 1) + "Ibid."]
        pages[place] += sheet(body, notes, size)
    (tmp_path / "a.pdf").write_bytes(pdf(pages))
    assert cited_in(tmp_path / "a.pdf") == [
        "The flock of the south farm was then led to the barn for the night.",
        "Dogs bark on the south farm.",
    ]
    assert "tally" not in " ".join(read_paper(tmp_path / "a.pdf").texts)


def test_a_footnote_that_runs_over_the_page(tmp_path):
    first = sheet(
        [FILLER, f"{FINDING}.^1^", FILLER], [f"^1^ {NOTES[0][:-1]}; Ann Lee, {TITLE[:20]}"]
    )
    second = sheet(
        [
            "The dogs were then fed in the yard, and slept by the door of the barn.",
            "Goats do not.^2^",
        ],
        [f"{TITLE[20:]} (Leeds, 2010).", "^2^ Ibid."],
    )
    (tmp_path / "a.pdf").write_bytes(pdf([first, second]))
    assert cited_in(tmp_path / "a.pdf") == [f"{FINDING}."]


def test_a_footnote_that_stands_on_the_page_after_its_mark(tmp_path):
    first = sheet(
        [f"{FILLER}^1^", f"{FINDING}.^2^", "It does so at night,^3^ too."], [f"1. {NOTES[0]}"]
    )
    body = ["The dogs were then fed in the yard, and slept by the door of the barn.^4^"]
    second = sheet(body, [f"{n}. {NOTES[n - 1]}" for n in (2, 3, 4)])
    (tmp_path / "a.pdf").write_bytes(pdf([first, second]))
    assert cited_in(tmp_path / "a.pdf") == EXPECTED


def test_affiliations_and_wrapped_citations_are_no_footnotes(tmp_path):
    front = [drawn(72, 760, "Herding by night", "B", 16), drawn(72, 745, "Ann Sample^1^", size=12)]
    front += [drawn(72, 712, "^1^ Hill College")]
    body = [f"{FILLER}^2^ Dogs bark.", "^2^ Goats climb the hills in the night, as they do by day."]
    (tmp_path / "a.pdf").write_bytes(pdf(["\n".join([*front, sheet(body, [])])]))
    assert read_paper(tmp_path / "a.pdf").texts[-1] == body[1][4:]


def test_real_papers_of_law_and_history(shared):
    law = cited_in(shared / "other-fields/law.pdf", "History of law-related education")
    history = cited_in(
        shared / "other-fields/history.pdf", "Theatre and Disorder in Late Georgian London"
    )
    assert (len(law), len(history)) == (4, 3)  # counted in the notes as printed
