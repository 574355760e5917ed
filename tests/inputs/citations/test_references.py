"""A reference in any usual style names its work, with or without a title."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scisumm
from citing import FILLER, FINDING, PAPER, TITLE, found
from scisumm.errors import InputError
from scisumm.inputs.citations.parsing import parse_reference
from scisumm.inputs.citations.references import names_work
from scisumm.inputs.documents.works import Work
from scisumm.inputs.readers.papers import paper_of
from scisumm.inputs.sources import referenced
from typesetting import flowed

UNTITLED = [
    "A. Lee and B. Kim, Ann. Farm. Sci. B {v}, {p} ({y}).",
    "A. Lee et al. (WOOL Collaboration), Ann. Farm. B{v} ({y}) {p}.",
    "A. Lee, B. Kim, Annals of Farming Science {y}, {v}, {p}.",
    "Lee, A.; Kim, B. Ann. Farm. Sci. {y}, {v} (3), {p}−9999.",
    "Lee A B and Kim B, {y} Ann. Farm. Sci. {v} {p} [SPIRES]",
    "Lee, A., Kim, B., et al. {y}a, AFS, {v}, L{p}",
    "Lee et al. {y}, A&F, {v}, {p}",
    "For a review, see A. Lee, Ann. Farm., vol. {v}, no. 3, pp. {p}-9999, Mar. {y}.",
    "Lee A, Kim B ({y}) Ann Farm Sci {v}:{p}–9999",
]
TITLED = [
    "Lee, A., & Kim, B. ({y}). {t}. Annals of Farming, {v}(3), {p}–9999.",
    "Lee A, Kim B. {t}. Ann Farm Sci. {y} Mar 12;{v}(3):{p}-9.",
    "A. Lee and B. Kim, “{t},” Ann. Farm., vol. {v}, no. 3, pp. {p}–9999, {y}.",
    "A. Lee, B. Kim, {t}, Ann. Farm. Sci. {v} ({y}) {p}–9999.",
    'Lee, Ann, and Bo Kim. "{t}." Annals of Farming {v}, no. 3 (March {y}): {p}-9999.',
    "Ann Lee and Bo Kim. {y}. {t}. Ann. Farm. {v}, 3 ({y}), {p}–9999.",
    "Lee, A. & Kim, B. {t}. Ann. Farm. {v}, {p}–9999 ({y}).",
    "A Lee and B Kim, ‘{t}’ ({y}) {v} Annals of Farming {p}",
    "LEE, A.; KIM, B. {t}. Annals of Farming, v. {v}, n. 3, p. {p}-9999, {y}.",
]
WITHOUT_PAGES = [
    "Ann Lee and Bo Kim. 2010. {t}. In Proceedings of the Farming Workshop, Oslo.",
    "Lee, A. (2010). {t}. Oslo: Farm Press.",
    "A. Lee and B. Kim, {t}, in Proc. FARM, 2010.",
    "A. Lee, {t} (Farm Press, Oslo, 2010).",
    "Lee, A., Kim, B.: {t}. In: Wu, C. (ed.) Farms, pp. 5-9. Farm Press (2010)",
    "Ministry of Farms (2010) {t}. Report 7.",
]


def written(style, **changed):
    return style.format(**{"y": 2010, "v": 94, "p": 211, "t": TITLE} | changed)


@given(
    st.sampled_from(UNTITLED + TITLED),
    st.integers(1950, 2025),
    st.integers(1, 999),
    st.integers(1, 9000),
)
def test_the_numbers_are_read_in_every_style(style, year, volume, page):
    work = parse_reference(written(style, y=year, v=volume, p=page))
    assert (work.year, work.volume.lstrip("B"), work.page.lstrip("L")) == (
        year,
        str(volume),
        str(page),
    )
    assert (work.first_author.split()[-1].lower(), work.title) == ("lee", TITLE * (style in TITLED))


@pytest.mark.parametrize("style", WITHOUT_PAGES)
def test_a_title_is_read_without_a_journal(style):
    assert parse_reference(written(style)).title == TITLE


@pytest.mark.parametrize("ours", UNTITLED + TITLED)
def test_any_style_names_the_work_in_any_other(ours):
    work = referenced(f"[12] {written(ours)}")
    for style in UNTITLED + TITLED:
        assert names_work(written(style), work), style
        for other in ({"p": 2110}, {"p": 21}, {"v": 9}, {"y": 2011}, {"v": 211, "p": 94}):
            assert not names_work(written(style, t="Goats on steep hills", **other), work), style
        assert not names_work(written(style).replace("Lee", "Wu").replace("LEE", "WU"), work), style


@pytest.mark.parametrize(
    ("reference", "entry", "named"),
    [
        ("arXiv:1001.0123v2", "A. Lee (2010), arXiv:1001.0123 [hep-ph].", True),
        ("1001.0123", "A. Lee (2010), https://arxiv.org/abs/1001.0123v1.", True),
        ("arXiv:1001.0123", "A. Lee (2010), arXiv:1001.01234.", False),
        ("A. Lee, hep-ph/0102003", "A. Lee, Ann. Farm. 9 (2001) 1 [hepph/0102003].", True),
        ("A. Lee, hep-ph/0102003", "A. Lee, hep-th/0102003.", False),
        ("A. Lee, JHEP 0810:003 (2008)", "Lee A, 2008 J. High Energy Phys. JHEP10(2008)003", True),
        ("A. Lee, doi:10.1103/PhysRevD.94.082007", "A. Lee, Phys. Rev. D 94, 082007 (2016).", True),
        ("PRL 94, 211 (2010)", "A. Lee, Phys. Rev. Lett. 94, 211 (2010).", True),
        ("J. Chem. Phys. 2010, 94, 211", "A. Lee, J. Chem. Phys. 94, 211 (2010).", True),
        ("JHEP 03 (2010) 211", "A. Lee, JCAP 03 (2010) 211.", False),
        ("A. Lee, Chem. Commun. 2005, 1234.", "Lee, A. Chem. Commun. 2005, 1234-1236.", True),
        ("A. Lee, Ann. Farm. 9, 5 (2011)", "A. Lee, Ann. Farm. 8, 1 (2010); 9, 5 (2011).", True),
        (
            "A. Lee, Ann. Farm. 9, 5 (2011)",
            "A. Lee, Ann. Farm. 8, 1 (2010); ibid. 9, 5 (2011).",
            True,
        ),
        ("WOOL Collaboration, Ann. Farm. 9 (2010) 1", written(UNTITLED[1], v=9, p=1), True),
        (written(UNTITLED[1]), "WOOL collaboration, Ann. Farm. B 94 (2010) 211.", True),
        (written(UNTITLED[1]), "FLAX Collaboration, Ann. Farm. B 94 (2010) 211.", False),
        ("A. Lee, Ph.D. thesis, Oslo (2000).", "Lee, A. 2000, Ph.D. thesis, Oslo", True),
        ("A. Lee, Ph.D. thesis, Oslo (2000).", "B. Kim, Ph.D. thesis, Oslo (2000).", False),
        (
            "Lee A. Counting the sheep. II. Hills. Ann Farm. 2010;9:1.",
            "Lee A. Counting the sheep. III. Dales. Ann Farm. 2010;9:12.",
            False,
        ),
    ],
)
def test_ids_and_unusual_entries(reference, entry, named):
    assert names_work(entry, referenced(reference)) == named


@pytest.mark.parametrize(
    "text", ["Lee et al. 2010", "Lee (2010)", "…", " ", "@book{lee}", "x" * 4000]
)
def test_a_reference_that_names_no_one_work_is_refused(text):
    with pytest.raises(InputError, match=r"^--reference: "):
        referenced(text)


LIST = ["[1] C. Wu, Ann. Farm. 1, 2 (2001).", f"[2] {written(UNTITLED[0])}"]
MIXED = [f"[{n}] C. Wu, Goats on hill number {n}, Ann. Farm. {n}, 2 (2001)." for n in range(3, 30)]


@pytest.mark.parametrize(
    ("work", "entries", "outcome"),
    [
        (Work(TITLE), LIST, "unmatched"),
        (Work(TITLE), [f"[1] {MIXED[0][4:]}", LIST[1], *MIXED], "unmatched"),
        (Work(TITLE, byline="Ann Lee and Bo Kim", arxiv="1001.0123"), LIST, "unmatched"),
        (Work(TITLE, "Zorn"), LIST, "absent"),
        (Work(TITLE, "Lee", year=2010, volume="94", page="300"), LIST, "absent"),
        (Work(TITLE, "Lee", year=2009, volume="94", page="211"), LIST, "cites"),
        (Work(TITLE, byline="Ann Leea, Bo Kimb", volume="94", page="211"), LIST, "cites"),
        (referenced("A. Lee, arXiv:1001.0123"), LIST, "unmatched"),
    ],
)
def test_only_a_list_that_could_be_matched_is_said_not_to_cite(work, entries, outcome):
    finding = found("txt", ["Sheep are counted [2]."], entries, work=work)
    assert (finding.outcome, "does not cite it" in str(finding)) == (outcome, outcome == "absent")


def test_a_paper_s_file_gives_its_numbers():
    numbers = "<volume>94</volume><fpage>211</fpage></article-meta>"
    tei = (
        f"<TEI><teiHeader><fileDesc><titleStmt><title>{TITLE}</title></titleStmt><sourceDesc>"
        '<idno type="arXiv">arXiv:1001.0123v1[hep-ph]</idno><biblScope unit="volume">94</biblScope>'
        '<biblScope unit="page" from="211" to="230"/></sourceDesc></fileDesc></teiHeader>'
        f"<text><body><p>{FILLER}</p></body></text></TEI>"
    )
    stamp = "arXiv:1001.0123v1 [hep-ph] 4 Jan 2010"
    pdf = flowed("Cite This: Ann. Farm. 2010, 94, 211-230", (TITLE, "B", 16), stamp, FILLER * 5)
    files = {
        "a.xml": PAPER.replace("</article-meta>", numbers).encode(),
        "b.xml": tei.encode(),
        "c.pdf": pdf,
    }
    works = [paper_of(data, name)[1] for name, data in files.items()]
    assert [(work.volume, work.page) for work in works] == [("94", "211")] * 3
    assert [work.arxiv for work in works] == ["", "1001.0123", "1001.0123"]


def test_a_reference_names_the_paper_everywhere(tmp_path, command):
    (paper := tmp_path / "paper.xml").write_text(PAPER, "utf-8")
    lines = ["A review", "Introduction", f"{FILLER} {FINDING} [2].", "References", "\n".join(LIST)]
    (citing := tmp_path / "citing.txt").write_text("\n\n".join(lines), "utf-8")
    reference = written(UNTITLED[3])
    searched = scisumm.find_citances(citing=citing, reference=reference)
    read = scisumm.summarize(paper, citing, reference=reference).topic
    assert [one.text for one in (*searched.citances, *read.citances)] == [f"{FINDING} [2]."] * 2
    assert FINDING in command("citances", "--reference", reference, str(citing))[1]
    assert command("summarize", str(paper), str(citing))[0] == 1
    assert command("summarize", str(paper), str(citing), "--reference", reference)[0] == 0
    (listing := tmp_path / "papers.csv").write_text(
        f'paper,citances,reference\npaper.xml,citing.txt,"{reference}"\n', "utf-8"
    )
    assert command("batch", str(listing), "--out", str(tmp_path / "site"))[0] == 0


@given(st.text(st.sampled_from("AB ab.,;()[]-–“”'&19 20 é"), max_size=80))
def test_no_text_breaks_the_parser(text):
    assert parse_reference(text).title in text


def test_a_short_title_inside_a_long_clause_is_not_named():
    assert not names_work("Lee counted all the sheep of the county in a day", Work("Sheep", "Lee"))
