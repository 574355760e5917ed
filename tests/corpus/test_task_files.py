"""Irregularities of the task's files, on made-up text."""

import pytest

from builders import paper_of
from scisumm.corpus import rows
from scisumm.corpus.annotations import read_annotation, read_citance
from scisumm.corpus.folds import folds
from scisumm.corpus.papers import parse_citing_paper, parse_paper, strip_tags
from scisumm.corpus.repairs import RepairLog
from scisumm.corpus.sections import section_kind
from scisumm.errors import InputError


@pytest.mark.parametrize(
    ("offset", "text", "sids", "repair"),
    [
        ("['1','2']", '<S sid="1">a</S><S sid="2">b</S>', (1, 2), None),
        ("['3', '1' 2']", '<S sid="1"><S sid="2"><S sid="3">', (1, 2, 3), "irregular offset"),
        ("['2','2']", '<S sid ="2">b</S>', (2,), "repeated sid"),
        ("'1'", '<S sid="3">c</S>', (1,), "offset and text disagree"),
        ("???", '<S sid="3">c</S>', (3,), "offset unreadable"),
        ("0", "“NA”", None, "row names no sentence"),
        ("'9'", '<S sid="9">c</S>', None, "offset names a missing sentence"),
    ],
)
def test_offsets(offset, text, sids, repair):
    log, row = RepairLog("T"), {"Reference Offset": offset, "Reference Text": text}
    label = read_annotation(row, 0, paper_of(["a", "b", "c"]), "here", log)
    assert (label and label.sids) == sids
    assert [r.what.partition(":")[0] for r in log.repairs] == ([repair] if repair else [])


def test_offsets_that_skip_empty_sentences():
    row = {"Reference Offset": "['1']", "Reference Text": "<S sid = 1 ssid = >c</S>"}
    assert read_annotation(row, 0, paper_of(["a", "", "c"]), "here", RepairLog("T")).sids == (3,)


def test_a_row_with_a_pipe_mojibake_and_a_repeated_field():
    row = rows.split_fields(
        "Citation Number: 3 | Citation Text: <S sid =  ssid = >P(a | b) < 1 is naÃ¯ve</S> | "
        "Discourse Facet: ['Results_Citation', 'Method CItation'] | Discourse Facet: Aim |"
    )
    assert row["Citance Number"] == "3"
    assert read_citance(row, "here", RepairLog("T")).text == "P(a | b) < 1 is naïve"
    assert rows.facets(row["Discourse Facet"]) == ("result", "method")


def test_tags_that_lost_an_end():
    fragment = '<COMMUNITY>\nS sid="4" ssid="1">One.</S\nssid = "2">Two < 3.</S>'
    assert strip_tags(fragment) == ["One.", "Two < 3."]


def test_abstract_sentences_without_sid_are_no_candidates():
    xml = (
        '<PAPER><ABSTRACT><S sid="">Short.</S></ABSTRACT><SECTION title="Our Model. " number="2">'
        '<S sid="1">A &amp;quot;b&amp;quot;.</S></SECTION></PAPER>'
    )
    paper = parse_paper(xml, "T", "file")
    assert (paper.title, paper.abstract, paper.texts) == ("", ("Short.",), ['A "b".'])
    assert (paper.sentence(1).section, paper.sentence(1).section_number) == ("Our Model", 2)
    with pytest.raises(InputError, match="file: broken XML"):
        parse_paper(xml[:-3], "T", "file")


def test_an_ill_formed_citing_paper_loses_no_sentence():
    xml = '<S sid ="1">a < b</S><SECTION title="&"><S sid="2">open<SECTION><S sid="3">c</S>'
    assert [(s.sid, s.position) for s in parse_citing_paper(xml)] == [
        (1, 1 / 3),
        (2, 2 / 3),
        (3, 1),
    ]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("RESULTS", "experiments"),
        ("3 Results and Discussion", "experiments"),
        ("Discussion", "conclusion"),
        ("Materials and Methods", "method"),
        ("Experimental Procedures", "method"),
        ("Previous Work", "related work"),
    ],
)
def test_section_kinds(heading, kind):
    assert section_kind(heading) == kind


@pytest.mark.parametrize("n", [2, 4, 10])
def test_folds_hold_each_paper_out_once(n, sample):
    split = sample.split("train-2018")
    parts = folds(split, n)
    assert sorted(topic for _, test in parts for topic in test.gold) == sorted(split.gold)
    assert all(train.gold.keys() == split.gold.keys() - test.gold.keys() for train, test in parts)
