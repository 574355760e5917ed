"""A reading as data and as text."""

import csv
import json
import re
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scisumm
from readings import flock, long, small
from scisumm.corpus.model import (
    Citance,
    Summary,
)
from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError
from scisumm.reading.overview import by_section, by_year
from scisumm.reading.result import Reading
from scisumm.reading.terminal import render_citances


def test_json():
    text = "We count sheep."
    assert json.loads(json.dumps(small().to_dict())) == {
        "title": text,
        "sentences": [
            {"id": 0, "section": "Title", "text": text},
            {"id": 5, "section": text, "text": text},
        ],
        "citances": [
            {
                "text": text,
                "citing_paper": text,
                "span": [5],
                "confidence": 0.25,
                "facets": ["aim"],
                "matched": True,
                "predicted": {"span": [5], "facets": ["aim"], "matched": True},
            },
            {
                "text": "Other.",
                "citing_paper": "",
                "span": [],
                "confidence": None,
                "facets": [],
                "matched": True,
                "predicted": {"span": [], "facets": [], "matched": True},
            },
        ],
        "summary": text,
        "predicted": {"summary": text},
    }


def test_text_gives_the_most_cited_then_the_summary_then_each_citance():
    text = str(long())
    parts = [
        "29 citances [290, Body]",
        "Far down.",
        "1. No. 0",
        "[290, Body] This is",
        "confidence 50% in the place; facet: method",
        "30. No.",
    ]
    assert sorted(parts, key=text.index) == parts
    assert text.endswith("of many.\n        facet: method")


@given(st.text(st.characters() | st.sampled_from("\x1b\x07\x9b\r\u202e"), max_size=300))
def test_text_is_wrapped_and_free_of_control_characters(text):
    for line in small(text).to_text(width=60).split("\n"):
        assert len(line) <= 60
        assert "\u202e" not in line
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, line))


def test_an_empty_summary():
    reading = replace(small(), prediction=replace(small().prediction, summary=Summary()))
    assert reading.summary == ""
    assert "(empty)" in reading.to_text()
    assert "The summary is empty." in reading.to_html()


def test_html_repeats_exactly():
    assert long()._repr_html_() == long()._repr_html_()


def test_mismatches_and_unwritable_files_are_named(tmp_path):
    with pytest.raises(InputError, match="2 citances, but the prediction has 30 spans"):
        Reading(small().topic, long().prediction)
    with pytest.raises(InputError, match="cannot be written"):
        small().save_html(tmp_path)


def test_the_table():
    rows = list(csv.DictReader(flock().to_csv().splitlines()))
    assert [row["text"][:4] for row in rows] == ["Smal", "'=A1", "Gees", "Dogs", "Glac"]
    assert list(rows[2].values())[1:] == [
        *("Other", "2021", "", "", "", "Geese and sheep are herded.", "yes", "0.50"),
        *("method result", "2 150", "Methods"),
        "Dogs herd the white geese. A small network is counting sheep at night.",
        "",
    ]
    assert (rows[4]["matched"], rows[4]["span"]) == ("no", "")


def test_where_and_when():
    reading = flock()
    sections = by_section(reading.topic, reading.prediction, reading.unmatched)
    assert [(start.section, count) for start, count in sections] == [("Methods", 2), ("Results", 2)]
    assert by_year(reading.topic.citances[:4]) == [
        ("2019", 2),
        ("2020", 0),
        ("2021", 1),
        ("2022", 1),
    ]
    assert by_year([Citance("", year=2019), Citance(""), Citance("")]) == []


@given(st.lists(st.integers(1900, 2030), min_size=1))
def test_every_year_is_in_one_of_a_few_columns(years):
    columns = by_year([Citance("", year=year) for year in years])
    assert (len(columns) <= 16, sum(count for _, count in columns)) == (True, len(years))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Cohan et al. 2021", "Cohan et al. 2021"),
        ("Cohan (2021b)", "Cohan (2021b)"),
        ("Cohan et al. 2020", "Cohan et al. 2020 (2021)"),
        ("PMC120213", "PMC120213 (2021)"),
    ],
)
def test_a_year_is_shown_once(name, shown):
    citances = (Citance("Sheep.", name, year=2021),) * 5
    page = replace(flock(), topic=replace(flock().topic, citances=citances)).to_html()
    assert render_citances(citances).splitlines()[0] == shown
    assert f"By {shown}\n" in re.sub("<[^>]*>", "", page)
    assert ("<time>" in page) == (name != shown)


def test_paragraphs_are_kept(tmp_path):
    text = "# Sheep\n## Results\nSheep sleep. They dream.\n\nGoats do not.\n"
    (tmp_path / "a.md").write_text(text)
    page = scisumm.summarize(tmp_path / "a.md", ["Sheep sleep [1]."]).to_html()
    paragraphs = re.search("(?s)<article.*</article>", page)[0].split("<p>")[1:]
    assert [paragraph.count('class="sentence') for paragraph in paragraphs] == [1, 2, 1]


def test_the_command_writes_the_table_that_it_also_reads(command, tmp_path):
    files = SAMPLE / "example/paper.md", SAMPLE / "example/citances.csv"
    first = command("summarize", *files, "--csv", "a.csv")
    assert first == command("summarize", files[0], "a.csv")
    assert "would overwrite" in command("summarize", files[0], "a.csv", "--csv", "a.csv")[2]
