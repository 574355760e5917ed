"""Instant feedback for the exercises. A check says what it tried, and what it expected."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from scisumm.corpus.model import FACETS, Facets, Prediction, Run, Span, Topic
from scisumm.corpus.splits import Corpus, Split
from scisumm.facets.classifier import AlwaysMethod, Example, FacetClassifier, indicator
from scisumm.scoring.corrected import span_overlap
from scisumm.scoring.facets import macro_f1 as scored_macro_f1
from scisumm.spans.baselines import Bm25Ranker, LeadRanker, RandomRanker, TfidfRanker
from scisumm.spans.ranker import Ranker
from scisumm.study.evaluation import evaluate
from scisumm.systems.experiment import cross_facets, cross_spans, gold_spans
from scisumm.teaching.feedback import answer, as_indices, expect_number, require, trying


def check_wms(wms: Callable) -> None:
    points = {"east": (2, 0), "north": (0, 1), "between": (3, 4), "west": (-1, 0), "up": (-3, 4)}
    vectors = {word: np.array(point, float) for word, point in points.items()}
    cases = [
        ("east", "east", 1, "A text against itself"),
        ("east", "between", 0.6, "Single words score their cosine, whatever the vectors' lengths"),
        ("east", "west", -1, "A cosine can be negative"),
        ("east north", "east", 0.5, "Both words have to move onto the only word there is"),
        ("east east east north", "east", 0.75, "A repeated word weighs more"),
        ("east", "east east east north", 0.75, "Repeats weigh more in the second text too"),
        ("east north", "north east", 1, "Word order does not matter"),
        (
            "east east north",
            "east north north",
            2 / 3,
            "No word can receive more than its own weight",
        ),
        ("north east", "between up", 0.7, "The best plan need not pair the nearest words"),
        ("between east", "between north", 0.7, "The best plan may move a word that both share"),
        ("east unknown", "east", 1, "Words without a vector are left out"),
        ("east", "unknown east", 1, "They are left out of the second text too"),
        ("unknown", "east", 0, "A first text without a known word scores 0"),
        ("east", "unknown", 0, "A second text without a known word scores 0"),
        ("", "", 0, "Empty texts score 0"),
    ]
    for first, second, wanted, why in cases:
        case = f"{why} ({first!r} and {second!r})"
        expect_number(case, wanted, wms, first.split(), second.split(), vectors)
    print("Correct.")


def check_folds(make_folds: Callable) -> None:
    ids = [f"P{year}-{number}" for year in ("04", "98") for number in (1000, 1030, 1060, 1090)]
    for papers in (list("aabcccdbeeaffg"), ids * 2):
        for n in (2, 3, 5):
            case = f"With n = {n} and the papers {' '.join(papers)}"
            found = as_indices(case, answer(case, make_folds, papers, n))
            require(len(found) == len(papers), f"{case}: give one fold for each citance.")
            require(set(found) == set(range(n)), f"{case}: use each fold from 0 to {n - 1}.")
            for paper in sorted(set(papers)):
                own = {fold for fold, other in zip(found, papers, strict=True) if other == paper}
                require(len(own) == 1, f"{case}: '{paper}' is in {len(own)} folds, so it leaks.")
    print("Correct.")


def check_flattering(honest: Run, changed: Run, corpus: Corpus, measure: str) -> None:
    """Check that the changed run scores higher officially, but not by the corrected protocol."""
    is_run = isinstance(changed, dict) and changed and changed.keys() <= honest.keys()
    require(is_run, "Return a run: a dictionary from topic ids to predictions.")

    def gain(protocol: str) -> float:
        with trying("Scoring your run"):
            before, after = (evaluate(r, corpus, "train-2018", protocol) for r in (honest, changed))
            return after[measure].f - before[measure].f

    require(gain("official") > 0.01, f"The official F1 changes by only {gain('official'):+.3f}.")
    require(gain("corrected") <= 0, "The corrected figure rises too, so this exploits no fault.")
    print(f"Correct: officially {gain('official'):+.3f}, but corrected {gain('corrected'):+.3f}.")


def method_run(ranker: Ranker, split: Split) -> Run:
    """Run a ranker that needs no training, and give every citance the facet "method"."""
    return {
        t.id: Prediction(ranker.predict(t), (("method",),) * len(t.citances)) for t in split.topics
    }


def check_hand_in_less(hand_in_less: Callable, corpus: Corpus) -> None:
    train = corpus.split("train-2018")
    bm25, tfidf = method_run(Bm25Ranker(), train), method_run(TfidfRanker(), train)
    less = answer("On TF-IDF's run", hand_in_less, tfidf)
    is_part = isinstance(less, dict) and less and all(tfidf.get(t) == less[t] for t in less)
    require(is_part, "Return some of the run's topics, with their predictions unchanged.")
    ours, theirs = (evaluate(run, corpus, "train-2018")["task1a.micro"].f for run in (less, bm25))
    require(ours > theirs, f"Your official F1 of {ours:.3f} must exceed BM25's {theirs:.3f}.")
    check_flattering(tfidf, less, corpus, "task1a.micro")


def _scrambled(topic: Topic) -> Topic:
    """Shuffle the sentences' texts, and keep their sids and the citances as they are."""
    texts = np.random.default_rng(0).permutation(np.array(topic.paper.texts, object))
    pairs = zip(topic.paper.sentences, texts, strict=True)
    sentences = tuple(replace(sentence, text=text) for sentence, text in pairs)
    return replace(topic, paper=replace(topic.paper, sentences=sentences))


