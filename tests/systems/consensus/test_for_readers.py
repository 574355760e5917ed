"""What keeps a span or a summary from misleading its reader."""

import json
from dataclasses import replace

import numpy as np
import pytest

from builders import topic_of
from scisumm.corpus.model import Span
from scisumm.inputs.readers.papers import read_paper
from scisumm.reading.answers import read
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.cited_for import CitedFor
from scisumm.systems.consensus.features import Evidence
from scisumm.systems.models import SHIPPED_MODEL, load_model, read_model

SENTENCES = [
    "We maximise [formula] over all the tags of a document.",
    "Ames and Bell (2003) train a tagger on the glosses of a dictionary.",
    "Our tagger needs no labelled examples at all.",
    "The assembly of the genome has 386 Mb in all.",
    "The assembly of the genome has 612 Mb in all.",
    "Ocimum sanctum L.",
]


def test_no_summary_holds_a_garbled_sentence_or_an_account_of_others():
    topic = topic_of(SENTENCES, ["x"] * 3)
    spans = [Span((sid,), 0.9, ((sid, 0.9),)) for sid in (1, 2, 3)]
    for summariser in load_model().summariser, CitedFor():
        assert {1, 2, 3} & {*summariser.predict(topic, spans).sids} == {3}


def test_only_the_study_s_summariser_keeps_its_judgements_on_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path))
    topic = topic_of(SENTENCES, ["x"] * 3)
    spans = [Span((sid,), 0.9, ((sid, 0.9),)) for sid in (1, 2, 3)]
    shipped = load_model().summariser
    summary = shipped.predict(topic, spans)
    assert not (tmp_path / "steps").exists()

    in_study = replace(shipped)
    in_study.weights_ = shipped.weights_
    assert [in_study.predict(topic, spans) for _ in range(2)] == [summary, summary]
    assert len(list(tmp_path.glob("steps/*/*.pickle"))) == 1


def test_a_model_of_version_2_keeps_its_summaries(tmp_path):
    stored = json.loads(SHIPPED_MODEL.read_bytes()) | {"format_version": 2}
    del stored["summary"]["choosy"]
    (tmp_path / "old.json").write_text(json.dumps(stored))
    summariser = load_model(tmp_path / "old.json").summariser
    assert 2 in summariser.predict(topic_of(SENTENCES, ["x"]), [Span((2,))]).sids


def test_the_mark_of_a_formula_is_no_term():
    evidence = Evidence(topic_of(SENTENCES, ["A formula.", "See [formula]."]), Background({}))
    assert not evidence.shared_terms.any()
    assert evidence.citance_terms[1] == ("see",)


@pytest.mark.parametrize(("size", "sid"), [("386Mbp", 4), ("0.612 gigabases", 5)])
def test_a_quantity_decides_between_sentences_in_any_unit(size, sid):
    topic = topic_of(SENTENCES, [f"That genome spans {size} [3]."])
    assert load_model().ranker.predict(topic)[0].sids[0] == sid


def test_a_fragment_is_never_the_evidence():
    topic, model = topic_of(SENTENCES, ["Ocimum sanctum L. is a herb [3]."]), read_model()
    assert model.system.ranker.predict(topic)[0].sids[0] == 6
    (span,) = read(model, topic).prediction.spans
    assert len(span.sids) > 0
    assert 6 not in span.sids


def test_a_sentence_s_nearest_twin_is_found_across_blocks():
    texts = ["Sheep graze.", *(f"Word{n}." for n in range(600)), "Sheep graze."]
    restated = Evidence(topic_of(texts, ["x"]), Background({})).restated()["restated"]
    assert restated == pytest.approx([1, *[0] * 600, 1])


def test_biomedical_papers_reject_citances_on_another_biomedical_topic(shared):
    labels = json.loads(
        (shared / "citation-integrity/ShruthanCode/IR/IR/recon_cs.json").read_bytes()
    )
    texts = [one["context"] for paper in labels.values() for one in [*paper.values()][:5]]
    matcher = read_model().matcher
    for name in "PMC4445982", "PMC5234046", "PMC4238170":
        topic = replace(topic_of([], texts), paper=read_paper(shared / f"twins/{name}.xml"))
        assert np.mean(matcher.predict(topic)) < 0.15
