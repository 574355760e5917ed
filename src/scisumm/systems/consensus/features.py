"""Consensus's Task 1a features. Each is an array that broadcasts to citances by sentences."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import scipy

from scisumm.corpus.model import Topic
from scisumm.corpus.sections import section_kind
from scisumm.features.attribution import Voice, voices
from scisumm.features.citances import clean_citance, usual_marker
from scisumm.features.cues import SENTENCE_CUES, matches
from scisumm.features.lexical import bm25, count_matrices, tfidf_cosine, tfidf_vectors
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.field import field_distance
from scisumm.text.abbreviations import definitions, spelt_out
from scisumm.text.formulas import FORMULA
from scisumm.text.legibility import is_garbled
from scisumm.text.quantities import QuantityIndex, quantities
from scisumm.text.terms import plain_words, stop_words, terms

Columns = dict[str, np.ndarray]

# Longer "sentences" are tables; only their start is read.
_MAX_CHARACTERS = 1000

_ABOUT_RESULTS = r"%|accura|result|perform|score|improv"
_YEAR = r"(19|20)\d\d"
_METHODS_HEADING = r"\bmethods\b|materials|procedures"
_MAX_VOTERS = 500  # similar citances; comparing all with all would be quadratic
_BLOCK = 500  # sentences that are compared with all the others at once, to bound the memory
_FADING = 0.7  # what is left of a "we" one sentence later
_USUAL_FIT = 0.35  # the share of a citance's terms that its best sentence holds
_OVERVIEW = ("abstract", "introduction", "conclusion")


def standardised(values: np.ndarray) -> np.ndarray:
    """Scale each citance's row to mean 0 and variance 1, so that its length does not matter."""
    return (values - values.mean(-1, keepdims=True)) / (values.std(-1, keepdims=True) + 1e-9)


def softmax(values: np.ndarray) -> np.ndarray:
    """Turn each citance's row of scores into probabilities that sum to 1."""
    raised = np.exp(values - values.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)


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
        self.citances = [citance.text.replace(FORMULA, "") for citance in self.cleaned]
        self.sentences = [text.replace(FORMULA, "")[:_MAX_CHARACTERS] for text in topic.paper.texts]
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

    @cached_property
    def shared_weight(self) -> np.ndarray:
        return _shared(self.queries, self.sentence_terms)

    @cached_property
    def votes(self) -> np.ndarray:
        return self.others(softmax(self.match))

    @cached_property
    def vectors(self) -> "scipy.sparse.csr_array":
        return tfidf_vectors([], self.sentence_terms)[1]

    @cached_property
    def fit(self) -> np.ndarray:
        """For each citance, how much better than usual its best sentence holds its terms."""
        totals = np.array([[sum(query.values()) + 2] for query in self.queries])
        return self.shared_weight.max(axis=1, keepdims=True) / totals - _USUAL_FIT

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
        return {"other citances": self.votes}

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
        overview = np.isin(self.kinds, _OVERVIEW)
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

    def quantities(self) -> Columns:
        """The citance's numbers, in any spelling or unit. Only those with some detail tell much."""
        stated, detail = QuantityIndex(self.sentences), np.zeros(self.match.shape)
        for row, text in zip(detail, self.citances, strict=True):
            for one in quantities(text):
                if not re.fullmatch(_YEAR, text[one.start : one.end]):
                    places = stated.texts_with(one)
                    row[places] = np.maximum(row[places], one.digits + bool(one.unit))
        # "57%" has three details, and "386 Mb" four.
        return {"shared quantity": 1.0 * (detail >= 3), "precise quantity": 1.0 * (detail >= 4)}

    def own_work(self) -> Columns:
        """A "we" speaks for the next sentences too, until others' work or a new section begins."""
        paper, own = self.topic.paper, [0.0]
        for i, voice in enumerate(voices(paper)):
            goes_on = paper.sentences[i].section_index == paper.sentences[i - 1].section_index
            own.append(voice is Voice.OWN or _FADING * own[-1] * goes_on * (voice is Voice.UNCLEAR))
        garbled = [is_garbled(text) for text in paper.texts]
        return {"own work": np.array(own[1:], float), "garbled": np.array(garbled, float)}

    def centrality(self) -> Columns:
        """How much a sentence resembles the rest of the paper."""
        to_all = self.vectors @ self.vectors.sum(axis=0)
        return {"centrality": standardised(to_all - (to_all > 0))}  # less its likeness to itself

    def key_sentences(self) -> Columns:
        """Sentences that are central, that introduce the citance's terms, or that sum up."""
        seen: set[str] = set()
        introduced = []
        for kind, found in zip(self.kinds, self.sentence_terms, strict=True):
            introduced.append([] if kind == "title" else [t for t in found if t not in seen])
            seen.update(introduced[-1])
        return self.centrality() | {
            "first mention": np.log1p(_shared(self.queries, introduced)),
            "good fit, overview": self.fit * np.isin(self.kinds, _OVERVIEW),
        }

    def specifics(self) -> Columns:
        """What sets a citance apart from the others, and lets it overrule them and the abstract."""
        uses = Counter(term for query in self.queries for term in query)
        own = [{t: weight / uses[t] for t, weight in query.items()} for query in self.queries]
        usual = [{t: w * math.log(uses[t]) for t, w in query.items()} for query in self.queries]
        damped = np.log1p(np.maximum(self.match, 0))
        return {
            "BM25 of its own terms": standardised(bm25(own, self.sentence_terms)),
            "BM25 of common terms": standardised(bm25(usual, self.sentence_terms)),
            "match, in abstract": damped * (self.kinds == "abstract"),
            "match, other citances": damped * self.votes,
            "good fit, other citances": self.fit * self.votes,
        }

    def restated(self) -> Columns:
        """A sentence's likeness to its nearest twin. Authors repeat their main findings."""
        nearest = []
        for start in range(0, len(self.sentences), _BLOCK):
            likeness = (self.vectors[start : start + _BLOCK] @ self.vectors.T).toarray()
            np.fill_diagonal(likeness[:, start:], 0)
            nearest.append(likeness.max(axis=1))
        return {"restated": np.concatenate(nearest)}

    def field(self) -> Columns:
        """For papers far from computational linguistics: the priors again, and what helps there."""
        distance = field_distance(self.topic.paper, self.background)
        priors = self.structure() | self.sentence_style() | self.own_work() | self.centrality()
        return {
            f"other fields: {name}": distance * values
            for name, values in (priors | self.restated() | self.specifics()).items()
            if name not in ("in title", "very short", "one-off words", "garbled")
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
        shared = self.shared_weight
        of_citance = shared / np.array([[sum(query.values()) or 1] for query in self.queries])
        of_sentence = shared / [
            sum(map(weight, dict.fromkeys(s))) + slack or 1 for s in self.sentence_terms
        ]
        share = (of_citance + of_sentence + np.maximum(of_citance, of_sentence)) / 3
        return share * (self.shared_terms >= 4)


GROUPS = (
    *("wording", "neighbours", "other_citances", "structure", "sentence_style", "citance_type"),
    *("abbreviations", "similar_citances", "sections", "field"),
    *("quantities", "own_work", "key_sentences"),
)
