"""Each work of a reference list gets its own citations, and no other work's."""

import pytest

from citing import CITING, ENTRY, FILLER, NUMBERED, TITLE, WORK, found, jats, numbered, xref
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.documents.composites import single_works
from scisumm.inputs.documents.works import Reference, Work
from scisumm.inputs.readers.plain import listed_references

FIRST = "Abel, K. (2008). Goats on steep hills. Annals of Farming, 7, 1-9."
LAST = "Zorn, R. and Wu, C. (2015). Dogs that herd geese. Annals of Farming, 9, 10-19."


def markers(finding):
    return [citance.marker for citance in finding.citances]


def texts(finding):
    return [citance.text for citance in finding.citances]


@pytest.mark.parametrize("above", [FIRST, FIRST[:-1], f"{FIRST} https://example.org/goats"])
@pytest.mark.parametrize(
    ("listed", "cited"),
    [
        ("Çelik, P. and Żak, H. (2010).", "Çelik and Żak, 2010"),
        ("Иванов, И. (2010).", "Иванов, 2010"),
        ("d'Orlac, P. (2010).", "d'Orlac, 2010"),
        ("dell’Orto, P., 2010.", "dell’Orto, 2010"),
        ("al-Rashid, P. (2010).", "al-Rashid, 2010"),
        ("ten Brink, P. (2010).", "ten Brink, 2010"),
        ("van 't Hoff, P. (2010).", "van 't Hoff, 2010"),
        ("de la Mora P, Kim B (2010)", "de la Mora and Kim 2010"),
        ("O'Neill, P. (2010).", "O’Neill 2010"),
        ("Office for Rural Statistics (2010).", "Office for Rural Statistics, 2010"),
        ("Food and Farming Agency. (2010).", "Food and Farming Agency [FFA], 2010"),
        ("Food and Farming Agency. (2010).", "FFA, 2010"),
        ("World Wool Council (WWC). 2010.", "WWC 2010"),
        ("U.S. Department of Farms. (2010).", "U.S. Department of Farms, 2010"),
        ("OECD (2010),", "OECD, 2010"),
        ("Anonymous. 2010.", "Anonymous 2010"),
        ("Lee, A. and zu Stolberg, B. (2010).", "Lee and zu Stolberg, 2010"),
        (
            "Lee, A., Vila i Serra, B. and Paz Soto, C. (2010).",
            "Lee, Vila i Serra, & Paz Soto, 2010",
        ),
        ("Peter D. Lee and Bo Kim. 2010.", "Lee and Kim, 2010"),
        ("Sch¨onberg, P. (2010).", "Sch¨onberg, 2010"),
        ("Schönberg, P. (2010).", "Schoenberg, 2010"),
        ("Lee, A. (in press).", "Lee, in press"),
        ("Lee, A. (Forthcoming).", "Lee forthcoming"),
        ("Lee, A. (n.d.).", "Lee, n.d."),
        ("Lee, A. (2010 [1890]).", "Lee [1890] 2010"),
        ("Lee, A. [1890] 2010.", "Lee 1890/2010"),
        ("Lee, A. (2010). ", "Lee 1999, p. 4; 2010"),
        ("Lee, A. (2010).", "Lee, 1999, 14–16, 20; 2010"),
        ("Lee, A. (1776).", "Lee, 1776"),
        ("1000 Sheep Consortium (2010).", "1000 Sheep Consortium, 2010"),
        ("[WWC] World Wool Council. 2010.", "WWC 2010"),
        ("Ortega y Gasset, J. (2010).", "Ortega y Gasset, 2010"),
        ("Lee, A., & Kim, B. (2010).", "Lee/Kim 2010"),
        ("May, A. (2010).", "May, 2010"),
    ],
)
def test_an_entry_starts_with_any_author(above, listed, cited):
    sentences = [
        "Goats climb (Abel, 2008).",
        f"Sheep are counted ({cited}).",
        "So Zorn and Wu (2015).",
    ]
    result = found("txt", sentences, [above, f"{listed} {TITLE}. Farm Press.", LAST])
    assert texts(result) == sentences[1:2]