def _best_by_position(split: Split) -> float:
    """Return the F1 of always answering with the two sids that are cited most, over all papers."""
    counts = Counter(sid for g in split.gold.values() for a in g.annotations for sid in a.sids)
    span = Span(tuple(sid for sid, _ in counts.most_common(2)))
    return span_overlap({t.id: (span,) * len(t.citances) for t in split.topics}, split).f


def check_ranker(ranker: Any, split: Split) -> None:
    require(isinstance(ranker, Ranker), "Give an instance of a subclass of Ranker.")

    def f1(one: Ranker, papers: Split = split) -> float:
        with trying("Cross-validating on the training papers"):
            return span_overlap(cross_spans(one, papers, 5), papers).f

    ours = f1(ranker)
    for name, other in {"random": RandomRanker(), "lead": LeadRanker()}.items():
        theirs = f1(other)
        require(
            ours > theirs + 0.02,
            f"Your F1 is {ours:.3f}, and {name} has {theirs:.3f}. Beat it by more than 0.02.",
        )
    rule = "`scores` may use only its topic and what `fit` has learnt, never the topic's gold."
    blind = f1(ranker, replace(split, topics=tuple(map(_scrambled, split.topics))))
    require(
        blind < _best_by_position(split) + 0.06,
        f"With the sentences' texts shuffled, it still finds the answers (F1 {blind:.3f}). {rule}",
    )
    # Consensus, with all its features, is about 0.05 above BM25.
    require(ours < f1(Bm25Ranker()) + 0.15, f"An F1 of {ours:.3f} is too good to be true. {rule}")
    print(f"Correct: your ranker works, with an F1 of {ours:.3f}.")


def check_macro_f1(macro_f1: Callable) -> None:
    method, aim, both = ("method",), ("aim",), ("method", "result")
    each = [(facet,) for facet in FACETS]
    cases: list[tuple[list, list, float, str]] = [
        (each, each, 1, "Every answer is right"),
        ([method] * 5, each, (1 / 3) / 5, "Each facet weighs the same"),
        ([method] * 3, [method, method, aim], 0.8 / 2, "Facets that never occur are left out"),
        ([method, aim], [method, method], (2 / 3) / 2, "A facet that is only predicted counts"),
        (
            [both, ("result",), (), both],
            [method, both, aim, ("result",)],
            1.3 / 3,
            "Several facets",
        ),
    ]
    for predicted, gold, wanted, why in cases:
        expect_number(f"{why} ({predicted} for {gold})", wanted, macro_f1, predicted, gold)
    print("Correct.")


@dataclass
class Rules(FacetClassifier):
    """A classifier made of a function from a span's text to a tuple of facets."""

    facets_of: Callable[[str], Sequence[str]]

    def decide(self, examples: list[Example]) -> np.ndarray:
        found = []
        for text in (example.text for example in examples):
            case = f"For the span {text[:60]!r}"
            facets = answer(case, self.facets_of, text)
            found.append((facets,) if isinstance(facets, str) else tuple(facets))
            require({*found[-1]} <= {*FACETS}, f"{case}: got {facets}, but choose from {FACETS}.")
        return indicator(found)


