"""What `summarize` tells a reader beyond the shared task's answers."""

import csv
import json
import os
import re
from dataclasses import replace

import numpy as np
import pytest

import scisumm
from builders import topic_of, write_jsonl
from scisumm.corpus.datasets import jsonl
from scisumm.corpus.model import Citance, Span, Summary
from scisumm.corpus.splits import SAMPLE
from scisumm.inputs.readers.papers import read_paper
from scisumm.reading.answers import read
from scisumm.systems.consensus.findings import heading_facet
from scisumm.systems.consensus.reasons import reasons
from scisumm.systems.models import read_model

PAPER = SAMPLE / "example/paper.md"
OWN = [row["text"] for row in csv.DictReader((SAMPLE / "example/citances.csv").open())]
STRANGERS = [
    "Mice that lack the kinase developed tumours of the liver within twelve weeks [4].",
    "Glacier retreat in Patagonia accelerated after the warm summers of the nineties [9].",
]


def test_strangers_are_unmatched_and_change_nothing_for_the_others():
    clean, mixed = (scisumm.summarize(PAPER, texts) for texts in (OWN, [*STRANGERS, *OWN]))
    found = mixed.to_dict()["citances"]
    assert [citance["matched"] for citance in found] == [False] * 2 + [True] * len(OWN)
    assert all(citance["span"] and citance["confidence"] < 0.05 for citance in found[:2])
    assert (found[2:], mixed.summary) == (clean.to_dict()["citances"], clean.summary)
    assert not mixed.warning
    page = mixed.to_html()
    assert (page.count("<b>no match<"), mixed.to_text().count("no match:")) == (2, 2)
    assert re.findall(r'class="count".*', page) == re.findall(r'class="count".*', clean.to_html())


def test_files_that_do_not_belong_together(command, tmp_path):
    (tmp_path / "citances.txt").write_text("\n".join(STRANGERS))
    options = ["--json", "--html", "a.html", "--summary", "cited"]
    status, out, err = command("summarize", PAPER, "citances.txt", *options)
    assert (status, json.loads(out)["summary"]) == (0, "")
    assert "2 of 2 citances match nothing" in err
    assert "may not belong together" in (tmp_path / "a.html").read_text()


def test_the_shared_task_s_run_answers_a_stranger_too():
    topic = replace(topic_of([], STRANGERS), paper=read_paper(PAPER))
    assert all(span.sids for span in read_model().system.predict(topic).spans)


def test_an_unmatched_citance_s_guess_is_not_read_back_as_gold(tmp_path):
    printed = scisumm.summarize(PAPER, [STRANGERS[0], OWN[0]]).to_dict() | {
        "id": "a",
        "checked": True,
    }
    data = jsonl.read(write_jsonl(tmp_path / "a.jsonl", [printed]))
    assert [label.citance for label in data.split.gold["a"].annotations] == [1]


def test_the_cited_summary_holds_only_cited_sentences_and_every_sentence_has_its_reason():
    usual, cited = (scisumm.summarize(PAPER, OWN, 100, summary=s) for s in ("paper", "cited"))
    in_spans = {sid for span in usual.prediction.spans for sid in span.sids}
    assert {*usual.prediction.summary.sids} - in_spans
    assert {*cited.prediction.summary.sids} <= in_spans
    single = scisumm.summarize(PAPER, OWN[:1], summary="cited").prediction
    assert {*single.summary.sids} <= {*single.spans[0].sids}
    explained = [s for s in cited.to_dict()["sentences"] if "in_summary_because" in s]
    assert [s["text"] for s in explained] == cited.summary.splitlines()
    assert any(reason.startswith("cited by") for reason in cited.reasons)
    assert all(reason in cited.to_html() for reason in cited.reasons)


