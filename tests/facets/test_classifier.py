from dataclasses import dataclass

import numpy as np
import pytest

from builders import topic_of
from scisumm.corpus.model import FACETS, Annotation, Gold, Span
from scisumm.facets.classifier import AlwaysMethod
from scisumm.facets.cues import CueClassifier
from scisumm.systems.mannheim.cnn import CnnClassifier
from scisumm.systems.mannheim.hybrid import Hybrid
from scisumm.systems.mannheim.svm import SvmClassifier
from scisumm.systems.poli2sum.classifier import BoostedClassifier
from scisumm.text.embeddings import WordVectors

METHOD, RESULT = "we train a model", "accuracy improves significantly"


@dataclass(frozen=True)
class RandomVectors:
    def build(self):
        words = f"{METHOD} {RESULT}".split()
        return WordVectors(
            words, np.random.default_rng(0).normal(size=(len(words), 8)).astype("f4")
        )


def planted(texts):
    """Methods in the paper's first half, results in its second."""
    topic = topic_of(texts, ["cites"] * 40)
    facets = (("method",),) * 20 + (("result",),) * 20
    labels = tuple(Annotation(i, (i + 1,), given) for i, given in enumerate(facets))
    return topic, {"T": Gold(labels)}, [Span(label.sids) for label in labels], facets


@pytest.mark.parametrize(
    "classifier",
    [
        SvmClassifier(),
        CnnClassifier(RandomVectors(), epochs=20),
        BoostedClassifier(),
        CueClassifier(),
    ],
)
def test_each_learns_a_planted_rule(classifier):
    topic, gold, spans, facets = planted([METHOD] * 20 + [RESULT] * 20)
    assert classifier.fit([topic], gold).predict(topic, spans) == facets


def test_only_the_cnn_with_features_sees_position():
    topic, gold, spans, _ = planted([METHOD] * 40)
    plain, joined = (
        CnnClassifier(RandomVectors(), flag, 1).fit([topic], gold) for flag in (False, True)
    )
    assert len(set(plain.predict(topic, spans))) == 1
    assert joined.weights_[0]["output.weight"].shape == (2, 64 + 128 + 64 + 4)


def test_the_hybrid_takes_each_facet_from_its_own_classifier():
    topic, gold, spans, _ = planted([METHOD] * 20 + [RESULT] * 20)
    hybrid = Hybrid(dict.fromkeys(FACETS, SvmClassifier()) | {"method": AlwaysMethod()})
    assert hybrid.fit([topic], gold).predict(topic, spans)[-1] == ("method", "result")


@pytest.mark.parametrize(
    "classifier",
    [
        SvmClassifier(),
        CnnClassifier(RandomVectors(), epochs=20),
        BoostedClassifier(),
        CueClassifier(),
    ],
)
def test_an_empty_span_gets_no_facet_and_changes_no_other_answer(classifier):
    topic, gold, spans, facets = planted([METHOD] * 20 + [RESULT] * 20)
    trained = classifier.fit([topic], gold)
    assert trained.predict(topic, [Span(()), *spans[1:]]) == ((), *facets[1:])
    assert trained.predict(topic, [Span(())] * 40) == ((),) * 40
