"""Stored side experiments are read only while their code, data and settings are the same."""

import json

import pandas as pd
import pytest

from builders import edited
from scisumm.scoring.corrected import span_overlap
from scisumm.spans.baselines import Bm25Ranker, RandomRanker
from scisumm.study import stored
from scisumm.study.side_experiments import span_scores
from scisumm.systems.experiment import cross_spans


@pytest.fixture
def planted(sample, tmp_path, monkeypatch):
    """Stores a result that no ranker would get, so that reading it can be told from computing."""
    monkeypatch.setattr(stored, "FOLDER", tmp_path)
    train = sample.split("train-2018")
    stored.take_used()
    span_scores({"a": RandomRanker()}, train, train)
    ((name, data),) = stored.take_used().items()
    result = json.loads(data)
    result["a"]["$scores"]["papers"] = {"planted": [1, 1, 1, 1]}
    (tmp_path / name).write_text(json.dumps(result))

    def is_read(ranker=None, split=train):
        return span_scores({"a": ranker or RandomRanker()}, split, split)["a"].papers == (
            "planted",
        )

    return is_read


def test_a_result_is_read_until_anything_behind_it_changes(planted, sample, monkeypatch):
    assert planted()
    assert not planted(RandomRanker(seed=1))
    assert not planted(split=sample.split("train-2017"))
    assert not planted(type("Mine", (RandomRanker,), {})())
    with edited(monkeypatch, "scisumm.spans.baselines"):
        assert not planted()
    with edited(monkeypatch, "scisumm.reading.page"):
        assert planted()
    monkeypatch.setenv("SCISUMM_RECOMPUTE", "1")
    assert not planted()


def test_scores_come_back_as_they_were_computed(sample):
    train = sample.split("train-2018")
    expected = span_overlap(cross_spans(Bm25Ranker(), train), train)
    found = span_scores({"BM25": Bm25Ranker()}, train, train)["BM25"]
    assert (found.overall, found.by_paper().keys()) == (expected.overall, {*expected.papers})


def test_a_table_comes_back_with_its_index_and_every_digit():
    index = pd.MultiIndex.from_tuples([("a", 5), ("b", 7)], names=["reading", "nominations"])
    table = pd.DataFrame({"hits": [1, 2], "F1": [1 / 3, float("nan")]}, index)
    text = json.dumps(table, default=stored._encoded)
    read = json.loads(text, object_hook=stored._decoded)
    pd.testing.assert_frame_equal(read, table, check_exact=True)
