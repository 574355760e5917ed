import numpy as np
import pytest

from scisumm.corpus.model import Span
from scisumm.systems.consensus.summariser import chance_cited, cover
from scisumm.systems.models import load_model


def test_cover_passes_over_a_repeat_and_keeps_the_order():
    texts = ["p q r s t", "a b c d e", "a b c d e f", "tiny", "v w x y z"]
    assert cover(texts, np.array([0.2, 0.9, 0.8, 1, 0.1]), 11) == [0, 1]


def test_chances_of_being_cited_combine():
    spans = [Span((1,), probabilities=((1, 0.5), (2, 0.1))), Span((1,), probabilities=((1, 0.5),))]
    assert chance_cited(spans) == pytest.approx({1: 0.75, 2: 0.1})


def test_the_variant_that_may_not_copy_the_abstract(sample):
    topic, system = sample.split("test-2018").topics[0], load_model()
    assert set(topic.paper.abstract) & set(system.predict(topic).summary.sentences)
    system.summariser.use_abstract = False
    assert not set(topic.paper.abstract) & set(system.predict(topic).summary.sentences)


def test_unfit_texts_take_no_place_among_the_best_ten():
    texts = [f"bad {n} b{n} c{n} d{n}" for n in range(12)] + ["the only text that is fit"]
    assert cover(texts, np.linspace(1, 0.1, 13), 20, lambda text: "bad" not in text) == [12]
