from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import paper_of
from scisumm.corpus.model import Span
from scisumm.fitting import fitted
from scisumm.summaries.summariser import AbstractOnly, MostCited, cut_at_word, pack
from scisumm.systems.consensus import load_model
from scisumm.systems.consensus.summariser import chance_cited, cover
from scisumm.systems.mannheim import mannheim
from scisumm.systems.mannheim.summariser import single_pass, textrank
from scisumm.systems.poli2sum import poli2sum


def test_single_pass_uses_the_mean_over_a_cluster():
    similarity = np.array([[1, 0.9, 0.9], [0.9, 1, 0.5], [0.9, 0.5, 1]])
    assert single_pass(similarity, 0.8) == [[0, 1], [2]]
    assert single_pass(similarity, 0.65) == [[0, 1, 2]]


@given(st.integers(1, 8), st.integers(0, 100))
def test_textrank_equals_networkx_s_pagerank(n, seed):
    upper = np.triu(np.random.default_rng(seed).random((n, n)).round(), 1) * np.arange(n)
    expected = nx.pagerank(nx.from_numpy_array(upper + upper.T), tol=1e-12, max_iter=1000)
    assert textrank(upper + upper.T + np.eye(n)) == pytest.approx(list(expected.values()))


def test_cutting_at_a_sentence_and_at_a_word():
    paper = paper_of(["a b", "c d e f", "g"])
    assert pack(paper, [[1], [1, 2], [3]], 4).text == "a b\ng"
    assert cut_at_word(enumerate(paper.texts), 4).text == "a b\nc d"


def test_cover_passes_over_a_repeat_and_keeps_the_order():
    texts = ["p q r s t", "a b c d e", "a b c d e f", "tiny", "v w x y z"]
    assert cover(texts, np.array([0.2, 0.9, 0.8, 1, 0.1]), 11) == [0, 1]


def test_chances_of_being_cited_combine():
    spans = [Span((1,), probabilities=((1, 0.5), (2, 0.1))), Span((1,), probabilities=((1, 0.5),))]
    assert chance_cited(spans) == pytest.approx({1: 0.75, 2: 0.1})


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


def test_poli2sum_learns_from_human_summaries_and_keeps_the_paper_s_order(sample):
    system, net = poli2sum(sample), sample.split("scisummnet")
    assert (system.summariser.target, system.training[2]) == ("human", "scisummnet")
    topic, spans = sample.split("test-2018").topics[0], [Span((9, 2)), Span((14, 5, 7))]
    ordered, by_score = (
        fitted(replace(system.summariser, trees=5, document_order=flag), net.topics, net.gold)
        for flag in (True, False)
    )
    assert ordered.predict(topic, spans).sids == (2, 5, 7, 9, 14)
    best_first = tuple(sid for sid, _ in by_score.ranked(topic, spans))
    assert by_score.predict(topic, spans).sids == best_first != (2, 5, 7, 9, 14)


def test_the_variant_that_may_not_copy_the_abstract(sample):
    topic, system = sample.split("test-2018").topics[0], load_model()
    assert set(topic.paper.abstract) & set(system.predict(topic).summary.sentences)
    system.summariser.use_abstract = False
    assert not set(topic.paper.abstract) & set(system.predict(topic).summary.sentences)
