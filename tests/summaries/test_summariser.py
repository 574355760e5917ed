from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import paper_of
from scisumm.corpus.model import Span
from scisumm.fitting import fitted
from scisumm.summaries.summariser import AbstractOnly, MostCited, cut_at_word, pack
from scisumm.systems.mannheim import mannheim
from scisumm.systems.models import load_model
from scisumm.systems.poli2sum import poli2sum


def test_cutting_at_a_sentence_and_at_a_word():
    paper = paper_of(["a b", "c d e f", "g"])
    assert pack(paper, [[1], [1, 2], [3]], 4).text == "a b\ng"
    assert cut_at_word(enumerate(paper.texts), 4).text == "a b\nc d"


@pytest.fixture(scope="module")
def summarisers(sample):
    train, regression = sample.split("train-2018"), replace(poli2sum(sample).summariser, trees=5)
    plain = [AbstractOnly(), MostCited(), MostCited(True), mannheim(sample).summariser]
    learnt = [fitted(regression.run(n), train.topics, train.gold) for n in (1, 2, 3, 4)]
    return [*plain, *learnt, load_model().summariser]


@given(words=st.integers(1, 300), sids=st.lists(st.integers(1, 20), min_size=1, max_size=12))
def test_every_summary_is_an_extract_within_the_limit(summarisers, sample, words, sids):
    topic = sample.split("test-2018").topics[0]
    for summariser in summarisers:
        summariser.words = words
        summary = summariser.predict(topic, [Span((sid, sid + 1)) for sid in sids])
        assert summary.words <= words
        assert summary.words or words < 100
        assert len(set(summary.sids)) == len(summary.sids)
        for sid, text in zip(summary.sids, summary.sentences, strict=True):
            assert topic.paper.sentence(sid).text.startswith(text)
