import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scisumm
from builders import labelled_paper, topic_of, write_jsonl
from scisumm.corpus.datasets import jsonl
from scisumm.corpus.model import Annotation, Gold, Prediction, Span, Summary
from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError
from scisumm.reading.result import Reading

PAPERS = [labelled_paper(0), labelled_paper(1)]
LINES = [json.dumps(paper) for paper in PAPERS]


def read(tmp_path, papers):
    return jsonl.read(write_jsonl(tmp_path / "data.jsonl", papers))


def test_what_summarize_prints_is_once_confirmed_a_data_set_of_the_same_topic(tmp_path):
    reading = scisumm.summarize(SAMPLE / "example/paper.md", SAMPLE / "example/citances.csv")
    data = read(
        tmp_path, [reading.to_dict() | {"id": "10.1/a.b", "checked": ["span", "facets", "summary"]}]
    )
    (topic,), gold = data.split.topics, data.split.gold["10.1/a.b"]
    assert topic.paper.texts == reading.topic.paper.texts
    assert topic.paper.abstract == reading.topic.paper.abstract
    assert [{*a.sids} for a in gold.annotations] == [{*s.sids} for s in reading.prediction.spans]
    assert tuple(a.facets for a in gold.annotations) == reading.prediction.facets
    assert data.tasks == ("task1a", "task1b", "task2")


def printed(name="a", **fields):
    """Three matched citances, each with the span [its number], and an unmatched one."""
    topic = topic_of(["One.", "Two.", "Three.", "Four."], ["A.", "B.", "C.", "D."])
    spans = tuple(Span((sid,)) for sid in (1, 2, 3, 4))
    prediction = Prediction(spans, (("method",),) * 4, Summary(("One.", "Two."), (1, 2)))
    return Reading(topic, prediction, unmatched=frozenset({3})).to_dict() | {"id": name, **fields}


@pytest.mark.parametrize(
    "paper",
    [printed(), printed(checked=False), printed(title="Mine", summary=["One.  Two."])],
)
def test_unedited_predictions_are_refused_as_gold(paper, command, tmp_path):
    write_jsonl(tmp_path / "a.jsonl", [paper])
    status, _, err = command("train", "--data", "a.jsonl", "--out", "model.json")
    assert (status, "a.jsonl: " in err, "nobody has corrected" in err) == (1, True, True)


@pytest.mark.parametrize(
    ("fields", "edits", "spans", "facets"),
    [
        ({"checked": True}, {}, {0: 1, 1: 2, 2: 3}, {}),
        ({"checked": True}, {1: {"checked": False}}, {0: 1, 2: 3}, {}),
        ({}, {1: {"checked": True}}, {1: 2}, {}),
        ({}, {0: {"span": [4]}}, {0: 4}, {}),
        ({"checked": True}, {0: {"span": [4]}}, {0: 4, 1: 2, 2: 3}, {}),
        ({}, {0: {"span": [4]}, 1: {"checked": True}}, {0: 4, 1: 2}, {}),
        ({"checked": False}, {0: {"span": [4]}}, {0: 4}, {}),
        ({"checked": False}, {3: {"span": [1]}}, {3: 1}, {}),
        ({"checked": False}, {3: {"matched": True}}, {3: 4}, {}),
        ({"checked": True}, {0: {"matched": False}, 1: {"span": []}}, {2: 3}, {}),
        ({}, {1: {"facets": ["aim"]}}, {1: 2}, {1: ("aim",)}),
        ({}, {1: {"checked": ["span", "facets"]}}, {1: 2}, {1: ("method",)}),
        ({"checked": True}, {1: {"facets": "Method_Citation"}}, {0: 1, 1: 2, 2: 3}, {}),
    ],
)
def test_only_what_a_person_stands_behind_is_gold(fields, edits, spans, facets, tmp_path):
    paper = printed(**fields)
    for index, edit in edits.items():
        paper["citances"][index] |= edit
    gold = read(tmp_path, [paper, printed("untouched")]).split.gold
    assert {a.citance: a.sids[0] for a in gold["a"].annotations} == spans
    assert {a.citance: a.facets for a in gold["a"].annotations if a.facets} == facets
    assert (gold["a"].summaries, gold["untouched"]) == ({}, Gold(()))


def test_edits_in_place_count_and_the_notes_say_what_is_left_out(tmp_path):
    paper = printed(summary="My words.")
    paper["citances"][0]["span"].append(2)
    data = read(tmp_path, [paper, printed("b")])
    assert data.split.gold["a"].annotations[0] == Annotation(0, (1, 2))
    assert data.split.gold["a"].summaries == {"human": ("My words.",)}
    for said in ("confirmed are not scored (5)", "lists are not scored (1)", "2 of 8"):
        assert said in " ".join(data.notes)


def test_a_misspelt_confirmation_is_refused(tmp_path):
    with pytest.raises(InputError, match='line 1: "checked" of the paper is'):
        read(tmp_path, [printed(checked=["facts"])])


def test_a_file_that_records_no_prediction_opens_whole():
    gold = jsonl.read(Path(__file__).parents[2] / "stored/labelled_v1.jsonl").split.gold
    assert gold == {
        "printed": Gold(
            (Annotation(0, (1,), ("method",)), Annotation(1, (1, 2), ("method",))),
            {"human": ("Bees find flowers by smell.\nWe tagged forty bees in a meadow.",)},
        ),
        "ants-0a1b2c3d": Gold((Annotation(0, (1, 2)), Annotation(1, (3,)))),
    }


