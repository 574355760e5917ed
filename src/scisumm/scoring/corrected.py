"""The corrected protocol: every citance and every annotator counts (see docs/scoring.md)."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from scisumm.corpus.model import (
    SUMMARY_KINDS,
    Annotation,
    Facets,
    Run,
    Spans,
    Summary,
    Topic,
    summaries_of,
)
from scisumm.corpus.splits import Split
from scisumm.scoring.scores import Scores, mean_of
from scisumm.text.rouge import Overlap, Rouge

ROUGE = Rouge()  # stemmed, stop words kept
METRICS = ("rouge_2", "rouge_su4")  # of the summaries


def score(run: Run, split: Split, metrics: Sequence[str] = METRICS) -> dict[str, Scores]:
    """Compute every corrected measure. A task that the run does not attempt at all is left out."""
    spans = {topic: prediction.spans for topic, prediction in run.items()}
    facets = {topic: prediction.facets for topic, prediction in run.items()}
    summaries = summaries_of(run)
    scores = {}
    if any(span.sids for found in spans.values() for span in found):
        scores["task1a.micro"] = span_overlap(spans, split)
        scores["task1a_rouge"] = span_rouge(spans, split)
        scores["task1b.micro"] = facet_overlap(spans, facets, split)
        scores["task1b_matched.micro"] = facet_overlap(spans, facets, split, matched_only=True)
    if any(summary.sentences for summary in summaries.values()):
        for kind in SUMMARY_KINDS:
            for metric in metrics:
                if (found := summary_rouge(summaries, split, kind, metric)).names:
                    scores[f"task2.{kind}.{metric}"] = found
    return scores


def _judged(spans: Spans, split: Split) -> Iterator[tuple[Topic, Annotation, tuple[int, ...]]]:
    """Yield each annotation with the predicted sids, which are empty if the run lacks the topic."""
    for topic in split.topics:
        for label in split.gold[topic.id].annotations:
            yield topic, label, spans[topic.id][label.citance].sids if topic.id in spans else ()


def _overlap(ours: Collection, theirs: Collection) -> Overlap:
    return Overlap(len(set(ours) & set(theirs)), len(set(ours)), len(set(theirs)))


def span_overlap(spans: Spans, split: Split) -> Scores:
    """Task 1a: micro F1 of sentence ids, over citances."""
    parts = ((t.id, t.id, _overlap(sids, label.sids)) for t, label, sids in _judged(spans, split))
    return Scores.of("micro", parts)


def span_rouge(spans: Spans, split: Split) -> Scores:
    parts = []
    for topic, label, sids in _judged(spans, split):
        ours = topic.paper.text(tuple(sid for sid in sids if sid in topic.paper.index))
        overlap = ROUGE.overlap("rouge_su4", ours, topic.paper.text(label.sids))
        parts.append((topic.id, topic.id, overlap))
    return Scores.of("mean", parts)


def facet_overlap(spans: Spans, facets: Facets, split: Split, matched_only: bool = False) -> Scores:
    """Task 1b: micro F1 of facets. If a span misses the gold, its facets count as wrong.

    With `matched_only`, such spans are left out instead.
    """
    parts = []
    for topic, label, sids in _judged(spans, split):
        overlap = _overlap(facets[topic.id][label.citance] if sids else (), label.facets)
        if not set(sids) & set(label.sids):
            overlap = Overlap(0, 0, 0) if matched_only else overlap._replace(hits=0)
        parts.append((topic.id, topic.id, overlap))
    return Scores.of("micro", parts)


def summary_rouge(
    summaries: Mapping[str, Summary], split: Split, kind: str, metric: str = "rouge_2"
) -> Scores:
    """Task 2: ROUGE, averaged over annotators and then over topics."""
    parts = []
    for topic in split.topics:
        ours = summaries.get(topic.id, Summary()).text
        if texts := split.gold[topic.id].summaries.get(kind):
            mean = mean_of(ROUGE.overlap(metric, ours, text) for text in texts)
            parts.append((topic.id, topic.id, mean))
    return Scores.of("mean", parts)