def test_reasons_worked_out_on_paper():
    topic = topic_of(["One.", "Two.", "Three.", "Four."], [])
    citances = tuple(Citance("", paper) for paper in "AAB")
    topic = replace(topic, paper=replace(topic.paper, abstract=("One.",)), citances=citances)
    spans = [Span((1,), 0, ((1, 0.9), (3, 0.1))), Span((1, 2), 0, ((3, 0.5),)), Span((1,))]
    assert reasons(Summary(sids=(None, 1, 2, 3, 4)), topic, spans) == (
        "in the abstract",
        "in the abstract; cited by 3 citances of 2 papers",
        "cited by 1 citance of 1 paper",
        "in no span, but cited with a probability of 55%",
        "hardly cited, but fills the space as early prose",
    )


@pytest.mark.parametrize("setting", [{"summary": "abstract"}, {"facets": "macro"}])
def test_an_unknown_setting(setting):
    with pytest.raises(scisumm.InputError, match="is not offered"):
        scisumm.summarize(PAPER, OWN, **setting)


@pytest.mark.parametrize(
    ("heading", "facet"),
    [
        ("3. RESULTS AND DISCUSSION", "result"),
        ("Experimental Results", "result"),
        ("STAR★Methods", "method"),
        ("Materials and methods", "method"),
        ("Methods and Results", None),
        ("Supplementary Materials", None),
        ("The resulting grammar", None),
    ],
)
def test_the_facet_that_a_heading_names(heading, facet):
    assert heading_facet(heading) == facet


def test_in_a_biomedical_paper_findings_are_results_and_procedures_methods(shared):
    model, paper = read_model(), read_paper(shared / "formats/PMC5828200.nxml")
    for facet, least in {"result": 0.95, "method": 0.8}.items():
        under = [s for s in paper.sentences if heading_facet(s.section) == facet]
        texts = [s.text for s in under if len(s.text.split()) > 15][:30]
        topic = replace(topic_of([], texts), paper=paper)
        given = read(model, topic).prediction.facets
        assert np.mean([facet in facets for facets in given]) >= least
    official = read(model, topic, facets="official").prediction
    assert official.facets == model.system.classifier.predict(topic, official.spans)


def test_a_paper_of_an_unseen_field_rejects_citances_from_linguistics(shared, corpus):
    texts = [
        c.text for topic in corpus.split("scisummnet").topics[:200] for c in topic.citances[:1]
    ]
    topic = replace(topic_of([], texts), paper=read_paper(shared / "formats/PMC5828200.nxml"))
    assert read_model().matcher.predict(topic).mean() < 0.1


@pytest.mark.skipif(not os.environ.get("SCISUMM_NETWORK_TESTS"), reason="downloads e5-small-v2")
def test_the_neural_model_finds_a_paraphrase_without_training(monkeypatch, tmp_path):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    sentences = [
        "Storms delayed the ferries for most of the winter.",
        "The harbour was dredged to admit larger ships.",
        "A new library opened beside the market square.",
        "Turnout in the election rose among young voters.",
        "Doctors treated the illness with a new drug in the hospital.",
        "The orchestra toured three countries in spring.",
        "Traffic on the highway doubled within a decade.",
    ]
    (tmp_path / "paper.txt").write_text("A study\n\n" + " ".join(sentences))

    def best(citance, model):
        found = scisumm.summarize(tmp_path / "paper.txt", [citance], 50, model)
        return found.topic.paper.sentence(found.prediction.spans[0].sids[0]).text

    # Each alone: no other citance may be needed for the encoder to count.
    assert best("Physicians cured a disease.", "neural") == sentences[4]
    citance = "Motorways became congested."
    assert best(citance, "neural") == sentences[6] != best(citance, "consensus")
    assert not (tmp_path / "cache").exists()


def test_a_quotation_of_a_tiny_paper_gets_its_sentence_alone():
    sentences = ["Bees find flowers by smell.", "We tagged forty bees.", "Rain kept them at home."]
    reading = read(read_model(), topic_of(sentences, ["Rain kept them at home [3]."]))
    assert (reading.prediction.spans[0].sids, reading.unmatched) == ((3,), frozenset())


def test_a_paper_that_is_not_in_english():
    german = "Die Bienen finden ihre Blüten über den Geruch, und bei Regen bleiben sie zu Hause."
    assert "not look like English" in read(read_model(), topic_of([german] * 4, [german])).warning
