"""A slow system's answers as a stored result: ids and facets, with none of the corpus's text.

A fingerprint covers all that this module imports, so it imports no particular system.
"""

from typing import Any

from scisumm.corpus.model import Paper, Prediction, Run, Span, Spans, Summary
from scisumm.corpus.splits import Corpus
from scisumm.spans.ranker import Ranker
from scisumm.study.stored import stored
from scisumm.systems.experiment import predict_spans
from scisumm.systems.system import System


def stored_spans(ranker: Ranker, corpus: Corpus, train: str, split: str) -> Spans:
    """The spans of a ranker that is trained on `train`, without their probabilities."""
    found = _spans_as_ids(ranker, corpus, train, split)
    return {topic: tuple(Span(tuple(sids)) for sids in spans) for topic, spans in found.items()}


@stored
def _spans_as_ids(ranker: Ranker, corpus: Corpus, train: str, split: str) -> dict[str, Any]:
    found = predict_spans(ranker, corpus.split(train), corpus.split(split).topics)
    return {topic: [span.sids for span in spans] for topic, spans in found.items()}


def stored_run(system: System, corpus: Corpus, split: str, weights: str = "") -> Run:
    """`system.run`, without the spans' probabilities. `weights` is the text of its model file."""
    papers = {topic.id: topic.paper for topic in corpus.split(split).topics}
    return {
        topic: Prediction(
            tuple(Span(tuple(sids)) for sids in answers["spans"]),
            tuple(map(tuple, answers["facets"])),
            Summary(
                tuple(_text(papers[topic], *place) for place in answers["summary"]),
                tuple(answers["summary_sids"]),
            ),
        )
        for topic, answers in _run_as_ids(system, corpus, split, weights).items()
    }


@stored
def _run_as_ids(system: System, corpus: Corpus, split: str, weights: str) -> dict[str, Any]:
    papers = {topic.id: topic.paper for topic in corpus.split(split).topics}
    return {
        topic: {
            "spans": [span.sids for span in prediction.spans],
            "facets": prediction.facets,
            "summary": [_place(papers[topic], text) for text in prediction.summary.sentences],
            "summary_sids": prediction.summary.sids,
        }
        for topic, prediction in system.run(corpus, split).items()
    }


def _place(paper: Paper, sentence: str) -> tuple[int, int]:
    """A summary's sentence as an index and a number of words: it may have no sid, or be cut."""
    words = sentence.split()
    for index, text in enumerate((*paper.texts, *paper.abstract)):
        if text.split()[: len(words)] == words:
            return index, len(words)
    raise ValueError(f"A summary of {paper.id} is no extract, so it cannot be stored as ids.")


def _text(paper: Paper, index: int, words: int) -> str:
    return " ".join((*paper.texts, *paper.abstract)[index].split()[:words])
