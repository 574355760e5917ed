"""Consensus's Task 1a features. Each is an array that broadcasts to citances by sentences."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import special

from scisumm.corpus.model import Topic
from scisumm.corpus.sections import section_kind
from scisumm.features.citances import clean_citance, usual_marker
from scisumm.features.cues import SENTENCE_CUES, matches
from scisumm.features.lexical import bm25, count_matrices, tfidf_cosine
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.field import field_distance
from scisumm.text.abbreviations import definitions, spelt_out
from scisumm.text.terms import plain_words, stop_words, terms

Columns = dict[str, np.ndarray]

# Longer "sentences" are tables; only their start is read.
_MAX_CHARACTERS = 1000

_ABOUT_RESULTS = r"%|accura|result|perform|score|improv"
_METHODS_HEADING = r"\bmethods\b|materials|procedures"
_MAX_VOTERS = 500  # similar citances; comparing all with all would be quadratic


def standardised(values: np.ndarray) -> np.ndarray:
    """Scale each citance's row to mean 0 and variance 1, so that its length does not matter."""
    return (values - values.mean(-1, keepdims=True)) / (values.std(-1, keepdims=True) + 1e-9)


def softmax(values: np.ndarray) -> np.ndarray:
    """Turn each citance's row of scores into probabilities that sum to 1."""
    return special.softmax(values, axis=-1)


def _shared(firsts: Sequence, seconds: Sequence) -> np.ndarray:
    a, b = count_matrices(firsts, [dict.fromkeys(units, 1) for units in seconds])
    return (a @ b.T).toarray()


def _character_grams(text: str) -> list[str]:
    joined = " ".join(word for word in plain_words(text) if word not in stop_words())
    return [joined[i : i + 4] for i in range(len(joined) - 3)]


def _pairs(units: Sequence[str]) -> list[tuple[str, str]]:
    return list(itertools.pairwise(units))


