"""The leaderboards' slow rows: stored as ids, and read without PyTorch or a network."""

import json
import sys
from dataclasses import replace

import pytest

from builders import edited
from scisumm.corpus.splits import SAMPLE, Corpus
from scisumm.spans.baselines import Bm25Ranker, RandomRanker
from scisumm.study import leaderboard, stored
from scisumm.study.stored_runs import stored_run, stored_spans
from scisumm.summaries.summariser import AbstractOnly
from scisumm.systems.catalogue import ranked_systems
from scisumm.systems.models import two_fields
from scisumm.systems.system import completed
from scisumm.text import sentence_models

SLOW = ["Dense", "Cross-encoder", "Consensus-neural, two fields"]


@pytest.mark.parametrize("make", [two_fields, lambda: completed(AbstractOnly(words=17))])
def test_a_run_comes_back_whole_from_a_file_without_text(make, sample):
    stored.take_used()
    read = stored_run(make(), sample, "test-2018")
    for topic, computed in make().run(sample, "test-2018").items():
        assert [span.sids for span in read[topic].spans] == [span.sids for span in computed.spans]
        assert replace(read[topic], spans=()) == replace(computed, spans=())
    (data,) = stored.take_used().values()
    assert "  " not in (text := data.decode()) and json.loads(text).keys() == read.keys()
    words = {word for one in read.values() for word in one.summary.text.split() if len(word) > 7}
    assert words and not any(word in text for word in words)


def test_a_system_answers_for_stored_spans_as_for_its_own(sample):
    system, other = completed(Bm25Ranker()), completed(RandomRanker())
    spans = stored_spans(system.ranker, sample, "train-2018", "test-2018")
    assert other.run(sample, "test-2018") != system.run(sample, "test-2018")
    assert other.run(sample, "test-2018", spans) == system.run(sample, "test-2018")


def test_a_baseline_s_fingerprint_ignores_the_other_systems(sample, monkeypatch):
    def name(weights=""):
        stored.take_used()
        stored_run(completed(Bm25Ranker()), sample, "test-2018", weights)
        return [*stored.take_used()]

    before = name()
    for module in ("consensus.ranker", "mannheim.ranker", "catalogue"):
        with edited(monkeypatch, f"scisumm.systems.{module}"):
            assert name() == before
    with edited(monkeypatch, "scisumm.spans.baselines"):
        assert name() != before
    assert name("other weights") != before


def test_without_pytorch_a_row_is_read_or_else_named_as_left_out(monkeypatch, tmp_path):
    monkeypatch.setattr(Corpus, "is_sample", False)
    monkeypatch.setattr(stored, "FOLDER", tmp_path)
    monkeypatch.setattr(leaderboard, "has_pytorch", lambda: False)
    for package in ("torch", "transformers", "sentence_transformers"):
        monkeypatch.setitem(sys.modules, package, None)
    sentence_models._loaded.cache_clear()
    corpus = Corpus(SAMPLE)
    assert [*ranked_systems(corpus, stored=True)] == SLOW
    stored.take_used()
    with monkeypatch.context() as patch:  # BM25 stands in for the model, while its run is stored
        patch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
        patch.setattr("scisumm.spans.pretrained.DenseRanker.scores", Bm25Ranker.scores)
        run = stored_run(ranked_systems(corpus, stored=True)["Dense"], corpus, "test-2018")
    for name, data in stored.take_used().items():
        (tmp_path / name).write_bytes(data)
    runs, note = leaderboard.slow_runs(corpus)
    assert runs == {"Dense": run}
    assert note.endswith(f"needs PyTorch: {SLOW[1]}; {SLOW[2]}.")