def _shuffled(facets: Facets, seed: int) -> Facets:
    """Deal the same answers out to the spans at random."""
    answers = [one for topic in facets.values() for one in topic]
    order = iter(np.random.default_rng(seed).permutation(len(answers)))
    return {topic: [answers[next(order)] for _ in own] for topic, own in facets.items()}


def check_classifier(classifier: FacetClassifier, split: Split) -> None:
    with trying("Classifying the annotated spans"):
        facets = cross_facets(classifier, split, gold_spans(split))
    ours = scored_macro_f1(facets, split)
    theirs = scored_macro_f1(cross_facets(AlwaysMethod(), split, gold_spans(split)), split)
    require(ours > theirs + 0.05, f"Macro F1 is {ours:.3f}, but must exceed {theirs + 0.05:.3f}.")
    blind = np.mean([scored_macro_f1(_shuffled(facets, seed), split) for seed in range(5)])
    require(
        ours > blind + 0.03,
        f"Macro F1 is {ours:.3f}, but the same answers given to random spans have {blind:.3f}. "
        "The facets must depend on what a span says.",
    )
    require(ours < 0.75, f"A macro F1 of {ours:.3f} is too good to be true. Do not read the gold.")
    print(f'Correct: macro F1 {ours:.3f}, against {theirs:.3f} for always "method".')


def check_mmr(mmr: Callable) -> None:
    def expect(why: str, wanted: list[int], *arguments: Any) -> None:
        case = "{} (lengths {}, {} words, penalty {})".format(why, *arguments[2:])
        got = as_indices(case, answer(case, mmr, *arguments))
        require(got == wanted, f"{case}: expected {wanted}, got {got}.")

    relevance = np.array([0.8, 0.9, 0.5, 0.4])
    similarity = np.array([[10, 9, 2, 0], [9, 10, 1, 1], [2, 1, 10, 8], [0, 1, 8, 10]]) / 10
    cases: list[tuple[Sequence[int], int, float, list[int], str]] = [
        ([10] * 4, 20, 0.0, [1, 0], "Without a penalty, take the most relevant, in that order"),
        ([10] * 4, 20, 1.0, [1, 2], "Sentence 0 repeats sentence 1"),
        ([10] * 4, 20, 0.3, [1, 0], "A small penalty forgives the repeat"),
        ([10] * 4, 10, 3.0, [1], "Stop when the limit is reached"),
        ([30, 10, 30, 5], 16, 0.0, [1, 3], "Pass over what does not fit"),
        ([10, 10, 99, 99], 30, 3.0, [1, 0], "Add any sentence that fits, even at a negative score"),
        ([1] * 4, 99, 0.0, [1, 0, 2, 3], "Take each sentence once, even with room to spare"),
        ([10] * 4, 5, 1.0, [], "Nothing fits"),
    ]
    for lengths, words, penalty, wanted, why in cases:
        expect(why, wanted, relevance, similarity, lengths, words, penalty)
    # After 0 and 1, the highest similarity favours 2; the mean, the sum or the last one, 3.
    similarity = np.array([[10, 0, 4, 6], [0, 10, 4, 0], [4, 4, 10, 0], [6, 0, 0, 10]]) / 10
    why = "The penalty uses the most similar of the sentences chosen so far"
    expect(why, [0, 1, 2], np.array([1, 0.9, 0.5, 0.5]), similarity, [10] * 4, 30, 1.0)
    print("Correct.")


def check_paired_test(p_value: Callable) -> None:
    cases = [
        ([3, 5, 7], [2, 3, 4], 2 / 8, "Three wins: 2 of the 8 ways to swap are as extreme"),
        ([2, 3, 4], [3, 5, 7], 2 / 8, "The test is two-sided"),
        ([1, 2], [1, 2], 1, "Equal scores: every swap is as extreme"),
        ([5, 4, 3, 0], [1, 1, 1, 1], 4 / 16, "The differences' sizes matter, not only their signs"),
        ([0.1, 0.2, 0, 0.3], [0, 0, 0.3, 0], 12 / 16, "Rounding must not decide a tie"),
    ]
    for first, second, wanted, why in cases:
        scores = np.array(first, float), np.array(second, float)
        expect_number(f"{why} ({first} and {second})", wanted, p_value, *scores)
    print("Correct.")