class Evidence:
    """A topic, analysed once. Each of `GROUPS` is a method that gives a group of features."""

    def __init__(self, topic: Topic, background: Background) -> None:
        self.topic, self.background = topic, background
        marker = usual_marker(topic.citances)
        self.cleaned = [clean_citance(citance, marker) for citance in topic.citances]
        self.citances = [citance.text for citance in self.cleaned]
        self.sentences = [text[:_MAX_CHARACTERS] for text in topic.paper.texts]
        self.citance_terms = [terms(text) for text in self.citances]
        self.sentence_terms = [terms(text) for text in self.sentences]
        self.queries = [{t: background.weight(t) for t in found} for found in self.citance_terms]
        self.kinds = np.array([section_kind(s.section) for s in topic.paper.sentences])

    @cached_property
    def similarities(self) -> Columns:
        # Five letters of a stem join "segmenter" with "segmentation", and outlast most OCR errors.
        prefixes = [{term[:5]: weight for term, weight in query.items()} for query in self.queries]
        grams = [list(map(_character_grams, texts)) for texts in (self.citances, self.sentences)]
        pairs = [list(map(_pairs, found)) for found in (self.citance_terms, self.sentence_terms)]
        raw = {
            "BM25": bm25(self.queries, self.sentence_terms),
            "BM25 of prefixes": bm25(prefixes, [[t[:5] for t in s] for s in self.sentence_terms]),
            "character 4-grams": tfidf_cosine(*grams),
            "word pairs": tfidf_cosine(*pairs),
        }
        return {name: standardised(values) for name, values in raw.items()}

    @cached_property
    def match(self) -> np.ndarray:
        """One figure for how well a sentence matches, in standard deviations."""
        names = ("BM25", "BM25 of prefixes", "character 4-grams")
        return np.mean([self.similarities[name] for name in names], axis=0)

    @cached_property
    def shared_terms(self) -> np.ndarray:
        return _shared([dict.fromkeys(query, 1) for query in self.queries], self.sentence_terms)

    def wording(self) -> Columns:
        figures = [
            [set(re.findall(r"\d+[.,]\d+|\d{2,}", text)) for text in texts]
            for texts in (self.citances, self.sentences)
        ]
        return self.similarities | {
            "match, damped": np.log1p(np.maximum(self.match, 0)),
            "shared terms": np.log1p(self.shared_terms),
            "shared number": np.minimum(_shared(*figures), 1),
        }

    def neighbours(self) -> Columns:
        n = len(self.sentences)
        padded = np.pad(self.match, ((0, 0), (4, 4)))
        return {
            "previous sentence": padded[:, 3 : 3 + n],
            "next sentence": padded[:, 5 : 5 + n],
            "passage": standardised(np.mean([padded[:, i : i + n] for i in range(9)], axis=0)),
        }

    def others(self, attention: np.ndarray) -> np.ndarray:
        """How strongly the other citing papers point at each sentence, with one vote a paper."""
        names = [c.citing_paper or f"\0{i}" for i, c in enumerate(self.topic.citances)]
        _, paper, sizes = np.unique(names, return_inverse=True, return_counts=True)
        votes = np.zeros((len(sizes), attention.shape[1]))
        np.add.at(votes, paper, attention / sizes[paper, None])
        # One more, even vote keeps a few citances from deciding much.
        return np.log(((votes.sum(axis=0) - votes[paper]) * attention.shape[1] + 1) / len(sizes))

    def other_citances(self) -> Columns:
        return {"other citances": self.others(softmax(self.match))}

    def structure(self) -> Columns:
        sections = np.array([sentence.section_index for sentence in self.topic.paper.sentences])
        indices = np.arange(len(sections))
        opening = np.maximum.accumulate(np.where(np.diff(sections, prepend=-1), indices, 0))
        kinds = ("title", "abstract", "introduction", "experiments", "conclusion")
        return {
            "position": indices / len(indices),
            "opens a section": 1 / (1 + indices - opening),
            **{f"in {kind}": (self.kinds == kind).astype(float) for kind in kinds},
        }

    def sentence_style(self) -> Columns:
        counts = Counter(term for found in self.sentence_terms for term in set(found))
        lengths = np.array([len(text.split()) for text in self.sentences])
        once = [sum(counts[t] == 1 for t in s) / len(s) if s else 1 for s in self.sentence_terms]
        return {
            "length": np.log1p(np.minimum(lengths, 60)),
            "very short": (lengths < 8).astype(float),
            "one-off words": standardised(np.array(once, float)),
            **{f'"{cue}"': matches(rule, self.sentences) for cue, rule in SENTENCE_CUES.items()},
        }

    def citance_type(self) -> Columns:
        """Features that pair a kind of citance with a kind of sentence.

        A citation in a list tends to mean the paper as a whole, and one about results its figures.
        """
        markers = np.log1p([[len(citance.pieces) - 1] for citance in self.cleaned])
        overview = np.isin(self.kinds, ["abstract", "introduction", "conclusion"])
        about_results = matches(_ABOUT_RESULTS, self.citances)[:, None]
        return {
            "many markers, overview": markers * overview,
            "results, percentage": about_results * matches(r"\d ?%", self.sentences),
        }

    def abbreviations(self) -> Columns:
        defined, weight = definitions(self.sentences), self.background.weight
        citances, sentences = (
            [terms(spelt_out(text, defined)) for text in texts]
            for texts in (self.citances, self.sentences)
        )
        queries = [{term: weight(term) for term in found} for found in citances]
        return {"BM25, spelt out": standardised(bm25(queries, sentences))}

    def similar_citances(self) -> Columns:
        """The other citances vote again, each by how much it resembles this one."""
        voters = np.arange(0, len(self.queries), len(self.queries) // _MAX_VOTERS + 1)
        likeness = tfidf_cosine(self.queries, [self.queries[i] for i in voters]) ** 2
        likeness[voters, np.arange(len(voters))] = 0
        votes = likeness @ softmax(self.match[voters]) / (likeness.sum(1, keepdims=True) + 0.05)
        return {"similar citances": np.log1p(votes * votes.shape[1])}

    def sections(self) -> Columns:
        sentences = self.topic.paper.sentences
        indices = np.array([sentence.section_index for sentence in sentences])
        return {
            "under Methods": matches(_METHODS_HEADING, [s.section for s in sentences]),
            "section's length": np.log(np.bincount(indices)[indices]),
        }

    def field(self) -> Columns:
        """The priors once more, for papers far from computational linguistics."""
        distance = field_distance(self.topic.paper, self.background)
        priors = self.structure() | self.sentence_style()
        return {
            f"other fields: {name}": distance * values
            for name, values in priors.items()
            if name not in ("in title", "very short", "one-off words")
        }

    def columns(self) -> dict[str, Columns]:
        return {group: getattr(self, group)() for group in GROUPS}

    def quotation(self, slack: float = 0) -> np.ndarray:
        """From 0 to 1: the weighted share of terms that two texts have in common.

        The smaller of the two sides' shares counts once and the larger twice, because a citance
        may quote part of a sentence, or add words of its own. With `slack`, a short sentence no
        longer counts as quoted by any long citance that happens to hold its few terms.
        """
        weight = self.background.weight
        shared = _shared(self.queries, self.sentence_terms)
        of_citance = shared / np.array([[sum(query.values()) or 1] for query in self.queries])
        of_sentence = shared / [
            sum(map(weight, dict.fromkeys(s))) + slack or 1 for s in self.sentence_terms
        ]
        share = (of_citance + of_sentence + np.maximum(of_citance, of_sentence)) / 3
        return share * (self.shared_terms >= 4)


GROUPS = (
    *("wording", "neighbours", "other_citances", "structure", "sentence_style", "citance_type"),
    *("abbreviations", "similar_citances", "sections", "field"),
)
