"""Instant feedback for the exercises. A check says what it tried, and what it expected."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from scisumm.corpus.model import FACETS, Run
from scisumm.corpus.splits import Corpus, Split
from scisumm.facets.classifier import AlwaysMethod, FacetClassifier, indicator
from scisumm.scoring.corrected import span_overlap
from scisumm.spans.baselines import LeadRanker, RandomRanker
from scisumm.spans.ranker import Ranker
from scisumm.study.evaluation import evaluate
from scisumm.systems.experiment import cross_spans, facet_f1


class NotYet(Exception):
    """A wrong answer. Jupyter shows the message alone: a traceback would only distract."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet. {self}"]


def _require(condition: object, message: str) -> None:
    if not condition:
        raise NotYet(message)


def _expect(got: Any, wanted: float, case: str) -> None:
    close = isinstance(got, int | float | np.number) and abs(got - wanted) < 1e-6
    _require(close, f"{case}: expected {wanted:.4f}, got {got}.")


def check_wms(wms: Callable) -> None:
    vectors = {
        "east": np.array([2.0, 0]),
        "north": np.array([0, 1.0]),
        "between": np.array([3.0, 4]),
    }
    cases = [
        ("east", "east", 1, "A text against itself"),
        (
            "east",
            "between",
            0.6,
            "Two single words score their cosine, whatever the vectors' lengths",
        ),
        ("east north", "east", 0.5, "Both words have to move onto the only word there is"),
        ("east east east north", "east", 0.75, "A repeated word weighs more"),
        ("east north", "north east", 1, "Word order does not matter"),
        ("east east north", "east north north", 2 / 3, "A word can take no more than its share"),
        ("east unknown", "east", 1, "Words without a vector are left out"),
        ("unknown", "east", 0, "A text without a known word scores 0"),
    ]
    for first, second, wanted, why in cases:
        _expect(wms(first.split(), second.split(), vectors), wanted, f"{why} ({first} / {second})")
    print("Correct.")


def check_folds(make_folds: Callable) -> None:
    papers = list("aabcccdbeeaffg")
    for n in (2, 3, 5):
        found = make_folds(papers, n)
        _require(found is not None and len(found) == len(papers), "Give one fold for each citance.")
        _require(set(found) == set(range(n)), f"With n = {n}, use each fold from 0 to {n - 1}.")
        for paper in sorted(set(papers)):
            own = {fold for fold, other in zip(found, papers, strict=True) if other == paper}
            _require(len(own) == 1, f"Paper '{paper}' is in {len(own)} folds, so its answers leak.")
    print("Correct.")


def check_flattering(honest: Run, changed: Run, corpus: Corpus, measure: str) -> None:
    """The change must raise the official figure, though not the corrected one."""
    _require(changed, "Return a run: a dictionary from topic ids to predictions.")

    def gain(protocol: str) -> float:
        before, after = (evaluate(run, corpus, "train-2018", protocol) for run in (honest, changed))
        return after[measure].f - before[measure].f

    _require(gain("official") > 0.01, f"The official figure moves by {gain('official'):+.3f} only.")
    _require(gain("corrected") <= 0, "The corrected figure rises too: this is no fault's doing.")
    print(
        f"Correct: officially {gain('official'):+.3f}, but {gain('corrected'):+.3f} when corrected."
    )


def check_ranker(ranker: Any, split: Split) -> None:
    _require(isinstance(ranker, Ranker), "Give an instance of a subclass of Ranker.")
    try:
        ours = span_overlap(cross_spans(ranker, split, 5), split).f
    except ValueError as error:
        raise NotYet(str(error)) from error
    for name, other in {"random": RandomRanker(), "lead": LeadRanker()}.items():
        theirs = span_overlap(cross_spans(other, split, 5), split).f
        _require(ours > theirs + 0.02, f"Your F1 is {ours:.3f}, and {name} has {theirs:.3f}.")
    print(f"Correct: your ranker works, with an F1 of {ours:.3f}.")


def check_macro_f1(macro_f1: Callable) -> None:
    from sklearn.metrics import f1_score

    method, both = ("method",), ("method", "result")
    cases: list[tuple[list, list]] = [
        ([(facet,) for facet in FACETS], [(facet,) for facet in FACETS]),
        ([method] * 3, [method, method, ("aim",)]),
        ([both, ("result",), (), both], [method, both, ("aim",), ("result",)]),
    ]
    for predicted, gold in cases:
        wanted = f1_score(indicator(gold), indicator(predicted), average="macro", zero_division=0)
        _expect(macro_f1(predicted, gold), wanted, f"For {predicted} against the gold {gold}")
    print("Correct.")


def check_classifier(classifier: FacetClassifier, split: Split) -> None:
    f1 = facet_f1({"ours": classifier, "theirs": AlwaysMethod()}, split)
    ours, theirs = f1["ours"].mean(), f1["theirs"].mean()
    _require(ours > theirs + 0.05, f"Macro F1 is {ours:.3f}; it takes over {theirs + 0.05:.3f}.")
    print(f'Correct: macro F1 {ours:.3f}, against {theirs:.3f} for always "method".')


def check_mmr(mmr: Callable) -> None:
    relevance = np.array([0.8, 0.9, 0.5, 0.4])
    similarity = np.array(
        [[1, 0.9, 0.2, 0], [0.9, 1, 0.1, 0.1], [0.2, 0.1, 1, 0.8], [0, 0.1, 0.8, 1]]
    )
    cases: list[tuple[Sequence[int], int, float, list[int], str]] = [
        ([10] * 4, 20, 0.0, [1, 0], "Without a penalty, take the most relevant"),
        ([10] * 4, 20, 1.0, [1, 2], "Sentence 0 repeats sentence 1"),
        ([10] * 4, 10, 3.0, [1], "Stop when the limit is reached"),
        ([30, 10, 30, 5], 16, 0.0, [1, 3], "Pass over what does not fit"),
        (
            [10, 10, 99, 99],
            30,
            3.0,
            [1, 0],
            "Go on while a sentence fits, even at a negative score",
        ),
        ([10] * 4, 5, 1.0, [], "Nothing fits"),
    ]
    for lengths, words, penalty, wanted, why in cases:
        got = mmr(relevance, similarity, lengths, words, penalty)
        _require(got is not None and list(got) == wanted, f"{why}: expected {wanted}, got {got}.")
    # After 0 and 1, the highest similarity favours 2; the mean, the sum or the last one, 3.
    similarity = np.array([[1, 0, 0.4, 0.6], [0, 1, 0.4, 0], [0.4, 0.4, 1, 0], [0.6, 0, 0, 1]])
    got = list(mmr(np.array([1, 0.9, 0.5, 0.5]), similarity, [10] * 4, 30, 1.0))
    _require(got == [0, 1, 2], f"The penalty is for the most similar of all chosen: got {got}.")
    print("Correct.")


def check_paired_test(p_value: Callable) -> None:
    cases = [
        ([3, 5, 7], [2, 3, 4], 2 / 8, "Three wins: only no swap and all three are as extreme"),
        ([2, 3, 4], [3, 5, 7], 2 / 8, "The test is two-sided"),
        ([1, 2], [1, 2], 1, "Equal scores: every swap is as extreme"),
        ([5, 4, 3, 0], [1, 1, 1, 1], 4 / 16, "Differences of 4, 3, 2 and -1"),
    ]
    for first, second, wanted, why in cases:
        _expect(p_value(np.array(first, float), np.array(second, float)), wanted, why)
    print("Correct.")
