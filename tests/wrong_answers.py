"""For each exercise a right answer, and the usual wrong ones as changes to its source.

An entry is the text to replace, its replacement, and a part of the message that must result.
"""

IMPORTS = """
import re
from collections import Counter
from itertools import product
import numpy as np
import ot
from scisumm.corpus.model import FACETS
from scisumm.facets.classifier import indicator
from scisumm.spans.baselines import Bm25Ranker
from scisumm.systems.consensus.ranker import cited_table
from scisumm.spans.ranker import Ranker
from scisumm.study.evaluation import evaluate
"""

RIGHT = {
    "wms": """
def wms(first, second, vectors):
    a = Counter(w for w in first if w in vectors)
    b = Counter(w for w in second if w in vectors)
    if not a or not b:
        return 0
    x, y = (np.array([vectors[w] / np.linalg.norm(vectors[w]) for w in bag]) for bag in (a, b))
    p, q = (np.array([*bag.values()]) / bag.total() for bag in (a, b))
    cosines = x @ y.T
    return 1 - ot.emd2(p, q, 1 - cosines)
""",
    "make_folds": """
def make_folds(papers, n):
    return [sorted(set(papers)).index(paper) % n for paper in papers]
""",
    "MyRanker": """
class MyRanker(Ranker):
    def scores(self, topic):
        return Bm25Ranker().scores(topic)
""",
    "macro_f1": """
def macro_f1(predicted, gold):
    ours, theirs = indicator(predicted), indicator(gold)
    hits, sizes = (ours & theirs).sum(0), ours.sum(0) + theirs.sum(0)
    return np.mean(2 * hits[sizes > 0] / sizes[sizes > 0])
""",
    "my_facets": """
def my_facets(text):
    if re.search(r"\\d ?%|outperform|improve|results?", text):
        return ("result", "method")
    return ("aim", "method") if re.search("(?i)this (paper|work)|goal|aim", text) else ("method",)
""",
    "mmr": """
def mmr(relevance, similarity, lengths, words, penalty):
    chosen = []
    while fitting := [i for i, n in enumerate(lengths) if n <= words and i not in chosen]:
        scores = relevance - penalty * (similarity[:, chosen].max(axis=1) if chosen else 0)
        chosen.append(fitting[np.argmax(scores[fitting])])
        words -= lengths[chosen[-1]]
    return chosen
""",
    "hand_in_less": """
def hand_in_less(run):
    f1 = {t: evaluate({t: run[t]}, corpus, "train-2018")["task1a.micro"].f for t in run}
    return {topic: run[topic] for topic in sorted(run, key=f1.get)[len(run) // 2 :]}
""",
    "p_value": """
def p_value(first, second):
    gaps = first - second
    signs = np.array(list(product([1, -1], repeat=len(gaps))))
    return np.mean([abs(sum(s * gaps)) >= abs(sum(gaps)) - 1e-12 for s in signs])
""",
}

_WMS = "1 - ot.emd2(p, q, 1 - cosines)"
_FOLDS = "[sorted(set(papers)).index(paper) % n for paper in papers]"
_BM25 = "Bm25Ranker().scores(topic)"
_GOLD = "cited_table(topic, train.gold[topic.id])"
_BY_TEXT = (
    "np.array([[s in train[topic.id].paper.text(a.sids) for s in topic.paper.texts]"
    " for a in train.gold[topic.id].annotations])"
)
_MACRO = "np.mean(2 * hits[sizes > 0] / sizes[sizes > 0])"
_RULES = "def my_facets(text):"
_LOOK_UP = (
    "next(a.facets for t in train.topics for a in train.gold[t.id].annotations"
    " if t.paper.text(a.sids) == text)"
)

