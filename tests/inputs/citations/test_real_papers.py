"""Real PDFs, against their publishers' XML and against the corpus's annotators."""

import re
from xml.etree import ElementTree

import pytest

import scisumm
from scisumm.inputs.citations.references import naming
from scisumm.inputs.citations.sentences import CitingPaper
from scisumm.inputs.documents.works import Work, folded
from scisumm.inputs.readers.papers import citing_outline, paper_of


def grams(text):
    words = re.findall(r"[^\W\d_]+", text.lower())
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


def same(first, second):
    first, second = grams(first), grams(second)
    return len(first & second) >= max(1, min(len(first), len(second)) / 2)


def test_a_pdf_has_the_title_and_the_citances_of_its_jats(shared):
    right = given = found = wanted = 0
    for path in sorted((shared / "twins").glob("*.pdf")):
        twins = [citing_outline(p.read_bytes(), p.name) for p in (path, path.with_suffix(".xml"))]
        papers = list(map(CitingPaper, twins))
        assert folded(papers[0].title) == folded(papers[1].title)
        for title in ElementTree.parse(path.with_suffix(".xml")).findall(".//ref//article-title")[
            :12
        ]:
            work = Work("".join(title.itertext()))
            read, linked = (
                [citance.text for citance in paper.citances(naming(work, outline.references))]
                for paper, outline in zip(papers, twins, strict=True)
            )
            right += sum(any(same(a, b) for b in linked) for a in read)
            found += sum(any(same(a, b) for a in read) for b in linked)
            given, wanted = given + len(read), wanted + len(linked)
    assert wanted > 300
    assert min(right / given, found / wanted) > 0.95


def test_the_annotated_citances_are_found(shared, corpus):
    hits = []
    for topic in corpus.split("train-2018").topics:
        if (folder := shared / "acl-pdfs" / topic.id).is_dir():
            found = scisumm.find_citances(folder / f"{topic.id}.pdf", folder).citances
            hits += [any(same(c.text, one.text) for one in found) for c in topic.citances]
    assert (len(hits), sum(hits) >= 44) == (50, True)


@pytest.mark.parametrize(
    ("name", "reference", "count"),
    [
        ("astronomy", "P. Brown et al., Nature 503, 238 (2013)", 5),
        ("physics-1", "Mast, N. 2020, Ph.D. thesis, University of Minnesota", 3),
        ("physics-2", "A. Paranjape and T. P. Singh, arXiv:0806.3497", 1),
        ("chemistry-wiley", "Brenes R et al (2017) Joule 1:155", 1),
    ],
)
def test_lists_without_titles(shared, name, reference, count):
    path = shared / "other-fields" / f"{name}.pdf"
    assert len(scisumm.find_citances(citing=path, reference=reference).citances) == count


def test_a_pdf_s_printed_doi(shared):
    path = shared / "twins/PMC4445982.pdf"
    assert paper_of(path.read_bytes(), path.name)[1].doi == "10.1186/s12864-015-1640-z"
