"""Do stronger learners find more cited sentences than Consensus? It takes about 15 minutes.

python benchmarks/learners.py [trees] [encoder]

Each row is cross-validated by paper in both fields, as in lesson 10. "trees" tries boosted trees
and ScisummNet's salience. "encoder" adds MiniLM's cosine, before and after tuning on our papers.
"""

import sys
from dataclasses import dataclass, replace

import numpy as np

from scisumm.corpus.datasets.record import joined
from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.folds import folds, without_leaks
from scisumm.reporting.formats import as_text
from scisumm.reporting.tables import against
from scisumm.scoring.corrected import span_overlap
from scisumm.systems.consensus.blended import BlendedRanker
from scisumm.systems.consensus.features import Evidence, standardised
from scisumm.systems.consensus.ideas import Salience
from scisumm.systems.consensus.neural_ideas import fine_tune
from scisumm.systems.experiment import FOLDS
from scisumm.systems.models import refit
from scisumm.text import encoders

DEPTH = 10  # only sentences among some citance's best ten are encoded, to save time


@dataclass
class Cosines:
    by_topic: dict[str, tuple[np.ndarray, np.ndarray]]  # the candidates' indices and cosines

    def columns(self, evidence):
        candidates, found = self.by_topic[evidence.topic.id]
        cosine, encoded = np.zeros((2, len(evidence.citances), len(evidence.sentences)))
        cosine[:, candidates], encoded[:, candidates] = standardised(found), 1
        return {"encoder": cosine, "encoder, excess": np.maximum(cosine - 1, 0), "encoded": encoded}


def cosines(topics, background, tune_on=None):
    tokeniser, model = encoders.load_transformer(encoders.MINILM)
    found = {}
    if tune_on:
        model.load_state_dict(fine_tune(encoders.MINILM, tune_on, n_pairs=10_000))
    for topic in topics:
        evidence = Evidence(topic, background)
        candidates = np.unique(np.argsort(-evidence.match - evidence.votes / 2)[:, :DEPTH])
        citances, sentences = (
            encoders.encode(tokeniser, model, [text[:300] for text in texts])
            for texts in (evidence.citances, [evidence.sentences[i] for i in candidates])
        )
        found[topic.id] = candidates, citances @ sentences.T
    return found


def with_trees(ranker, corpus):
    trees, salience = BlendedRanker(ranker.background), [Salience(corpus)]
    return {
        "+ salience": replace(ranker, ideas=salience),
        "+ trees": trees,
        "+ trees and salience": replace(trees, ideas=salience),
    }


def with_encoders(ranker, both):
    # An encoder is too sure of the papers that it was tuned on, so each half of them is encoded by
    # one that was tuned on the other half.
    tuned = {}
    for train, held_out in folds(both, 2):
        tuned |= cosines(held_out.topics, ranker.background, train)
    plain = cosines(both.topics, ranker.background)
    return {
        "+ MiniLM": replace(ranker, ideas=[Cosines(plain)]),
        "+ MiniLM, fine-tuned": replace(ranker, ideas=[Cosines(tuned)]),
    }


def cross_validated(ranker, both, split):
    spans = {}
    for train, topics in without_leaks(both, split.topics, FOLDS, 0):
        trained = replace(ranker).fit(train.topics, train.gold)
        spans |= {topic.id: trained.predict(topic) for topic in topics}
    return span_overlap(spans, split)


def main(trials):
    sets, ranker = DataSets(), refit().ranker
    splits = [data.split for data in sets.open_all(["train-2018", "citation-integrity"])]
    rankers, both = {"Consensus": ranker}, joined(splits)
    if "trees" in trials:
        rankers |= with_trees(ranker, sets.corpus)
    if "encoder" in trials:
        rankers |= with_encoders(ranker, both)
    for split in splits:
        scores = {name: cross_validated(one, both, split) for name, one in rankers.items()}
        print(split.name, as_text(against(scores, "Consensus")), sep="\n", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["trees", "encoder"])
