"""Looks behind the scores: annotators' agreement, kinds of error, calibration and quotations."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.folds import folds
from scisumm.corpus.model import Annotation, Citance, Gold, Span, Spans, Topic
from scisumm.corpus.splits import Split
from scisumm.features.citances import clean_citance
from scisumm.features.lexical import tfidf_cosine
from scisumm.scoring.scores import Scores
from scisumm.spans.ranker import Ranker
from scisumm.systems.experiment import fit_ranker, rank
from scisumm.text.rouge import Overlap
from scisumm.text.terms import terms


def by_citance(gold: Gold) -> dict[int, list[Annotation]]:
    found = defaultdict(list)
    for label in gold.annotations:
        found[label.citance].append(label)
    return found


def annotator_agreement(split: Split) -> Scores:
    """Task 1a's micro F1 of one annotator against another, over all pairs of them."""
    parts = [
        (topic, topic, Overlap(len({*a.sids} & {*b.sids}), len(a.sids), len(b.sids)))
        for topic, gold in split.gold.items()
        for labels in by_citance(gold).values()
        for a, b in combinations(labels, 2)
    ]
    return Scores.of("micro", parts)


def best_possible(split: Split, k: int) -> Spans:
    """For each citance the k sentences that most annotators chose: a ceiling, made from gold."""

    def favourites(labels: list[Annotation]) -> Span:
        counts = Counter(sid for label in labels for sid in label.sids)
        return Span(tuple(sid for sid, _ in counts.most_common(k)))

    return {
        topic.id: tuple(favourites(labels[i]) for i in range(len(topic.citances)))
        for topic in split.topics
        for labels in [by_citance(split.gold[topic.id])]
    }


def _outcome(topic: Topic, citance: int, span: Span, cited: list[int]) -> str:
    if {*span.sids} & {*cited}:
        return "hit"
    if not span.sids:
        return "no answer"
    if any(abs(ours - theirs) == 1 for ours in span.sids for theirs in cited):
        return "next to a cited sentence"
    sentences = [terms(text) for text in topic.paper.texts]
    ours, theirs = ([topic.paper.index[sid] for sid in sids] for sids in (span.sids, cited))
    if tfidf_cosine([sentences[i] for i in ours], sentences)[:, theirs].max() >= 0.4:
        return "says the same as a cited sentence"
    asked = set(terms(clean_citance(topic.citances[citance]).text))
    if all(len(asked.intersection(sentences[i])) < 2 for i in theirs):
        return "cited sentences share hardly a word with the citance"
    if {sid for sid, _ in span.probabilities[:10]} & {*cited}:
        return "a cited sentence is in the top ten"
    return "other"


@cached
def outcomes(spans: Spans, split: Split) -> pd.DataFrame:
    """For each judged citance, the first description that fits. Any annotator's choice counts."""
    rows = []
    for topic in split.topics:
        for i, labels in by_citance(split.gold[topic.id]).items():
            span, cited = spans[topic.id][i], sorted({s for label in labels for s in label.sids})
            texts = topic.citances[i].text, topic.paper.text(span.sids), topic.paper.text((*cited,))
            rows.append((_outcome(topic, i, span, cited), topic.id, *texts))
    return pd.DataFrame(rows, columns=["outcome", "topic", "citance", "predicted", "annotated"])


def confidences(spans: Spans, split: Split) -> pd.DataFrame:
    """For each annotation, the span's confidence and whether it holds an annotated sentence."""
    rows = [
        (span.confidence, bool({*span.sids} & {*label.sids}))
        for topic, gold in split.gold.items()
        for label in gold.annotations
        for span in [spans[topic][label.citance]]
    ]
    return pd.DataFrame(rows, columns=["confidence", "right"])


def log_loss(chances: Mapping[str, np.ndarray], split: Split) -> float:
    """The mean of -log p over the annotated sentences, with p scaled to sum to 1 a citance."""
    losses = [
        -np.log(row[[topic.paper.index[sid] for sid in label.sids]] / row.sum()).mean()
        for topic in split.topics
        for label in split.gold[topic.id].annotations
        for row in [chances[topic.id][label.citance]]
    ]
    return float(np.mean(losses))


@cached
def held_out_loss(ranker: Ranker, split: Split, n_folds: int, seed: int) -> float:
    return log_loss(rank(ranker, split, split.topics, n_folds, seed), split)


@cached
def held_out_quotations(ranker: Ranker, split: Split, n_folds: int, seed: int) -> float:
    """`quotations_found` on the first fold's papers."""
    seen, unseen = folds(split, n_folds, seed)[0]
    return quotations_found(fit_ranker(ranker, seen), unseen.topics, seed)


def fifths(judged: pd.DataFrame) -> pd.DataFrame:
    """The means of `confidences` in five equal groups, from the least confident to the most."""
    groups = pd.qcut(judged["confidence"].rank(method="first"), 5, labels=range(1, 6))
    return judged.groupby(groups.astype(int).rename("fifth")).mean()


def quotations_found(trained: Ranker, topics: Sequence[Topic], seed: int = 0) -> float:
    """How often a made-up citance that loosely quotes a random sentence ranks that one first."""
    generator, found = np.random.default_rng(seed), []
    for topic in topics:
        prose = [s for s in topic.paper.sentences[1:] if 8 <= len(set(terms(s.text))) <= 40]
        quoted, made = [prose[i] for i in generator.permutation(len(prose))[:20]], []
        for number, sentence in enumerate(quoted, 1):
            kept = " ".join(word for word in sentence.text.split() if generator.random() >= 0.25)
            made.append(Citance(f"As earlier work noted [{number}], {kept}"))
        spans = trained.predict(replace(topic, citances=(*made, *topic.citances)))
        found += [span.sids[:1] == (s.sid,) for span, s in zip(spans, quoted, strict=False)]
    return float(np.mean(found))
