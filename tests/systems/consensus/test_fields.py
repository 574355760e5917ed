"""The features that carry Consensus into other fields."""

from dataclasses import replace

import numpy as np
import pytest

from builders import paper_of, topic_of
from scisumm.corpus.model import Citance
from scisumm.inputs.readers.papers import read_paper
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.features import Evidence
from scisumm.systems.consensus.field import field_distance
from scisumm.systems.consensus.ranker import calibration
from scisumm.systems.models import load_model
from scisumm.text.abbreviations import definitions, spelt_out


def test_abbreviations():
    defined = definitions(
        [
            "We gave inhaled corticosteroids (ICS) to some (see above) in winter (UK).",
            "Two hidden Markov models (HMMs) and a Support-Vector Machine (SVM) were used.",
        ]
    )
    assert defined == {
        "ICS": "inhaled corticosteroids",
        "HMMs": "hidden markov models",
        "SVM": "support vector machine",
    }
    assert spelt_out("An SVM-based tagger", defined) == "An SVM-based tagger support vector machine"
    assert spelt_out("Inhaled corticosteroids (ICS)", defined) == "Inhaled corticosteroids (ICS)"


def test_the_field_distance_is_a_half_where_the_terms_are_used_by_45_percent():
    background = Background({"parser": 0.9, "tree": 0.8})
    texts = ("parser tree", "parser kinase", "kinase liver")
    distances = [field_distance(paper_of([text]), background) for text in texts]
    assert distances == pytest.approx([0, 0.5, 1], abs=1e-6)


def test_real_papers_of_two_fields_lie_apart(shared):
    background = load_model().ranker.background
    linguistics, biology = (
        field_distance(read_paper(shared / name), background)
        for name in ("acl-pdfs/C02-1025/C02-1025.pdf", "formats/PMC5828200.nxml")
    )
    assert linguistics < 0.1 < 0.9 < biology


def test_a_long_citance_does_not_quote_a_short_sentence_by_holding_its_terms():
    short = "Zebrafish larvae regenerate fins."
    long = "Adult axolotls restore whole limbs, tails, jaws and spinal cords after deep injuries."
    citances = [
        "Unlike mammals, whose fins and limbs scar, zebrafish and frog larvae can regenerate "
        "hearts, retinas, kidneys and skin throughout development [2].",
        f"It is known that {long}",
    ]
    ranker = load_model().ranker
    evidence = Evidence(topic_of([short, long], citances), ranker.background)
    assert (evidence.quotation().diagonal() >= ranker.quotation).tolist() == [True, True]
    quoted = evidence.quotation(ranker.quotation_slack).diagonal() >= ranker.quotation
    assert quoted.tolist() == [False, True]


def test_calibration_recovers_each_field_s_slope_and_intercept():
    draw = np.random.default_rng(0)
    logits, distances = draw.normal(0, 1.5, (20_000, 10)), np.arange(20_000) % 2
    ranker = replace(load_model().ranker)
    ranker.calibration_ = [1.0, 0.2, 0.3, 0.8]
    truth = np.array([ranker.calibrated(row, d) for row, d in zip(logits, distances, strict=True)])
    found = calibration(logits, draw.random(truth.shape) < truth, distances)
    assert found == pytest.approx(ranker.calibration_, abs=0.08)


def test_a_citance_is_not_its_own_similar_citance():
    sentences = ["Cats purr loudly.", "Dogs bark at night.", "Fish swim."]
    topic = topic_of(sentences, ["Cats purr.", "Dogs bark.", "Dogs often bark."])
    votes = Evidence(topic, Background({})).similar_citances()["similar citances"]
    assert (votes[0].max(), votes[1].argmax(), votes[2].argmax()) == (0, 1, 1)


def test_other_citing_papers_vote_once_each_and_never_for_themselves():
    topic = topic_of(["a", "b"], ["x"] * 4)
    named = tuple(Citance("x", paper) for paper in "AAAB")
    attention = np.array([[1, 0], [1, 0], [1, 0], [0, 1.0]])
    votes = np.exp(Evidence(replace(topic, citances=named), Background({})).others(attention))
    assert votes == pytest.approx(np.array([[0.5, 1.5]] * 3 + [[1.5, 0.5]]))
    assert Evidence(topic_of(["a", "b"], ["x"]), Background({})).others(attention[:1]).tolist() == [
        [0, 0]
    ]