@pytest.mark.parametrize(
    "rule", ["———. (2010).", "___ (2010).", "—, 2010.", "---. 2010.", "(2010):"]
)
def test_a_rule_stands_for_the_authors_above(rule):
    sentences = ["Goats climb (Abel, 2008).", "Sheep are counted (Abel, 2010)."]
    assert (
        texts(found("txt", sentences, [FIRST, f"{rule} {TITLE}. Farm Press.", LAST]))
        == sentences[1:]
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Zhang, A. (2010)", "Zhuang, B. (2010)"),
        ("Ministry of Farms (2010)", "Ministry of Health (2010)"),
        ("Ministry of Farms (2010)", "Institute of Farms (2010)"),
        ("Wool Collaboration XI (2010)", "Wool Collaboration XII (2010)"),
        ("Lee, A. et al. (2010)", "Lee, A. (2010)"),
        ("Lee, A. (2010)", "Lee, A. et al. (2010)"),
        ("Paz Soto, A. (2010)", "Vila Soto, B. (2010)"),
        ("Lee, A. (in press-a)", "Lee, A. (in press-b)"),
        ("Lee, A. ([1890] 2010)", "Lee, A. ([1895] 2010)"),
    ],
)
def test_similar_authors_are_told_apart(ours, theirs):
    sentences = [
        f"So says {one.replace(', A.', '').replace(', B.', '')}." for one in (ours, theirs)
    ]
    entries = [f"{theirs}. Goats on steep hills. Farm Press.", f"{ours}. {TITLE}. Farm Press."]
    assert texts(found("txt", sentences, entries)) == sentences[:1]


@pytest.mark.parametrize(
    ("sentence", "cites"),
    [
        ("Marchs' (2010) count is low.", True),
        ("March's much later count (2010) is low.", True),
        ("March counted the sheep twice (2010).", True),
        ("The count is low (see March 2010: 4).", True),
        ("We counted in March 2010 and again later.", False),
        ("We counted twice (on 3 March 2010).", False),
        ("We counted twice (January and March 2010).", False),
        ("We counted twice (March 2010 to May 2011).", False),
        ("Pigs are counted (Kim and March 2010).", False),
        ("Our last count (March 2010) was low (Abel, 2008).", False),
        ("Unlike March, Kim (2010) counts goats.", False),
    ],
)
def test_a_name_and_a_year(sentence, cites):
    entries = [FIRST, f"March, P. (2010). {TITLE}. Farm Press.", LAST]
    assert (
        texts(found("txt", ["Goats climb (Abel 2008).", sentence], entries)) == [sentence] * cites
    )


@pytest.mark.parametrize(
    ("before", "cites"),
    [
        ("Sheep are counted (Lee, 2010).", True),
        ("Sheep are counted (Lee, 2010), and goats too (Abel, 2008).", False),
        ("Sheep are counted (Lee, 2010), and pigs too (Unlisted, 2001).", False),
        ("Animals are counted (Abel, 2008; Lee, 2010).", False),
    ],
)
def test_ibid_is_the_one_work_cited_last(before, cites):
    entries = [FIRST, f"Lee, A. (2010). {TITLE}. Farm Press.", LAST]
    result = found("txt", [before, "It is dark then (Ibid., 12)."], entries)
    assert ("It is dark then (Ibid., 12)." in texts(result)) == cites


@pytest.mark.parametrize("form", ["pdf", "txt"])
@pytest.mark.parametrize("heading", ["References", "Supplementary References", ""])
@pytest.mark.parametrize(("place", "section"), [(3, "Sheep are"), (2, "Wool is")])
def test_a_second_list_serves_only_its_own_text(form, heading, place, section):
    first = [*NUMBERED] if place == 3 else [one for one in NUMBERED if one != ENTRY]
    second = [NUMBERED[0], ENTRY if place == 2 else NUMBERED[1], NUMBERED[3]]
    appendix = f"{FILLER} Wool is weighed [2]. Pigs are fed [3]. {FILLER}"
    styled = (lambda text: (text, "B", 12)) if form == "pdf" else (lambda text: f"\n{text}\n")
    lines = [
        *(f"[{n}] {entry}" for n, entry in enumerate(first, 1)),
        styled("Appendix A"),
        appendix,
        *[styled(heading)] * bool(heading or form == "txt"),
        *(f"[{n}] {entry}" for n, entry in enumerate(second, 1)),
    ]
    (text,) = texts(found(form, ["Goats climb [1, 2].", "Sheep are counted [3]."], lines))
    assert text.startswith(section)


