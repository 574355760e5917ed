import pytest

from citing import FILLER, FINDING, NUMBERED, OTHERS, TITLE, cited_in
from scisumm.errors import InputError
from scisumm.inputs.readers.papers import read_paper
from word_files import BOLD, FIELD_END, RAISED, docx, field_start, paragraph, run

pytestmark = pytest.mark.usefixtures("pandoc")

OWN_TITLE = "Herding by night in the northern hills"
ABSTRACT = "We ask how a flock can be led home in the dark, and find that a bell is enough."
HEADINGS = {
    "styles": lambda text, level=1: paragraph(text, style=f"H{level}"),
    "bold": lambda text, level=1: paragraph(run(text, BOLD)),
    "plain": lambda text, level=1: paragraph(text),
    "numbered": lambda text, level=1: paragraph(run(text, BOLD), numbering=2 * (level == 1)),
}
LISTS = {
    "typed": [paragraph(f"{n}.\t{text}") for n, text in enumerate(NUMBERED, 1)],
    "bracketed": [paragraph(f"[{n}] {text}", style="Bib") for n, text in enumerate(NUMBERED, 1)],
    "automatic": [paragraph(text, numbering=1) for text in NUMBERED],
    "field": [
        paragraph(field_start("ADDIN ZOTERO_BIBL {} CSL_BIBLIOGRAPHY"), f"1. {NUMBERED[0]}"),
        *(paragraph(f"{n}. {NUMBERED[n - 1]}") for n in (2, 3, 4, 5)),
        paragraph(FIELD_END),
    ],
    "control": [
        "<w:sdt><w:sdtPr/><w:sdtContent>",
        *(paragraph(f"{n}. {text}") for n, text in enumerate(NUMBERED, 1)),
        "</w:sdtContent></w:sdt>",
    ],
}
CITATIONS = {
    "typed": lambda n: run(f" [{n}]"),
    "raised": lambda n: run(str(n), RAISED),
    "zotero": lambda n: (
        field_start('ADDIN ZOTERO_ITEM CSL_CITATION {"citationID":"a"}')
        + run(str(n), RAISED)
        + FIELD_END
    ),
    "endnote": lambda n: (
        field_start("ADDIN EN.CITE <EndNote><Cite></Cite></EndNote>")
        + f'{run(" [")}<w:hyperlink w:anchor="_ENREF_{n}">{run(str(n))}</w:hyperlink>{run("]")}'
        + FIELD_END
    ),
    "mendeley": lambda n: f"<w:sdt><w:sdtPr/><w:sdtContent>{run(f' [{n}]')}</w:sdtContent></w:sdt>",
}


def saved(tmp_path, *body, heading=HEADINGS["styles"], listed=LISTS["typed"]):
    is_styled = heading is HEADINGS["styles"]
    title = paragraph(OWN_TITLE, style="Title") if is_styled else paragraph(run(OWN_TITLE, BOLD))
    front = [title, paragraph(run("Ann Sample and Bo Other", BOLD)), paragraph("Hill College")]
    front += [heading("Abstract"), paragraph(ABSTRACT), heading("Introduction")]
    (tmp_path / "a.docx").write_bytes(docx(*front, *body, heading("References"), *listed))
    return tmp_path / "a.docx"


@pytest.mark.parametrize("heading", HEADINGS.values(), ids=HEADINGS)
def test_headings_are_found_with_or_without_their_styles(tmp_path, heading):
    body = [paragraph(FILLER), heading("Methods"), heading("The bell", 2), paragraph(f"{FINDING}.")]
    table = f"<w:tbl><w:tr><w:tc>{paragraph('Sheep were counted here.')}</w:tc></w:tr></w:tbl>"
    paper = read_paper(
        saved(tmp_path, *body, paragraph("Table 1. Counts."), table, heading=heading)
    )
    assert [(s.section, s.text) for s in paper.sentences[1:]] == [
        ("Abstract", ABSTRACT),
        ("Introduction", FILLER),
        ("Methods", f"{FINDING}."),
    ]
    assert paper.title == OWN_TITLE