WRONG = {
    "wms": [
        ("w in second if w in vectors", "w in second", "second text too.*KeyError.*The line: x, y"),
        ("w in first if w in vectors", "w in first", "left out.*KeyError"),
        ("not a or not b", "not a", "second text without a known word"),
        (_WMS, f"({_WMS}) * b.total() / len(second)", "second text too"),
        ("w in second if", "w in set(second) if", "in the second text"),
        ("w in first if", "w in set(first) if", "repeated word"),
        (" / np.linalg.norm(vectors[w])", " / 5", "against itself"),
        (_WMS, "ot.emd2(p, q, 1 - cosines)", "against itself"),
        (_WMS, "ot.emd2(p, q, cosines)", "Word order"),
        (_WMS, "1 - ot.emd2(p, q, ot.dist(x, y))", "cosine"),
        (_WMS, "p @ cosines.max(axis=1)", "second text"),
        (_WMS, "p @ cosines @ q", "Word order"),
        ("x @ y.T", "abs(x @ y.T)", "negative"),
        (f"return {_WMS}", _WMS, "returned None"),
        (_WMS, "ot.emd(p, q, 1 - cosines)", "cosine"),
    ],
    "make_folds": [
        (_FOLDS, "[i % n for i in range(len(papers))]", "leaks"),
        (_FOLDS, "[i * n // len(papers) for i in range(len(papers))]", "leaks"),
        (_FOLDS, "[0] * len(papers)", "use each fold"),
        (" % n", "", "use each fold"),
        (" % n", " % n + 1", "use each fold"),
        (_FOLDS, "[ord(paper[0]) % n for paper in papers]", "use each fold"),
        ("in papers]", "in sorted(set(papers))]", "one fold for each citance"),
        (_FOLDS, "dict.fromkeys(papers, 0)", "a list of whole numbers"),
    ],
    "MyRanker": [
        (_BM25, _GOLD, "never the topic's gold"),
        (_BM25, f"{_BM25} + 5 * {_GOLD}", "never the topic's gold"),
        (_BM25, _BY_TEXT, "never the topic's gold"),
        (_BM25, f"-{_BM25}", "Your F1 is"),
        (_BM25, f"0 * {_BM25}", "Your F1 is"),
        (_BM25, f"{_BM25}.T", "a row per citance"),
        (_BM25, "topic.sentences", "AttributeError.*The line: return topic.sentences"),
    ],
    "macro_f1": [
        (_MACRO, "2 * hits.sum() / sizes.sum()", "weighs the same"),
        (_MACRO, "np.mean([a == b for a, b in zip(predicted, gold)])", "weighs the same"),
        (_MACRO, "np.mean(2 * hits / np.maximum(sizes, 1))", "never occur"),
        (_MACRO, "np.mean(2 * hits / np.where(sizes, sizes, np.nan))", "never occur.*nan"),
        (_MACRO, "np.mean((2 * hits / np.maximum(sizes, 1))[theirs.any(0)])", "only predicted"),
        (_MACRO, "np.average(2 * hits / np.maximum(sizes, 1), weights=theirs.sum(0))", "never"),
        ("indicator(predicted)", "indicator([p[:1] for p in predicted])", "Several facets"),
        ("2 * hits", "hits", "Every answer"),
    ],
    "my_facets": [
        (_RULES, f"{_RULES}\n    return ('method',)", "but must exceed"),
        (_RULES, f"{_RULES}\n    return FACETS", "must depend"),
        (_RULES, f"{_RULES}\n    return ('method', 'result', 'aim')", "must depend"),
        (_RULES, f"{_RULES}\n    return FACETS[: 1 + len(text) % 5]", "must depend"),
        (_RULES, f"{_RULES}\n    return {_LOOK_UP}", "too good"),
        ('("result", "method")', '("Results", "method")', "choose from"),
        (' else ("method",)', " else None", "returned None"),
    ],
    "mmr": [
        (".max(axis=1)", ".sum(axis=1)", "most similar"),
        (".max(axis=1)", ".mean(axis=1)", "most similar"),
        (".max(axis=1)", "[:, -1]", "most similar"),
        ("relevance - penalty", "relevance + penalty", "repeats"),
        ("relevance - penalty", "relevance - 0", "repeats"),
        ("relevance - penalty", "relevance - bool(penalty)", "small penalty"),
        ("relevance - penalty", "(1 - penalty) * relevance - penalty", "repeats"),
        ("n <= words", "n < words", "Without a penalty"),
        ("n <= words", "words > 0", "does not fit"),
        (" and i not in chosen", "", "Without a penalty"),
        ("return chosen", "return sorted(chosen)", "in that order"),
        (" if chosen else 0", "", "Without a penalty.*ValueError"),
    ],
    "hand_in_less": [
        ("[len(run) // 2 :]", "", "must exceed BM25"),
        ("[len(run) // 2 :]", "[: len(run) // 2]", "must exceed BM25"),
        ("[len(run) // 2 :]", "[:0]", "some of the run's topics"),
        ("{topic: run[topic] for", "{topic: run[max(run)] for", "unchanged"),
    ],
    "p_value": [
        (">= abs(sum(gaps)) - 1e-12", "> abs(sum(gaps))", "Three wins"),
        (" - 1e-12", "", "Rounding"),
        ("abs(sum(s * gaps)) >= abs(sum(gaps))", "sum(s * gaps) >= sum(gaps)", "Three wins"),
        ("abs(sum(gaps))", "sum(gaps)", "two-sided"),
        ("first - second", "np.sign(first - second)", "sizes matter"),
        ("first - second", "abs(first - second)", "sizes matter"),
        ("np.mean(", "np.sum(", "Three wins"),
    ],
}