@pytest.mark.parametrize("heading", ["A. Counting in the dark", "A Counting in the dark"])
def test_a_lettered_appendix_is_searched(heading):
    ours = "At night we count the sheep in the same way as before (Lee, 2010)."
    entries = [FIRST, f"Lee, A. (2010). {TITLE}. Farm Press.", LAST, f"\n{heading}\n", ours]
    assert texts(found("txt", ["Goats climb (Abel, 2008)."], entries)) == [ours]


@pytest.mark.parametrize(
    ("form", "template"), [("txt", " [{}]."), ("pdf", ".^{}^"), ("md", ".<sup>{}</sup>")]
)
@pytest.mark.parametrize("letters", ["({}) ", "{}) "])
def test_a_letter_cites_one_work_of_an_entry(form, template, letters):
    works = "; ".join(letters.format(x) + one for x, one in zip("abc", NUMBERED[1:], strict=False))
    cited = ["2b", "2", "2a-c", "1,2b", "2a,b", "2a", "2c", "2a,c", "1,2c"]
    sentences = [f"Flock {x} is counted{template.format(one)}" for x, one in enumerate(cited)]
    result = found(form, sentences, [f"1. {NUMBERED[0]}", f"2. For reviews, see: {works}"])
    assert markers(result) == [f"[{one}]" for one in cited[:5]]


@pytest.mark.parametrize(
    "works",
    [
        ["A. Lee, Ann. Farm. 9, 1 (2010);", "B. Kim and C. Wu, Ann. Farm. 7, 12 (2008)."],
        ["Lee A et al, 2010 Ann. Farm. 9 1", "Kim B and Wu C, 2008 arXiv:0801.0001"],
        [FIRST, LAST],
        ["Lee, A.; Kim, B. Ann. Farm. 2010, 9, 1."],
        ["Lee A, Kim B. Sheep from 1990 to 2000. Farm J 2010;9:1-9."],
        ["Lee, A. (2010). Sheep. In Kim, B. (Ed.) (2010) The farm. Farm Press."],
    ],
)
def test_works_that_share_an_entry(works):
    assert [one.text for one in single_works([Reference(" ".join(works), "1")])] == works


def test_entries_that_start_no_line():
    entries = listed_references("References\n" + " ".join(numbered("[{}] ")))
    assert [(one.label, one.text) for one in entries] == [
        (str(n), text) for n, text in enumerate(NUMBERED, 1)
    ]


@pytest.mark.parametrize("keys", ["AB LK C", "Ab01 LKW+10 Zo15", "S1 S2 S3", "ab lee2010 zo"])
@pytest.mark.parametrize("template", ["[{1}]", "[see {1}]", "[{0}, {1}]", "[{0}, §2; {1}, Thm. 3]"])
def test_keys(keys, template):
    labels = keys.split()
    entries = [f"[{key}] {one}" for key, one in zip(labels, NUMBERED[1:], strict=False)]
    marker = template.format(*labels)
    sentences = [f"Sheep are counted {marker}.", f"Goats climb [{labels[2]}]."]
    assert markers(found("txt", sentences, entries)) == [marker]


@pytest.mark.parametrize(
    ("words", "cites"),
    [
        ("as shown in [1, 3]", True),
        ("by a rule that is based on [1, 3]", True),
        ("which is an improvement over [1, 3]", True),
        ("by [3, §2.1]", True),
        ("by [3, Ch. 4, Lemma 2(b)]", True),
        ("by [1, p. 7; 3, pp. 8-9]", True),
        ("by [3, and references therein]", True),
        ("by [see, e.g., 3]", True),
        ("by [1, Theorem 3]", False),
        ("by [1, pp. 2, 3]", False),
        ("with a weight that lies in [1, 3]", False),
        ("for each x in [1, 3]", False),
        ("by a function defined on [1, 3]", False),
        ("on a score scaled to [1, 3]", False),
        ("for t ∈ [3, n]", False),
        ("in a median of 3 days [2-5]", False),
        ("after a [3,3]-sigmatropic shift", False),
        ("by x[3]", False),
    ],
)
def test_brackets_that_cite_and_that_do_not(words, cites):
    sentence = f"Sheep are counted {words}."
    result = found("txt", ["Goats climb [1, 2].", sentence], numbered("[{}] "))
    assert texts(result) == [sentence] * cites