@pytest.mark.parametrize(
    ("fields", "paper_fields", "warns"),
    [
        ({"confidence": 0.4, "matched": True}, {}, True),  # an older `summarize --json`
        ({"checked": False}, {}, True),  # an older page's download of all spans
        ({"confidence": 0.4}, {"checked": True}, False),
        ({"checked": True}, {}, False),
        ({}, {}, False),
    ],
)
def test_older_output_counts_as_gold_with_a_warning(fields, paper_fields, warns, tmp_path):
    paper = labelled_paper(0) | paper_fields
    paper["citances"] = [citance | fields for citance in paper["citances"]]
    data = read(tmp_path, [paper])
    assert len(data.split.gold["p0"].annotations) == 3
    assert ["model's own answers count as gold (3)" in note for note in data.notes] == [
        True
    ] * warns


def test_evaluate_scores_no_unedited_summary_and_counts_only_labelled_papers(command, tmp_path):
    write_jsonl(tmp_path / "a.jsonl", [printed(checked=True), *map(printed, "bcdefg")])
    _, out, err = command("evaluate", "--system", "consensus", "--data", "a.jsonl", "--json")
    assert set(json.loads(out)["consensus"]) <= {"task1a", "task1a_rouge"}
    assert "With 1 paper, a score's interval is too narrow" in err


def test_spans_alone_and_a_citance_without_one(tmp_path):
    paper = labelled_paper(0)
    paper["citances"][1]["span"] = []
    data = read(tmp_path, [paper])
    assert data.tasks == ("task1a",)
    assert data.split.gold["p0"].annotations == (Annotation(0, (1,)), Annotation(2, (3,)))
    assert "1 of 3 citances have no span" in data.notes[0]


@pytest.mark.parametrize("fields", [{"matched": False}, {}], ids=["page", "older page"])
def test_citing_no_sentence_is_told_from_having_no_label(fields, tmp_path):
    paper = labelled_paper(0)
    paper["citances"][0] |= {"span": [], "checked": True} | fields
    paper["citances"][1] |= {"span": [], "checked": False}
    data = read(tmp_path, [paper])
    assert data.split.gold["p0"].annotations == (Annotation(2, (3,)),)
    assert (
        "cite no sentence of their paper, are neither scored nor used as labels (1)"
        in data.notes[0]
    )
    assert "1 of 3 citances have no span" in data.notes[1]
    del paper["citances"][2]
    with pytest.raises(InputError, match="its checked citances cite no sentence"):
        read(tmp_path, [paper])
    assert len(read(tmp_path, [paper, labelled_paper(1)]).split.topics) == 2


def test_sentence_ids_may_be_text(tmp_path):
    sentences = [{"id": name, "text": f"Sentence {name}."} for name in ("b", "a", "7")]
    paper = {"id": 5, "sentences": sentences, "citances": [{"text": "C", "span": ["a", 7]}]}
    split = read(tmp_path, [paper]).split
    cited = split.topics[0].paper.text(split.gold["5"].annotations[0].sids)
    assert cited == "Sentence a. Sentence 7."


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n\r\n".join(LINES).encode("utf-8-sig"),
        "\n".join(LINES).encode("utf-16"),
        "\n".join(json.dumps(paper, indent=1) for paper in PAPERS).encode(),
        json.dumps(PAPERS, indent=2).encode(),
        "\n".join(LINES).replace('"span"', '"Span"').replace("citing_", "Citing ").encode(),
    ],
    ids=["windows", "utf-16", "indented", "array", "capitals"],
)
def test_other_ways_to_save_it(saved, tmp_path):
    clean = read(tmp_path, PAPERS)
    (tmp_path / "data.jsonl").write_bytes(saved)
    assert jsonl.read(tmp_path / "data.jsonl") == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"id": "p1"', '"id": "p0"', "already used on line 1"),
        ('"id": "p1", ', "", 'has no "id"'),
        ('"span": [2]', '"span": [99]', "citance 2 names sentence 99"),
        ('"span": [2]', '"spam": [2]', 'citance 2 has no "span"'),
        ('"span": [2]', '"span": [2], "facets": ["idea"]', 'the facet "idea"'),
        ('"id": 2,', '"id": 1,', "two sentences have the id 1"),
        ('"citances"', '"cites"', 'needs "citances"'),
        ('"span": [3]}]}', '"span": [3]', "not valid JSON"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_cause(old, new, cause, tmp_path):
    (path := tmp_path / "data.jsonl").write_text(f"{LINES[0]}\n\n{LINES[1].replace(old, new)}\n")
    with pytest.raises(InputError, match=r"data\.jsonl, line 3: ") as refusal:
        jsonl.read(path)
    assert cause in str(refusal.value)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.parametrize("key", ["id", "text", "section", "span", "facets", "summary", "sentences"])
@given(value=ANY_JSON)
def test_any_value_is_read_or_refused_with_its_line(key, value, tmp_path_factory):
    paper = labelled_paper(0)
    owner = {"text": "citances", "span": "citances", "facets": "citances", "section": "sentences"}
    (paper[owner[key]][0] if key in owner else paper)[key] = value
    try:
        assert len(read(tmp_path_factory.getbasetemp(), [paper]).split.topics) == 1
    except InputError as error:
        assert ", line 1: " in str(error)


def test_whole_numbers_as_pandas_writes_them(tmp_path):
    paper = labelled_paper(0)
    paper["sentences"][0]["id"], paper["citances"][1]["span"] = 1.0, [2.0]
    assert read(tmp_path, [paper]).split.gold == read(tmp_path, PAPERS[:1]).split.gold
