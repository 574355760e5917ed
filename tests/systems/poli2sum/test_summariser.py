from dataclasses import replace

from scisumm.corpus.model import Span
from scisumm.fitting import fitted
from scisumm.systems.poli2sum import poli2sum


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