@pytest.mark.parametrize(
    ("words", "cites"),
    [
        ("by a method^3^ that is fast", True),
        ("by Lee^3^ at night", True),
        ("by a network (NN)^3^ at night", True),
        ("at any age^3^", True),
        ("as (a + b)^3^ grows", False),
        ("with height^3^ as a term", False),
        ("with age, age^3^, and sex", False),
        ("in 5 km^3^ of air", False),
    ],
)
def test_raised_numbers_that_cite_and_that_do_not(words, cites):
    sentences = ["Goats climb.^1,2^", f"Sheep are counted {words}.", "Dogs herd.^4^"]
    assert len(found("pdf", sentences, numbered("{}. ")).citances) == cites


@pytest.mark.parametrize("raised", ["${{ }}^{{{}}}$", "$^{{{}}}$", " $^{}$", "^{}^", None])
def test_raised_numbers_as_markdown_types_them(raised):
    one, three = (raised.format(n) for n in (1, 3)) if raised else "¹³"
    sentences = [
        f"Goats climb.{one}",
        f"Sheep are counted.{three}",
        "Wool has Fe³⁺ at 2 s⁻³.",
    ]
    assert texts(found("md", sentences, numbered("{}. "))) == ["Sheep are counted.[3]"]


def test_jats_links_into_an_entry_and_empty_links():
    paragraph = (
        'Sheep are counted.<sup><xref ref-type="bibr" rid="b">2b</xref></sup> '
        'Goats climb.<sup><xref ref-type="bibr" rid="a">2a</xref></sup> '
        f"Both are fed [{xref(2)}]. Pigs are fed [{xref(2, '2a')}]. "
        'Sheep sleep well.<xref ref-type="bibr" rid="b"/> '
        'Dogs herd.<xref ref-type="bibr" rid="r1"/>'
    )
    both = f'</mixed-citation><mixed-citation id="b">{ENTRY}'
    xml = jats(CITING, paragraph, [NUMBERED[0], NUMBERED[1] + both])
    xml = xml.replace("2.</label><mixed-citation", '2.</label><mixed-citation id="a"')
    assert texts(find_in(xml.encode(), "a.xml", WORK)) == [
        "Sheep are counted.[2b]",
        "Both are fed [2].",
        "Sheep sleep well.[2b]",
    ]


def test_jats_fields_without_punctuation():
    fields = (
        "<name><surname>Lee</surname><given-names>A</given-names></name><source>Ann Farm</source>"
        "<year>2010</year><volume>94</volume><issue>3</issue><fpage>211</fpage><lpage>230</lpage>"
    )
    xml = jats(CITING, f"Sheep are counted [{xref(1)}].", [fields]).encode()
    outcomes = [
        find_in(xml, "a.xml", Work(TITLE, "Lee", volume="94", page=page)).outcome
        for page in ("211", "3")
    ]
    assert outcomes == ["cites", "absent"]


def test_tei_numbers_without_a_target_and_in_the_annex():
    listed = "".join(f'<bibl xml:id="b{n}">{one}</bibl>' for n, one in enumerate(NUMBERED))
    tei = (
        '<TEI><text><body><div><head>Results</head><p>Goats climb <ref type="bibr" target="#b0">'
        f'[1]</ref>. {FILLER}</p></div></body><back><div type="annex"><div><head>Proofs</head><p>'
        f'Sheep are counted <ref type="bibr">[3]</ref>.</p></div></div><listBibl>{listed}'
        "</listBibl></back></text></TEI>"
    )
    assert texts(find_in(tei.encode(), "a.xml", WORK)) == ["Sheep are counted [3]."]


@pytest.mark.parametrize("form", ["pdf", "txt"])
def test_a_list_by_author_and_year_needs_no_heading(form):
    entries = [FIRST, f"Lee, A. (2010). {TITLE}. Farm Press.", LAST]
    result = found(form, ["Sheep are counted (Lee, 2010)."], entries, heading="")
    assert texts(result) == ["Sheep are counted (Lee, 2010)."]
