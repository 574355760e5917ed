"""Text, Markdown and XML papers."""

import textwrap
from http.server import BaseHTTPRequestHandler

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError
from scisumm.inputs.documents.outline import assemble
from scisumm.inputs.readers.papers import read_paper
from scisumm.inputs.readers.plain import read_plain

CORPUS_XML = SAMPLE / "data/Test-Set-2018/S18-0001/Reference_XML/S18-0001.xml"
MARKDOWN = (SAMPLE / "example/paper.md").read_text()
BLOCKS = [" ".join(block.lstrip("# ").split()) for block in MARKDOWN.split("\n\n")]
REFERENCES = ["References", "1. Sample A. A study of the parsers that are fast. In print, 2020."]


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_paper(tmp_path / name)

    return write_and_read


def placed(paper):
    return [(sentence.section, sentence.text) for sentence in paper.sentences]


def wrapped(blocks, width, between="\n\n"):
    return between.join(textwrap.fill(block, width, break_on_hyphens=False) for block in blocks)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_reads_as_its_corpus_xml(read, encoding):
    paper = read("paper.md", MARKDOWN.replace("\n", "\r\n"), encoding)
    assert paper.sentences == read_paper(CORPUS_XML).sentences


@given(st.integers(50, 200), st.sampled_from(["\n", "\n\n"]))
def test_wrapping_changes_nothing(width, between):
    paper = assemble(read_plain(wrapped(BLOCKS + REFERENCES, width, between)), "paper")
    assert paper.sentences == read_paper(CORPUS_XML).sentences


@pytest.mark.parametrize("style", [str, str.upper])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_unnumbered_headings(read, style, between):
    blocks = [style(block[2:]) if block[0].isdigit() else block for block in BLOCKS]
    found = read("paper.txt", between.join(blocks))
    expected = [(s.section.lower(), s.text) for s in read_paper(CORPUS_XML).sentences]
    assert [(section.lower(), text) for section, text in placed(found)] == expected


def test_extracted_text_loses_its_furniture(read):
    paper = read(
        "paper.txt",
        "Counting Sheep\nSample Author\n\nAbstract\nWe count the sheep of a ﬁeld with a net-\n"
        "work that is small.\n\n1\n\nIntroduction\n\nSheep are hard to count when they move.2 The\n"
        "best counters that we know of are therefore\n\n2 Goats are easier to count.\n\n"
        "Annals of Farming\n7\n\fTable 1: Scores of the two networks on the\ntest set.\n\n"
        "Tiny 81.5 80.2\nHuge 82.0 80.1\n\nused at night, when the whole flock is asleep.\n\n"
        "Annals of Farming\n8\n\f",
    )
    assert placed(paper) == [
        ("Title", "Counting Sheep"),
        ("Abstract", "We count the sheep of a field with a network that is small."),
        ("Introduction", "Sheep are hard to count when they move."),
        (
            "Introduction",
            "The best counters that we know of are therefore used at night, when the whole flock "
            "is asleep.",
        ),
    ]


def test_a_structured_abstract_with_headings(read):
    parts = ["Sheep", "Abstract", "Background", "Sheep move.", "Results", "We count them."]
    paper = read("paper.txt", "\n\n".join([*parts, "Background", "Farms are large."]))
    assert paper.abstract == ("Sheep move.", "We count them.")
    assert placed(paper)[-1] == ("Background", "Farms are large.")


def test_text_without_a_title_has_no_sid_0(read):
    paper = read("paper.txt", "We count the sheep of a field at night.\nThey do not move then.")
    assert (paper.title, [sentence.sid for sentence in paper.sentences]) == ("", [1, 2])


def test_markdown_keeps_only_prose(read):
    paper = read(
        "paper.md",
        '---\ntitle: "Counting Sheep"\nabstract: |\n  We count sheep.\n---\n\n# Method\n\n'
        "We use a *small* [network](http://localhost/x).[^1] It maps <unk> to 10<sup>3</sup> "
        "sheep<sup>4,5</sup>.\n\n![A field of sheep.](field.png)\n\nFigure 1: A field of sheep.\n\n"
        "## Details\n\n| net | score |\n|---|---|\n| tiny one | 81 |\n\n```\nrun it\n```\n\n"
        "$$ a = b $$\n\n- first comes the dog\n- then comes the flock\n\n[^1]: A note on goats.\n\n"
        "# Acknowledgments\n\nWe thank the dog.\n\n# References\n\n- Sample A. On sheep.\n",
    )
    assert placed(paper) == [
        ("Title", "Counting Sheep"),
        ("Abstract", "We count sheep."),
        ("Method", "We use a small network."),
        ("Method", "It maps <unk> to 10^3 sheep."),
        ("Method", "first comes the dog"),
        ("Method", "then comes the flock"),
    ]