@pytest.mark.parametrize(("citation", "listed"), [*zip(CITATIONS, LISTS, strict=True)])
def test_citations_and_lists_as_authors_and_plug_ins_make_them(tmp_path, citation, listed):
    cite = CITATIONS[citation]
    body = paragraph("Goats climb steep hills", cite(1), f". {FINDING}", cite(3), f". {FILLER}")
    path = saved(tmp_path, body, heading=HEADINGS["bold"], listed=LISTS[listed])
    assert [text.replace(" [", "[") for text in cited_in(path)] == [f"{FINDING}[3]."]


def test_a_list_by_author_and_year(tmp_path):
    entries = [
        f"Lee, A., & Kim, B. (2010). {TITLE}. Farm, 9.",
        f"Wu, C. (2010). {OTHERS[0]}. Farm.",
    ]
    body = paragraph(f"Goats climb hills (Wu, 2010). {FINDING} (Lee & Kim, 2010).")
    path = saved(tmp_path, body, listed=map(paragraph, entries))
    assert cited_in(path) == [f"{FINDING} (Lee & Kim, 2010)."]


def test_word_s_own_bibliography_is_a_table(tmp_path):
    rows = [
        f"<w:tr><w:tc>{paragraph(f'[{n}]')}</w:tc><w:tc>{paragraph(text)}</w:tc></w:tr>"
        for n, text in enumerate(NUMBERED, 1)
    ]
    grid = '<w:tblPr><w:tblLook w:firstRow="1"/></w:tblPr>'
    grid += "<w:tblGrid><w:gridCol/><w:gridCol/></w:tblGrid>"
    body = paragraph(f"Goats climb hills [1]. {FINDING} [3].")
    path = saved(tmp_path, body, listed=["<w:tbl>", grid, *rows, "</w:tbl>"])
    assert (cited_in(path), cited_in(path, OTHERS[0])) == (
        [f"{FINDING} [3]."],
        ["Goats climb hills [1]."],
    )


@pytest.mark.parametrize("title", [OWN_TITLE, f"Title: {OWN_TITLE}", run(OWN_TITLE, BOLD)])
def test_a_manuscript_s_title_page(tmp_path, title):
    lines = [run("Original Article", BOLD), "Running head: HERDING", title, "Ann Sample"]
    lines += [run("Abstract: ", BOLD) + run(ABSTRACT), "1. Introduction", FILLER]
    (tmp_path / "a.docx").write_bytes(docx(*map(paragraph, lines)))
    assert read_paper(tmp_path / "a.docx").texts == [OWN_TITLE, ABSTRACT, FILLER]


def test_tracked_changes_are_accepted(tmp_path):
    by = 'w:id="1" w:author="A"'
    deleted = f"<w:del {by}><w:r><w:delText>never </w:delText></w:r></w:del>"
    path = saved(
        tmp_path, paragraph("Dogs ", deleted, f"<w:ins {by}>{run('often ')}</w:ins>", "bark.")
    )
    assert read_paper(path).texts[-1] == "Dogs often bark."


def test_a_small_archive_that_unpacks_to_too_much_is_refused(tmp_path):
    (tmp_path / "a.docx").write_bytes(docx(parts={"word/document.xml": b" " * 51_000_000}))
    with pytest.raises(InputError, match="50 MB of text when unpacked"):
        read_paper(tmp_path / "a.docx")


def test_a_picture_is_never_unpacked(tmp_path):
    parts = {"word/media/image1.bmp": b"\0" * 51_000_000}
    (tmp_path / "a.docx").write_bytes(docx(paragraph(FILLER), parts=parts))
    assert read_paper(tmp_path / "a.docx").texts == [FILLER]
