"""The order of the passages, and which of them head an answer."""

from dataclasses import replace

from builders import topic_of
from scisumm.corpus.model import Citance, Prediction, Span
from scisumm.reading.overview import passages
from scisumm.reading.result import Reading

TEXTS = [f"This is the {nth} sentence of all." for nth in ("first", "second", "third")]


def reading(votes, texts=TEXTS):
    """Each vote is a citing paper, a sentence and its probability."""
    topic = replace(topic_of(texts, []), citances=tuple(Citance("", v[0]) for v in votes))
    spans = tuple(Span((sid,), chance, ((sid, chance),)) for _, sid, chance in votes)
    return Reading(topic, Prediction(spans, ((),) * len(votes)))


def order(votes):
    found = reading(votes)
    return [passage.sentence.sid for passage in passages(found.topic, found.prediction, ())]


def test_one_confident_vote_outweighs_three_doubtful_ones():
    assert order([("A", 1, 0.14), ("B", 1, 0.14), ("C", 1, 0.14), ("D", 2, 0.6)]) == [2, 1]


def test_a_paper_counts_once_however_often_it_cites():
    # 1 - 0.5**3 = 0.875 papers, against 0.45 + 0.45.
    assert order([("A", 1, 0.5)] * 3 + [("B", 2, 0.45), ("C", 2, 0.45)]) == [2, 1]
    assert order([("", 1, 0.5)] * 3 + [("B", 2, 0.45), ("C", 2, 0.45)]) == [1, 2]


def test_no_garbled_sentence_fragment_or_account_of_others_heads_an_answer():
    texts = ["We maximise [formula] over all the tags.", "Ocimum sanctum L.", TEXTS[2]]
    texts.append("Ames (2003) trains a tagger on glosses.")
    found = reading([("A", 1, 0.9), ("B", 2, 0.8), ("C", 3, 0.2), ("D", 4, 0.9)], texts)
    on_page = found.to_html().split("Most cited passages")[1].split("</section>")[0]
    for head in found.to_text().split("Summary (")[0], on_page:
        assert [text in head for text in texts] == [False, False, True, False]