JATS = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS v1.2//EN" "{dtd}">
<article><front><article-meta>
<title-group><article-title>Counting <italic>Ovis</italic></article-title></title-group>
<abstract abstract-type="teaser"><p>Sheep at last.</p></abstract>
<abstract><sec><title>Aims</title><p>We count sheep.</p></sec>
<sec><title>Results</title><p>It works &ndash; mostly.</p></sec></abstract>
</article-meta></front><body><p>Farms are large.</p>
<sec><label>2.</label><title>Methods</title><sec><title>Fields</title>
<p>Sheep move<sup><xref ref-type="bibr">1</xref>,<xref ref-type="bibr">2</xref></sup>. Dogs
run.<xref ref-type="bibr">3</xref>&ndash;<xref ref-type="bibr">5</xref>
Each has 9&nbsp;m<sup>2</sup>
[<xref ref-type="bibr">6</xref>].<fn><p>Goats do not.</p></fn>
<table-wrap><caption><p>All the scores.</p></caption></table-wrap></p></sec></sec></body>
<back><ref-list><ref>Sample A. On sheep.</ref></ref-list></back></article>"""


def test_jats(read):
    paper = read("paper.nxml", JATS.format(dtd="JATS.dtd"))
    assert placed(paper) == [
        ("Title", "Counting Ovis"),
        ("Abstract", "We count sheep."),
        ("Abstract", "It works – mostly."),
        ("", "Farms are large."),
        ("Methods", "Sheep move."),
        ("Methods", "Dogs run."),
        ("Methods", "Each has 9 m^2 [6]."),
    ]
    assert paper.sentences[-1].section_number == 2


def test_tei_with_sentence_tags_and_unnumbered_subsections(read):
    paper = read(
        "paper.tei.xml",
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
        <title>Counting Sheep</title></titleStmt></fileDesc><profileDesc><abstract><div>
        <p><s>We count.</s><s>It works.</s></p></div></abstract></profileDesc></teiHeader>
        <text><body><div><head>Methods</head></div><div><head>Fields</head>
        <p>The count<ref type="foot">1</ref> is</p><formula>n = 2</formula><p>for each field.</p>
        </div><div><head>Results</head><p>Sheep move.<ref type="bibr">3</ref> Dogs run.</p></div>
        <figure><figDesc>A field of sheep.</figDesc></figure><note>Goats do not.</note></body>
        <back><div><p>We thank the dog.</p></div></back></text></TEI>""",
    )
    assert (paper.id, paper.abstract) == ("paper", ("We count.", "It works."))
    assert placed(paper)[3:] == [
        ("Methods", "The count is [formula] for each field."),
        ("Results", "Sheep move."),
        ("Results", "Dogs run."),
    ]


def test_the_real_jats(shared):
    paper = read_paper(shared / "formats/PMC5828200.nxml")
    body = [sentence for sentence in paper.sentences if sentence.section_index]
    sections = ["INTRODUCTION", "RESULTS", "DISCUSSION", "MATERIALS AND METHODS"]
    assert list(dict.fromkeys(sentence.section for sentence in body)) == sections
    assert paper.title.startswith("Curcuminoid submicron particle")
    assert body[0].text.endswith("patients worldwide.")
    assert body[-1].text.endswith("±SEM.")


def test_no_dtd_or_entity_is_fetched(read, serve):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    url = serve(Recorder)
    assert read("paper.xml", JATS.format(dtd=f"{url}/a.dtd")).title == "Counting Ovis"
    with pytest.raises(InputError, match="declares entities"):
        read("paper.xml", f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{url}/e">]><TEI>&e;</TEI>')
    assert requests == []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", " \n", "empty"),
        ("a.md", "# Only a Title\n", "no sentences"),
        ("a.xml", "<TEI><text></TEI>", "broken XML.*line 1"),
        ("a.xml", "<feed/>", "unsupported XML.*<feed>"),
        ("a.xml", "<TEI/>", "no sentences"),
        ("a.xml", '<PAPER><S sid="1">One.</S><S sid="1">Two.</S></PAPER>', "same sid"),
        ("a.xml", f"<set>{'<article><front/></article>' * 2}</set>", "2 articles"),
        ("a.doc", "PK", "unsupported format.*Save it as .docx or PDF"),
        ("a.docx", "PK", "not a Word file that can be read"),
        ("a.dat", "\0\1\0\0\0\2\0\0\0", "binary"),
    ],
)
def test_bad_papers(read, name, text, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(name, text)


@given(st.lists(st.sampled_from([*BLOCKS[:6], "\f", "\n", "\n\n", "1", "-", "."]) | st.text()))
def test_any_text_gives_clean_numbered_sentences(pieces):
    paper = assemble(read_plain("".join(pieces)), "paper")
    first = 0 if paper.title else 1
    assert list(paper.index) == list(range(first, first + len(paper.sentences)))
    assert all(text and text == " ".join(text.split()) for text in paper.texts)


def test_markdown_pasted_from_a_page_or_a_terminal(read):
    paper = read("paper.md", "\x1b[32m" + MARKDOWN.replace("# ", "#\u00a0") + "\x1b[0m\0")
    assert paper.sentences == read_paper(CORPUS_XML).sentences


def test_the_first_line_of_a_wrapped_paragraph_is_no_heading(read):
    text = (
        "These parsers had no significant difference in average speed (Figure 3) on any language."
    )
    assert read("paper.txt", wrapped([*BLOCKS, text], 66)).texts[-1] == text


def test_two_columns_side_by_side_get_a_warning(read):
    row = "we count the sheep of a field and     the dogs that are asleep in it.\n"
    (warning,) = read("paper.txt", "Sheep\n\n" + row * 12).warnings
    assert warning.startswith("Lines 3 to 14 hold two columns")
