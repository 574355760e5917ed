import pytest
from hypothesis import given
from hypothesis import strategies as st

from citing import DOI, FILLER, FINDING, NUMBERED, TITLE, cited_in
from scisumm.errors import InputError
from scisumm.inputs.folders import listed
from scisumm.inputs.readers.papers import citing_outline, paper_of, read_paper

OWN_TITLE = "Herding by night in the northern hills"
ABSTRACT = "We ask how a flock can be led home in the dark, and find that a bell is enough."
NOISE = "We use cookies to make this site work, and you agree to that if you read on [3]."
SERVICES = '<a href="/a">CrossRef</a> <a href="/b">Google Scholar</a>'
# How publishers mark up a citation, the list, and each of its entries.
SITES = {
    "links to the saved address": (
        '<sup><a href="https://example.org/articles/1#ref-CR{n}">{n}</a></sup>',
        '<section><div><h2>References</h2><div><ol class="c-list">{}</ol></div></div></section>',
        f'<li><p id="ref-CR{{n}}">{{text}}</p><p class="links">{SERVICES}</p></li>',
    ),
    "labels in spans": (
        ' [<a href="#B{n}" class="tooltip">{n}</a>]',
        '<section class="ref-list"><h2>References</h2><section><ul>{}</ul></section></section>',
        f'<li id="B{{n}}"><span class="label">{{n}}.</span><cite>{{text}}</cite> {SERVICES}</li>',
    ),
    "nested blocks and scripted links": (
        ' [<a href="javascript:;">{n}</a>]',
        '<div><h2>References (5)</h2></div><div class="list">{}</div>',
        f"<div><div><span>{{n}}</span></div><div><p>{{text}}</p><div>{SERVICES}</div></div></div>",
    ),
    "a hidden list without a heading": (
        ' [<a href="#x-{n}">{n}</a>]',
        '<div role="doc-bibliography" style="display: none"><ul>{}</ul></div>',
        '<li data-bib-id="x-{n}">{text}</li>',
    ),
    "buttons": (
        ' [<button class="anchor"><span>{n}</span></button>]',
        "<h2>References</h2><ol>{}</ol>",
        "<li>{text} <button>View in Scopus</button></li>",
    ),
    "overlays": (
        ' [<a href="#" data-rid="C{n}"><span class="off-screen">Citation</span>{n}</a>'
        '<span class="ref-overlay">The whole entry is shown here once more.</span>]',
        '<h2>References</h2><ul class="references">{}</ul>',
        '<li id="C{n}">{text}</li>',
    ),
    "line breaks": (" [{n}]", "<p><b>References</b></p>{}", "[{n}] {text}<br>"),
}


def page(body, head=""):
    return f"""<!DOCTYPE html><html><head><title>{OWN_TITLE} | Annals</title>{head}
<script>var a = "<p>{NOISE}</p>";</script></head><body class="with-sidebar">
<header><h1>Annals</h1><ul><li><a href="/">Home page of the journal</a></ul></header>
<div class="cookie-banner"><p>{NOISE}</p></div><nav><h2>References</h2><a href="#a">Top</a></nav>
<form><div class="has-sidebar"><h1>{OWN_TITLE}</h1><p>Ann Sample, Bo Other</p>
<div class="abstract graphical"><p>{NOISE}</p></div>
<section id="abstract"><h2>Abstract</h2><h3>Aims</h3><p>{ABSTRACT}</p></section>
{body}<h2>Cited by</h2><p>{NOISE}</p></div></form>
<aside><p>{NOISE}</p></aside><footer>{NOISE}</footer></body></html>"""


def test_a_saved_page_is_read_without_what_surrounds_the_article():
    body = f"""<section id="related-work"><h2>1. Related work</h2><div>{FILLER}
<figure><figcaption>{NOISE}</figcaption></figure>It holds 10<sup>3</sup> sheep
(<a class="fig" href="#f1">Fig. 1</a>).<sup>2</sup></div><table><tr><td>{NOISE}</table></section>
<h2>2. Results</h2><h3>At night</h3><p>{FILLER} {FILLER} {FILLER}</p>
<p><a href="/pdf">Download the whole article as a file.</a></p>"""
    head = (
        f'<meta name="citation_doi" content="{DOI}"><meta name="citation_author" content="A Lee">'
    )
    paper, work = paper_of(page(body, head).encode(), "a.html")
    assert [(s.section, s.text) for s in paper.sentences[1:]] == [
        ("Abstract", ABSTRACT),
        ("Related work", FILLER),
        ("Related work", "It holds 10^3 sheep (Fig. 1)."),
        *[("Results", FILLER)] * 3,
    ]
    assert (work.title, work.doi, work.first_author) == (OWN_TITLE, DOI, "Lee")


@pytest.mark.parametrize(("cite", "whole", "entry"), SITES.values(), ids=SITES)
def test_citations_as_publishers_mark_them_up(tmp_path, cite, whole, entry):
    entries = "".join(entry.format(n=n, text=text) for n, text in enumerate(NUMBERED, 1))
    text = f"{FILLER} " * 6 + f"Goats climb hills{cite.format(n=1)}. {FINDING}{cite.format(n=3)}."
    (tmp_path / "a.html").write_text(page(f"<h2>Results</h2><p>{text}</p>{whole.format(entries)}"))
    assert [one.replace(" [", "[") for one in cited_in(tmp_path / "a.html")] == [f"{FINDING}[3]."]


def test_an_old_page_in_a_table_and_in_its_declared_encoding(tmp_path):
    text = f"""<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1"><table><tr>
<td><a href=/>Home</a><td><font><h1>{TITLE}</h1><h2>Results</h2>Müller’s dog barks.<p>{FILLER}"""
    (tmp_path / "a.htm").write_bytes(text.encode("cp1252"))
    assert read_paper(tmp_path / "a.htm").texts == [TITLE, "Müller’s dog barks.", FILLER]


def test_a_page_s_own_folder_of_files_is_not_searched(tmp_path):
    for name in ("a.html", "a_files/frame.html", "b_files/b.pdf"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("<p>")
    assert listed(tmp_path) == [tmp_path / "a.html", tmp_path / "b_files/b.pdf"]


def test_a_page_that_is_nested_too_deeply_is_refused():
    with pytest.raises(InputError, match="nested too deeply"):
        paper_of(b"<div>" * 5000 + FILLER.encode(), "a.html")


PIECES = ["<p>", "</p>", "<li>", "<ol start=x>", "<h2>", "</h2>", "<b>", "<table>", "<sup>", "<br>"]
PIECES += ["References", "Notes", "<div class=abstract>", "<a href=#fn1>1</a>", "<div id=fn1>"]
PIECES += ["</div>", "\x01", "&#1;", "1. ", FILLER, NUMBERED[0]]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25))
def test_any_markup_is_read_or_refused_with_a_message(pieces):
    try:
        outline = citing_outline("".join(pieces).encode(), "a.html")
    except InputError as error:
        assert str(error).startswith("a.html: ")
    else:
        assert not any("<" in block for block in outline.blocks if isinstance(block, str))
