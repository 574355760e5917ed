"""WMS against gensim, and the ROUGE features against rouge-score, on the same real pairs.

python benchmarks/features.py [CORPUS]
"""

import sys
import time
from itertools import product, starmap

import numpy as np
from gensim.models import KeyedVectors
from rouge_score.rouge_scorer import RougeScorer
from threadpoolctl import threadpool_limits

from scisumm.corpus.download import find_corpus
from scisumm.features.vectors import TrainedVectors, load
from scisumm.systems.mannheim.wms import bag, wms_matrix
from scisumm.text.embeddings import unit
from scisumm.text.rouge_pairs import rouge_f
from scisumm.text.tokens import content_words


def timed(work, *arguments):
    start = time.thread_time()
    return work(*arguments), time.thread_time() - start


def report(name, rival, pairs, ours, theirs, error):
    print(
        f"{name}: {ours / pairs * 1e6:.0f} µs a pair, {rival} {theirs / pairs * 1e6:.0f} µs: "
        f"{theirs / ours:.0f} times as fast on {pairs} pairs. Largest error {error:.1e}."
    )


def wms(topics, vectors):
    import ot

    keyed = KeyedVectors(vectors.matrix.shape[1])
    keyed.add_vectors(vectors.words, vectors.matrix)
    keyed.fill_norms()

    def known(texts):
        words = ([w for w in content_words(text) if w in vectors.index] for text in texts)
        return [text for text in words if text]

    def emd2(first, second):
        (a, a_shares), (b, b_shares) = bag(first, vectors), bag(second, vectors)
        cosines = unit(vectors.matrix[a].astype(float)) @ unit(vectors.matrix[b].astype(float)).T
        return 1 - ot.emd2(a_shares, b_shares, 1 - cosines)

    sides = [(known(c.text for c in t.citances), known(t.paper.texts)) for t in topics]
    pairs = [(a, b) for citances, sentences in sides for a in citances for b in sentences]
    # Topic by topic and in turns, so that a slow moment of the machine hits both alike.
    values, ours, theirs = [], 0, 0
    for side in sides * 2:
        matrix, seconds = timed(wms_matrix, *side, vectors)
        values, ours = [*values, *matrix.ravel()], ours + seconds / 2
        theirs += timed(list, starmap(keyed.wmdistance, product(*side)))[1] / 2
    values = np.array(values[: len(pairs)])
    error = np.abs(values - [emd2(*pair) for pair in pairs]).max()
    report("WMS", "gensim's wmdistance", len(pairs), ours, theirs, error)


def rouge(topics):
    pairs = [(c.text, s) for t in topics for c in t.citances for s in t.paper.texts]
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    values, ours = timed(lambda: rouge_f(*zip(*pairs, strict=True)))
    scores, theirs = timed(lambda: [scorer.score(*pair) for pair in pairs])
    error = np.abs(values - [[s.fmeasure for s in score.values()] for score in scores]).max()
    report("ROUGE features", "rouge-score", len(pairs), ours, theirs, error)


if __name__ == "__main__":
    corpus = find_corpus(*sys.argv[1:])
    some = corpus.split("train-2017").topics[::8]
    with threadpool_limits(1):
        wms(some, load(TrainedVectors(corpus)))
        rouge(some)
