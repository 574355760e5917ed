"""What two of our departures from Poli2Sum cost, on the validation papers. It takes minutes.

python benchmarks/departures.py

First, its gradient boosting on our sample of 30,000 pairs against all three million. Only the
binned form can be trained on so many. Second, the section as one number against our one-hot coding.
"""

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingRegressor

from scisumm.corpus.download import find_corpus
from scisumm.corpus.folds import folds
from scisumm.facets.classifier import Example
from scisumm.reporting.formats import as_text
from scisumm.reporting.tables import against
from scisumm.scoring.corrected import span_overlap
from scisumm.scoring.scores import Scores
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import TopK
from scisumm.systems.poli2sum import default_features
from scisumm.systems.poli2sum.classifier import placement
from scisumm.systems.poli2sum.training_rows import regression_rows
from scisumm.text.rouge import Overlap


def by_training_pairs(corpus):
    features, scores = default_features(corpus), {}
    net, validation = corpus.split("scisummnet"), corpus.split("train-2018")
    for size in (30_000, 300_000, 10**8):
        rows, targets = regression_rows(features, net.topics, net.gold, size, 0)
        model = HistGradientBoostingRegressor(
            max_iter=200, max_depth=3, early_stopping=False, random_state=0
        ).fit(rows, targets)
        spans = {}
        for topic in validation.topics:
            table = features.table(topic)
            predicted = model.predict(table.reshape(-1, table.shape[-1])).reshape(table.shape[:2])
            spans[topic.id] = Ranker(selection=TopK(7)).select(predicted, topic)
        scores[f"{len(rows):,} pairs"] = span_overlap(spans, validation)
    return against(scores, "30,000 pairs")


def labelled(split):
    """The features, first facet and paper of each annotated span."""
    pairs = [
        (t, label) for t in split.topics for label in split.gold[t.id].annotations if label.facets
    ]
    rows = placement([Example(topic, label.citance, label.sids) for topic, label in pairs])
    facets, papers = zip(*((label.facets[0], topic.id) for topic, label in pairs), strict=True)
    return rows, np.array(facets), papers


def by_coding(corpus):
    codings = {
        "one-hot": lambda rows: rows,
        "one number": lambda rows: np.column_stack([rows[:, :2], rows[:, 2:].argmax(axis=1)]),
    }
    parts = {name: [] for name in codings}
    for train, test in folds(corpus.split("train-2018"), 4):
        (rows, facets, _), (unseen, right, papers) = labelled(train), labelled(test)
        for name, code in codings.items():
            model = GradientBoostingClassifier(random_state=0).fit(code(rows), facets)
            hits = model.predict(code(unseen)) == right
            parts[name] += [(p, p, Overlap(hit, 1, 1)) for p, hit in zip(papers, hits, strict=True)]
    return against({name: Scores.of("micro", own) for name, own in parts.items()}, "one-hot")


if __name__ == "__main__":
    for experiment in (by_coding, by_training_pairs):
        print(as_text(experiment(find_corpus())), end="\n\n", flush=True)
