"""Facets that tell a reader something, where the official score rewards answering "method"."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from scisumm.corpus.model import FACETS, Labels, Topic
from scisumm.facets.classifier import Example, indicator
from scisumm.facets.cues import CueClassifier
from scisumm.features.logistic import expit
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.field import field_distance
from scisumm.systems.consensus.findings import finding_logits, heading_facet, learn_findings

_METHOD, _RESULT = FACETS.index("method"), FACETS.index("result")


@dataclass
class ReaderClassifier(CueClassifier):
    """`CueClassifier`'s probabilities, with three changes to its answers.

    - a facet is also given if the cues make it `lift` times as likely as usual;
    - away from the field of the labelled papers, the wording decides between method and result;
    - under a heading of results, the facet is "result" and not "method".
    """

    background: Background = field(kw_only=True)
    lift: float = field(default=1.75, kw_only=True)
    base_rates_: list[float] = field(init=False, repr=False, compare=False)
    findings_: dict[str, float] = field(init=False, repr=False, compare=False)
    fields_: list[float] = field(init=False, repr=False, compare=False)  # a range of distances

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        labelled = [topic for topic in topics if gold[topic.id].labels("task1b")]
        distances = [field_distance(topic.paper, self.background) for topic in labelled]
        self.fields_ = np.quantile(distances, [0.1, 0.9]).round(4).tolist()
        self.findings_ = learn_findings([topic.paper for topic in topics])
        return super().fit(topics, gold)

    def learn(self, examples: list[Example], facets: list[tuple[str, ...]]) -> None:
        super().learn(examples, facets)
        # Smoothed, so that a facet that never occurred is not given for its tiny rate.
        self.base_rates_ = ((indicator(facets).sum(0) + 1) / (len(facets) + 2)).round(4).tolist()

    def decide(self, examples: list[Example]) -> np.ndarray:
        probabilities = self.probabilities(examples)
        given = probabilities >= self.lift * np.array(self.base_rates_)
        # What the labels say of method against result holds for their own field alone.
        trust = self._trust_in_wording(examples)
        finding = expit(self._wording(examples))
        both = probabilities[:, [_METHOD, _RESULT]].sum(axis=1)
        for facet, share in {_METHOD: 1 - finding, _RESULT: finding}.items():
            probabilities[:, facet] += trust * (both * share - probabilities[:, facet])
            given[:, facet] &= trust < 0.5
        given[np.arange(len(examples)), probabilities.argmax(axis=1)] = True
        given |= probabilities >= self.threshold
        for row, example in zip(given, examples, strict=True):
            if heading_facet(example.topic.paper.sentence(example.sids[0]).section) == "result":
                row[[_METHOD, _RESULT]] = False, True
        return given

    def _trust_in_wording(self, examples: list[Example]) -> np.ndarray:
        papers = {id(example.topic): example.topic.paper for example in examples}
        known = {key: field_distance(paper, self.background) for key, paper in papers.items()}
        distances = np.array([known[id(example.topic)] for example in examples])
        return np.abs(distances - distances.clip(self.fields_[0], self.fields_[1])) * bool(
            self.findings_
        )

    def _wording(self, examples: list[Example]) -> np.ndarray:
        """The span's best sentence and the citance count alike, and a heading of methods more."""
        best = [example.topic.paper.sentence(example.sids[0]) for example in examples]
        citances = [example.topic.citances[example.citance].text for example in examples]
        under_methods = np.array([heading_facet(s.section) == "method" for s in best])
        texts = [sentence.text for sentence in best], citances
        return sum(finding_logits(one, self.findings_) for one in texts) - 4 * under_methods
